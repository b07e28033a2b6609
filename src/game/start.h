/* Where snakes begin. */
#ifndef GAME_START_H
#define GAME_START_H

#include "game/game.h"

/* The cell so far behind a starting head, or NO_CELL if the edge is in the way. */
int start_cell(const struct board *board, struct start start, int behind);

/* Each sets `game->starts`. */
void start_on_open_board(struct game *game);

/* Starts as near `wanted` as is safe, and marks the barren ground. False if there is no room. */
bool start_in_maze(struct game *game, int wanted);

#endif
