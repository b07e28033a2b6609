/*
 * The terminals that are attached to the screen, one record each, and the one way to learn whether
 * each keeps up. ssh may take minutes to notice a dead link, and hides a slow one in its buffers.
 * So a terminal is asked for its status, one query at a time; see conf/grid/terminal.conf.
 */
#ifndef DISPLAY_CLIENTS_H
#define DISPLAY_CLIENTS_H

#include "base/text.h"
#include "gfx/frame.h"
#include "tmux/link.h"

/* The screen's sessions, of which the first two name a key table too. */
#define SESSION_HOST "host"
#define SESSION_GUEST "guest"
#define SESSION_FRIEND "friend" /* with the guests' keys; it exists only while one is invited */

/* Before attaching, a friend sets this variable for their terminal to "SINCE_MS NAME". */
#define CLIENT_FRIEND_VARIABLE "friend"

enum { CLIENT_PATH_SIZE = 64, CLIENT_STALL_MS = 1000, CLIENT_ASK_EVERY_MS = 400 };

struct client {
    char path[CLIENT_PATH_SIZE]; /* of its terminal, which is tmux's name for it */
    struct guest guest;          /* zeroed for the host */
    bool changed;                /* `guest` has, since it was last reported */
    struct badge badge;          /* this and the next as tmux was last told */
    char hints[FRAME_TEXT_SIZE];

    bool awaited;                  /* the latest query has had no answer, and can still get one */
    int64_t asked_ms, answered_ms; /* the second is 0 at first, and some terminals never answer */
    int64_t trip_ms;               /* the quickest that an answer has come, or 0 */
    unsigned queries;              /* sent so far */
};

/* Set `link` in a zeroed one. */
struct clients {
    struct link *link;     /* to the screen */
    struct client host;    /* its path is empty until it has attached */
    struct client *guests; /* one who has gone stays until that is reported and another comes */
    int guest_count;
    bool invited, dismissing; /* the friends' session is wanted; it is not, and has yet to go */
    bool moving;              /* video is, so each guest gets frames only as fast as it answers */
};

void clients_close(struct clients *clients);

/* Makes the sessions for the host and for guests. */
void clients_open(struct clients *clients);

/* Lets invited friends in, or puts them out. */
void clients_invite(struct clients *clients, bool invited);

/* Asks tmux who is attached. */
void clients_list(struct clients *clients);

/* A guest's id is its client's pid, and the host's 0. Null, or good until the next reply. */
struct client *clients_find(struct clients *clients, int id);

bool clients_have_guest(const struct clients *clients);

/* Takes a guest that has come, gone or changed. False if there is none. */
bool clients_next_change(struct clients *clients, struct guest *guest);

/* The name of a tmux variable that holds for the terminal of that path alone. */
struct string client_variable(const char *name, const char *path);

/* Sends a query. It goes out with a redraw of the text line, which for the host is left to do. */
void clients_ask(struct clients *clients, struct client *client, int64_t now_ms);

/* Notes its answer; a key of its own; and that it leaves. */
void client_answer(struct client *client, int64_t now_ms);
void client_press(struct client *client, int64_t now_ms);
void client_leave(struct client *client);

/* For the host, when its terminal is given up. */
void client_forget(struct client *client);

/* From when it counts as stalled, if no answer comes; or CLOCK_NEVER. */
int64_t client_stall_ms(const struct client *client);

/*
 * Sends the guests the queries that are due, of which a picture that rests has none, and notes who
 * has stalled. Returns when to call again.
 */
int64_t clients_watch(struct clients *clients, bool drawn, bool moving, int64_t now_ms);

#endif
