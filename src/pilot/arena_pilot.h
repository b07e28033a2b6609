/* The rivals' way of playing the arena. */
#ifndef PILOT_ARENA_PILOT_H
#define PILOT_ARENA_PILOT_H

#include "game/game.h"

/* `skill` is a rival's place in pilot_kinds. The snake must be on the board. */
enum direction arena_pilot_choose(const struct game *game, int snake, int skill);

#endif
