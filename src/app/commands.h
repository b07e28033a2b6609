/* The program's commands. Each returns the exit status, or -1 with `error` set. */
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "app/outer.h"

struct invocation {
    const char *program; /* the name or path that we were called by */
    struct options options;
    struct outer outer;
};

typedef int command_function(struct invocation *invocation, struct error *error);

/* Those that take over the terminal; in command_screens.c. */
command_function command_play, command_daily, command_replay, command_demo, command_show,
    command_run;

/* What those end in, and all that the simpler ones do: runs the interface from its first scene. */
int command_open(struct invocation *invocation, struct destination first, struct error *error);

/* Those that take a puzzle's name; in command_puzzle.c. */
command_function command_puzzle, command_solve;

/* Those that reach a running game; each in a file of its own. */
command_function command_join, command_tmux;

/* For a friend over ssh; in command_invite.c and command_join.c. */
command_function command_invite, command_guest;

/* Those that only print; in command_reports.c, command_sim.c and command_status.c. */
command_function command_scores, command_level, command_sim, command_status;

/*
 * The poll loop of those that take over the terminal; in loop.c. It joins the interface, its source
 * if that is not null, the display and signals, until the interface has quit. Returns the number of
 * the signal that ended it, 0 for quitting, or -1 with `error` set. By then the terminal is
 * restored and no tmux of ours is left.
 */
int loop_run(struct ui *ui, struct source *source, struct invocation *invocation,
             struct error *error);

/* In place of that, writes the frames to the options' `export_path`; in export.c. 0 or -1. */
int export_run(struct ui *ui, struct source *source, const struct options *options,
               struct error *error);

#endif
