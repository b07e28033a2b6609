#include "gfx/label.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Latin, Greek and Cyrillic letters are one column wide everywhere. */
static uint32_t take_code(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    size_t length = text_character_length(*text);
    *text += length ? length : 1;
    uint32_t code = length == 1   ? bytes[0]
                    : length == 2 ? (bytes[0] & 0x1fU) << 6 | (bytes[1] & 0x3fU)
                                  : 0;
    bool narrow = (code >= ' ' && code <= '~') || (code >= 0xc0 && code < 0x300) ||
                  (code >= 0x391 && code < 0x460);
    return narrow && code != '#' && code != '\\' ? code : '?';
}

static void put_glyph(struct canvas *canvas, int column, int row, struct glyph glyph)
{
    bool half = canvas->zoom == ZOOM_HALF;
    int columns = zoom_columns(canvas->zoom, 1), rows = zoom_rows(canvas->zoom, 1);
    int x = column / columns, y = half ? 2 * row + 1 : row / rows;
    if (column < 0 || row < 0 || !canvas_holds(canvas, x, y))
        return;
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
