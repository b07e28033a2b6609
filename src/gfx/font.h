/* A pixel font, five high: capitals, digits and common marks. Anything else draws as '?'. */
#ifndef GFX_FONT_H
#define GFX_FONT_H

#include "gfx/canvas.h"

enum { FONT_HEIGHT = 5 };

/* In pixels, at scale 1. */
int font_width(const char *text);

/* Draws with the top left corner at (x, y), and returns where a next letter would start. */
int font_draw(struct canvas *canvas, int x, int y, int scale, uint32_t colour, const char *text);

#endif
