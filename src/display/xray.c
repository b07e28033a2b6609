#include "display/xray.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define MORE "…"

enum { FEW_RENAMES = 24, SESSION_COLUMNS = 3, RULER_STEP = 20 };

/* The columns of "[r07] ", of "12:colour234M " besides its index, and of a run's " 2:… ". */
enum { STOCK_LEFT = 6, STOCK_ENTRY = 12, STOCK_RUN = 5 };

static struct xray_renamed list_renamed(const struct nest *nest)
{
    struct xray_renamed renamed = {.list = {" "}, .left = nest->drawn.width, .right = -1};
    for (int i = 0; nest->diff.renames <= FEW_RENAMES && i < nest->diff.count; i++) {
        struct change change = nest->diff.changes[i];
        if (change.kind != CHANGE_WINDOW)
            continue;
        renamed.list = text_printf("%s%s ", renamed.list.text, change_command(change, true).text);
        renamed.rows[change.y] = true;
        renamed.left = MIN(renamed.left, change.x);
        renamed.right = MAX(renamed.right, change.x);
    }
    return renamed;
}

static int compare_colours(const void *a, const void *b)
{
    return (int)((const struct pixel *)a)->colour - (int)((const struct pixel *)b)->colour;
}

/* Lists the colours, two at most for a chequer, that each fill over a quarter of the picture. */
static void list_common(const struct canvas *canvas, char *common, size_t size)
{
    struct canvas sorted = {0};
    canvas_copy(&sorted, canvas);
    int count = canvas->width * canvas->height;
    qsort(sorted.pixels, (size_t)count, sizeof *sorted.pixels, compare_colours);
    uint32_t low = UINT32_MAX, high = 0;
    for (int i = count / 4; i < count; i++) {
        if (sorted.pixels[i].colour == sorted.pixels[i - count / 4].colour) {
            high = sorted.pixels[i].colour;
            low = MIN(low, high);
        }
    }
    if (low <= high)
        snprintf(common, size, "<%-9s><%-9s>", colour_name(low).text, colour_name(high).text);
    canvas_close(&sorted);
}

static int index_digits(const struct nest *nest)
{
    return nest->drawn.width > 100 ? 3 : 2;
}

static int stock_entries(const struct nest *nest, int columns)
{
    return MAX((columns - STOCK_LEFT + 1) / (STOCK_ENTRY + index_digits(nest)), 1);
}

/* Names are easiest to follow while they stand still, so the rows scroll only when they must. */
static int scroll(const struct xray *xray, const struct nest *nest, int mark, int columns)
{
    const struct xray_renamed *renamed = &xray->renamed;
    int width = nest->drawn.width, visible = stock_entries(nest, columns),
        first = xray->layout.first;
    int head = mark == FRAME_NO_MARK ? first : mark % width;
    int left = MIN(head, renamed->left), right = MAX(head, renamed->right);
    if (mark == FRAME_NO_MARK && renamed->right >= 0) {
        head = left = renamed->left;
        right = renamed->right;
    }
    if (right - left >= visible)
        left = right = head;
    if (left < first || right >= first + visible)
        first = (left + right + 1 - visible) / 2;
    return MAX(MIN(first, width - visible), 0);
}

static void send_labels(struct link *link, const struct nest *nest,
                        const struct xray_layout *layout, int line)
{
    static const char *const labels[ZOOM_MOST + 1][ZOOM_MOST] = {
        {"half"},
        {"plain"},
        {"index", "number"},
        {"index", "name", "number"},
        {"index", "name", "number", "blank"},
        {"index", "name", "number", "blank", "blank"},
    };
    int zoom = nest->drawn.zoom, wide = zoom_columns(zoom, 1), each = zoom == ZOOM_HALF ? 2 : 1;
    int picture = nest->drawn.width / each * wide;
    /* As much is added on the right as on the left, so that the picture stays where it is. */
    int outside = MIN((layout->columns - picture) / 2, SESSION_COLUMNS + 1);
    link_send(link, "set-option -sF @label%d '#{s/WIDE/%d/:@label-%s}'", line, wide,
              labels[zoom][line]);
    link_send(link,
              "set-option -sF @row%d '#{s/LINE/%d/;s/KEEP/%d/;s/GAP/%d/;s/TAIL/%d/:@xray-%s}'",
              line, line, picture - MAX(SESSION_COLUMNS - outside, 0),
              MAX(outside - SESSION_COLUMNS, 0), outside, line ? "other" : "first");
}

