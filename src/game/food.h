/* Where food falls and what eating it does. */
#ifndef GAME_FOOD_H
#define GAME_FOOD_H

#include "game/game.h"

/* True for the things that add one to length and score. */
bool food_lengthens(enum thing thing);

/* The first cell that holds the thing, or NO_CELL. */
int food_find(const struct game *game, enum thing thing);
int food_count(const struct game *game, enum thing thing);

/* Puts out a stage's first food. */
void food_lay_out(struct game *game);

/* Eats whatever is at `cell`, and returns where the head comes out. */
int food_eat(struct game *game, struct snake *snake, int cell);

/* After a bite: brings new food, or ends the stage if there is to be none. */
void food_replenish(struct game *game);

#endif
