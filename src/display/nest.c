#include "display/nest.h"

#include "base/alloc.h"
#include "tmux/quote.h"

#include <stdlib.h>
#include <string.h>

static int server_of_row(const struct nest *nest, int y)
{
    int server = 0;
    while (y >= nest->bands[server].bottom)
        server++;
    return server;
}

/* Giving its pane a title redraws a session's status line, and renames nothing. */
void nest_redraw_row(struct nest *nest, int y)
{
    link_send(&nest->links[server_of_row(nest, y)], "select-pane -T redraw -t %s:",
              band_session(nest->bands, y - y % nest->bands[0].stack).text);
}

void nest_quote_client(const struct nest *nest, const struct server_site *site, int y,
                       struct buffer *command)
{
    int server = server_of_row(nest, y);
    /* With $TMUX set, tmux refuses to nest within one server. */
    buffer_add_text(command, " /bin/sh -c 'TMUX= exec \"$@\"' sh");
    quote_argument(command, site->tmux.text);
    buffer_add_text(command, " -uN -T 256,RGB -S");
    quote_argument(command, folder_file(&site->folder.path, nest->links[server].name).text);
    /* Servers are built side by side, so this row may not exist yet. */
    if (y == nest->bands[server].top)
        buffer_add_text(command, " wait-for built ';'");
    buffer_printf(command, " attach-session -t %s", band_session(&nest->bands[server], y).text);
}

struct string nest_innermost_session(const struct nest *nest)
{
    int last = nest->drawn.height - 1;
    return band_session(nest->bands, last - last % nest->bands[0].stack);
}

/* The status lines that a session of pixels has. */
static int lines_a_row(int zoom)
{
    return zoom_rows(zoom, 1);
}

int nest_lines(const struct nest *nest)
{
    return nest->drawn.height * lines_a_row(nest->drawn.zoom);
}

int nest_row_windows(const struct nest *nest)
{
    return band_windows(nest->bands, &nest->drawn);
}

static void add_formats(struct nest *nest)
{
    int zoom = nest->drawn.zoom, wide = zoom_columns(zoom, 1);
    bool spelt = nest->drawn.has_stand_ins;
    const char *kind = nest->bands[0].runs  ? "runs"
                       : zoom == ZOOM_HALF  ? "halves"
                       : zoom == ZOOM_PLAIN ? "pixels"
                                            : "zoomed";
    buffer_printf(&nest->commands, "set-environment -g paper '%s'\n",
                  colour_name(nest->paper).text);
    for (int line = 0; line < lines_a_row(zoom); line++)
        buffer_printf(&nest->commands, "set-option -gF @row%d '%s#{s/WIDE/%d/;s/END/%d/:@%s}%s'\n",
                      line, spelt ? "#{@spell}" : "", wide, NAME_COLOUR_COLUMNS + (line + 1) * wide,
                      kind, spelt ? "}" : "");
}

/* The innermost pane lies below the picture, and the digits that video.c types there must not be
 * seen. */
static void add_floor(struct nest *nest)
{
    struct colour_name paper = colour_name(nest->paper);
    buffer_printf(&nest->commands, "set-option -w -t %s: window-style 'fg=%s,bg=%s'\n",
                  nest_innermost_session(nest).text, paper.text, paper.text);
}

/* A config runs on any version, and conf/grid/export.conf makes up the difference. */
static const struct version *version_of(const struct nest_plan *plan)
{
    static const struct version any = {.empty_window = "empty-window"};
    return plan->site ? plan->site->version : &any;
}

