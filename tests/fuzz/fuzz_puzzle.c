/* Any bytes are refused with file and line, or give a puzzle in which moves keep pieces apart. */
#include "game/puzzle.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void check(struct puzzle *puzzle, const struct position *position)
{
    const struct board *board = &puzzle->level.board;
    int on_land = 0;
    assert(position->length >= 2 && position->length <= PUZZLE_MAX_LENGTH);
    for (int behind = 0; behind < position->length; behind++) {
        int cell = position->snake[behind];
        assert(cell < board_cells(board) && board_can_enter(board, cell));
        assert(!memchr(position->snake, cell, (size_t)behind));
        assert(puzzle_tile(puzzle, position, cell) != TILE_CRATE);
        assert(!puzzle_is_shut(puzzle, position, cell));
        on_land += puzzle_tile(puzzle, position, cell) != TILE_WATER;
    }
    assert(on_land);
    const struct game *game = puzzle_game(puzzle, position);
    for (int i = 0; i < puzzle->crate_count; i++) {
        assert(board_can_enter(board, position->crates[i]));
        assert(game->things[position->crates[i]] <= THING_SNAKE);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    static struct puzzle puzzle;
    struct error error;
    if (!puzzle_parse(&puzzle, (const char *)bytes, count, "fuzz", &error)) {
        assert(strncmp(error.text, "fuzz:", strlen("fuzz:")) == 0);
        assert(strtol(error.text + strlen("fuzz:"), NULL, 10) > 0);
        return 0;
    }
    struct position position = puzzle.start;
    struct rng rng = {count};
    for (int step = 0; step < 400; step++) {
        check(&puzzle, &position);
        if (step % 50 == 0)
            position = puzzle.start;
        puzzle_move(&puzzle, &position, PUZZLE_MOVES[rng_below(&rng, DIRECTION_COUNT)]);
    }
    return 0;
}
