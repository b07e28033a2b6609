/* The day's challenge, which is the same on every platform and in every release. */
#ifndef GAME_DAILY_H
#define GAME_DAILY_H

#include "game/mode.h"

enum { DAILY_DATE_SIZE = 16, DAILY_LAST_DAY = 1000000 };

/* Too big for a stack. */
struct daily {
    char date[DAILY_DATE_SIZE];
    const struct mode *mode; /* of one snake */
    const struct speed *speed;
    uint64_t seed;
    struct level level; /* named "Daily 2027-01-05" */
};

/* A day is a date, counted from 1970-01-01. It is not negative. */
void daily_make(struct daily *daily, int day);

/* The days whose challenge has been played. A zeroed one is empty. */
struct calendar {
    struct played_day {
        int day, best;
        uint64_t id; /* of the best try, or 0 if that is not known */
    } * days;        /* in order */
    int count;
};

void calendar_close(struct calendar *calendar);

/* A zeroed one, never null, for a day that was not played. It lasts until the calendar changes. */
const struct played_day *calendar_find(const struct calendar *calendar, int day);

/* Counts a try. False if it changes nothing. */
bool calendar_enter(struct calendar *calendar, struct played_day try);

/* How many days in a row have been played, up to that one. */
int calendar_streak(const struct calendar *calendar, int day);

/* "2027-01-05" */
void daily_date(int day, char date[DAILY_DATE_SIZE]);

#endif
