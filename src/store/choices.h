/* What was last chosen in the menus. For how its file can fail, see stored.h. */
#ifndef STORE_CHOICES_H
#define STORE_CHOICES_H

#include "store/file.h"

enum { CHOICE_COUNT = 6, CHOICE_SIZE = 256 };

/* For each key, a name or nothing. Nothing here checks that it names anything. */
struct choices {
    char names[CHOICE_COUNT][CHOICE_SIZE];
};

/* Leaves every choice empty if there is no file, and also on failure. */
bool choices_read(struct choices *choices, struct error *error);

/* A key is "mode", "speed" or the like. */
const char *choices_get(const struct choices *choices, const char *key);

/* Stores one choice, and leaves the others as they are on disk. */
bool choices_set(const char *key, const char *name, struct error *error);

#endif
