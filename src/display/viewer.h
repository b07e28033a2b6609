/* The tmux client that puts a display on this process's terminal, which is standard output. */
#ifndef DISPLAY_VIEWER_H
#define DISPLAY_VIEWER_H

#include "base/process.h"

#include <termios.h>

/* A zeroed viewer is closed. */
struct viewer {
    struct process client;   /* prints only when it leaves */
    struct termios settings; /* as they were before */
    struct termios raw;      /* as tmux wants them */
    int status_flags;
};

/* Fails if there is no terminal. */
bool viewer_measure(int *columns, int *rows, struct error *error);

bool viewer_open(struct viewer *viewer, const char *tmux, const char *socket, const char *session,
                 struct error *error);

/*
 * Once the client has attached, makes Ctrl-C raise SIGINT again. As a key it would only close an
 * open menu, and would do nothing at all if tmux hung.
 */
void viewer_allow_interrupt(struct viewer *viewer);

/* After a stop, during which a shell may have changed them, puts those settings back. */
void viewer_wake(const struct viewer *viewer);

enum viewer_end { VIEWER_DETACHED, VIEWER_SERVER_ENDED, VIEWER_FAILED };

/*
 * Waits for the client to leave, kills it at the deadline, and restores the terminal. Sets `error`
 * unless the client was detached.
 */
enum viewer_end viewer_close(struct viewer *viewer, int64_t deadline_ms, struct error *error);

#endif