/* For half size: a character for each window from 1, of which only the odd ones are drawn. */
static void send_ruler(struct link *link, int windows)
{
    struct string ruler = {""};
    for (int index = 0; index < windows; index += RULER_STEP) {
        struct string digits = text_printf("%.0d..........", index);
        for (int i = 0; i < RULER_STEP / 2; i++)
            ruler = text_printf("%s%c.", ruler.text, digits.text[i]);
    }
    link_send(link, "set-environment -g ruler %s", ruler.text);
}

static void send_layout(struct link *link, const struct nest *nest,
                        const struct xray_layout *layout)
{
    link_send(link, "set-environment -g common '%s'", layout->common);
    link_send(link, "set-environment -g ink '%s'", colour_name(layout->ink).text);
    if (nest->drawn.zoom == ZOOM_HALF)
        send_ruler(link, nest->drawn.width);
    int run_room = MAX((layout->columns - STOCK_LEFT) / nest_row_windows(nest) - STOCK_RUN, 1);
    int last = layout->first + stock_entries(nest, layout->columns) - 1;
    for (int line = 0; line < zoom_rows(nest->drawn.zoom, 1); line++) {
        link_send(link, NEST_SHOW_LINE, line, line); /* The player may have unset it. */
        if (layout->view == XRAY_OFF)
            link_send(link, "set-option -su @row%d", line);
        else if (nest->bands[0].runs)
            link_send(link, "set-option -sF @row0 '#{s/WIDE/%d/:@xray-%sruns}'", run_room,
                      layout->view == XRAY_STRIPPED ? "stock-" : "");
        else if (layout->view == XRAY_LABELLED)
            send_labels(link, nest, layout, line);
        else if (line > 0)
            link_send(link, "set-option -s @row%d '#[default]'", line);
        else
            link_send(link,
                      "set-option -sF @row0 '#{s/FIRST/%d/;s/LAST/%d/;s/DIGITS/%d/:@xray-stock}'",
                      layout->first, last, index_digits(nest));
    }
}

void xray_draw(struct xray *xray, struct nest *nest, const struct frame *frame, int columns)
{
    if (frame->xray == XRAY_OFF && xray->layout.view == XRAY_OFF)
        return;
    struct xray before = *xray;
    struct xray_layout *layout = &xray->layout;
    xray->renamed = list_renamed(nest);
    bool scrolls = frame->xray == XRAY_STRIPPED && !frame->runs;
    *layout = (struct xray_layout){frame->xray, columns,
                                   scrolls ? scroll(xray, nest, frame->mark, columns) : 0,
                                   frame->colours.ink, ""};
    if (!frame->runs)
        list_common(&nest->drawn, layout->common, sizeof layout->common);
    bool relaid = memcmp(layout, &before.layout, sizeof *layout) != 0;
    if (!relaid && strcmp(xray->renamed.list.text, before.renamed.list.text) == 0)
        return;
    for (int i = nest->server_count - 1; i >= 0; i--) {
        struct link *link = &nest->links[i];
        link_send(link, "set-environment -g renamed '%s'", xray->renamed.list.text);
        if (relaid)
            send_layout(link, nest, layout);
        for (int y = nest->bands[i].top; !relaid && y < nest->bands[i].bottom; y++)
            if (xray->renamed.rows[y] || before.renamed.rows[y])
                nest_redraw_row(nest, y);
        link_flush(link);
    }
}

/* A turn takes five commands. The longest of them fits two cells. */
enum { MOVE_COMMANDS = 5, CELL_COLUMNS = 18, MAX_COLUMNS = 11 * CELL_COLUMNS, NEAR_ROWS = 2 };

/* Writes a command with only the start of its name. */
static struct string shorten(struct change change, bool runs, bool brief)
{
    struct string start = change_command(change, brief);
    if (change.kind != CHANGE_WINDOW && change.kind != CHANGE_EYES)
        return start;
    bool run = runs && change.kind == CHANGE_WINDOW;
    return text_printf(run ? "%s #[bg=%.4s%s" : "%s %s%s", start.text,
                       colour_name(change.pixel.colour).text,
                       run || change.pixel.pattern ? MORE : "");
}

/*
 * Each command begins at a multiple of `step` columns. With `brief`, only the first rename has its
 * command's name. False if some found no room.
 */
