/* The colours of everything in the game. */
#ifndef DRAW_THEME_H
#define DRAW_THEME_H

#include "draw/sprite.h"
#include "game/state.h"
#include "gfx/frame.h"

enum { THEME_COUNT = 4, THEME_MOODS = 3 };

struct skin {
    uint32_t head;
    uint32_t stripes[2];
    uint32_t muted; /* a tail at half size, where it has no shape; and a computer's body */
};

struct theme {
    const char *name;
    const char *summary;
    struct frame_colours frame;
    uint32_t field, chequer; /* the second for every other cell, where pixels are large or tiny */
    uint32_t wall, edge;     /* an edge that wraps */
    uint32_t watermark;      /* the grid, lettering behind the snake, and the ghost */
    uint32_t ghost_head;     /* at half size, where it has no eyes */
    uint32_t card;           /* behind the text line's colours, on the field */
    uint32_t alarm, triumph;
    uint32_t stalk; /* and leaves */
    struct skin snakes[GAME_MAX_SNAKES];
    struct skin moods[THEME_MOODS]; /* devil, glutted, charged */
    uint32_t figures[FIGURE_COUNT];
    /* If not 0, everything is drawn in this on the field, where patterns tell things apart. */
    uint32_t only_tone;
    bool patterned; /* the computer's snakes in the arena each have a texture */
};

/* The first is the default. */
extern const struct theme themes[THEME_COUNT];

#endif
