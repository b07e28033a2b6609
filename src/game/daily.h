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

/* The days whose challenge has been played. A zeroed one is empty. */
struct calendar {
    struct played_day {
        int day, best;
        uint64_t id; /* of the best try, or 0 if that is not known */
        bool late;   /* it was first played after its date, and is in no streak */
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

/* "snakemux daily 2027-01-05: 41, silver, 3 days running"; empty if the day was not played. */
struct string calendar_share(const struct calendar *calendar, int day);

/* The day of a date, if that is no later than `today`; or else 0. */
int daily_find(const char *date, int today);

#endif
