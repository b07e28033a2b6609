/* The one saved game. For how its file can fail, see stored.h. */
#ifndef STORE_SAVED_H
#define STORE_SAVED_H

#include "game/game.h"
#include "store/file.h"

/* What the rules do not know about a game. */
struct saved {
    uint64_t id;
    const struct speed *speed;
    int tick_ms; /* 0 if the pace is not fixed */
    bool ranked;
};

/* Replaces the saved game, whichever it is. */
bool saved_write(const struct saved *saved, const struct game *game, struct error *error);

/* Changes `saved` and `game` only with FILE_OK, and sets `error` only with FILE_FAILED. */
enum file_result saved_read(struct saved *saved, struct game *game, struct error *error);

/* Removes the saved game if it is that one. Another game, or none, is no failure. */
bool saved_discard(uint64_t id, struct error *error);

#endif
