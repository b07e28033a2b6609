/*
 * The tmux server that terminals attach to: the pane that holds the nest, and the text line. See
 * conf/grid/screen.conf.
 */
#ifndef DISPLAY_SCREEN_H
#define DISPLAY_SCREEN_H

#include "display/clients.h"
#include "display/nest.h"

#define SCREEN_SOCKET "screen"
#define SCREEN_PANE "%1"             /* the visible one, which is made right after SERVER_PANE */
#define SCREEN_MARGIN_PANE "host:.0" /* above it */
#define SCREEN_CONFIG "screen.conf"

enum { PANEL_MAX_LINES = 4 /* tmux has five status lines at most */ };

/* Lines of plain text below the text line, on the host's terminal only. A zeroed one is shut. */
struct panel {
    int height;
    int pan; /* rows by which the picture must move up to make room */
    char lines[PANEL_MAX_LINES][FRAME_TEXT_SIZE];
};

/* End it by closing its link and its clients. */
struct screen {
    struct link link;
    const struct server_site *site;
    struct clients clients;

    /* What tmux was last told. */
    struct screen_fit {
        int columns, rows;  /* of the terminal */
        int height, margin; /* of the window, and of the pane above the nest */
    } fit;
    char status[FRAME_TEXT_SIZE], hints[FRAME_TEXT_SIZE];
    struct badge badge;
    struct frame_colours colours;
    struct panel panel;
};

/* Starts the server, in a zeroed one. */
void screen_init(struct screen *screen, const struct server_site *site);

/* Takes each of the link's notices, and the output of its pane. */
void screen_hear(struct screen *screen, const struct control_event *event);

/* Fits the visible pane to the terminal. Each nested client passes the size on. */
void screen_fit(struct screen *screen, const struct nest_plan *plan);

/* Fits the pane and points it at the nest. */
void screen_attach_nest(struct screen *screen, const struct nest *nest,
                        const struct nest_plan *plan);

/* On every terminal. */
void screen_redraw_line(struct screen *screen);

/* Sends what has changed in the text line and the panel. True if any text or colour has. */
bool screen_write_line(struct screen *screen, const struct frame *frame, const struct panel *panel);

#endif
