/* What a player has done with each day's challenge and puzzle, and the streak that makes. */
#ifndef GAME_CALENDAR_H
#define GAME_CALENDAR_H

#include "game/daily.h"

/* The best try at a day's challenge. */
struct played_day {
    int day, best;
    uint64_t id; /* of the best try, or 0 if that is not known */
    bool late;   /* it was first played after its date, and is in no streak */
};

/* The first solution of a day's puzzle. */
struct solved_day {
    int day, stars, moves, par, hints;
    bool late; /* it was solved after its date, and is in no streak */
};

/* The days on which either has been done. A zeroed one is empty. */
struct calendar {
    struct calendar_day {
        int day;
        struct played_day challenge; /* each zeroed until it is done */
        struct solved_day puzzle;
    } * days; /* in order */
    int count;
};

void calendar_close(struct calendar *calendar);

/* A zeroed one, never null, for what was not done. It lasts until the calendar changes. */
const struct played_day *calendar_find(const struct calendar *calendar, int day);
const struct solved_day *calendar_find_solved(const struct calendar *calendar, int day);

/* Count a try and a solution. False if that changes nothing. */
bool calendar_enter(struct calendar *calendar, struct played_day try);
bool calendar_enter_solved(struct calendar *calendar, struct solved_day solution);

/* How many days in a row, up to that one, had their challenge or their puzzle done in time. */
int calendar_streak(const struct calendar *calendar, int day);

/* The streak that is running. Until today is over, yesterday's stands. */
int calendar_current_streak(const struct calendar *calendar, int today);
int calendar_longest_streak(const struct calendar *calendar);

/* "silver 41", or with no medal "best 12". */
struct string calendar_describe(const struct played_day *played);

/* "snakemux daily 2027-01-05: 41, silver, 3 days running"; empty if it was not played. */
struct string calendar_share(const struct calendar *calendar, int day);

/* "snakemux puzzle 2027-01-05: ★★☆, 31 moves, par 27, 1 hint, 3 days running" */
struct string calendar_share_solved(const struct calendar *calendar, int day);

#endif
