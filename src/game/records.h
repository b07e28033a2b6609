/* What a player has stored, as last read. */
#ifndef GAME_RECORDS_H
#define GAME_RECORDS_H

#include "game/calendar.h"
#include "game/puzzle.h"
#include "game/ranking.h"

/* What the menus can choose and remember, and the keys that those are stored under. */
enum setting {
    SETTING_MODE,
    SETTING_SPEED,
    SETTING_LEVEL,
    SETTING_THEME,
    SETTING_SIZE,
    SETTING_RIVAL,
    SETTING_COUNT
};
extern const char *const setting_keys[SETTING_COUNT];

enum { RECORDS_NAME_SIZE = 256, RECORDS_RIVALS = 8 };

/* A level that can be chosen by name: a file in the player's levels/, or else a built-in text. */
struct named_level {
    char name[RECORDS_NAME_SIZE]; /* printable, and without LEVEL_SUFFIX */
    char file[RECORDS_NAME_SIZE];
    const char *text;
};

/* The matches against one rival. A list of them ends with an empty name. */
struct rival_tally {
    char rival[16];
    int won, lost, drawn;
};
#define TALLY_FORMAT "Against %s: %d won, %d lost, %d drawn"

/* A zeroed one is empty. */
struct records {
    struct rival_tally tallies[RECORDS_RIVALS + 1];
    struct ranking ranking;
    struct calendar calendar;
    int today;             /* the local date, as a day of the challenge */
    bool has_replay;       /* of the last game */
    int stars;             /* of all the built-in puzzles */
    struct summary *games; /* the one to continue first */
    struct named_level *levels;
    int game_count, level_count;
};

/* Something to store. Writing one again after a failure does no harm. */
struct write_job {
    enum write_kind {
        WRITE_GAME,   /* the `attempt` of that `id`: its score and, until it is over, its state */
        WRITE_REPLAY, /* `attempt`, as the last game */
        WRITE_PUZZLE, /* `puzzle`, which has that `id` */
        WRITE_SOLVED, /* `solved`, of the day `id`. The store finds whether it is `late` */
        WRITE_CHOICE, /* `name`, for the setting `id` */
    } kind;
    uint64_t id;
    struct attempt *attempt;     /* owned, or null */
    struct puzzle_record puzzle; /* owns its moves */
    struct solved_day solved;
    char name[RECORDS_NAME_SIZE];
};

enum write_result { WRITE_DONE, WRITE_FAILED, WRITE_UNDER_WAY };

void records_close(struct records *records);

#endif
