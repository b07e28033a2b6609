/* Finds levels: those built in, and the player's own in the data folder's levels/. */
#ifndef STORE_LEVEL_SEARCH_H
#define STORE_LEVEL_SEARCH_H

#include "game/records.h"

/*
 * Loads a level by its name, in any letter case, or by its path. The player's own level hides a
 * built-in one of the same name. Fails if there is none, or as level_parse does.
 */
bool level_search_load(struct level *level, const char *name_or_file, struct error *error);

/* Sets `levels`, for the caller to free, to one for each name, sorted. Returns how many. */
int level_search_list(struct named_level **levels);

#endif
