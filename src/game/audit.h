/* Tells whether a game from outside is one that the rules can continue. */
#ifndef GAME_AUDIT_H
#define GAME_AUDIT_H

#include "game/game.h"

/*
 * What is wrong with the game, as a constant phrase, or null. It looks at how the fields agree:
 * each must already be in its own range, and `things` must hold the snakes.
 */
const char *audit_game(const struct game *game);

#endif
