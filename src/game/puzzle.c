#include "game/puzzle.h"

#include "game/food.h"

#include <stdlib.h>
#include <string.h>

const struct mode puzzle_mode = {
    .name = "puzzles",
    .help = {"Eat everything, then reach the exit. Nothing kills.",
             "Three stars take par, and no hint."},
    .rules = &(const struct rules){.eat = food_eat},
    .snakes = 1,
};

struct game *puzzle_game(struct puzzle *puzzle, const struct position *position)
{
    struct game *game = &puzzle->game;
    struct snake *snake = &game->snakes[0];
    memset(game->things, THING_NONE, PUZZLE_MAX_CELLS);
    for (int i = 0; i < puzzle->food_count; i++)
        if (position->food >> i & 1)
            game->things[puzzle->food[i]] =
                puzzle->tiles[puzzle->food[i]] == TILE_PAIR ? THING_PAIR : THING_APPLE;
    game->moves = game->bites = snake->score = 0;
    snake->steps = snake->length = snake->turn_count = 0;
    snake->heading = (enum direction)position->heading;
    for (int behind = position->length - 1; behind >= 0; behind--)
        game_extend_snake(game, snake, position->snake[behind]);
    return game;
}

/* The reverse of puzzle_game. */
static void read_game(const struct puzzle *puzzle, struct position *position)
{
    const struct snake *snake = &puzzle->game.snakes[0];
    position->length = (uint8_t)snake->length;
    position->heading = (uint8_t)snake->heading;
    for (int behind = 0; behind < snake->length; behind++)
        position->snake[behind] = (uint8_t)snake_cell(snake, behind);
    for (int i = 0; i < puzzle->food_count; i++)
        if (!food_lengthens(puzzle->game.things[puzzle->food[i]]))
            position->food &= ~(1U << i);
}

enum tile puzzle_tile(const struct puzzle *puzzle, const struct position *position, int cell)
{
    enum tile tile = (enum tile)puzzle->tiles[cell];
    int crates = 0;
    for (int i = 0; i < puzzle->crate_count; i++)
        crates += position->crates[i] == cell;
    if (crates)
        return tile == TILE_WATER && crates == 1 ? TILE_FLOOR : TILE_CRATE;
    return tile == TILE_CRATE || tile == TILE_APPLE || tile == TILE_PAIR ? TILE_FLOOR : tile;
}

static bool is_covered(const struct puzzle *puzzle, const struct position *position, int cell)
{
    return memchr(position->snake, cell, position->length) ||
           puzzle_tile(puzzle, position, cell) == TILE_CRATE;
}

bool puzzle_is_shut(const struct puzzle *puzzle, const struct position *position, int cell)
{
    if (puzzle->tiles[cell] != TILE_DOOR)
        return puzzle->tiles[cell] == TILE_EXIT && position->food;
    for (int i = 0; i < puzzle->plate_count; i++)
        if (!is_covered(puzzle, position, puzzle->plates[i]))
            return !is_covered(puzzle, position, cell); /* It cannot close on anything. */
    return false;
}

bool puzzle_is_solved(const struct puzzle *puzzle, const struct position *position)
{
    return puzzle->tiles[position->snake[0]] == TILE_EXIT;
}

static int compare_cells(const void *a, const void *b)
{
    return *(const uint8_t *)a - *(const uint8_t *)b;
}

/* Moves the crate at `cell` on. The snake has made its step, so a crate too can follow its tail. */
static bool push(const struct puzzle *puzzle, const struct position *before, struct position *after,
                 int cell)
{
    int to = board_neighbour(&puzzle->game.board, cell, (enum direction)after->heading);
    if (!board_can_enter(&puzzle->game.board, to) || puzzle->game.things[to] != THING_NONE ||
        puzzle->tiles[to] == TILE_EXIT || puzzle_tile(puzzle, before, to) == TILE_CRATE ||
        puzzle_is_shut(puzzle, before, to))
        return false;
    *(uint8_t *)memchr(after->crates, cell, (size_t)puzzle->crate_count) = (uint8_t)to;
    qsort(after->crates, (size_t)puzzle->crate_count, 1, compare_cells);
    return true;
}

static bool touches_land(const struct puzzle *puzzle, const struct position *position)
{
    for (int behind = 0; behind < position->length; behind++)
        if (puzzle_tile(puzzle, position, position->snake[behind]) != TILE_WATER)
            return true;
    return false;
}

bool puzzle_move(struct puzzle *puzzle, struct position *position, char letter)
{
    enum direction way = 0;
    while (PUZZLE_MOVES[way] != letter)
        way++;
    int cell = board_neighbour(&puzzle->game.board, position->snake[0], way);
    /* Half of a search's moves end here, and are spared the making of a game. */
    if (!board_can_enter(&puzzle->game.board, cell) ||
        way == direction_turn((enum direction)position->heading, 2))
        return false;
    struct game *game = puzzle_game(puzzle, position);
    struct position after = *position;
    game_turn(game, 0, way);
    if (game_foresee(game, 0, way) != FATE_ALIVE || puzzle_is_shut(puzzle, position, cell) ||
        puzzle_is_solved(puzzle, position))
        return false;
    game_step(game);
    read_game(puzzle, &after);
    bool pushes = puzzle_tile(puzzle, position, cell) == TILE_CRATE;
    if ((pushes && !push(puzzle, position, &after, cell)) || !touches_land(puzzle, &after))
        return false;
    *position = after;
    return true;
}

int puzzle_stars(int moves, int par, bool hinted)
{
    return 1 + (moves <= par + par / 2) + (moves <= par && !hinted);
}
