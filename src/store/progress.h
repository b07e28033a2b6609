/* Stores all that is kept of a game: its score, its replays and, until it is over, its state. */
#ifndef STORE_PROGRESS_H
#define STORE_PROGRESS_H

#include "game/attempt.h"

/*
 * Stores a game that the player is leaving, or that has ended. False if something of it would be
 * lost. A lesser trouble only sets `error`, which is otherwise made empty: a game whose final
 * score cannot be recorded stays saved until progress_list can record it.
 */
bool progress_store(const struct attempt *attempt, struct error *error);

/*
 * Stores a game under way without making the caller wait for the disk. It reports no failure;
 * progress_store will.
 */
void progress_checkpoint(const struct attempt *attempt);

/* Waits until that has been written. The other calls here do so first. */
void progress_wait(void);

/* Records the scores that are owed, and lists the unfinished games as saved_list does. */
bool progress_list(struct summary **games, int *count, struct error *error);

#endif
