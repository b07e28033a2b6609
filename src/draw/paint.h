/* Draws a game's board, centred on the canvas. Later calls draw over earlier ones. */
#ifndef DRAW_PAINT_H
#define DRAW_PAINT_H

#include "draw/theme.h"
#include "game/game.h"

struct point {
    int x, y;
};

struct painter {
    struct frame *frame;
    const struct theme *theme;
    const struct board *board; /* null for things with no board under them */
    int top;                   /* rows of the canvas above the board's share of it */
};

/* The pixels of wall that are drawn around a board. */
static inline int paint_edge(bool wraps)
{
    return wraps ? 0 : 1;
}

/* Where a cell is on the canvas. */
struct point paint_place(const struct painter *painter, int cell);

/* The colour as the theme shows it at the canvas's zoom. */
uint32_t paint_tone(const struct painter *painter, uint32_t colour);

/* The palette for something of that colour at that place, on whatever lies there. */
struct palette paint_palette(const struct painter *painter, struct point at, uint32_t colour);

/* The field with its grid and, if that wraps, its edge; and the walls. */
void paint_field(const struct painter *painter);
void paint_walls(const struct painter *painter);

/* What a thing looks like in this game, which may be null. */
enum figure paint_figure_of(enum thing thing, const struct game *game);
void paint_figure(const struct painter *painter, struct point at, enum figure figure);

/* Shows that a figure lies under the piece of snake, or the crate, that has been painted there. */
void paint_under(const struct painter *painter, struct point at, enum figure figure);

/* Food, as poison while it kills; snakes; and where one hit. The first one's head has the mark. */
void paint_pieces(const struct painter *painter, const struct game *game);

/* The initial, or the number, on the body of a snake of the arena that is not the computer's; else
 * 0. */
char paint_sign(const struct game *game, int player);

/* A piece of that snake's body, by which to know it. */
void paint_sample(const struct painter *painter, struct point at, const struct game *game,
                  int player);

/* A faint snake of another game on the same board. */
void paint_ghost(const struct painter *painter, const struct game *game);

#endif
