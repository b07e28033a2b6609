/* The tmux client that puts a display on a terminal. */
#ifndef DISPLAY_TERMINAL_H
#define DISPLAY_TERMINAL_H

#include "base/process.h"

#include <termios.h>

/* A zeroed terminal is closed. */
struct terminal {
    struct process client;   /* prints only when it leaves */
    int fd;                  /* the terminal */
    bool open, drawn;        /* its settings need restoring; so do its modes */
    struct termios settings; /* as they were before */
    struct termios raw;      /* as tmux wants them */
    int status_flags;
};

/* Fails if there is no terminal. */
bool terminal_measure(int fd, int *columns, int *rows, struct error *error);

bool terminal_open(struct terminal *terminal, int fd, const char *tmux, const char *socket,
                   const char *session, struct error *error);

/*
 * Once the client has attached, makes Ctrl-C raise SIGINT again, and Ctrl-Z SIGTSTP if it
 * `suspends`. As keys they would not get past a tmux that hung.
 */
void terminal_allow_signals(struct terminal *terminal, bool suspends);

/* After a stop, during which a shell may have changed them, puts those settings back. */
void terminal_wake(const struct terminal *terminal);

enum terminal_end { TERMINAL_DETACHED, TERMINAL_SERVER_ENDED, TERMINAL_FAILED };

/*
 * Waits a moment for the client to leave, which `dismiss` tells it to, or kills it. Sets `error`
 * unless it was detached.
 */
enum terminal_end terminal_await(struct terminal *terminal, bool dismiss, struct error *error);

/*
 * After that, restores the terminal, and waits until it has room for that or a signal comes. It
 * also gives the answers to queries time to arrive, so that the shell is spared them.
 */
void terminal_close(struct terminal *terminal);

#endif
