/* The calendar on disk. For how its file can fail, see stored.h. */
#ifndef STORE_DAYS_H
#define STORE_DAYS_H

#include "game/calendar.h"

#include <time.h>

/* The local date at that time, as a day of the challenge. */
int days_local(time_t when);

/* The day that "today" or a date names. Fails with 0 for any other word, and for the future. */
int days_named(const char *name, struct error *error);

/* Leaves `calendar` empty if there is no file, and also on failure. Close it either way. */
bool days_load(struct calendar *calendar, struct error *error);

/* Counts a try, and sets `before` to its day's record until then. */
bool days_add(struct played_day try, struct played_day *before, struct error *error);

/* Counts a solution, unless its day has one. */
bool days_add_solved(struct solved_day solution, struct error *error);

#endif