/* Makes the session whose client draws from row `y` down, and those of the rows that it draws. */
static void add_sessions(struct nest *nest, const struct nest_plan *plan, const struct band *band,
                         int y)
{
    struct buffer *commands = &nest->commands;
    struct string name = band_session(band, y);
    int each = lines_a_row(nest->drawn.zoom), rows = MIN(band->stack, band->bottom - y);
    buffer_printf(commands, "new-session -d -s %s -n nest -c / -y %d", name.text,
                  nest_height(plan) - plan->top - (y + rows) * each);
    buffer_printf(commands, plan->site ? " -x %d" : " -x -", plan->columns);
    if (y + rows < nest->drawn.height && plan->site)
        nest_quote_client(nest, plan->site, y + rows, commands);
    else if (y + rows < nest->drawn.height)
        buffer_printf(commands, " \"$attach %s\"", band_session(band, y + rows).text);
    buffer_add_text(commands, "\n");
    if (rows * each > 1)
        buffer_printf(commands, "set-option -t %s status %d\n", name.text, rows * each);
    /* Renaming the current window would redraw its borders too, which walks all its cells. */
    if (band->stack > 1)
        buffer_printf(commands, "%s -t %s:0 -n redraw\n", version_of(plan)->empty_window,
                      name.text);
    for (int row = y; band->stack > 1 && row < y + rows; row++) {
        buffer_printf(commands, "new-session -d -s " ROW_FORMAT " -n nest -c / -x 1 -y 1\n", row);
        /* A status line can list another session's windows only inside a loop over sessions. */
        for (int line = 0; line < each; line++)
            buffer_printf(commands,
                          "set-option -t %s status-format[%d] '" NEST_CENTRED
                          "#{S:#{?#{==:#S," ROW_FORMAT "},#{E:@row%d},}}'\n",
                          name.text, (row - y) * each + line, row, line);
    }
}

static void add_band(struct nest *nest, const struct nest_plan *plan, int server)
{
    const struct band *band = &nest->bands[server];
    struct buffer *commands = &nest->commands;
    add_formats(nest);
    for (int line = 0; line < lines_a_row(nest->drawn.zoom); line++)
        buffer_printf(commands, NEST_SHOW_LINE "\n", line, line);
    /* To draw a line tmux clears eight others to this style, each as long as the names. */
    if (band->runs)
        buffer_add_text(commands, "set-option -g status-style default\n");
    if (version_of(plan)->ignores_size)
        buffer_add_text(commands, "set-option -g window-size manual\n");
    for (int y = band->top; y < band->bottom; y += band->stack)
        add_sessions(nest, plan, band, y);
    buffer_add_text(commands, "set-option -g window-size latest\n");
    if (server == nest->server_count - 1)
        add_floor(nest);
    for (int y = band->top; y < band->bottom; y++) {
        for (int x = 0; x < nest_row_windows(nest); x++) {
            buffer_printf(commands, "%s -t " ROW_FORMAT ":%d -n", version_of(plan)->empty_window, y,
                          x);
            band_add_name(commands, band, &nest->drawn, x, y, false);
            buffer_add_text(commands, "\n");
        }
    }
}

/* Each server costs start-up time, and saves walking on a move: 4 at 80x24, 20 at 260x72. */
static int fastest_server_count(const struct nest_shape *shape)
{
    return (shape->width * shape->height + 1100) / 500;
}

struct nest_shape nest_shape(const struct frame *frame, int stack)
{
    /* A client redraws all its rows for any change, but each client is a hop for the rows below. */
    const struct canvas *canvas = &frame->canvas;
    int most = NEST_MAX_STACK / lines_a_row(canvas->zoom), fastest = frame->restless ? most : 1;
    /* A rename costs tmux much, however short the name, so a wide row has longer runs. */
    enum { RUN_PIXELS = 64, MOST_RUNS = 3 };
    int runs = MIN((canvas->width + RUN_PIXELS - 1) / RUN_PIXELS, MOST_RUNS);
    return (struct nest_shape){canvas->width, canvas->height, canvas->zoom,
                               stack ? MIN(stack, most) : fastest, frame->runs ? runs : 0};
}

/*
 * A client with more than 8 bytes unsent for each of its cells drops its output for 100 ms, and a
 * cell of a run takes up to 40. So runs get clients that reach far below the terminal's last row.
 */
int nest_height(const struct nest_plan *plan)
{
    return plan->rows + (plan->shape.runs ? 4 * plan->shape.height : 0);
}

struct string nest_socket(int server, int generation)
{
    return text_printf("rows%d%c", server, 'a' + generation % 2);
}

