/* Draws a puzzle's room, centred on the canvas. */
#ifndef DRAW_ROOM_H
#define DRAW_ROOM_H

#include "draw/paint.h"
#include "game/puzzle.h"

/* The painter's board is the puzzle's. Returns the position as a game, as puzzle_game does. */
const struct game *room_paint(const struct painter *painter, struct puzzle *puzzle,
                              const struct position *position);

#endif
