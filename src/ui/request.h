/* What the interface asks of the world. Whoever serves a request fills in its answer. */
#ifndef UI_REQUEST_H
#define UI_REQUEST_H

#include "game/daily.h"
#include "game/ranking.h"

/* What is on disk, as last seen. A zeroed one is empty. */
struct shelf {
    struct ranking ranking;
    struct calendar calendar;
    int today;             /* the local date, as a day of the challenge */
    bool has_replay;       /* of the last game */
    struct summary *games; /* the one to continue first */
    int game_count;
    struct buffer mazes; /* names, each ending in a NUL */
};

void shelf_close(struct shelf *shelf);

enum request_kind {
    REQUEST_SURVEY,   /* answers with a `shelf` */
    REQUEST_SCORES,   /* the same, without the games and the mazes */
    REQUEST_LEVEL,    /* `name`; answers with a `level` */
    REQUEST_PREVIEW,  /* the same, for a look */
    REQUEST_GAME,     /* `id`; answers with an `attempt`, which is ours until it is released */
    REQUEST_RELEASE, /* the game `id`, which another terminal may then open */
    REQUEST_DAILY,    /* answers with a `shelf` as for scores, and today's `best` */
    REQUEST_REPLAY,   /* the file `name`, or the game `id`, or with 0 the last; as for a game */
    REQUEST_KEEP,     /* `attempt` as the last replay */
    REQUEST_SAVE,     /* `attempt`, which may be over, and its score */
    REQUEST_CHECKPOINT, /* the same in the background, for a game that goes on */
    REQUEST_DISCARD,  /* `id` */
    REQUEST_CHOOSE,   /* remember `name` under `key` */
    REQUEST_PICTURES, /* send UI_PICTURE events of `width` and `height`, moving on if `playing` */
    REQUEST_DRAWINGS, /* send UI_DRAWING events of `width` and `height` */
    REQUEST_QUIT,     /* `message` is the parting line, or empty */
};

/* It owns all that it points to but `key`. */
struct request {
    enum request_kind kind;
    struct request *next;
    const char *key;
    char name[LEVEL_FILE_SIZE];
    uint64_t id;
    int width, height;
    bool playing;
    int step; /* first go on to the next file (1) or the one before (-1) */
    struct attempt *attempt;
    struct attempt *best; /* for a daily challenge, the replay of the day's best try; or null */
    struct level *level;
    struct shelf shelf;

    bool failed;
    struct error message; /* the cause of a failure, or something else that the player must know */
};

struct request *request_new(enum request_kind kind);

/* Adds a request to the end of a list, which is null when empty. */
void request_append(struct request **list, struct request *request);
void request_free(struct request *request);

#endif
