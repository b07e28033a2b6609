/* The pilots for versus, and the duel on which they try moves. They were tuned on seed 1. */
#ifndef PILOT_RIVAL_H
#define PILOT_RIVAL_H

#include "game/game.h"

enum { DUEL_SIDES = 2, DUEL_FAR = UINT16_MAX, DUEL_WAYS = 3 };

/* Places count along a snake from its real tail, which is 0. */
struct runner {
    int head, head_place, tail_place;
    enum direction heading;
};

struct duel {
    int cell_count; /* 0 until the first load */
    uint16_t neighbours[BOARD_MAX_CELLS][DIRECTION_COUNT];
    struct claim {
        uint16_t owner; /* the snake that was last here, or DUEL_SIDES for neither */
        int16_t place;  /* the cell's along that snake; for neither -1, or INT16_MAX on a wall */
    } claims[BOARD_MAX_CELLS + 1];
    struct runner runners[DUEL_SIDES + 1]; /* the last stands for neither, and never moves */
    int apples[DUEL_SIDES];                /* cells, or NO_CELL */
    struct rng rng; /* seeded by what is on the board, so a resumed match goes on the same */

    uint16_t distances[DUEL_SIDES][BOARD_MAX_CELLS + 1]; /* to each apple, or DUEL_FAR */
    uint16_t queue[BOARD_MAX_CELLS + 1];
    uint8_t marks[BOARD_MAX_CELLS + 1]; /* all 0 between floods */
};

/* The `choose` of each rival's pilot_kind. The duel is loaded for that snake. */
enum direction rival_choose_easy(struct duel *duel, int snake);
enum direction rival_choose_normal(struct duel *duel, int snake);
enum direction rival_choose_hard(struct duel *duel, int snake);

/* Looks at the board for one of the snakes. */
void duel_load(struct duel *duel, const struct game *game, int snake);

/* Straight on, and the two turns. */
static inline enum direction duel_way(const struct runner *runner, int index)
{
    return direction_turn(runner->heading, index == 2 ? 3 : index);
}

static inline int duel_length(const struct runner *runner)
{
    return runner->head_place - runner->tail_place + 1;
}

/* Whether the cell can be entered with the last of so many moves, if nobody eats. */
static inline bool duel_is_free(const struct duel *duel, int cell, int moves)
{
    struct claim claim = duel->claims[cell];
    return claim.place < duel->runners[claim.owner].tail_place + moves;
}

/* Counts the cells that each snake could reach before the other, of about `most` in all. */
void duel_divide(struct duel *duel, int most, int shares[DUEL_SIDES]);

#endif
