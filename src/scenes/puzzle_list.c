#include "scenes/puzzle_list.h"

#include "base/text.h"
#include "draw/line.h"
#include "draw/moment.h"
#include "draw/room.h"
#include "game/course.h"
#include "gfx/label.h"
#include "scenes/layout.h"

#include <stdlib.h>

/* In pixels: the largest built-in room, with its walls. */
enum { ROOM_WIDTH = 13, ROOM_HEIGHT = 7 };

/* In terminal cells: the least for a puzzle's number above its stars. */
enum { BOX_COLUMNS = 4, BOX_ROWS = 2 };

struct list {
    struct scene scene;
    struct course course;
    int next;              /* the number that the course has come to, or 0 */
    struct puzzle *chosen; /* under the cursor */
};

/* What the terminal has room for, in pixels. A part that is left out has a size of 0. */
struct plan {
    int zoom;
    int box;     /* the side of a puzzle's */
    int heading; /* the height of a chapter's name, and the width of its piece */
    int panel;   /* the width of the chosen puzzle's */
    struct extent extent;
};

static struct plan make_plan(const struct context *context)
{
    const struct extent large = {1 + CHAPTER_PUZZLES + ROOM_WIDTH, 2 * PUZZLE_CHAPTERS + 1};
    struct extent fill = layout_fill(context, false), room = {ROOM_WIDTH, ROOM_HEIGHT};
    int zoom = layout_zoom(context, large), grid = BOX_ROWS * CHAPTER_PUZZLES;
    if (zoom > ZOOM_PLAIN)
        return (struct plan){zoom, 1, 1, ROOM_WIDTH, large};
    if (fill.width < grid || fill.height < BOX_ROWS * PUZZLE_CHAPTERS)
        return (struct plan){layout_zoom(context, room), .panel = ROOM_WIDTH, .extent = room};
    struct plan plan = {ZOOM_PLAIN, .box = BOX_ROWS};
    plan.heading = fill.height >= (BOX_ROWS + 1) * PUZZLE_CHAPTERS && fill.width > grid;
    grid += plan.heading;
    plan.panel = fill.width >= grid + ROOM_WIDTH ? ROOM_WIDTH : 0;
    plan.extent.width = plan.panel ? MIN(grid + 2 + ROOM_WIDTH, fill.width) : grid;
    plan.extent.height =
        MIN(MAX((plan.box + plan.heading) * PUZZLE_CHAPTERS, ROOM_HEIGHT + 4), fill.height);
    return plan;
}

static uint32_t gold(const struct painter *painter)
{
    return paint_tone(painter, moment_gold(painter->theme));
}

static void draw_box(const struct list *list, const struct painter *painter, int index,
                     struct point at, int side)
{
    const struct theme *theme = painter->theme;
    struct canvas *canvas = &painter->frame->canvas;
    int zoom = canvas->zoom, stars = list->course.records[index].stars;
    int column = zoom_columns(zoom, at.x) + (zoom_columns(zoom, side) - BOX_COLUMNS - 1) / 2;
    int row = zoom_rows(zoom, at.y) + (zoom_rows(zoom, side) - BOX_ROWS) / 2;
    bool chosen = index + 1 == list->chosen->number, next = index + 1 == list->next;
    uint32_t ink = paint_tone(painter, stars || next ? theme->frame.status : theme->frame.hints);
    uint32_t dim = paint_tone(painter, theme->watermark), bright = gold(painter);
    uint32_t own = paint_tone(painter, theme->frame.highlight);
    if (chosen) {
        canvas_box(canvas, at.x, at.y, side, side, own);
        ink = dim = bright = own = theme->field;
    }
    label_write(canvas, column + 1, row, next ? own | INK_BOLD : ink, "%s%d", next ? "▸" : " ",
                index + 1);
    for (int star = 0; star < PUZZLE_STARS; star++)
        label_write(canvas, column + 1 + star, row + 1, star < stars ? bright : dim, "%s",
                    star < stars ? "★" : "·");
}

static void draw_heading(const struct list *list, const struct painter *painter, int chapter, int y)
{
    static const enum figure pieces[PUZZLE_CHAPTERS] = {FIGURE_APPLE, FIGURE_PAIR, FIGURE_CRATE,
                                                        FIGURE_DOOR, FIGURE_WATER};
    struct canvas *canvas = &painter->frame->canvas;
    int zoom = canvas->zoom, row = zoom_rows(zoom, y + 1) - 1;
    bool done = !course_tally(&list->course, chapter).unsolved;
    paint_figure(painter, (struct point){0, y + 1}, pieces[chapter]);
    label_write(canvas, zoom_columns(zoom, 1) + 1, row,
                (done ? gold(painter) : paint_tone(painter, painter->theme->frame.status)) |
                    INK_BOLD,
                "%s%s", course_chapters[chapter], done ? " ✓" : "");
}

