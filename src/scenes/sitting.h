/* The people who have come to the host's games from other terminals, and their results. */
#ifndef SCENES_SITTING_H
#define SCENES_SITTING_H

#include "base/text.h"
#include "game/arena.h"
#include "gfx/guest.h"

/* The host's name in the arena while they are alone, and always among the winners. */
#define ARENA_YOU "You"

struct person {
    struct guest guest;         /* their latest terminal */
    char name[GUEST_NAME_SIZE]; /* a friend's, or such as "Guest 2" */
    int64_t since_ms;           /* orders those who wait; no two have the same */
    bool benched;               /* the host has taken their seat away, until the next match */
    int won, lost;              /* in versus against the host, in a row of rematches */
    int snake;                  /* that they last had in the arena, or 0 */
    uint64_t round_id;          /* of the round there in which they have `earned` something */
    struct holder earned;
    struct guest_line line;
    struct person *next;
};

/* A zeroed one is empty. A person stays in it, at one address, until it is closed. */
struct sitting {
    struct person *people;
    struct person beside;  /* whoever shares the host's keyboard */
    struct buffer winners; /* of the arena's rounds, as names that each end in a null */
};

void sitting_close(struct sitting *sitting);

/*
 * Takes the news of a terminal, and returns whose it is; or null, for one that has been replaced.
 * A friend is known again by name, and a guest with none is taken for one such who has gone.
 */
struct person *sitting_hear(struct sitting *sitting, const struct guest *guest);

/* Whose terminal that is, or null. */
struct person *sitting_find(const struct sitting *sitting, int id);

/* Takes the person's seat away and sends them to the end of the queue; or lets them play again. */
void sitting_bench(struct sitting *sitting, struct person *person, bool benched);

void sitting_add_win(struct sitting *sitting, const char *name);

/* "Wins: Ada 2  Cobra 1", the most first, and as many as fit; or nothing. */
struct string sitting_list_wins(const struct sitting *sitting, const char *host, int columns);

/* Call before each new scene. Results last through rematches and their replays. */
void sitting_go_on(struct sitting *sitting, bool keeps_results);

/* These take null. */
bool person_is_here(const struct person *person);
bool person_is_friend(const struct person *person);

#endif
