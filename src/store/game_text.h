/* A game as lines of text: the part that a saved game and the bot's state share. */
#ifndef STORE_GAME_TEXT_H
#define STORE_GAME_TEXT_H

#include "base/buffer.h"
#include "game/game.h"
#include "store/reader.h"

/* Adds the whole state, generator included, to `text`. */
void game_text_write(const struct game *game, struct buffer *text);

/*
 * Reads what game_text_write wrote, and nothing more. Fails with "line N: cause" on any text that
 * is not a game the rules can continue, and then leaves `game` unfit for use.
 */
bool game_text_read(struct game *game, const char *text, struct error *error);

/* The same, for a game in the middle of other lines. A failure is left in the reader. */
void game_text_parse(struct game *game, struct reader *reader);

#endif
