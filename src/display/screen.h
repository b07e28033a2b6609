/* The server that terminals attach to: its key bindings and its text line. See screen.conf. */
#ifndef DISPLAY_SCREEN_H
#define DISPLAY_SCREEN_H

#include "display/event.h"
#include "display/panel.h"

#define SCREEN_SOCKET "screen"
#define SCREEN_PANE "%1"             /* the visible one, which is made right after SERVER_PANE */
#define SCREEN_MARGIN_PANE "host:.0" /* above it */
#define SCREEN_CONFIG "screen.conf"

/* End it by closing its link. */
struct screen {
    struct link link;
    const struct binding *unconfirmed; /* the first that tmux has yet to accept */
    struct screen_fit {
        int columns, rows;  /* of the terminal */
        int height, margin; /* of the window, and of the pane above the nest */
    } fit;

    unsigned queries; /* sent so far */

    /* What the text line was last told. */
    char status[FRAME_TEXT_SIZE], hints[FRAME_TEXT_SIZE], partner_hints[FRAME_TEXT_SIZE];
    char commands[PANEL_MAX_LINES][FRAME_TEXT_SIZE];
    struct frame_colours colours;
    struct panel panel;
};

/* Starts the server, in a zeroed one. A key that tmux does not know will break the link. */
void screen_init(struct screen *screen, const struct server_site *site,
                 const struct binding *bindings, int count);

/* Fits the visible pane to the terminal. Each nested client passes the size on. */
void screen_fit(struct screen *screen, const struct nest_plan *plan);

/* Fits the pane and points it at the nest. */
void screen_show_nest(struct screen *screen, const struct nest *nest, const struct nest_plan *plan);

/* On every terminal. */
void screen_redraw_line(struct link *screen);

/* Has tmux send the host a status query, behind all that it has drawn. See terminal.conf. */
void screen_query(struct screen *screen);

/* Sends what has changed in the text line, and in the panel of the client `host`. True if any. */
bool screen_write_line(struct screen *screen, const struct frame *frame, const struct nest *nest,
                       const struct nest_plan *plan, const char *host);

#endif
