/*
 * Checks a puzzle against what every day's puzzle must be. It shares only the rules and the solver
 * with the maker: it reads the finished puzzle, and lists positions its own way.
 */
#ifndef TESTS_PUZZLE_CHECK_H
#define TESTS_PUZZLE_CHECK_H

#include "game/puzzle.h"

enum flaw {
    FLAW_NO_SOLUTION = 1 << 0,
    FLAW_SPARE_PIECE = 1 << 1,
    FLAW_GREED_SOLVES = 1 << 2,
    FLAW_DEAD_FLOOR = 1 << 3,
    FLAW_OPENINGS_LOSE = 1 << 4,
};

/* A set of enum flaw. */
unsigned puzzle_flaws(struct puzzle *puzzle);

/* The length of a shortest solution, or 0 if there is none. */
int puzzle_least_moves(struct puzzle *puzzle);

/* Adds the puzzle as a file would have it. Its snake must be in one piece. */
void puzzle_print(const struct puzzle *puzzle, struct buffer *text);

/* The same for two puzzles if a turn or a mirror makes one room of them, wherever snakes start. */
uint64_t puzzle_likeness(const struct puzzle *puzzle);

#endif
