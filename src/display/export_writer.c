#include "display/export_writer.h"

#include "display/display.h"
#include "display/fold.h"
#include "tmux/quote.h"

#include <stdlib.h>
#include <string.h>

/* The nest reaches so many rows below the picture, to fill a taller terminal. */
enum { SPARE_ROWS = 66 };

/* At 80 columns, the x-ray shows so many windows on each side of its focus. */
enum { FOCUS_REACH = 2 };

/*
 * Moves commands to where they will stand between single quotes. For the reader's sake and the
 * file's size, UTF-8 is taken out of the octal that quote_argument put it in.
 */
static void move_quoted(struct buffer *to, struct buffer *commands)
{
    for (const char *at = buffer_text(commands); *at; at++) {
        if (*at == '\\' && (at[1] == '2' || at[1] == '3')) {
            buffer_add(to, &(char){(char)strtol((char[]){at[1], at[2], at[3], 0}, NULL, 8)}, 1);
            at += 3;
        } else if (*at == '\\') {
            buffer_add(to, at++, 2);
        } else {
            buffer_add(to, *at == '\'' ? "'\\''" : at, *at == '\'' ? 4 : 1);
        }
    }
    buffer_clear(commands);
}

/* The time that tmux takes to read a list grows as the square of its length, so lists nest. */
static void add_hook(struct buffer *text, const char *hook, const struct buffer *commands)
{
    enum { LIST_LENGTH = 64 };
    const char *line = buffer_text(commands);
    for (int entry = 1; *line; entry++) {
        buffer_printf(text, "%sset-hook -g %s[%d] '\n",
                      entry % LIST_LENGTH == 1 ? "if -F 1 {\n" : "", hook, entry);
        const char *first = line;
        for (int i = 0; i < LIST_LENGTH && *line; i++)
            line = strchr(line, '\n') + 1;
        buffer_add(text, first, (size_t)(line - first));
        buffer_add_text(text, entry % LIST_LENGTH && *line ? "'\n" : "'\n}\n");
    }
}

/* Names are easiest to follow while they stand still, so the x-ray scrolls only when it must. */
static void add_focus(struct export_writer *writer, const struct frame *frame)
{
    int column = frame->mark % frame->canvas.width;
    if (frame->mark == FRAME_NO_MARK || abs(column - writer->focus) <= FOCUS_REACH)
        return;
    writer->focus = column;
    buffer_printf(&writer->nest->commands, "set-environment -g focus %d ; refocus\n", column);
}

/* Gives the nest's commands what has changed since the last frame. */
static void add_changes(struct export_writer *writer, const struct frame *frame)
{
    struct nest *nest = writer->nest;
    diff_band(nest->bands, &nest->drawn, frame, &(struct diff){.commands = &nest->commands});
    add_focus(writer, frame);
    if (strcmp(writer->status, frame->status) == 0)
        return;
    memcpy(writer->status, frame->status, sizeof writer->status);
    buffer_printf(&nest->commands, "set-environment -g text %s\nselect-pane -T redraw -t screen:\n",
                  quote_format(frame->status).text);
}

static void begin(struct export_writer *writer, const struct frame *frame, int columns)
{
    struct buffer *text = &writer->text, build = {0};
    int lines = frame->canvas.height * zoom_rows(frame->canvas.zoom, 1);
    struct nest_plan plan = {.shape = nest_shape(frame, 0), .rows = lines + SPARE_ROWS};
    writer->nest = nest_write(&plan, frame);
    buffer_printf(text,
                  "# It needs tmux 3.2a or later and a terminal of %dx%d. x shows the trick, and q "
                  "ends it.\n\n%s%s%s",
                  columns, lines + 1, grid_config("guard"), grid_config("rows"),
                  grid_config("export"));
    buffer_printf(text, "columns=%d\nlines=%d\nheight=%d\nfirst=%s\n", columns, lines,
                  nest_height(&plan), band_session(writer->nest->bands, 0).text);
    int windows = nest_row_windows(writer->nest);
    writer->focus = windows / 2;
    buffer_printf(text, "runs=%d\nwindows=%d\nfocus=%d\n", frame->runs, windows, writer->focus);
    /* A picture can spare its last row to the status line of the viewer's own tmux. */
    buffer_printf(text, "least=%d\n", lines + !frame->restless);
    buffer_printf(text, "bar='%s'\nstatus_colour='%s'\nhints_colour='%s'\n",
                  colour_name(frame->colours.bar).text, colour_name(frame->colours.status).text,
                  colour_name(frame->colours.hints).text);
    add_changes(writer, frame);
    move_quoted(&build, &writer->nest->commands);
    add_hook(text, "after-new-session", &build);
    buffer_close(&build);
    writer->first = *frame;
    writer->first.canvas = (struct canvas){0};
    canvas_copy(&writer->first.canvas, &frame->canvas);
}

static void add_frame(struct export_writer *writer, const struct frame *frame, int64_t at_ms,
                      bool last)
{
    double at_s = (double)at_ms / 1000;
    add_changes(writer, frame);
    if (!writer->nest->commands.length && !(last && writer->frames.length))
        return;
    buffer_printf(&writer->timers, "run -b -d %.3f -C { %swait-for -S %.3fs%s }\n", at_s,
                  frame->restless ? "flip ; " : "", at_s, last ? " ; play" : "");
    buffer_printf(&writer->frames, "wait-for %.3fs\n", at_s);
    move_quoted(&writer->frames, &writer->nest->commands);
    buffer_add_text(&writer->frames, last ? "set-hook -R alert-activity\n" : "");
}

size_t export_writer_add(struct export_writer *writer, const struct frame *frame, int64_t at_ms)
{
    struct frame folded = fold_frame(frame, &writer->folded);
    if (writer->nest)
        add_frame(writer, &folded, at_ms, false);
    else
        begin(writer, &folded, zoom_columns(frame->canvas.zoom, frame->canvas.width));
    return writer->text.length + writer->frames.length + writer->timers.length;
}

void export_writer_end(struct export_writer *writer, int64_t end_ms)
{
    add_frame(writer, &writer->first, end_ms, true);
    add_hook(&writer->text, "alert-activity", &writer->frames);
    add_hook(&writer->text, "alert-bell", &writer->timers);
    buffer_add_text(&writer->text, EXPORT_LAST_LINE);
}

void export_writer_close(struct export_writer *writer)
{
    buffer_close(&writer->text);
    buffer_close(&writer->frames);
    buffer_close(&writer->timers);
    nest_free(writer->nest);
    canvas_close(&writer->first.canvas);
    canvas_close(&writer->folded);
}
