/* Reads a frame's text, and chooses from its menu as a player would. */
#ifndef TESTS_UNIT_UI_READING_H
#define TESTS_UNIT_UI_READING_H

#include "unit/game/scene.h"

#include "ui/ui.h"

static struct frame frame;
static void press(enum action action);

/* The characters of the frame, a terminal's row to a line. Valid until the next call. */
static inline const char *written(void)
{
    static char text[400 * 120];
    const struct canvas *canvas = &frame.canvas;
    int wide = zoom_columns(canvas->zoom, 1), high = zoom_rows(canvas->zoom, 1), used = 0;
    for (int row = 0; row < zoom_rows(canvas->zoom, canvas->height); row++) {
        for (int column = 0; column < wide * canvas->width; column++) {
            int y = canvas->zoom == ZOOM_HALF ? 2 * row + 1 : row / high;
            uint32_t id = canvas_at(canvas, column / wide, y)->pattern;
            uint32_t code = canvas_pattern(canvas, id)->cells[row % high][column % wide].code;
            if (code > ' ' && code < 127)
                text[used++] = (char)code;
            else if (!used || text[used - 1] != ' ')
                text[used++] = ' ';
        }
        text[used++] = '\n';
    }
    text[used] = '\0';
    return text;
}

/* How many of the terminal's cells have a glyph in that colour. */
static inline int inked(uint32_t colour)
{
    const struct canvas *canvas = &frame.canvas;
    int count = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const struct pattern *pattern = canvas_pattern(canvas, canvas->pixels[i].pattern);
        for (int row = 0; row < ZOOM_MOST; row++)
            for (const struct glyph *at = pattern->cells[row];
                 at < pattern->cells[row] + 2 * ZOOM_MOST; at++)
                count += at->code && (at->ink & 255) == colour;
    }
    return count;
}

static inline bool is_under_cursor(const char *words)
{
    const char *cursor = strstr(written(), " > "), *found = cursor ? strstr(cursor, words) : NULL;
    return found && found < strchr(cursor, '\n');
}

static inline void choose(const char *words)
{
    for (int tries = 0; !is_under_cursor(words); tries++) {
        if (tries == 100)
            fail_msg("the menu has no \"%s\":\n%s", words, written());
        press(ACTION_DOWN);
    }
    press(ACTION_CONFIRM);
}

#endif
