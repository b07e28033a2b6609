/* All that is kept for a player, as the interface reads and writes it. */
#ifndef STORE_PROGRESS_H
#define STORE_PROGRESS_H

#include "game/records.h"

/*
 * Reads what it can into zeroed records, and fails if any file is damaged. Only `with_lists` does
 * it count the stars, list the levels and the saved games, and record the scores that those owe.
 */
bool progress_load(struct records *records, bool with_lists, struct error *error);

/*
 * Does the job. Without `wait` a child process does, and the result is WRITE_UNDER_WAY until
 * progress_finish_write has another. Only one can be under way. Sets `error` with WRITE_FAILED.
 */
enum write_result progress_write(const struct write_job *job, bool wait, struct error *error);
enum write_result progress_finish_write(bool wait, struct error *error);

#endif
