/* `snakemux puzzle` and `snakemux solve`, which know a puzzle by its number, day or file. */
#include "app/commands.h"

#include "pilot/puzzle_maker.h"
#include "pilot/solver.h"
#include "store/days.h"
#include "store/puzzles.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define DIGITS "0123456789"

/* What is only like a date, such as 1-2, is a mistaken one unless a file has that name. */
static bool means_a_day(const char *name)
{
    bool like_date = isdigit((unsigned char)*name) && name[strspn(name, DIGITS)] &&
                     !name[strspn(name, DIGITS "-/.")];
    bool in_full = strlen(name) == strlen("2027-01-05") && name[4] == '-' && name[7] == '-';
    return strcasecmp(name, "today") == 0 || (like_date && (in_full || access(name, F_OK) != 0));
}

int command_puzzle(struct invocation *invocation, struct error *error)
{
    const char *name = invocation->options.operands[0];
    if (!name || !means_a_day(name))
        return command_open(invocation, (struct destination){GO_PUZZLE, .text = name}, error);
    struct destination first = {GO_DAILY_PUZZLE, .day = days_named(name, error)};
    return first.day ? command_open(invocation, first, error) : -1;
}

static bool load(struct puzzle *puzzle, const char *name, struct error *error)
{
    if (!means_a_day(name))
        return puzzles_load(puzzle, name, error);
    int day = days_named(name, error);
    if (day)
        puzzle_make_daily(puzzle, day);
    return day != 0;
}

int command_solve(struct invocation *invocation, struct error *error)
{
    struct puzzle *puzzle = alloc_zeroed(1, sizeof *puzzle);
    if (!load(puzzle, invocation->options.operands[0], error)) {
        free(puzzle);
        return -1;
    }
    struct buffer moves = {0};
    enum solver_result result = solver_solve(puzzle, puzzle->start, &moves);
    free(puzzle);
    if (result == SOLVER_SOLVED)
        printf("par %zu %s\n", moves.length, moves.data);
    else if (result == SOLVER_UNSOLVABLE)
        puts("no solution");
    else
        printf("unknown: the search passed its bound of %d positions\n", SOLVER_MAX_POSITIONS);
    buffer_close(&moves);
    return result == SOLVER_SOLVED ? EXIT_SUCCESS : EXIT_FAILURE;
}
