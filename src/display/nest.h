/*
 * The pixels: one session a row, each showing the next through a nested client. Each time a server
 * wakes it walks all its windows, so the rows are spread over several servers. For moving pictures,
 * one client draws a stack of several rows, so that a row passes through fewer clients.
 */
#ifndef DISPLAY_NEST_H
#define DISPLAY_NEST_H

#include "display/diff.h"
#include "tmux/server.h"

#define NEST_CONFIG "rows.conf"

enum { NEST_MAX_SERVERS = 32, NEST_MAX_STACK = 5 };

struct nest {
    int server_count;
    struct link links[NEST_MAX_SERVERS];
    struct band bands[NEST_MAX_SERVERS];
    struct canvas drawn;
    struct frame_colours colours;
    bool xray;
    struct buffer commands;

    /* Of the last frame that changed anything. */
    int renames;
    char last_commands[FRAME_TEXT_SIZE];
};

struct nest_plan {
    const struct server_site *site;
    int columns, rows; /* of the terminal: at least a row more than the canvas has */
    int servers;       /* or 0 for the fastest number */
    int stack;         /* rows that one client draws, 1 to NEST_MAX_STACK */
    int generation;    /* keeps the sockets apart from those of a nest that this replaces */
};

/* Builds a nest that shows the frame, and waits for it. Null on failure. */
struct nest *nest_new(const struct nest_plan *plan, const struct frame *frame, struct error *error);
void nest_free(struct nest *nest);

/* Adds, as arguments, the command of a pane that shows the nest from row `y` down. Once a row. */
void nest_quote_client(const struct nest *nest, const struct server_site *site, int y,
                       struct buffer *command);

struct session_name nest_innermost_session(const struct nest *nest);

/* True when every server has taken in the last frame. */
bool nest_is_idle(const struct nest *nest);

/* Sends what differs, in one write for each server. The frame has the nest's size. True if
 * a pixel has changed. */
bool nest_draw(struct nest *nest, const struct frame *frame);

#endif
