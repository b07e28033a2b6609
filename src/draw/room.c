#include "draw/room.h"

static void paint_tiles(const struct painter *painter, const struct puzzle *puzzle,
                        const struct position *position)
{
    for (int cell = 0; cell < board_cells(painter->board); cell++) {
        struct point at = paint_place(painter, cell);
        enum tile tile = puzzle_tile(puzzle, position, cell);
        bool shut = puzzle_is_shut(puzzle, position, cell);
        if (tile == TILE_EXIT)
            paint_figure(painter, at, shut ? FIGURE_EXIT_SHUT : FIGURE_EXIT);
        else if (tile == TILE_DOOR)
            paint_figure(painter, at, shut ? FIGURE_DOOR : FIGURE_DOOR_OPEN);
        else if (tile == TILE_CRATE)
            paint_figure(painter, at, FIGURE_CRATE);
        else if (tile == TILE_PLATE)
            paint_figure(painter, at, FIGURE_PLATE);
        else if (tile == TILE_WATER)
            paint_figure(painter, at, FIGURE_WATER);
    }
}

/* The body hides what it lies on, so it takes another colour on a plate and in the water. */
static void tint_body(const struct painter *painter, const struct puzzle *puzzle,
                      const struct position *position)
{
    const struct theme *theme = painter->theme;
    for (int behind = 1; behind < position->length && !theme->only_tone; behind++) {
        struct point at = paint_place(painter, position->snake[behind]);
        enum tile tile = puzzle_tile(puzzle, position, position->snake[behind]);
        if (tile == TILE_PLATE || tile == TILE_WATER)
            canvas_at(&painter->frame->canvas, at.x, at.y)->colour =
                tile == TILE_PLATE ? theme->figures[FIGURE_PLATE] : theme->snakes[1].stripes[0];
    }
}

const struct game *room_paint(const struct painter *painter, struct puzzle *puzzle,
                              const struct position *position)
{
    const struct game *game = puzzle_game(puzzle, position);
    paint_field(painter);
    paint_walls(painter);
    paint_tiles(painter, puzzle, position);
    paint_pieces(painter, game);
    tint_body(painter, puzzle, position);
    return game;
}
