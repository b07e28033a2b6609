#include "draw/room.h"

#include <string.h>

/* What the cell would show with no snake and no loose crate on it; false for bare floor. */
static bool find_floor(const struct puzzle *puzzle, const struct position *position, int cell,
                       enum figure *figure)
{
    bool shut = puzzle_is_shut(puzzle, position, cell);
    switch (puzzle->tiles[cell]) {
    case TILE_EXIT:
        *figure = shut ? FIGURE_EXIT_SHUT : FIGURE_EXIT;
        return true;
    case TILE_DOOR:
        *figure = shut ? FIGURE_DOOR : FIGURE_DOOR_OPEN;
        return true;
    case TILE_PLATE:
        *figure = FIGURE_PLATE;
        return true;
    case TILE_WATER:
        *figure =
            puzzle_tile(puzzle, position, cell) == TILE_WATER ? FIGURE_WATER : FIGURE_SUNK_CRATE;
        return true;
    default:
        return false;
    }
}

const struct game *room_paint(const struct painter *painter, struct puzzle *puzzle,
                              const struct position *position)
{
    const struct game *game = puzzle_game(puzzle, position);
    paint_field(painter);
    paint_walls(painter);
    paint_pieces(painter, game);
    for (int cell = 0; cell < board_cells(painter->board); cell++) {
        struct point at = paint_place(painter, cell);
        bool has_crate = puzzle_tile(puzzle, position, cell) == TILE_CRATE;
        enum figure figure;
        if (has_crate)
            paint_figure(painter, at, FIGURE_CRATE);
        if (!find_floor(puzzle, position, cell, &figure))
            continue;
        if (has_crate || memchr(position->snake, cell, position->length))
            paint_under(painter, at, figure);
        else
            paint_figure(painter, at, figure);
    }
    return game;
}
