/* The rivals' way of playing the arena. */
#ifndef PILOT_ARENA_PILOT_H
#define PILOT_ARENA_PILOT_H

#include "game/game.h"

extern const struct temper temper_easy, temper_normal, temper_hard;

/* The snake must be on the board. */
enum direction arena_pilot_choose(const struct game *game, int snake, const struct temper *temper);

#endif