static struct nest *divide(const struct nest_plan *plan, const struct frame *frame, int wanted)
{
    struct nest *nest = alloc_zeroed(1, sizeof *nest);
    canvas_copy(&nest->drawn, &frame->canvas);
    nest->paper = frame->colours.paper;
    int height = nest->drawn.height;
    int stack = plan->shape.stack, stacks = (height + stack - 1) / stack;
    int count = nest->server_count = MIN(wanted, MIN(stacks, NEST_MAX_SERVERS));
    for (int i = 0; i < count; i++)
        nest->bands[i] = (struct band){.top = stacks * i / count * stack,
                                       .bottom = MIN(stacks * (i + 1) / count * stack, height),
                                       .stack = stack,
                                       .runs = plan->shape.runs,
                                       .mark = FRAME_NO_MARK};
    return nest;
}

struct nest *nest_write(const struct nest_plan *plan, const struct frame *frame)
{
    struct nest *nest = divide(plan, frame, 1);
    add_band(nest, plan, 0);
    return nest;
}

struct nest *nest_new(const struct nest_plan *plan, const struct frame *frame)
{
    struct nest *nest =
        divide(plan, frame, plan->servers ? plan->servers : fastest_server_count(&plan->shape));
    for (int i = 0; i < nest->server_count; i++) {
        nest->links[i].held = true;
        server_start(&nest->links[i], plan->site, nest_socket(i, plan->generation).text,
                     NEST_CONFIG);
    }
    for (int i = 0; i < nest->server_count; i++) {
        add_band(nest, plan, i);
        buffer_add_text(&nest->commands, "wait-for -S built\n");
        server_send_bulk(&nest->links[i], &nest->commands);
    }
    return nest;
}

bool nest_build(struct nest *nest)
{
    /* Every socket must be there before a nested client looks for it. */
    for (int i = 0; i < nest->server_count; i++)
        if (!nest->links[i].greeted)
            return false;
    for (int i = 0; i < nest->server_count; i++)
        nest->links[i].held = false;
    return nest_is_idle(nest);
}

void nest_hang_up(struct nest *nest)
{
    for (int i = 0; nest && i < nest->server_count; i++)
        link_hang_up(&nest->links[i]);
}

void nest_free(struct nest *nest)
{
    if (!nest)
        return;
    nest_hang_up(nest);
    for (int i = 0; i < nest->server_count; i++)
        link_close(&nest->links[i]);
    canvas_close(&nest->drawn);
    buffer_close(&nest->commands);
    free(nest);
}

bool nest_is_idle(const struct nest *nest)
{
    for (int i = 0; nest && i < nest->server_count; i++)
        if (!link_is_idle(&nest->links[i]))
            return false;
    return true;
}

bool nest_is_busy(const struct nest *nest)
{
    return nest->bands[0].runs && nest->diff.renames > nest->bands[0].runs * nest->drawn.height / 8;
}

static void send_lines(struct link *link, struct buffer *commands)
{
    for (char *line = commands->data, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        link_send(link, "%s", line);
    }
    buffer_clear(commands);
}

bool nest_draw(struct nest *nest, const struct frame *frame)
{
    bool reformatted = frame->colours.paper != nest->paper ||
                       frame->canvas.has_stand_ins > nest->drawn.has_stand_ins;
    nest->drawn.has_stand_ins |= frame->canvas.has_stand_ins;
    nest->paper = frame->colours.paper;
    struct buffer *commands = &nest->commands;
    struct diff diff = {.commands = commands};
    /* The deepest rows have the furthest to travel. */
    for (int i = nest->server_count - 1; i >= 0; i--) {
        if (reformatted)
            add_formats(nest);
        if (reformatted && i == nest->server_count - 1)
            add_floor(nest);
        send_lines(&nest->links[i], commands);
        diff_band(&nest->bands[i], &nest->drawn, frame, &diff);
        send_lines(&nest->links[i], commands);
        link_flush(&nest->links[i]);
    }
    if (diff.count)
        nest->diff = diff;
    return diff.renames > 0;
}
