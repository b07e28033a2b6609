#include "game/refusal.h"

#include <string.h>

static void blame_food(struct refusal *refusal, const struct puzzle *puzzle,
                       const struct position *position)
{
    refusal->words = "Eat everything first";
    for (int i = 0; i < puzzle->food_count; i++)
        refusal->causes[puzzle->food[i]] = position->food >> i & 1;
}

static void blame_plates(struct refusal *refusal, const struct puzzle *puzzle,
                         const struct position *position)
{
    refusal->words = puzzle->plate_count > 1 ? "Cover every plate" : "Cover the plate first";
    for (int i = 0; i < puzzle->plate_count; i++)
        refusal->causes[puzzle->plates[i]] =
            !memchr(position->snake, puzzle->plates[i], position->length) &&
            puzzle_tile(puzzle, position, puzzle->plates[i]) != TILE_CRATE;
}

static void blame_land(struct refusal *refusal, const struct puzzle *puzzle,
                       const struct position *position)
{
    refusal->words = "Keep a part on land";
    for (int behind = 0; behind < position->length; behind++)
        refusal->causes[position->snake[behind]] =
            puzzle_tile(puzzle, position, position->snake[behind]) != TILE_WATER;
}

struct refusal refusal_explain(struct puzzle *puzzle, const struct position *position,
                               enum direction way)
{
    const struct game *game = puzzle_game(puzzle, position);
    int cell = board_neighbour(&game->board, position->snake[0], way);
    struct refusal refusal = {0};
    if (way == direction_turn((enum direction)position->heading, 2))
        return (struct refusal){.words = "No turning back"};
    if (game_foresee(game, 0, way) != FATE_ALIVE)
        return refusal;
    /* A crate never lies in water unless a sunken one bears it, so pushing keeps to land. */
    if (puzzle_tile(puzzle, position, cell) == TILE_CRATE) {
        int behind = board_neighbour(&game->board, cell, way);
        refusal.words = "The crate is blocked";
        if (behind != NO_CELL)
            refusal.causes[behind] = true;
    } else if (!puzzle_is_shut(puzzle, position, cell)) {
        blame_land(&refusal, puzzle, position);
        return refusal;
    } else {
        (puzzle->tiles[cell] == TILE_EXIT ? blame_food : blame_plates)(&refusal, puzzle, position);
    }
    refusal.causes[cell] = true;
    return refusal;
}
