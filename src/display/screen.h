/*
 * The tmux server that terminals attach to: who is attached, the pane that holds the nest, and the
 * text line. See conf/grid/screen.conf.
 */
#ifndef DISPLAY_SCREEN_H
#define DISPLAY_SCREEN_H

#include "display/event.h"
#include "display/nest.h"

#define SCREEN_SOCKET "screen"
#define SCREEN_PANE "%1"             /* the visible one, which is made right after SERVER_PANE */
#define SCREEN_MARGIN_PANE "host:.0" /* above it */
#define SCREEN_CONFIG "screen.conf"

/* Its sessions: for the host, one guest who plays, and the rest. Each names a key table too. */
#define SEAT_HOST "host"
#define SEAT_PARTNER "partner"
#define SEAT_WATCHER "watcher"

/* A fourth, in place of the partner's and with its keys. It exists only while a friend is invited.
 */
#define SEAT_FRIEND "friend"

enum { CLIENT_NAME_SIZE = 64, PANEL_MAX_LINES = 4 /* tmux has five status lines at most */ };

/* Lines of plain text below the text line, on the host's terminal only. A zeroed one is shut. */
struct panel {
    int height;
    int pan; /* rows by which the picture must move up to make room */
    char lines[PANEL_MAX_LINES][FRAME_TEXT_SIZE];
};

/* End it by closing its link. */
struct screen {
    struct link link;
    const struct server_site *site;

    /* Clients go by their names, which are their terminals' paths. */
    struct clients {
        char host[CLIENT_NAME_SIZE];    /* empty until it has attached */
        char partner[CLIENT_NAME_SIZE]; /* empty while there is none */
        struct player {
            int columns, rows;
            char name[KEY_NAME_SIZE]; /* empty unless it is a friend */
        } player;                     /* the partner, or zeroed */
        int watchers;
        bool partner_wanted;
        bool any_watcher_will_do; /* else only a newcomer, as a partner who dropped may return */
    } clients;
    bool invited, dismissing; /* the friend's session is wanted; it is not, and has yet to go */

    /*
     * ssh may take minutes to notice a dead link, and hides a slow one in its buffers. So the
     * partner's terminal is asked for its status too, as in terminal.conf. No frame waits for it.
     */
    struct partner_query {
        int64_t asked_ms, stall_ms; /* the second is when the answer is too late, or 0 */
        unsigned count;
        bool answers; /* it has done so before; some terminals never do */
    } query;

    /* What tmux was last told. */
    struct screen_fit {
        int columns, rows;  /* of the terminal */
        int height, margin; /* of the window, and of the pane above the nest */
    } fit;
    char status[FRAME_TEXT_SIZE], hints[FRAME_TEXT_SIZE], partner_hints[FRAME_TEXT_SIZE];
    struct frame_colours colours;
    struct panel panel;
    bool moving;
};

/* Starts the server, in a zeroed one. */
void screen_init(struct screen *screen, const struct server_site *site);

/* Asks who is attached. The reply may make a watcher the partner, or the partner a watcher. */
void screen_list_clients(struct screen *screen);
void screen_want_partner(struct screen *screen, bool wanted);
void screen_invite(struct screen *screen, bool invited);

/* Takes each of the link's notices, and the output of its pane. */
void screen_hear(struct screen *screen, const struct control_event *event);

/* Call with each frame. It sends a query if one is due. */
void screen_query_partner(struct screen *screen);

/* While video is `moving`, each watcher gets frames only as fast as it answers; see terminal.conf.
 */
void screen_pace_watchers(struct screen *screen, bool moving);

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
