/*
 * Patterns that give a square pixel a shape, at any zoom. The pixel keeps the thing's own colour,
 * and the pattern gives what is not the thing the colour of the ground.
 */
#ifndef DRAW_SPRITE_H
#define DRAW_SPRITE_H

#include "game/board.h"
#include "gfx/canvas.h"

enum figure {
    FIGURE_APPLE,
    FIGURE_ORANGE,
    FIGURE_CHERRIES,
    FIGURE_BANANA,
    FIGURE_LEAF,
    FIGURE_POISON,
    FIGURE_PAIR,
    FIGURE_BONUS,
    FIGURE_CRASH,
    FIGURE_EXIT,
    FIGURE_EXIT_SHUT,
    FIGURE_CRATE,
    FIGURE_PLATE,
    FIGURE_DOOR,
    FIGURE_DOOR_OPEN,
    FIGURE_WATER,
    FIGURE_SUNK_CRATE,
    FIGURE_COUNT,
};

/* These are drawn in the ground's colour on the thing's, and any other texture the other way. */
enum { TEXTURE_DENSE = u'░', TEXTURE_SPECKLED = u'▒', TEXTURE_FAINT = u'▓' };

struct palette {
    uint32_t own, ground;
    uint32_t shade;   /* darker than `own` */
    uint32_t ink;     /* of eyes and signs */
    uint32_t trim;    /* of stalks */
    uint32_t texture; /* a glyph that fills the shape, to tell it apart without colour; or 0 */
};

/* Each returns a pixel for the canvas's zoom. */
struct pixel sprite_figure(struct canvas *canvas, enum figure figure, struct palette palette);

/* `links` has a bit for each direction in which the body goes on. With one, it is a tail. */
struct pixel sprite_body(struct canvas *canvas, unsigned links, bool tail, struct palette palette);
struct pixel sprite_head(struct canvas *canvas, unsigned links, enum direction gaze, bool dead,
                         struct palette palette);
struct pixel sprite_wall(struct canvas *canvas, struct palette palette);

/* The pixel with another colour behind its shape. */
struct pixel sprite_backed(struct canvas *canvas, struct pixel pixel, uint32_t from, uint32_t to);

/* The pixel with a sign in a blank cell at its middle. With none, `anyway` makes room. */
struct pixel sprite_signed(struct canvas *canvas, struct pixel pixel, struct glyph sign,
                           bool anyway);

/* Bare ground, in `ink`: a dot if asked, and a dash along each of the `edges`. */
struct pixel sprite_ground(struct canvas *canvas, bool dot, unsigned edges, struct palette palette);

#endif
