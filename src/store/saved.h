/*
 * The saved games, each in a file of its own. For how a file can fail, see stored.h.
 *
 * A process claims a game before it plays it or changes its file, and keeps the claim until it
 * releases it or dies. So no two terminals ever hold different states of one game.
 */
#ifndef STORE_SAVED_H
#define STORE_SAVED_H

#include "game/attempt.h"

/* Fails if another process has the claim. A forked child works under its parent's. */
bool saved_claim(uint64_t id, struct error *error);
void saved_release(uint64_t id);

/*
 * Sets `games`, for the caller to free, to the games that can be read: those that have scored and
 * then the others, each with the latest first. Fails if there is another that cannot be read.
 * `now_ms` is since 1970.
 */
bool saved_list(struct summary **games, int *count, int64_t now_ms, struct error *error);

bool saved_exists(uint64_t id);

/* Claims the game too. Null on failure, and if it is no longer saved. */
struct attempt *saved_open(uint64_t id, struct error *error);

/* These two are for a game that the caller has claimed. */
bool saved_write(const struct attempt *attempt, int64_t now_ms, struct error *error);
bool saved_remove(uint64_t id, struct error *error);

/* Removes a game that nobody is playing. */
bool saved_discard(uint64_t id, struct error *error);

#endif
