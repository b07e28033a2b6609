/* What was last chosen in the menus. For how its file can fail, see stored.h. */
#ifndef STORE_CHOICES_H
#define STORE_CHOICES_H

#include "base/error.h"

enum { CHOICE_SIZE = 256 };

/* Each is a name or empty. Nothing here checks that it names anything. */
struct choices {
    char mode[CHOICE_SIZE], speed[CHOICE_SIZE], level[CHOICE_SIZE], theme[CHOICE_SIZE];
};

/* Leaves every choice empty if there is no file, and also on failure. */
bool choices_read(struct choices *choices, struct error *error);
bool choices_write(const struct choices *choices, struct error *error);

#endif
