/* Puzzles' files, and the player's progress in them. For how the latter can fail, see stored.h. */
#ifndef STORE_PUZZLES_H
#define STORE_PUZZLES_H

#include "game/puzzle.h"

/* Loads a built-in puzzle by its number, or else a file. */
bool puzzles_load(struct puzzle *puzzle, const char *number_or_file, struct error *error);

/*
 * Fills in records that have only their ids, or one that also has a day; on failure, perhaps some.
 * Close their `moves`.
 */
bool puzzles_recall(struct puzzle_record *records, int count, struct error *error);

/* Stores the record as the latest. Stars that were stored before are never lost. */
bool puzzles_keep(const struct puzzle_record *record, struct error *error);

#endif
