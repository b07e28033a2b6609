/* Solves a puzzle by a breadth-first search of its positions. */
#ifndef PILOT_SOLVER_H
#define PILOT_SOLVER_H

#include "game/puzzle.h"

enum { SOLVER_MAX_POSITIONS = 500000 };

enum solver_result { SOLVER_SOLVED, SOLVER_UNSOLVABLE, SOLVER_PAST_BOUND };

/* Adds a shortest solution from that position to `moves`, as letters of PUZZLE_MOVES. */
enum solver_result solver_solve(struct puzzle *puzzle, struct position from, struct buffer *moves);

#endif
