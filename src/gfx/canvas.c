#include "gfx/canvas.h"

#include "base/alloc.h"
#include "base/macros.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct colour_name colour_name(uint32_t colour)
{
    struct colour_name name;
    if (colour & COLOUR_RGB)
        snprintf(name.text, sizeof name.text, "#%06x", (unsigned)colour & 0xffffff);
    else
        snprintf(name.text, sizeof name.text, "colour%u", (unsigned)colour & 0xff);
    return name;
}

bool pixel_equal(struct pixel a, struct pixel b)
{
    return a.colour == b.colour && a.glyph[0] == b.glyph[0] && a.glyph[1] == b.glyph[1];
}

void canvas_resize(struct canvas *canvas, int width, int height)
{
    if (canvas->pixels && canvas->width == width && canvas->height == height)
        return;
    free(canvas->pixels);
    canvas->width = width;
    canvas->height = height;
    canvas->pixels = alloc_zeroed((size_t)width * (size_t)height, sizeof *canvas->pixels);
}

void canvas_copy(struct canvas *to, const struct canvas *from)
{
    canvas_resize(to, from->width, from->height);
    memcpy(to->pixels, from->pixels,
           (size_t)from->width * (size_t)from->height * sizeof *to->pixels);
}

void canvas_close(struct canvas *canvas)
{
    free(canvas->pixels);
    *canvas = (struct canvas){0};
}

void canvas_put(struct canvas *canvas, int x, int y, struct pixel pixel)
{
    if (x >= 0 && x < canvas->width && y >= 0 && y < canvas->height)
        *canvas_at(canvas, x, y) = pixel;
}

void canvas_box(struct canvas *canvas, int x, int y, int width, int height, uint32_t colour)
{
    for (int row = MAX(y, 0); row < MIN(y + height, canvas->height); row++)
        for (int column = MAX(x, 0); column < MIN(x + width, canvas->width); column++)
            *canvas_at(canvas, column, row) = (struct pixel){.colour = colour};
}

void canvas_fill(struct canvas *canvas, uint32_t colour)
{
    canvas_box(canvas, 0, 0, canvas->width, canvas->height, colour);
}
