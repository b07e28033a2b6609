/* All that is kept of a player's games: scores, replays and, until a game is over, its state. */
#ifndef STORE_PROGRESS_H
#define STORE_PROGRESS_H

#include "game/records.h"

/*
 * Reads what it can into zeroed records, and fails if any file is damaged. Only `with_lists` does
 * it list the levels and the saved games, and record the scores that those owe.
 */
bool progress_load(struct records *records, bool with_lists, struct error *error);

/* Stores a game that the player is leaving, or that has ended. Any trouble sets `error`. */
enum stored_game progress_store(const struct attempt *attempt, struct error *error);

/*
 * Stores a game under way without making the caller wait for the disk. It reports no failure;
 * progress_store will.
 */
void progress_checkpoint(const struct attempt *attempt);

/* Waits until that has been written. The other calls here do so first. */
void progress_wait(void);

#endif
