/* What was last chosen in the menus. For how its file can fail, see stored.h. */
#ifndef STORE_CHOICES_H
#define STORE_CHOICES_H

#include "game/records.h"

/* For each setting, a name or nothing. Nothing here checks that it names anything. */
struct choices {
    char names[SETTING_COUNT][RECORDS_NAME_SIZE];
};

/* Leaves every choice empty if there is no file, and also on failure. */
bool choices_read(struct choices *choices, struct error *error);

/* Stores one choice, and leaves the others as they are on disk. */
bool choices_set(enum setting setting, const char *name, struct error *error);

#endif
