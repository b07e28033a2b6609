/* The help: the mode's rules, the things on its board, and the keys. */
#include "draw/line.h"
#include "draw/paint.h"
#include "game/arena.h"
#include "game/puzzle.h"
#include "gfx/label.h"
#include "scenes/layout.h"
#include "ui/menu.h"

#include <string.h>

enum { MOST_COLUMNS = 64, COLUMNS_FOR_LARGE_PIECES = 56, MARGIN = 2 };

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

/* Figures, side by side, and what they mean. */
struct entry {
    int count;
    enum figure figures[4];
    const char *text;
};

/* The text begins past the room for `widest` figures. */
static void write_entry(struct pen *pen, const struct entry *entry, int widest, uint32_t ink)
{
    int y = pen->row >= 0 ? label_height(pen->zoom, pen->row) : -label_height(pen->zoom, -pen->row);
    int x = label_width(pen->zoom, pen->left);
    for (int i = 0; pen->painter && i < entry->count; i++)
        paint_figure(pen->painter, (struct point){x + 2 * i, y}, entry->figures[i]);
    write_paragraph(pen, zoom_columns(pen->zoom, x + 2 * widest - 1) + 2, ink, entry->text);
    start_pixel_row(pen);
}

static void write_things(struct pen *pen, const struct mode *mode, uint32_t ink)
{
    static const struct entry fruits = {
        4,
        {FIGURE_APPLE, FIGURE_ORANGE, FIGURE_CHERRIES, FIGURE_BANANA},
        "Fruit: a point, and a longer snake"};
    static const struct entry pieces[] = {
        {2, {FIGURE_EXIT_SHUT, FIGURE_EXIT}, "Exit: opens when everything is eaten"},
        {2,
         {FIGURE_APPLE, FIGURE_PAIR},
         "Apple: makes you one longer.\nPair: eat one, come out at the other"},
        {2,
         {FIGURE_CRATE, FIGURE_SUNK_CRATE},
         "Crate: push it, with room behind it.\n"
         "It sinks, and turns water into land"},
        {2, {FIGURE_PLATE, FIGURE_DOOR}, "Plate: cover them all to open the doors"},
        {1, {FIGURE_WATER}, "Water: cross while part of you is on land"},
    };
    for (int i = 0; mode == &puzzle_mode && i < COUNT(pieces); i++)
        write_entry(pen, &pieces[i], 2, ink);
    for (enum thing thing = THING_APPLE; thing < THING_COUNT; thing++) {
        struct entry entry = {1, {paint_figure_of(thing, NULL)}, thing_help[thing]};
        if (thing == THING_APPLE && mode->rules->changes_fruit)
            entry = fruits;
        if (mode->rules->food & 1U << thing)
            write_entry(pen, &entry, entry.count, ink);
    }
    if (!mode->arena)
        return;
    struct string text = text_printf(
        "Kill: %d points, or %d for the leader.\nIn the last %d seconds, all counts double",
        ARENA_KILL_POINTS, ARENA_LEADER_POINTS, ARENA_FINISH_MS / 1000);
    write_entry(pen, &(struct entry){1, {FIGURE_CRASH}, text.text}, 1, ink);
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
        if (mode->help[i])
            write_paragraph(pen, pen->left, ink, mode->help[i]);
    pen->row += pen->zoom <= ZOOM_PLAIN || mode != &puzzle_mode; /* So large pieces fit 24 rows. */
    start_pixel_row(pen);
    write_things(pen, mode, ink);
    pen->row++;
    write_paragraph(pen, pen->left, theme->triumph, "Keys");
    write_paragraph(pen, pen->left, ink, help->under->keys ? help->under->keys : usual_keys);
    pen->row++;
}

/* The zoom of the board below, up to 2. */
static int board_zoom(const struct help *help, const struct context *context)
{
    if (!help->under->mode)
        return ZOOM_PLAIN;
    struct frame below = {0};
    help->under->kind->draw(help->under, context, &below);
    int zoom = MIN(MAX(below.canvas.zoom, ZOOM_HALF), 2);
    canvas_close(&below.canvas);
    return zoom;
}

/*
 * Things look as on the board, as nearly as there is room for. A puzzle's pieces must be learnt, so
 * they stay large even if the keys are then further down. Leaves `row` at the end.
 */
static struct pen measure(const struct help *help, const struct context *context)
{
    for (int zoom = board_zoom(help, context);; zoom--) {
        int columns = MIN(context->columns, MOST_COLUMNS);
        struct pen pen = {NULL, zoom, MAX(columns - columns % zoom_columns(zoom, 1), 2), MARGIN, 0};
        write_all(&pen, help, context);
        start_pixel_row(&pen);
        bool stays_large = help->under->mode == &puzzle_mode && columns >= COLUMNS_FOR_LARGE_PIECES;
        if (zoom < 2 || stays_large || pen.row < context->rows)
            return pen;
    }
}

/* Of the rows that the pen has counted, how many the terminal has room for, in whole pixels. */
static int rows_shown(const struct pen *pen, const struct context *context)
{
    int room = MAX(context->rows - 1, 1);
    return MIN(pen->row, room - room % MAX(pen->zoom, 1));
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
        int rows = rows_shown(&pen, context);
        struct extent extent = {label_width(pen.zoom, pen.columns), label_height(pen.zoom, rows)};
        layout_frame(context, frame, extent, pen.zoom);
        hidden = pen.row - rows;
        pen.row = -MIN(help->first, hidden);
    }
    canvas_fill(&frame->canvas, theme->field);
    pen.painter = &(struct painter){frame, theme, NULL, 0};
    write_all(&pen, help, context);
    line_add(frame, "Help");
    line_set_hints(frame, hidden ? "Down more,Esc back,q quit" : "Esc back,q quit");
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    struct help *help = (struct help *)scene;
    struct pen pen = measure(help, context);
    int hidden = pen.row - rows_shown(&pen, context);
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
