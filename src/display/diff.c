#include "display/diff.h"

#include "tmux/quote.h"

#include <stdio.h>

#define STACK_FORMAT "s%02d"

static void add_style(struct buffer *name, uint32_t ink, uint32_t before)
{
    buffer_printf(name, "#[%sfg=%s%s%s%s]", before >= INK_UNDERLINED ? "none " : "",
                  colour_name(ink).text, ink & INK_BOLD ? " bold" : "",
                  ink & INK_UNDERLINED ? " underscore" : "", ink & INK_REVERSED ? " reverse" : "");
}

/* tmux 3.3a puts a backslash before a '$' that a letter follows, so an empty style parts them. */
static void add_glyph(struct buffer *name, uint32_t code)
{
    buffer_add_text(name, code == '$' ? "$#[]" : text_encode(code).text);
}

static void add_pattern(struct buffer *name, const struct pattern *pattern, int zoom)
{
    uint32_t ink = 0;
    for (int row = 0; row < zoom_rows(zoom, 1); row++) {
        for (int column = 0; column < zoom_columns(zoom, 1); column++) {
            const struct glyph *glyph = &pattern->cells[row][column];
            uint32_t wanted = glyph->code ? glyph->ink : ink % INK_UNDERLINED;
            if (wanted != ink && zoom != ZOOM_HALF)
                add_style(name, wanted, ink);
            ink = wanted;
            add_glyph(name, glyph->code ? glyph->code : ' ');
        }
    }
}

static void add_name(struct buffer *command, const struct canvas *canvas, struct pixel pixel,
                     bool expanded)
{
    /* A pattern's '#' begins only a style or a colour, and expansion leaves those alone. */
    struct buffer name = {0};
    buffer_printf(&name, "%s%-*s", expanded && pixel.colour & COLOUR_RGB ? "#" : "",
                  pixel.pattern ? NAME_COLOUR_COLUMNS : 0, colour_name(pixel.colour).text);
    if (pixel.pattern)
        add_pattern(&name, canvas_pattern(canvas, pixel.pattern), canvas->zoom);
    quote_argument(command, name.data);
    buffer_close(&name);
}

struct string band_session(const struct band *band, int y)
{
    return text_printf(band->stack > 1 ? STACK_FORMAT : ROW_FORMAT, y);
}

int band_windows(const struct band *band, const struct canvas *canvas)
{
    return band->runs ? band->runs : canvas->width;
}

/* The index of a window's first pixel. Runs share a row's cells, of two pixels each, evenly. */
static int first_pixel(const struct band *band, const struct canvas *canvas, int x, int y)
{
    return y * canvas->width + (band->runs ? x * (canvas->width / 2) / band->runs * 2 : x);
}

static void add_colour(struct buffer *name, const char *before, uint32_t colour)
{
    buffer_add_text(name, before);
    buffer_add_text(name, colour_name(colour).text);
}

/* A cell's upper pixel is its background. A colour is given only where it changes. */
static void add_run(struct buffer *command, const struct canvas *canvas, const struct pixel *cell,
                    const struct pixel *end)
{
    struct buffer name = {0};
    uint32_t background = UINT32_MAX, ink = UINT32_MAX;
    for (; cell < end; cell += 2) {
        uint32_t upper = cell[0].colour, lower = cell[1].colour;
        uint32_t code = canvas_code(canvas, cell[1].pattern);
        bool new_ink = lower != upper && lower != ink;
        if (upper != background)
            add_colour(&name, "#[bg=", upper);
        if (new_ink)
            add_colour(&name, upper != background ? " fg=" : "#[fg=", lower);
        if (upper != background || new_ink)
            buffer_add_text(&name, "]");
        add_glyph(&name, lower == upper ? ' ' : code ? code : u'▄');
        background = upper;
        ink = new_ink ? lower : ink;
    }
    quote_argument(command, name.data);
    buffer_close(&name);
}

void band_add_name(struct buffer *command, const struct band *band, const struct canvas *canvas,
                   int x, int y, bool expanded)
{
    const struct pixel *first = &canvas->pixels[first_pixel(band, canvas, x, y)];
    if (band->runs)
        add_run(command, canvas, first, &canvas->pixels[first_pixel(band, canvas, x + 1, y)]);
    else
        add_name(command, canvas, *first, expanded);
}

