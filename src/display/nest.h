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
#define NEST_CENTRED "#[fill=#{paper} align=centre]"
#define NEST_SHOW_LINE "set-option -g status-format[%d] '" NEST_CENTRED "#{E:@row%d}'"

enum { NEST_MAX_SERVERS = 32, NEST_MAX_STACK = 5 };

struct nest {
    int server_count;
    struct link links[NEST_MAX_SERVERS];
    struct band bands[NEST_MAX_SERVERS];
    struct canvas drawn;
    uint32_t paper;
    struct buffer commands;
    struct diff diff; /* of the last frame that changed anything */
};

/* All that a nest is built for: a frame of another shape needs another. Compared as bytes. */
struct nest_shape {
    int width, height; /* in pixels of a folded frame */
    int zoom;
    int stack; /* rows that one client draws, 1 to NEST_MAX_STACK */
    int runs;  /* as in a band */
};

/* `stack` may be 0 for the fastest number. */
struct nest_shape nest_shape(const struct frame *frame, int stack);

struct nest_plan {
    const struct server_site *site;
    struct nest_shape shape;
    int columns, rows; /* of the terminal: at least a row more than the canvas reaches */
    int top;           /* the row where the canvas begins */
    int servers;       /* or 0 for the fastest number */
    int generation;    /* keeps the sockets apart from those of a nest that this replaces */
};

/* The name of a server's socket in the site's folder. Generations take turns at two sets. */
struct string nest_socket(int server, int generation);

/* The rows of the window that shows the nest: the terminal's, or more. */
int nest_height(const struct nest_plan *plan);

/* Starts the servers for the frame's pixels. The caller services their links. */
struct nest *nest_new(const struct nest_plan *plan, const struct frame *frame);

/* Starts nothing: its `commands` build it on one server. The plan has no site and no columns. */
struct nest *nest_write(const struct nest_plan *plan, const struct frame *frame);

/* Call after each service, until it is true: the nest is then whole. */
bool nest_build(struct nest *nest);

/* These take null. After a hang-up the nest is idle once it has gone; nest_free waits for that. */
void nest_hang_up(struct nest *nest);
void nest_free(struct nest *nest);

/* Adds, as arguments, the command of a pane that shows the nest from row `y` down. Once a row. */
void nest_quote_client(const struct nest *nest, const struct server_site *site, int y,
                       struct buffer *command);

/* Has the client that draws row `y` redraw its rows. */
void nest_redraw_row(struct nest *nest, int y);

/* The terminal rows that its pixels take. */
int nest_lines(const struct nest *nest);

/* The windows that hold a row. */
int nest_row_windows(const struct nest *nest);

struct string nest_innermost_session(const struct nest *nest);

/* True when every server has taken in the last frame, or there is no nest. */
bool nest_is_idle(const struct nest *nest);

/* True if the last frame that changed anything renamed more runs than a terminal takes at once. */
bool nest_is_busy(const struct nest *nest);

/* Sends what differs, in one write for each server. The frame has the nest's size. True if
 * a pixel has changed. */
bool nest_draw(struct nest *nest, const struct frame *frame);

#endif
