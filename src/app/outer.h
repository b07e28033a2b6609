/*
 * The player's own tmux, when the game runs inside it. We change only one option of our own pane,
 * and are never a control client, which would count as one of the player's attached clients.
 */
#ifndef APP_OUTER_H
#define APP_OUTER_H

#include "app/options.h"
#include "base/process.h"

/* A zeroed one stands for no tmux. */
struct outer {
    struct string program;
    bool can_watch;
    struct keeper keeper; /* gives the pane its synchronize-panes back */
    struct process
        watcher; /* a client that prints a look at the game's pane a few times a second */
    struct look {
        bool attended; /* the player's keys go to it */
        bool visible;
        long activity; /* the second of the window's latest output */
        long written;  /* bytes sent to the player's terminal */
    } look, earlier;   /* the last two */
};

/* Reads the @snakemux options into `options`. Fails only for a bad value. */
bool outer_init(struct outer *outer, struct options *options, struct error *error);
void outer_close(struct outer *outer);

/* Keeps a watcher running while `wanted`. Returns the descriptor to poll, or -1. */
int outer_watch(struct outer *outer, bool wanted);

/* Call when that descriptor is readable. True if the player has just lost touch with the pane. */
bool outer_read(struct outer *outer);

#endif
