#include "display/config.h"

#include "display/display.h"
#include "tmux/quote.h"

#include <stdlib.h>
#include <string.h>

/* The nest reaches so many rows below the picture, to fill a taller terminal. */
enum { SPARE_ROWS = 66 };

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

/* Gives the nest's commands what has changed since the last frame. */
static void add_changes(struct config *config, const struct frame *frame)
{
    struct nest *nest = config->nest;
    diff_band(nest->bands, &nest->drawn, frame, &(struct diff){.commands = &nest->commands});
    if (strcmp(config->status, frame->status) == 0)
        return;
    memcpy(config->status, frame->status, sizeof config->status);
    buffer_add_text(&nest->commands, "set-environment -g text");
    quote_format_argument(&nest->commands, frame->status);
    buffer_add_text(&nest->commands, "\nselect-pane -T redraw -t screen:\n");
}

static void begin(struct config *config, const struct frame *frame, int columns)
{
    struct buffer *text = &config->text, build = {0};
    int lines = frame->canvas.height * zoom_rows(frame->canvas.zoom, 1);
    struct nest_plan plan = {.shape = nest_shape(frame, 0), .rows = lines + SPARE_ROWS};
    config->nest = nest_write(&plan, frame);
    buffer_printf(
        text, "# It needs tmux 3.2a or later and a terminal of %dx%d, and q ends it.\n\n%s%s%s",
        columns, lines + 1, grid_config("guard"), grid_config("rows"), grid_config("export"));
    buffer_printf(text, "columns=%d\nlines=%d\nheight=%d\nfirst=%s\n", columns, lines,
                  nest_height(&plan), band_session(config->nest->bands, 0).text);
    /* A picture can spare its last row to the status line of the viewer's own tmux. */
    buffer_printf(text, "least=%d\n", lines + !frame->restless);
    buffer_printf(text, "bar='%s'\nstatus_colour='%s'\nhints_colour='%s'\n",
                  colour_name(frame->colours.bar).text, colour_name(frame->colours.status).text,
                  colour_name(frame->colours.hints).text);
    add_changes(config, frame);
    move_quoted(&build, &config->nest->commands);
    add_hook(text, "after-new-session", &build);
    buffer_close(&build);
    config->first = *frame;
    config->first.canvas = (struct canvas){0};
    canvas_copy(&config->first.canvas, &frame->canvas);
}

static void add_frame(struct config *config, const struct frame *frame, int64_t at_ms, bool last)
{
    double at_s = (double)at_ms / 1000;
    add_changes(config, frame);
    if (!config->nest->commands.length && !(last && config->frames.length))
        return;
    buffer_printf(&config->timers, "run -b -d %.3f -C { %swait-for -S %.3fs%s }\n", at_s,
                  frame->restless ? "flip ; " : "", at_s, last ? " ; play" : "");
    buffer_printf(&config->frames, "wait-for %.3fs\n", at_s);
    move_quoted(&config->frames, &config->nest->commands);
    buffer_add_text(&config->frames, last ? "set-hook -R alert-activity\n" : "");
}

size_t config_add(struct config *config, const struct frame *frame, int64_t at_ms)
{
    struct frame folded = *frame;
    if (frame->canvas.zoom == ZOOM_HALF)
        frame_fold(&folded, &config->folded);
    if (config->nest)
        add_frame(config, &folded, at_ms, false);
    else
        begin(config, &folded, zoom_columns(frame->canvas.zoom, frame->canvas.width));
    return config->text.length + config->frames.length + config->timers.length;
}

void config_end(struct config *config, int64_t end_ms)
{
    add_frame(config, &config->first, end_ms, true);
    add_hook(&config->text, "alert-activity", &config->frames);
    add_hook(&config->text, "alert-bell", &config->timers);
    buffer_add_text(&config->text, CONFIG_LAST_LINE);
}

void config_close(struct config *config)
{
    buffer_close(&config->text);
    buffer_close(&config->frames);
    buffer_close(&config->timers);
    nest_free(config->nest);
    canvas_close(&config->first.canvas);
    canvas_close(&config->folded);
}
