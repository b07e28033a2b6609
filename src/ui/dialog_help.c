/* The help: the mode's rules, the things on its board, and the keys. */
#include "draw/line.h"
#include "draw/paint.h"
#include "gfx/label.h"
#include "scenes/layout.h"
#include "ui/menu.h"

#include <string.h>

enum { MOST_COLUMNS = 64, MARGIN = 2 };

struct help {
    struct scene scene;
    const struct scene *under;
    int first; /* row shown, when the terminal has no room for all */
};

/* Writes row after row. With no painter it only counts them. */
struct pen {
    const struct painter *painter;
    int zoom, columns, left, row;
};

static void start_pixel_row(struct pen *pen)
{
    while (pen->zoom > ZOOM_PLAIN && pen->row % pen->zoom)
        pen->row++;
}

static void write_paragraph(struct pen *pen, int indent, uint32_t ink, const char *text)
{
    for (; *text; text += strspn(text, " \n"), pen->row++) {
        int line = (int)strcspn(text, "\n"), room = pen->columns - indent - MARGIN;
        int length = line <= room ? line : label_break(text, room);
        if (pen->painter)
            label_write(&pen->painter->frame->canvas, indent, pen->row, ink, "%.*s", length, text);
        text += length;
    }
}

/* Draws `count` figures from that one on, and their text. */
static void write_thing(struct pen *pen, enum figure figure, int count, uint32_t ink,
                        const char *text)
{
    int y = pen->row >= 0 ? label_height(pen->zoom, pen->row) : -label_height(pen->zoom, -pen->row);
    int x = label_width(pen->zoom, pen->left);
    for (int i = 0; pen->painter && i < count; i++)
        paint_figure(pen->painter, (struct point){x + 2 * i, y}, (enum figure)((int)figure + i));
    write_paragraph(pen, zoom_columns(pen->zoom, x + 2 * count - 1) + 2, ink, text);
    start_pixel_row(pen);
}

static void write_all(struct pen *pen, const struct help *help, const struct context *context)
{
    static const char usual_keys[] = "Arrows, WASD or hjkl steer\n"
                                     "p or Space pauses; then . makes one move, and ends ranking\n"
                                     "x shows the tmux windows behind the picture\n"
                                     "Esc opens the menu; q saves and quits";
    const struct theme *theme = context->settings.theme;
    const struct mode *mode = help->under->mode ? help->under->mode : context->settings.game.mode;
    uint32_t ink = theme->only_tone ? theme->only_tone : theme->frame.status;
    pen->row++;
    if (!help->under->mode && help->under->keys) {
        write_paragraph(pen, pen->left, ink, help->under->keys);
        pen->row++;
        return;
    }
    write_paragraph(pen, pen->left, theme->triumph, mode->name);
    for (int i = 0; i < MODE_HELP_LINES; i++)
        write_paragraph(pen, pen->left, ink, mode->help[i]);
    pen->row++;
    start_pixel_row(pen);
    for (enum thing thing = THING_APPLE; thing < THING_COUNT; thing++) {
        bool fruits = thing == THING_APPLE && mode->rules->changes_fruit;
        if (mode->rules->food & 1U << thing)
            write_thing(pen, paint_figure_of(thing, NULL),
                        fruits ? FIGURE_BANANA - FIGURE_APPLE + 1 : 1, ink,
                        fruits ? "Fruit: a point, and a longer snake" : thing_help[thing]);
    }
    pen->row++;
    write_paragraph(pen, pen->left, theme->triumph, "Keys");
    write_paragraph(pen, pen->left, ink, help->under->keys ? help->under->keys : usual_keys);
    pen->row++;
}

/* Things look as on the board, as nearly as there is room for. Leaves `row` at the end. */
static struct pen measure(const struct help *help, const struct context *context)
{
    const struct match *match = help->under->match;
    int zoom = match ? layout_zoom(context, layout_board(&match->attempt->game.board)) : ZOOM_PLAIN;
    for (zoom = MIN(MAX(zoom, ZOOM_HALF), 2);; zoom--) {
        int columns = MIN(context->columns, MOST_COLUMNS);
        struct pen pen = {NULL, zoom, MAX(columns - columns % zoom_columns(zoom, 1), 2), MARGIN, 0};
        write_all(&pen, help, context);
        if (zoom < 2 || pen.row + 1 < context->rows)
            return pen;
    }
}

/* Sets the pen amid the canvas of the scene below, if that has room: no grid is rebuilt. */
static bool borrow_canvas(struct pen *pen, const struct help *help, const struct context *context,
                          struct frame *frame)
{
    struct frame below = *frame;
    help->under->kind->draw(help->under, context, &below);
    frame->canvas = below.canvas;
    frame->top = below.top;
    int zoom = below.canvas.zoom, columns = zoom_columns(zoom, below.canvas.width);
    int spare = columns - MOST_COLUMNS - zoom_columns(zoom, 4);
    *pen = (struct pen){NULL, zoom, columns, MAX(spare / 2, MARGIN), 0};
    write_all(pen, help, context);
    int spare_rows = zoom_rows(zoom, below.canvas.height) - pen->row;
    pen->row = spare_rows / 2 / MAX(zoom, 1) * MAX(zoom, 1);
    return spare_rows >= 0 && !below.restless;
}

static void draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    const struct help *help = (const struct help *)scene;
    const struct theme *theme = context->settings.theme;
    struct pen pen;
    int hidden = 0;
    if (!borrow_canvas(&pen, help, context, frame)) {
        pen = measure(help, context);
        int rows = MIN(pen.row, MAX(context->rows - 1, 1));
        struct extent extent = {label_width(pen.zoom, pen.columns), label_height(pen.zoom, rows)};
        layout_frame(context, frame, extent, pen.zoom);
        hidden = pen.row - rows;
        pen.row = -MIN(help->first, hidden);
    }
    canvas_fill(&frame->canvas, theme->field);
    pen.painter = &(struct painter){frame, theme, NULL};
    write_all(&pen, help, context);
    line_add(frame, "Help");
    line_set_hints(frame, hidden ? "Down more,Esc back,q quit" : "Esc back,q quit");
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    struct help *help = (struct help *)scene;
    int hidden = MAX(measure(help, context).row - (context->rows - 1), 0);
    if (event->action == ACTION_DOWN)
        help->first = MIN(help->first + 2, hidden);
    else if (event->action == ACTION_UP)
        help->first = MAX(MIN(help->first, hidden) - 2, 0);
    else if (event->action > ACTION_LEFT)
        context->next.kind = GO_BACK;
}

struct scene *dialog_help_new(struct context *context, const struct scene *under)
{
    (void)context;
    static const struct scene_kind kind = {.draw = draw, .hear = hear};
    struct help *help = scene_new(&kind, sizeof *help);
    help->under = under;
    return &help->scene;
}