static bool lay_out(struct panel *panel, const struct nest *nest, int room, int step, bool brief)
{
    memset(panel->lines, 0, sizeof panel->lines);
    int line = 0, column = 0;
    bool named = false;
    for (int i = 0; i < nest->diff.count; i++) {
        struct change change = nest->diff.changes[i];
        struct string command = shorten(change, nest->bands[0].runs, brief && named);
        named |= change.kind == CHANGE_WINDOW || change.kind == CHANGE_STACK;
        int columns = text_columns(command.text), gap = column ? step - column % step : 0;
        bool wraps = column && column + gap + columns > room;
        bool full = wraps && line + 1 == panel->height;
        if (wraps && !full) {
            line++;
            column = gap = 0;
        }
        size_t used = strlen(panel->lines[line]);
        snprintf(panel->lines[line] + used, FRAME_TEXT_SIZE - used, "%*s%s", full ? 1 : gap, "",
                 full ? MORE : command.text);
        if (full)
            return false;
        column += gap + columns;
    }
    return true;
}

/* Where the picture and the panel do not both fit, it is the rows far from the mark that go. */
static int choose_pan(const struct panel *panel, const struct frame *frame, const struct nest *nest,
                      const struct nest_plan *plan)
{
    int top = plan->top < 2 ? 0 : plan->top, visible = plan->rows - 1 - panel->height;
    int most = MAX(top + nest_lines(nest) - visible, 0), least = MIN(most, top);
    if (frame->mark == FRAME_NO_MARK)
        return least;
    int each = zoom_rows(nest->drawn.zoom, 1), row = top + frame->mark / nest->drawn.width * each;
    if (row + each + NEAR_ROWS > least + visible)
        return most;
    return panel->pan == most && row >= most + NEAR_ROWS ? most : least;
}

/* Copies as much as fits, up to the end of a phrase if there is one, and else of a word. */
static void copy_phrases(char *to, const char *text, size_t room)
{
    size_t word = 0, phrase = 0, length = strlen(text);
    for (size_t at = 0; at <= MIN(room, length); at++) {
        word = text[at] == ' ' ? at : word;
        if (at == length || text_after(text + at, "  ") || text_after(text + at, ", "))
            phrase = at;
    }
    snprintf(to, FRAME_TEXT_SIZE, "%.*s", (int)(phrase ? phrase : word), text);
}

struct panel xray_describe(struct frame *frame, const struct nest *nest,
                           const struct nest_plan *plan, int pan)
{
    if (frame->xray == XRAY_OFF)
        return (struct panel){0};
    char counts[FRAME_TEXT_SIZE];
    const struct diff *diff = &nest->diff;
    /* Besides those that are drawn, a row and a server have one window, and a stack has two. */
    int rows = nest->drawn.height, drawn = rows * nest_row_windows(nest), stack = plan->shape.stack;
    int all = drawn + rows + nest->server_count + (stack > 1 ? (rows + stack - 1) / stack * 2 : 0);
    int used = snprintf(counts, sizeof counts, "%d windows (%d %s) %d rename%s%s", all, drawn,
                        frame->runs ? "runs" : "pixels", diff->renames,
                        diff->renames == 1 ? "" : "s", diff->marked ? " and a mark" : "");
    int badge = frame->badge.text[0] ? text_columns(frame->badge.text) + 2 : 0;
    copy_phrases(frame->hints, frame->status, (size_t)MAX(plan->columns - used - badge - 4, 0));
    memcpy(frame->status, counts, sizeof counts);
    int room = MIN(MAX(plan->columns - 3, 1), MAX_COLUMNS);
    int abreast = MAX(room / (2 * CELL_COLUMNS), 1);
    int wanted = MAX((MOVE_COMMANDS + abreast - 1) / abreast, plan->rows - 1 - nest_lines(nest));
    struct panel panel = {diff->count ? MIN(wanted, MIN(plan->rows / 4, PANEL_MAX_LINES)) : 0,
                          .pan = pan};
    panel.pan = panel.height ? choose_pan(&panel, frame, nest, plan) : 0;
    if (panel.height && !lay_out(&panel, nest, room, room, false) &&
        !lay_out(&panel, nest, room, 2 * CELL_COLUMNS, false))
        lay_out(&panel, nest, room, CELL_COLUMNS, true);
    return panel;
}
