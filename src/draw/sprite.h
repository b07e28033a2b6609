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
    FIGURE_COUNT,
};

struct palette {
    uint32_t own, ground;
    uint32_t shade; /* darker than `own` */
    uint32_t ink;   /* of eyes and signs */
    uint32_t trim;  /* of stalks */
    bool speckled;  /* to tell things apart without colour */
};

/* Each returns a pixel for the canvas's zoom. */
struct pixel sprite_figure(struct canvas *canvas, enum figure figure, struct palette palette);

/* `links` has a bit for each direction in which the body goes on. With one, it is a tail. */
struct pixel sprite_body(struct canvas *canvas, unsigned links, bool tail, struct palette palette);
struct pixel sprite_head(struct canvas *canvas, unsigned links, enum direction gaze, bool dead,
                         struct palette palette);
struct pixel sprite_wall(struct canvas *canvas, struct palette palette);

/* Bare ground, in `ink`: a dot if asked, and a dash along each of the `edges`. */
struct pixel sprite_ground(struct canvas *canvas, bool dot, unsigned edges, struct palette palette);

#endif
