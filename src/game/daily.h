/* The day's challenge, which is the same on every platform and in every release. */
#ifndef GAME_DAILY_H
#define GAME_DAILY_H

#include "base/text.h"
#include "game/mode.h"

enum { DAILY_LAST_DAY = 1000000 };

enum { DAILY_MEDALS = 3 };

/* Bronze, silver and gold. */
extern const char *const daily_medal_names[DAILY_MEDALS];

/* What a day's challenge takes from the day of the week. */
struct weekday {
    int mode, speed;
    int marks[DAILY_MEDALS]; /* the score that each medal takes */
};
const struct weekday *daily_weekday(int day);

/* How many of the day's marks that score reaches. */
int daily_medals(int day, int score);

/* Too big for a stack. */
struct daily {
    const struct mode *mode; /* of one snake */
    const struct speed *speed;
    uint64_t seed;
    struct level level; /* named "Daily 2027-01-05" */
};

/* A day is a date, counted from 1970-01-01. It is not negative. */
void daily_make(struct daily *daily, int day);

/* "2027-01-05" */
struct string daily_date(int day);

/* The day of a date, if that is no later than `today`; or else 0. */
int daily_find(const char *date, int today);

#endif
