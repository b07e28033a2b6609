/* The tmux client that puts a display on a terminal. */
#ifndef DISPLAY_VIEWER_H
#define DISPLAY_VIEWER_H

#include "base/process.h"

#include <termios.h>

/* A zeroed viewer is closed. */
struct viewer {
    struct process client;   /* prints only when it leaves */
    int fd;                  /* the terminal */
    bool open, drawn;        /* its settings need restoring; so do its modes */
    struct termios settings; /* as they were before */
    struct termios raw;      /* as tmux wants them */
    int status_flags;
};

/* Fails if there is no terminal. */
bool viewer_measure(int fd, int *columns, int *rows, struct error *error);

bool viewer_open(struct viewer *viewer, int fd, const char *tmux, const char *socket,
                 const char *session, struct error *error);

/*
 * Once the client has attached, makes Ctrl-C raise SIGINT again, and Ctrl-Z SIGTSTP if it
 * `suspends`. As keys they would not get past an open menu, or a tmux that hung.
 */
void viewer_allow_signals(struct viewer *viewer, bool suspends);

/* After a stop, during which a shell may have changed them, puts those settings back. */
void viewer_wake(const struct viewer *viewer);

enum viewer_end { VIEWER_DETACHED, VIEWER_SERVER_ENDED, VIEWER_FAILED };

/* Waits a moment for the client to leave, or kills it. Sets `error` unless it was detached. */
enum viewer_end viewer_await(struct viewer *viewer, struct error *error);

/* The same, after telling it to leave. */
void viewer_dismiss(struct viewer *viewer);

/*
 * After either, restores the terminal, and waits until it has room for that or a signal comes. It
 * also gives the answers to queries time to arrive, so that the shell is spared them.
 */
void viewer_close(struct viewer *viewer);

#endif
