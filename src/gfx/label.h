/* Text on a canvas at the terminal's own size, whatever the zoom: it goes into pixels' patterns. */
#ifndef GFX_LABEL_H
#define GFX_LABEL_H

#include "base/buffer.h"
#include "gfx/canvas.h"

/* The place is in terminal cells from the canvas's corner. What has no known width is '?'. */
void label_write(struct canvas *canvas, int column, int row, uint32_t ink, const char *format, ...)
    PRINTF_LIKE(5);

/* The pixels that it takes to hold so many columns, or rows. */
int label_width(int zoom, int columns);
int label_height(int zoom, int rows);

/* How many bytes of the text go on a line that is so wide, if it is broken between words. */
int label_break(const char *text, int columns);

/* Labels for any zoom. A pixel's `pattern` says which it bears, so painting it rubs that out. */
struct labels {
    struct buffer all;
    size_t pruned; /* its length when it last held only what some pixel bears */
};

/* The words begin at that pixel. They replace those that they reach at the present `zoom`. */
void labels_add(struct labels *labels, struct canvas *canvas, int zoom, int x, int y, uint32_t ink,
                const char *words);

/* Spells them out in the patterns of `to`, which has the colours of their canvas. */
void labels_draw(const struct labels *labels, const struct canvas *canvas, struct canvas *to);

#endif
