#include "gfx/label.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Letters, punctuation, arrows, signs, boxes, shapes, suits, flags and Braille: all one column. */
static const uint32_t narrow[][2] = {
    {' ', '~'},       {0xa1, 0xac},     {0xae, 0x2ff},    {0x391, 0x45f},
    {0x2010, 0x2027}, {0x20ac, 0x20ac}, {0x2190, 0x22ff}, {0x2500, 0x25fc},
    {0x2600, 0x2613}, {0x2654, 0x266f}, {0x2690, 0x2691}, {0x2800, 0x28ff},
};

static uint32_t take_code(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    size_t length = text_character_length(*text);
    *text += length ? length : 1;
    uint32_t code = length == 1 ? bytes[0] : length ? bytes[0] & 0x7fU >> length : 0;
    for (size_t i = 1; i < length; i++)
        code = code << 6 | (bytes[i] & 0x3fU);
    for (int i = 0; i < COUNT(narrow); i++)
        if (code >= narrow[i][0] && code <= narrow[i][1])
            return code == '#' ? GLYPH_HASH : code == '\\' ? GLYPH_BACKSLASH : code;
    return '?';
}

static void put_glyph(struct canvas *canvas, int column, int row, struct glyph glyph)
{
    bool half = canvas->zoom == ZOOM_HALF;
    int columns = zoom_columns(canvas->zoom, 1), rows = zoom_rows(canvas->zoom, 1);
    int x = column / columns, y = half ? 2 * row + 1 : row / rows;
    if (column < 0 || row < 0 || !canvas_holds(canvas, x, y))
        return;
    canvas->has_stand_ins |= glyph.code == GLYPH_HASH || glyph.code == GLYPH_BACKSLASH;
    struct pixel *pixel = canvas_at(canvas, x, y);
    struct pattern pattern = *canvas_pattern(canvas, pixel->pattern);
    pattern.cells[row % rows][column % columns] = glyph;
    *pixel = (struct pixel){half ? glyph.ink : pixel->colour, canvas_learn(canvas, &pattern)};
}

void label_write(struct canvas *canvas, int column, int row, uint32_t ink, const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (const char *text = line; *text; column++) {
        uint32_t code = take_code(&text);
        if (code != ' ' || ink & INK_REVERSED || canvas->zoom == ZOOM_HALF)
            put_glyph(canvas, column, row, (struct glyph){code, ink});
    }
}

int label_width(int zoom, int columns)
{
    return (columns + zoom_columns(zoom, 1) - 1) / zoom_columns(zoom, 1);
}

int label_height(int zoom, int rows)
{
    return zoom == ZOOM_HALF ? 2 * rows : (rows + zoom - 1) / zoom;
}

int label_break(const char *text, int columns)
{
    int most = MIN((int)strlen(text), MAX(columns, 1)), length = most;
    while (length > 0 && text[length] && text[length] != ' ')
        length--;
    return length ? length : most;
}

/* In `labels`, each is followed by its codes. A pixel that bears it has its offset, plus one. */
struct label {
    int x, length;
    uint32_t ink, codes[];
};

static const struct label *find_label(const struct labels *labels, uint32_t id)
{
    return (const void *)(labels->all.data + id - 1);
}

static void prune(struct labels *labels, struct canvas *canvas)
{
    struct buffer kept = {0};
    uint32_t old_id = 0, new_id = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        uint32_t *id = &canvas->pixels[i].pattern;
        if (*id && *id != old_id) {
            const struct label *label = find_label(labels, old_id = *id);
            new_id = (uint32_t)kept.length + 1;
            buffer_add(&kept, label, sizeof *label + (size_t)label->length * sizeof *label->codes);
        }
        *id = *id ? new_id : 0;
    }
    buffer_close(&labels->all);
    *labels = (struct labels){kept, kept.length};
}

void labels_add(struct labels *labels, struct canvas *canvas, int zoom, int x, int y, uint32_t ink,
                const char *words)
{
    enum { SLACK = 16 * 1024 };
    if (labels->all.length > 2 * labels->pruned + SLACK)
        prune(labels, canvas);
    size_t offset = labels->all.length;
    struct label label = {x, 0, ink};
    buffer_add(&labels->all, &label, sizeof label);
    for (; *words && x < canvas->width - label.length / zoom_columns(ZOOM_MOST, 1); label.length++)
        buffer_add(&labels->all, &(uint32_t){take_code(&words)}, sizeof(uint32_t));
    memcpy(labels->all.data + offset, &label, sizeof label);
    /* It also takes the free pixels that it would reach at a smaller zoom. */
    for (int i = 0; i < label.length; i++)
        if (canvas_holds(canvas, x + i, y) &&
            (i < label_width(zoom, label.length) || !canvas_at(canvas, x + i, y)->pattern))
            canvas_at(canvas, x + i, y)->pattern = (uint32_t)offset + 1;
}

void labels_draw(const struct labels *labels, const struct canvas *canvas, struct canvas *to)
{
    int zoom = to->zoom, wide = zoom_columns(zoom, 1);
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        int x = i % canvas->width, y = i / canvas->width;
        if (!canvas->pixels[i].pattern || !canvas_holds(to, x, y))
            continue;
        const struct label *label = find_label(labels, canvas->pixels[i].pattern);
        int row = zoom == ZOOM_HALF ? y / 2 : y * zoom + (zoom - 1) / 2;
        if (zoom == ZOOM_HALF) /* The upper pixel is the background of both. */
            canvas_at(to, x, y - y % 2)->colour = canvas->pixels[i].colour;
        for (int at = (x - label->x) * wide, end = MIN(at + wide, label->length); at < end; at++)
            if (label->codes[at] != ' ')
                put_glyph(to, label->x * wide + at, row,
                          (struct glyph){label->codes[at], label->ink});
    }
}