/* A room is painted amid a canvas, so it gets one of its own, which is then copied. */
static void draw_room(struct puzzle *puzzle, const struct painter *painter, struct point middle)
{
    struct canvas *canvas = &painter->frame->canvas;
    struct extent extent = layout_board(&puzzle->game.board);
    struct frame own = {.mark = FRAME_NO_MARK};
    canvas_resize(&own.canvas, extent.width, extent.height);
    own.canvas.zoom = canvas->zoom;
    room_paint(&(struct painter){&own, painter->theme, &puzzle->game.board, 0}, puzzle,
               &puzzle->start);
    own.canvas.pixels[own.mark] = own.eyes;
    for (int i = 0; i < extent.width * extent.height; i++) {
        struct pixel pixel = own.canvas.pixels[i];
        if (pixel.pattern)
            canvas_learn(canvas, canvas_pattern(&own.canvas, pixel.pattern));
        canvas_put(canvas, middle.x - (extent.width - 1) / 2 + i % extent.width,
                   middle.y - extent.height / 2 + i / extent.width, pixel);
    }
    canvas_close(&own.canvas);
}

static const char *advice(const struct list *list)
{
    int number = list->chosen->number, stars = list->course.records[number - 1].stars;
    if (stars)
        return stars == PUZZLE_STARS ? "Perfect" : "Par earns all three";
    return number == list->next ? "Next up" : "Unsolved";
}

static void draw_panel(const struct list *list, const struct painter *painter, bool with_words)
{
    struct canvas *canvas = &painter->frame->canvas;
    const struct frame_colours *colours = &painter->theme->frame;
    struct point middle = {canvas->width - 1 - ROOM_WIDTH / 2, (canvas->height - 1) / 2};
    draw_room(list->chosen, painter, middle);
    if (!with_words)
        return;
    struct extent room = layout_board(&list->chosen->game.board);
    int zoom = canvas->zoom, stars = list->course.records[list->chosen->number - 1].stars;
    int column = zoom_columns(zoom, 2 * middle.x + 2 - room.width % 2) / 2;
    int top = middle.y - room.height / 2, below = zoom_rows(zoom, top + room.height) + (zoom > 1);
    const char *name = list->chosen->level.name;
    label_write(canvas, column - text_columns(name) / 2, zoom_rows(zoom, top) - 1 - (zoom > 1),
                paint_tone(painter, colours->status) | INK_BOLD, "%s", name);
    column -= (PUZZLE_STARS + 2 + text_columns(advice(list))) / 2;
    uint32_t ink = paint_tone(painter, colours->hints);
    label_write(canvas, column, below, stars ? gold(painter) : ink, "%s", puzzle_star_row(stars));
    label_write(canvas, column + PUZZLE_STARS + 2, below, ink, "%s", advice(list));
}

static void draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    const struct list *list = (const struct list *)scene;
    const struct painter painter = {frame, context->settings.theme, NULL, 0};
    struct plan plan = make_plan(context);
    frame->colours.paper = painter.theme->field;
    layout_frame(context, frame, plan.extent, plan.zoom);
    for (int i = 0; plan.box && i < PUZZLE_COUNT; i++) {
        int chapter = i / CHAPTER_PUZZLES, y = chapter * (plan.heading + plan.box);
        if (plan.heading && i % CHAPTER_PUZZLES == 0)
            draw_heading(list, &painter, chapter, y);
        draw_box(list, &painter, i,
                 (struct point){plan.heading + i % CHAPTER_PUZZLES * plan.box, y + plan.heading},
                 plan.box);
    }
    if (plan.panel)
        draw_panel(list, &painter, plan.box);
    if (!plan.box || !plan.panel)
        line_add(frame, "%s %s", list->chosen->level.name,
                 puzzle_star_row(list->course.records[list->chosen->number - 1].stars));
    line_add(frame, "Stars %d of %d", course_tally(&list->course, COURSE_WHOLE).stars,
             COURSE_STARS);
    line_set_hints(frame, "Enter play,arrows choose,? help,Esc menu,q quit");
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    static const int steps[DIRECTION_COUNT] = {-CHAPTER_PUZZLES, 1, CHAPTER_PUZZLES, -1};
    struct puzzle *chosen = ((struct list *)scene)->chosen;
    if (event->kind == UI_KEY && event->action <= ACTION_LEFT)
        puzzle_built_in(
            chosen, (chosen->number - 1 + steps[event->action] + PUZZLE_COUNT) % PUZZLE_COUNT + 1);
    else if (event->kind == UI_KEY && event->action == ACTION_CONFIRM)
        context->next = (struct destination){GO_PUZZLE, .puzzle = chosen->number};
}

static void close_scene(struct scene *scene)
{
    free(((struct list *)scene)->chosen);
}

struct scene *puzzle_list_new(struct context *context)
{
    static const struct scene_kind kind = {.draw = draw, .hear = hear, .close = close_scene};
    struct list *list = scene_new(&kind, sizeof *list);
    const struct puzzle_record *records = list->course.records;
    list->scene.mode = &puzzle_mode;
    list->scene.keys = "Arrows, WASD or hjkl choose a puzzle, and Enter plays it";
    course_load(&list->course, context->storage->recall_puzzles, &context->notice);
    int last = 0;
    for (int i = 0; i < PUZZLE_COUNT; i++)
        last = records[i].recency > records[last].recency ? i : last;
    int next = records[last].stars ? course_next(&list->course, last + 1) : last + 1;
    list->next = next;
    list->chosen = alloc_zeroed(1, sizeof *list->chosen);
    puzzle_built_in(list->chosen, next ? next : last + 1);
    return &list->scene;
}
