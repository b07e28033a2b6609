/*
 * The player's own tmux, when the game runs inside it. We only ever ask it to print formats, and
 * never as a control client, which would count as one of the player's attached clients.
 */
#ifndef APP_OUTER_H
#define APP_OUTER_H

#include "app/options.h"
#include "base/process.h"

/* A zeroed one stands for no tmux. */
struct outer {
    char program[32];
    bool needs_watching;    /* it does not report focus, which is tmux's default */
    bool visible;           /* the game's pane was in use when last seen */
    struct process watcher; /* a client that prints, a few times a second, whether it still is */
};

/* Reads the @snakemux options into `options`. Fails only for a bad value. */
bool outer_init(struct outer *outer, struct options *options, struct error *error);
void outer_close(struct outer *outer);

/* Keeps a watcher running while `wanted`. Returns the descriptor to poll, or -1. */
int outer_watch(struct outer *outer, bool wanted);

/* Call when that descriptor is readable. True if the player has just left the game's pane. */
bool outer_read(struct outer *outer);

#endif
