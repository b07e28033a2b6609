/* Why a puzzle refuses a move. Only a player asks, so the solver's moves pay nothing for it. */
#ifndef GAME_REFUSAL_H
#define GAME_REFUSAL_H

#include "game/puzzle.h"

struct refusal {
    const char *words;             /* for the player, or null where a bump says it all */
    bool causes[PUZZLE_MAX_CELLS]; /* the cells to look at */
};

/* For a move that puzzle_move has refused, in a position that is not solved. */
struct refusal refusal_explain(struct puzzle *puzzle, const struct position *position,
                               enum direction way);

#endif
