/* The ranking on disk. For how its file can fail, see stored.h. */
#ifndef STORE_SCORES_H
#define STORE_SCORES_H

#include "game/ranking.h"
#include "store/file.h"

#include <time.h>

/* Leaves `ranking` empty if there is no file, and also on failure. Close it either way. */
bool scores_load(struct ranking *ranking, struct error *error);

/* Enters the first snake's score, unless it is 0. */
bool scores_add(const struct attempt *attempt, time_t when, struct error *error);

#endif
