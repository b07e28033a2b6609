#include "gfx/canvas.h"

#include "base/alloc.h"
#include "base/macros.h"
#include "base/rng.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct colour_name colour_name(uint32_t colour)
{
    struct colour_name name = {"#"};
    if (colour & COLOUR_RGB) /* A frame of video has thousands, too many for snprintf. */
        for (int digit = 0; digit < 6; digit++)
            name.text[6 - digit] = "0123456789abcdef"[colour >> 4 * digit & 15];
    else
        snprintf(name.text, sizeof name.text, "colour%u", (unsigned)colour & 0xff);
    return name;
}

void canvas_resize(struct canvas *canvas, int width, int height)
{
    canvas->zoom = ZOOM_PLAIN;
    canvas->pattern_count = 0;
    canvas->has_stand_ins = false;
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
    memcpy(to->pixels, from->pixels, canvas_bytes(from));
    to->zoom = from->zoom;
    to->has_stand_ins = from->has_stand_ins;
    size_t size = (size_t)(to->pattern_count = from->pattern_count) * sizeof *to->patterns;
    if (size)
        to->patterns = memcpy(alloc_resize(to->patterns, size), from->patterns, size);
}

bool canvas_take_rows(struct canvas *to, const struct canvas *from, int top, int rows)
{
    size_t size = (size_t)(MIN(rows, to->height - top) * to->width) * sizeof *to->pixels;
    bool differ = memcmp(canvas_at(to, 0, top), canvas_at(from, 0, top), size) != 0;
    memcpy(canvas_at(to, 0, top), canvas_at(from, 0, top), size);
    return differ;
}

enum { COLOUR_BYTES = 17, HALF_BLOCK_BYTES = 3 };

int64_t canvas_weigh_pixel(const struct canvas *canvas)
{
    return (int64_t)(COLOUR_BYTES + zoom_columns(canvas->zoom, 1)) * zoom_rows(canvas->zoom, 1);
}

int64_t canvas_weigh(const struct canvas *canvas, int top, int rows)
{
    int64_t bytes = 0;
    for (int y = top; y < MIN(top + rows, canvas->height); y++) {
        bool lower = canvas->zoom == ZOOM_HALF && y % 2;
        const struct pixel *row = canvas_at(canvas, 0, y);
        for (int x = 0; x < canvas->width; x++)
            if (!lower || row[x].colour != row[x - canvas->width].colour)
                bytes += (lower ? HALF_BLOCK_BYTES - 1 : zoom_columns(canvas->zoom, 1)) +
                         (x == 0 || row[x].colour != row[x - 1].colour ? COLOUR_BYTES : 0);
    }
    return bytes * zoom_rows(canvas->zoom, 1);
}

void canvas_close(struct canvas *canvas)
{
    free(canvas->pixels);
    free(canvas->patterns);
    *canvas = (struct canvas){0};
}

static const struct known_pattern *find_pattern(const struct canvas *canvas, uint32_t id)
{
    for (int i = canvas->pattern_count - 1; i >= 0; i--)
        if (canvas->patterns[i].id == id)
            return &canvas->patterns[i];
    return NULL;
}

uint32_t canvas_learn(struct canvas *canvas, const struct pattern *pattern)
{
    struct rng mixer = {0};
    for (int row = 0; row < zoom_rows(canvas->zoom, 1); row++) {
        for (int column = 0; column < zoom_columns(canvas->zoom, 1); column++) {
            const struct glyph *glyph = &pattern->cells[row][column];
            mixer.state = rng_next(&mixer) ^ ((uint64_t)glyph->code << 32 | glyph->ink);
        }
    }
    uint32_t id = (uint32_t)rng_next(&mixer) | 1;
    if (!find_pattern(canvas, id)) {
        size_t count = (size_t)++canvas->pattern_count;
        canvas->patterns = alloc_resize(canvas->patterns, count * sizeof *canvas->patterns);
        canvas->patterns[count - 1] = (struct known_pattern){id, *pattern};
    }
    return id;
}

const struct pattern *canvas_pattern(const struct canvas *canvas, uint32_t id)
{
    static const struct pattern blank;
    const struct known_pattern *known = id ? find_pattern(canvas, id) : NULL;
    return known ? &known->pattern : &blank;
}

uint32_t canvas_code(const struct canvas *canvas, uint32_t id)
{
    return id % 2 ? canvas_pattern(canvas, id)->cells[0][0].code : id / 2;
}

void canvas_put(struct canvas *canvas, int x, int y, struct pixel pixel)
{
    if (canvas_holds(canvas, x, y))
        *canvas_at(canvas, x, y) = pixel;
}

void canvas_box(struct canvas *canvas, int x, int y, int width, int height, uint32_t colour)
{
    for (int row = MAX(y, 0); row < MIN((int64_t)y + height, canvas->height); row++)
        for (int column = MAX(x, 0); column < MIN((int64_t)x + width, canvas->width); column++)
            *canvas_at(canvas, column, row) = (struct pixel){.colour = colour};
}

void canvas_fill(struct canvas *canvas, uint32_t colour)
{
    canvas_box(canvas, 0, 0, canvas->width, canvas->height, colour);
}
