/* The day's puzzle, which is the same on every platform and in every release. */
#ifndef PILOT_PUZZLE_MAKER_H
#define PILOT_PUZZLE_MAKER_H

#include "game/puzzle.h"

/* The day is from 1 to DAILY_LAST_DAY. The level is named "Puzzle 2027-01-05". */
void puzzle_make_daily(struct puzzle *puzzle, int day);

#endif
