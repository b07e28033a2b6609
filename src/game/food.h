/* Where food falls and what eating it does. */
#ifndef GAME_FOOD_H
#define GAME_FOOD_H

#include "game/state.h"

/* True for the things that add one to length and score. */
bool food_lengthens(enum thing thing);

/* The first cell that holds the thing, or NO_CELL. */
int food_find(const struct game *game, enum thing thing);
int food_count(const struct game *game, enum thing thing);

/* True for a cell of open ground with nothing on it. */
bool food_fits(const struct game *game, int cell);

/* Drops the thing on an even draw from the cells that pass. NO_CELL if none does. */
int food_drop(struct game *game, enum thing thing, bool (*passes)(const struct game *, int));

/* The `eat` of rules whose food only lengthens. One of a pair leads to the other. */
int food_eat(struct game *game, struct snake *snake, int cell);

#endif
