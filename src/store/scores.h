/* The ranking, and the tallies against rivals, on disk. For how a file can fail, see stored.h. */
#ifndef STORE_SCORES_H
#define STORE_SCORES_H

#include "game/records.h"
#include "store/file.h"

#include <time.h>

/* Leaves `ranking` empty if there is no file, and also on failure. Close it either way. */
bool scores_load(struct ranking *ranking, struct error *error);

/* Enters the first snake's score, unless it is 0. */
bool scores_add(const struct attempt *attempt, time_t when, struct error *error);

/* Fills a zeroed list, with room as in struct records. */
bool scores_load_tallies(struct rival_tally *tallies, struct error *error);

/* Counts a match against a rival, if it is over. */
bool scores_add_match(const struct attempt *attempt, struct error *error);

#endif
