/* The people who have come to the host's games from other terminals, and their results. */
#ifndef SCENES_SITTING_H
#define SCENES_SITTING_H

#include "gfx/guest.h"

#include <stdbool.h>

struct person {
    struct guest guest; /* their latest terminal */
    int won, lost;      /* matches against the host, in a row of rematches */
    struct guest_line line;
    struct person *next;
};

/* A zeroed one is empty. A person stays in it, at one address, until it is closed. */
struct sitting {
    struct person *people;
    struct person beside; /* whoever shares the host's keyboard */
};

void sitting_close(struct sitting *sitting);

/*
 * Takes the news of a terminal, and returns whose it is; or null, for one that has been replaced.
 * A friend is known again by name, and a guest with none is taken for one such who has gone.
 */
struct person *sitting_hear(struct sitting *sitting, const struct guest *guest);

/* Whose terminal that is, or null. */
struct person *sitting_find(const struct sitting *sitting, int id);

/* Of the friends who are here, or else of the others, the one who has waited longest; or null. */
struct person *sitting_first(const struct sitting *sitting, bool friends);

void sitting_forget_results(struct sitting *sitting);

/* These take null. */
bool person_is_here(const struct person *person);
bool person_is_friend(const struct person *person);

#endif