struct string change_command(struct change change, bool brief)
{
    const char *rename = brief ? "" : "rename-window -t ";
    if (change.kind == CHANGE_WINDOW || change.kind == CHANGE_MARK)
        return text_printf("%s" ROW_FORMAT ":%d",
                           change.kind == CHANGE_MARK ? "select-pane -m -t " : rename, change.y,
                           change.x);
    if (change.kind == CHANGE_STACK)
        return text_printf("%s" STACK_FORMAT ":0 redraw", rename, change.y);
    return text_printf(change.kind == CHANGE_EYES ? "set-environment -g eyes" : "select-pane -M");
}

static void add_change(struct diff *diff, const struct band *band, const struct canvas *canvas,
                       struct change change)
{
    if (diff->count < COUNT(diff->changes))
        diff->changes[diff->count++] = change;
    diff->renames += change.kind == CHANGE_WINDOW;
    diff->marked |= change.kind == CHANGE_MARK;
    buffer_add_text(diff->commands, change_command(change, false).text);
    if (change.kind == CHANGE_WINDOW)
        band_add_name(diff->commands, band, canvas, change.x, change.y, true);
    else if (change.kind == CHANGE_EYES)
        add_name(diff->commands, canvas, change.pixel, false);
    buffer_add_text(diff->commands, "\n");
}

static void diff_row(const struct band *band, struct canvas *drawn, const struct canvas *canvas,
                     int y, int nudged, struct diff *diff)
{
    for (int x = 0, index = y * canvas->width; x < band_windows(band, canvas); x++) {
        struct change change = {CHANGE_WINDOW, x, y, canvas->pixels[index]};
        bool changed = index == nudged;
        for (int end = first_pixel(band, canvas, x + 1, y); index < end; index++) {
            changed |= !pixel_equal(drawn->pixels[index], canvas->pixels[index]);
            drawn->pixels[index] = canvas->pixels[index];
        }
        if (changed)
            add_change(diff, band, canvas, change);
    }
}

static bool in_rows(const struct canvas *canvas, int index, int top, int bottom)
{
    return index >= top * canvas->width && index < bottom * canvas->width;
}

void diff_band(struct band *band, struct canvas *drawn, const struct frame *frame,
               struct diff *diff)
{
    const struct canvas *canvas = &frame->canvas;
    int mark = in_rows(canvas, frame->mark, band->top, band->bottom) ? frame->mark : FRAME_NO_MARK;

    /* A variable's change redraws nothing. Moving the mark does, and so does any rename. */
    int nudged = FRAME_NO_MARK;
    if (mark != FRAME_NO_MARK && !pixel_equal(frame->eyes, band->eyes)) {
        add_change(diff, band, canvas, (struct change){CHANGE_EYES, .pixel = frame->eyes});
        band->eyes = frame->eyes;
        nudged = mark == band->mark ? mark : FRAME_NO_MARK;
    }
    /* A stack follows neither its rows' names nor the mark, so it is redrawn after them. */
    int stacks[CANVAS_MAX_HEIGHT], stack_count = 0;
    for (int y = band->top; y < band->bottom; y += band->stack) {
        int before = diff->renames, bottom = MIN(y + band->stack, band->bottom);
        for (int row = y; row < bottom; row++)
            diff_row(band, drawn, canvas, row, nudged, diff);
        bool marked = mark != band->mark &&
                      (in_rows(canvas, mark, y, bottom) || in_rows(canvas, band->mark, y, bottom));
        if (band->stack > 1 && (diff->renames > before || marked))
            stacks[stack_count++] = y;
    }
    /* Marking the marked pane again would clear the mark. */
    if (mark != band->mark)
        add_change(diff, band, canvas,
                   (struct change){mark == FRAME_NO_MARK ? CHANGE_NO_MARK : CHANGE_MARK,
                                   .x = mark % canvas->width, .y = mark / canvas->width});
    for (int i = 0; i < stack_count; i++)
        add_change(diff, band, canvas, (struct change){CHANGE_STACK, .y = stacks[i]});
    band->mark = mark;
}
