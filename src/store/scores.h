/* The best ten scores of each mode and level. For how its file can fail, see stored.h. */
#ifndef STORE_SCORES_H
#define STORE_SCORES_H

#include "base/buffer.h"
#include "game/game.h"

#include <time.h>

enum { SCORES_PER_TABLE = 10, SCORES_WORD_SIZE = 32, SCORES_NO_RANK = 0 };

struct score {
    uint64_t id; /* of the game */
    int points;
    int width, height;
    char speed[SCORES_WORD_SIZE];
    char date[SCORES_WORD_SIZE]; /* YYYY-MM-DD, in local time */
};

struct score_table {
    char mode[SCORES_WORD_SIZE];
    char level[LEVEL_TEXT_SIZE]; /* empty for the open board */
    uint64_t maze;               /* a hash of the walls, which tells levels of one name apart */
    int count;
    struct score entries[SCORES_PER_TABLE]; /* best first; of equals, the earlier */
};

/* The file as it was when loaded. A zeroed one is empty. */
struct scores {
    struct score_table *tables; /* sorted by mode and level */
    int count;
};

/* Leaves `scores` empty if there is no file, and also on failure. Close it either way. */
bool scores_load(struct scores *scores, struct error *error);
void scores_close(struct scores *scores);

/*
 * The table of a mode and level, which is an empty one, never null, if nobody has scored there.
 * The name and board are a game's or a level's; with an empty name the board may be null.
 * The result lasts until `scores` is closed.
 */
const struct score_table *scores_table(const struct scores *scores, const struct mode *mode,
                                       const char *level_name, const struct board *board);

/* The best points of any game but that one, or 0. */
int scores_best(const struct score_table *table, uint64_t except_id);

/*
 * Records the first snake's score in the file. A game has one entry, with the highest score that
 * was added under its `id`. Sets `rank` to that entry's place, from 1, or to SCORES_NO_RANK: on
 * failure, outside the best ten, and for a score of 0, which is not recorded.
 */
bool scores_add(const struct game *game, uint64_t id, const struct speed *speed, time_t when,
                int *rank, struct error *error);

/* Adds every table to `text`, for a person to read, or a line that says there is none. */
void scores_print(const struct scores *scores, struct buffer *text);

#endif
