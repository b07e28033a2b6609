/* A picture in the making. A pixel is two terminal columns wide and one row high. */
#ifndef GFX_CANVAS_H
#define GFX_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

enum { CANVAS_MAX_WIDTH = 200, CANVAS_MAX_HEIGHT = 100, PIXEL_COLUMNS = 2 };

/* A colour is one of the terminal's 256, or COLOUR_RGB with 0xRRGGBB. */
enum { COLOUR_RGB = 1 << 24, COLOUR_NAME_SIZE = 10 };

struct pixel {
    uint32_t colour;
    char glyph[4]; /* empty, or two ASCII characters, neither '#' nor '\'; not on an RGB colour */
};

/* A zeroed canvas is empty. */
struct canvas {
    int width, height;
    struct pixel *pixels; /* row by row */
};

static inline uint32_t colour_rgb(unsigned red, unsigned green, unsigned blue)
{
    return COLOUR_RGB | red << 16 | green << 8 | blue;
}

/* The colour as tmux spells it: "colour34" or "#20c040". */
struct colour_name {
    char text[COLOUR_NAME_SIZE];
};
struct colour_name colour_name(uint32_t colour);

bool pixel_equal(struct pixel a, struct pixel b);

/* Gives the canvas a new size. If that is a change, its pixels become zero. */
void canvas_resize(struct canvas *canvas, int width, int height);
void canvas_copy(struct canvas *to, const struct canvas *from);
void canvas_close(struct canvas *canvas);

static inline struct pixel *canvas_at(const struct canvas *canvas, int x, int y)
{
    return &canvas->pixels[y * canvas->width + x];
}

/* Drawing is clipped to the canvas. */
void canvas_put(struct canvas *canvas, int x, int y, struct pixel pixel);
void canvas_box(struct canvas *canvas, int x, int y, int width, int height, uint32_t colour);
void canvas_fill(struct canvas *canvas, uint32_t colour);

#endif
