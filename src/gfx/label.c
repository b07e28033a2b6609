#include "gfx/label.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/*
 * A wide character fills two cells: its own, and this, which adds nothing to a window's name. No
 * window can hold half of one, so it begins in an even column, after a blank if need be.
 */
enum { SECOND_HALF = TEXT_PAST_UNICODE };

struct cells {
    int count;
    uint32_t codes[3];
};

/*
 * What the next character fills from that column on. One of no width is left out, as tmux would
 * lose it at the end of a window's name.
 */
static struct cells take_cells(const char **text, int column)
{
    uint32_t code = text_decode(text);
    int columns = text_code_columns(code);
    if (columns == 2)
        return column % 2 ? (struct cells){3, {' ', code, SECOND_HALF}}
                          : (struct cells){2, {code, SECOND_HALF}};
    code = columns < 0 ? '?' : code == '#' ? GLYPH_HASH : code == '\\' ? GLYPH_BACKSLASH : code;
    return (struct cells){abs(columns), {code}};
}

static void put_glyph(struct canvas *canvas, int column, int row, struct glyph glyph)
{
    bool half = canvas->zoom == ZOOM_HALF;
    int columns = zoom_columns(canvas->zoom, 1), rows = zoom_rows(canvas->zoom, 1);
    int x = column / columns, y = half ? 2 * row + 1 : row / rows;
    if (column < 0 || row < 0 || !canvas_holds(canvas, x, y))
        return;
    if (glyph.code == GLYPH_HASH || glyph.code == GLYPH_BACKSLASH)
        canvas->has_stand_ins = true;
    struct pixel *pixel = canvas_at(canvas, x, y);
    struct pattern pattern = *canvas_pattern(canvas, pixel->pattern);
    struct glyph *line = pattern.cells[row % rows], *pair = &line[column % columns / 2 * 2];
    if (half && (glyph.code == SECOND_HALF || text_code_columns(glyph.code) == 2))
        glyph.code = '?'; /* A window has only one column. */
    if (pair[1].code == SECOND_HALF && glyph.code != SECOND_HALF) /* Neither half can stay alone. */
        pair[0].code = pair[1].code = ' ';
    line[column % columns] = glyph;
    *pixel = (struct pixel){half ? glyph.ink : pixel->colour, canvas_learn(canvas, &pattern)};
}

void label_write(struct canvas *canvas, int column, int row, uint32_t ink, const char *format, ...)
{
    char line[256];
    TEXT_FILL(line, format);
    for (const char *text = line; *text;) {
        struct cells cells = take_cells(&text, column);
        for (int i = 0; i < cells.count; i++, column++)
            if (cells.codes[i] != ' ' || ink & INK_REVERSED || canvas->zoom == ZOOM_HALF)
                put_glyph(canvas, column, row, (struct glyph){cells.codes[i], ink});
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
    int least = text_fit(text, 1) ? 1 : 2; /* columns, for one character */
    int most = (int)text_fit(text, MAX(columns, least)), length = most;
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
    while (*words && x < canvas->width - label.length / zoom_columns(ZOOM_MOST, 1)) {
        struct cells cells = take_cells(&words, label.length);
        buffer_add(&labels->all, cells.codes, (size_t)cells.count * sizeof *cells.codes);
        label.length += cells.count;
    }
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
