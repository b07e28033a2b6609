#include "display/xray.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { FEW_RENAMES = 24, SESSION_COLUMNS = 3, RULER_STEP = 20 };

/* The columns of "[r07] ", of "12:colour234M " besides its index, and of a run's " 2:… ". */
enum { STOCK_LEFT = 6, STOCK_ENTRY = 12, STOCK_RUN = 5 };

static struct xray_renamed list_renamed(const struct nest *nest)
{
    struct xray_renamed renamed = {.list = " ", .left = nest->drawn.width, .right = -1};
    const char *log = nest->renames <= FEW_RENAMES ? buffer_text(&nest->log) : "";
    for (const char *end; (end = strchr(log, '\n')); log = end + 1) {
        const char *target = text_after(log, "rename-window -t r");
        if (!target)
            continue;
        char *rest;
        int y = (int)strtol(target, &rest, 10), x = (int)strtol(rest + 1, NULL, 10);
        size_t used = strlen(renamed.list);
        snprintf(renamed.list + used, sizeof renamed.list - used, ROW_FORMAT ":%d ", y, x);
        renamed.rows[y] = true;
        renamed.left = MIN(renamed.left, x);
        renamed.right = MAX(renamed.right, x);
    }
    return renamed;
}

static int count_colour(const struct canvas *canvas, uint32_t colour)
{
    int count = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++)
        count += canvas->pixels[i].colour == colour;
    return count;
}

/* The ground is the colours, two at most for a chequer, that each fill a quarter of the picture. */
static void find_ground(const struct canvas *canvas, char *ground, size_t size)
{
    struct {
        uint32_t colour;
        int votes;
    } seats[3] = {0}; /* Misra and Gries: any such colour ends up in one of three seats. */
    int pixels = canvas->width * canvas->height;
    for (int i = 0; i < pixels; i++) {
        int seat = -1;
        for (int s = 0; s < COUNT(seats); s++)
            if (seats[s].votes ? seats[s].colour == canvas->pixels[i].colour : seat < 0)
                seat = s;
        for (int s = 0; seat < 0 && s < COUNT(seats); s++)
            seats[s].votes--;
        if (seat >= 0) {
            seats[seat].colour = canvas->pixels[i].colour;
            seats[seat].votes++;
        }
    }
    uint32_t low = UINT32_MAX, high = 0;
    for (int s = 0; s < COUNT(seats); s++) {
        if (seats[s].votes && count_colour(canvas, seats[s].colour) > pixels / 4) {
            low = MIN(low, seats[s].colour);
            high = MAX(high, seats[s].colour);
        }
    }
    if (low <= high)
        snprintf(ground, size, "<%-9s><%-9s>", colour_name(low).text, colour_name(high).text);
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
    int width = nest->drawn.width, shown = stock_entries(nest, columns), first = xray->layout.first;
    int head = mark == FRAME_NO_MARK ? first : mark % width;
    int left = MIN(head, renamed->left), right = MAX(head, renamed->right);
    if (mark == FRAME_NO_MARK && renamed->right >= 0) {
        head = left = renamed->left;
        right = renamed->right;
    }
    if (right - left >= shown)
        left = right = head;
    if (left < first || right >= first + shown)
        first = (left + right + 1 - shown) / 2;
    return MAX(MIN(first, width - shown), 0);
}

static void send_stock(struct link *link, const struct nest *nest, const struct xray_layout *layout,
                       int line)
{
    if (line > 0)
        link_send(link, "set-option -s @row%d '#[default]'", line);
    else
        link_send(link, "set-option -sF @row0 '#{s/FIRST/%d/;s/LAST/%d/;s/DIGITS/%d/:@xray-stock}'",
                  layout->first, layout->first + stock_entries(nest, layout->columns) - 1,
                  index_digits(nest));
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

/* A character for each window from 1. Only the odd ones are shown. */
static void send_ruler(struct link *link, int windows)
{
    struct buffer ruler = {0};
    for (int index = 0; index < windows; index += RULER_STEP) {
        char digits[RULER_STEP];
        int length = snprintf(digits, sizeof digits, "%d", index);
        for (int i = 0; i < RULER_STEP / 2; i++)
            buffer_printf(&ruler, "%c.", i < length && index ? digits[i] : '.');
    }
    link_send(link, "set-environment -g ruler %s", ruler.data);
    buffer_close(&ruler);
}

static void send_runs(struct link *link, const struct nest *nest, const struct xray_layout *layout)
{
    int room = MAX((layout->columns - STOCK_LEFT) / nest_row_windows(nest) - STOCK_RUN, 1);
    link_send(link, "set-option -sF @row0 '#{s/WIDE/%d/:@xray-%sruns}'", room,
              layout->view == XRAY_STRIPPED ? "stock-" : "");
}

static void send_layout(struct link *link, const struct nest *nest,
                        const struct xray_layout *layout)
{
    link_send(link, "set-environment -g ground '%s'", layout->ground);
    link_send(link, "set-environment -g ink '%s'", colour_name(layout->ink).text);
    if (nest->drawn.zoom == ZOOM_HALF)
        send_ruler(link, nest->drawn.width);
    for (int line = 0; line < zoom_rows(nest->drawn.zoom, 1); line++) {
        if (layout->view == XRAY_OFF)
            link_send(link, "set-option -su @row%d", line);
        else if (nest->bands[0].runs)
            send_runs(link, nest, layout);
        else
            (layout->view == XRAY_STRIPPED ? send_stock : send_labels)(link, nest, layout, line);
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
        find_ground(&nest->drawn, layout->ground, sizeof layout->ground);
    bool relaid = memcmp(layout, &before.layout, sizeof *layout) != 0;
    if (!relaid && strcmp(xray->renamed.list, before.renamed.list) == 0)
        return;
    for (int i = nest->server_count - 1; i >= 0; i--) {
        struct link *link = &nest->links[i];
        link_send(link, "set-environment -g renamed '%s'", xray->renamed.list);
        if (relaid)
            send_layout(link, nest, layout);
        for (int y = nest->bands[i].top; !relaid && y < nest->bands[i].bottom; y++)
            if (xray->renamed.rows[y] || before.renamed.rows[y])
                nest_redraw_row(nest, y);
        link_flush(link);
    }
}
