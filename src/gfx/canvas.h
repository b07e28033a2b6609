/* A picture in the making: pixels, each of a colour and perhaps with a pattern over that. */
#ifndef GFX_CANVAS_H
#define GFX_CANVAS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How large a pixel is drawn. At zoom k it is 2k columns by k rows; at ZOOM_HALF, 1 by a half. */
enum { ZOOM_NONE = -1, ZOOM_HALF = 0, ZOOM_PLAIN = 1, ZOOM_MOST = 5 };

/* The room that so many pixels take. */
static inline int zoom_columns(int zoom, int pixels)
{
    return zoom == ZOOM_HALF ? pixels : 2 * zoom * pixels;
}

static inline int zoom_rows(int zoom, int pixels)
{
    return zoom == ZOOM_HALF ? (pixels + 1) / 2 : zoom * pixels;
}

/* The largest at which the pixels fit that room, or ZOOM_NONE. */
static inline int zoom_to_fit(int width, int height, int columns, int rows)
{
    int zoom = ZOOM_MOST;
    while (zoom > ZOOM_NONE &&
           (zoom_columns(zoom, width) > columns || zoom_rows(zoom, height) > rows))
        zoom--;
    return zoom;
}

enum { CANVAS_MAX_WIDTH = 200, CANVAS_MAX_HEIGHT = 100, PIXEL_COLUMNS = 2 /* at ZOOM_PLAIN */ };

/* A colour is one of the terminal's 256, or COLOUR_RGB with 0xRRGGBB. */
enum { COLOUR_RGB = 1 << 24, COLOUR_NAME_SIZE = 10 };
enum { INK_UNDERLINED = 1 << 25, INK_BOLD = 1 << 26, INK_REVERSED = 1 << 27 };

struct pixel {
    uint32_t colour;
    uint32_t pattern; /* from canvas_learn or pattern_of_block, or 0 */
};

/*
 * The characters in a pixel's terminal cells; those past its zoom are zero. At ZOOM_HALF only the
 * lower pixel of a cell can have one, in its own colour, and the upper is the background.
 */
struct pattern {
    struct glyph {
        uint32_t code; /* Unicode, one column wide, neither '#' nor '\'; or 0 for a blank */
        uint32_t ink;  /* a colour, perhaps with INK_ flags */
    } cells[ZOOM_MOST][2 * ZOOM_MOST];
};

/* In a window's name tmux takes '#' for its own and doubles '\', so these stand in for them. */
enum { GLYPH_HASH = u'⋕', GLYPH_BACKSLASH = u'∖' };

/* A zeroed canvas is empty. */
struct canvas {
    int width, height, zoom;
    struct pixel *pixels; /* row by row */
    struct known_pattern {
        uint32_t id;
        struct pattern pattern;
    } * patterns;
    int pattern_count;
    bool has_stand_ins; /* in some pattern */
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

static inline bool pixel_equal(struct pixel a, struct pixel b)
{
    return a.colour == b.colour && a.pattern == b.pattern;
}

/* Gives the canvas a size at ZOOM_PLAIN, and no patterns. A change of size zeroes the pixels. */
void canvas_resize(struct canvas *canvas, int width, int height);
void canvas_copy(struct canvas *to, const struct canvas *from);
void canvas_close(struct canvas *canvas);

static inline struct pixel *canvas_at(const struct canvas *canvas, int x, int y)
{
    return &canvas->pixels[y * canvas->width + x];
}

/* Copies up to so many rows between canvases of one size. True if that changed any. */
bool canvas_take_rows(struct canvas *to, const struct canvas *from, int top, int rows);

/* About how many bytes a terminal gets for up to so many rows; and for a pixel by itself. */
int64_t canvas_weigh(const struct canvas *canvas, int top, int rows);
int64_t canvas_weigh_pixel(const struct canvas *canvas);

/* What its pixels take. */
static inline size_t canvas_bytes(const struct canvas *canvas)
{
    return (size_t)canvas->width * (size_t)canvas->height * sizeof *canvas->pixels;
}

static inline bool canvas_holds(const struct canvas *canvas, int x, int y)
{
    return x >= 0 && x < canvas->width && y >= 0 && y < canvas->height;
}

/* Returns the pattern's id, which is an odd hash, and so the same on every canvas. */
uint32_t canvas_learn(struct canvas *canvas, const struct pattern *pattern);

/* The id for a block element in a run, which no canvas needs to learn. */
static inline uint32_t pattern_of_block(uint32_t code)
{
    return 2 * code;
}

/* At ZOOM_HALF, the character of a pattern of either kind, or 0. */
uint32_t canvas_code(const struct canvas *canvas, uint32_t id);

/* A blank one for 0. It lasts until the canvas learns another. */
const struct pattern *canvas_pattern(const struct canvas *canvas, uint32_t id);

/* Drawing is clipped to the canvas. */
void canvas_put(struct canvas *canvas, int x, int y, struct pixel pixel);
void canvas_box(struct canvas *canvas, int x, int y, int width, int height, uint32_t colour);
void canvas_fill(struct canvas *canvas, uint32_t colour);

#endif
