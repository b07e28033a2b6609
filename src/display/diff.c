#include "display/diff.h"

#include "tmux/quote.h"

#include <stdio.h>

struct pixel_name diff_pixel_name(struct pixel pixel)
{
    struct pixel_name name;
    struct colour_name colour = colour_name(pixel.colour);
    if (pixel.glyph[0])
        snprintf(name.text, sizeof name.text, "%-9s %.2s", colour.text, pixel.glyph);
    else
        snprintf(name.text, sizeof name.text, "%s", colour.text);
    return name;
}

static void add_rename(struct buffer *commands, const struct canvas *canvas, int index)
{
    buffer_printf(commands, "rename-window -t " ROW_FORMAT ":%d", index / canvas->width,
                  index % canvas->width);
    quote_format_argument(commands, diff_pixel_name(canvas->pixels[index]).text);
    buffer_add_text(commands, "\n");
}

/* A rename redraws only its own session's client, and of a stack's rows only the first has one. */
static void wake_stack(const struct band *band, int y, int *awake, struct buffer *commands)
{
    int first = y - (y - band->top) % band->stack;
    if (y != first && *awake != first)
        buffer_printf(commands, "rename-window -t " ROW_FORMAT ": nest\n", first);
    *awake = first;
}

int diff_band(struct band *band, struct canvas *drawn, const struct frame *frame,
              struct buffer *commands)
{
    const struct canvas *canvas = &frame->canvas;
    int first = band->top * canvas->width, end = band->bottom * canvas->width, renames = 0;
    int mark = frame->mark >= first && frame->mark < end ? frame->mark : FRAME_NO_MARK;

    /* A variable's change redraws nothing. Moving the mark does, and so does any rename. */
    int nudged = FRAME_NO_MARK, awake = -1;
    if (mark != FRAME_NO_MARK && frame->eyes != band->eyes) {
        buffer_add_text(commands, "set-environment -g eyes");
        quote_argument(commands, frame->eyes);
        buffer_add_text(commands, "\n");
        band->eyes = frame->eyes;
        nudged = mark == band->mark ? mark : FRAME_NO_MARK;
    }
    for (int index = first; index < end; index++) {
        if (index == nudged || !pixel_equal(drawn->pixels[index], canvas->pixels[index])) {
            drawn->pixels[index] = canvas->pixels[index];
            add_rename(commands, canvas, index);
            wake_stack(band, index / canvas->width, &awake, commands);
            renames++;
        }
    }
    /* Marking the marked pane again would clear the mark. */
    if (mark != band->mark && mark == FRAME_NO_MARK)
        buffer_add_text(commands, "select-pane -M\n");
    else if (mark != band->mark)
        buffer_printf(commands, "select-pane -m -t " ROW_FORMAT ":%d\n", mark / canvas->width,
                      mark % canvas->width);
    band->mark = mark;
    return renames;
}
