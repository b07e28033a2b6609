/*
 * The player's own tmux, when the game runs inside it. We change only one option of our own pane,
 * and are never a control client, which would count as one of the player's attached clients.
 */
#ifndef APP_OUTER_H
#define APP_OUTER_H

#include "app/awaited.h"
#include "app/options.h"
#include "base/process.h"

/* A zeroed one stands for no tmux. */
struct outer {
    struct string program;
    bool in_pane; /* and not in a popup, or a terminal that was started from a pane */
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
    bool waits;        /* conf/snake.conf opened the game, and @snakemux-wait is not off */
    struct awaited awaited;
    char origin[96]; /* where conf/snake.conf has last brought the player back from */
    bool finished;   /* an awaited command has, so its pane is where the player goes next */
};

/* Reads the @snakemux options into `options`. Fails only for a bad value. */
bool outer_init(struct outer *outer, struct options *options, struct error *error);

/* If `finished`, this selects the awaited command's pane. */
void outer_close(struct outer *outer);

/* Keeps a watcher running while `wanted` or a command is awaited. Returns what to poll, or -1. */
int outer_watch(struct outer *outer, bool wanted);

struct outer_news {
    bool left;     /* the player has just lost touch with the pane */
    bool finished; /* the awaited command has just ended */
};

/* Call when that descriptor is readable. */
struct outer_news outer_read(struct outer *outer);

#endif
