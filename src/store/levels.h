/* Finds levels: those built in, and the player's own in the data folder's levels/. */
#ifndef STORE_LEVELS_H
#define STORE_LEVELS_H

#include "game/level.h"

enum { LEVELS_NAME_SIZE = 256 };

struct level_list {
    char (*names)[LEVELS_NAME_SIZE]; /* file names without LEVEL_SUFFIX; printable UTF-8 */
    int count;
};

/*
 * Loads a level by its name, in any letter case, or by its path. The player's own level hides a
 * built-in one of the same name. Fails if there is none, or as level_parse does.
 */
bool levels_load(struct level *level, const char *name_or_file, struct error *error);

/* Lists each name that levels_load takes once, sorted. It opens no level, and cannot fail. */
void levels_list_init(struct level_list *list);
void levels_list_close(struct level_list *list);

#endif
