#include "app/commands.h"

#include "pilot/solver.h"
#include "store/puzzles.h"

#include <stdio.h>
#include <stdlib.h>

int command_solve(struct invocation *invocation, struct error *error)
{
    static struct puzzle puzzle;
    if (!puzzles_load(&puzzle, invocation->options.operands[0], error))
        return -1;
    struct buffer moves = {0};
    enum solver_result result = solver_solve(&puzzle, puzzle.start, &moves);
    if (result == SOLVER_SOLVED)
        printf("par %zu %s\n", moves.length, moves.data);
    else if (result == SOLVER_UNSOLVABLE)
        puts("no solution");
    else
        printf("unknown: the search passed its bound of %d positions\n", SOLVER_MAX_POSITIONS);
    buffer_close(&moves);
    return result == SOLVER_SOLVED ? EXIT_SUCCESS : EXIT_FAILURE;
}
