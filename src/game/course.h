/* The built-in puzzles as one course: their chapters, their order, and a player's progress. */
#ifndef GAME_COURSE_H
#define GAME_COURSE_H

#include "game/puzzle.h"

enum { COURSE_STARS = PUZZLE_STARS * PUZZLE_COUNT };

extern const char *const course_chapters[PUZZLE_CHAPTERS];

/* By number, less one. */
struct course {
    struct puzzle_record records[PUZZLE_COUNT]; /* without their moves */
};

/* Fills it in by a call like puzzles_recall, and fails if that does. */
bool course_load(struct course *course,
                 bool (*recall)(struct puzzle_record *records, int count, struct error *error),
                 struct error *error);

/* Of one chapter, from 0, or of them all. */
enum { COURSE_WHOLE = -1 };
struct course_tally {
    int stars, unsolved;
};
struct course_tally course_tally(const struct course *course, int chapter);

/*
 * The next from easy to hard, after that number or with 0 from the start, that is unsolved or else
 * lacks a star. It goes round, and is 0 if no other does.
 */
int course_next(const struct course *course, int number);

#endif
