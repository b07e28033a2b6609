#include "scenes/puzzle_list.h"

#include "draw/line.h"
#include "draw/paint.h"
#include "gfx/label.h"
#include "scenes/layout.h"

#include <stdlib.h>
#include <string.h>

/* In pixels. A puzzle's box has a gap on its left, and the chapter's figure begins the row. */
enum { BOX_SIZE = 2, BOX_STEP = BOX_SIZE + 1 };

struct list {
    struct scene scene;
    struct puzzle_record records[PUZZLE_COUNT]; /* without their moves */
    char names[PUZZLE_COUNT][LEVEL_TEXT_SIZE];
    int cursor;
};

const char *puzzle_list_stars(int stars)
{
    static const char *const rows[PUZZLE_STARS + 1] = {"---", "*--", "**-", "***"};
    return rows[stars];
}

static void draw_box(const struct list *list, const struct painter *painter, int index)
{
    const struct theme *theme = painter->theme;
    struct canvas *canvas = &painter->frame->canvas;
    int x = BOX_STEP * (index % CHAPTER_PUZZLES) + 2, y = BOX_SIZE * (index / CHAPTER_PUZZLES);
    int zoom = canvas->zoom, stars = list->records[index].stars;
    int column = zoom_columns(zoom, x + 1) - 2, row = zoom_rows(zoom, y + 1) - 1;
    bool chosen = index == list->cursor;
    uint32_t ink = chosen ? theme->field : paint_tone(painter, theme->frame.status);
    uint32_t gold = chosen || !stars ? ink : paint_tone(painter, theme->triumph);
    if (chosen)
        canvas_box(canvas, x, y, BOX_SIZE, BOX_SIZE, paint_tone(painter, theme->snakes[0].head));
    if (zoom == ZOOM_HALF) { /* A box is one row of two columns. */
        label_write(canvas, x, row, gold, "%d*", stars);
    } else {
        label_write(canvas, column, row, ink, "%3d", index + 1);
        label_write(canvas, column, row + 1, gold, "%s", puzzle_list_stars(stars));
    }
}

static void draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    static const enum figure pieces[PUZZLE_CHAPTERS] = {FIGURE_APPLE, FIGURE_PAIR, FIGURE_CRATE,
                                                        FIGURE_DOOR, FIGURE_WATER};
    const struct list *list = (const struct list *)scene;
    const struct painter painter = {frame, context->settings.theme, NULL, 0};
    struct extent extent = {BOX_STEP * CHAPTER_PUZZLES + 1, BOX_SIZE * PUZZLE_CHAPTERS};
    frame->colours.paper = painter.theme->field;
    if (!layout_zoomed_frame(context, frame, extent))
        return;
    int stars = 0;
    for (int row = 0; row < PUZZLE_CHAPTERS; row++)
        paint_figure(&painter, (struct point){0, BOX_SIZE * row}, pieces[row]);
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        draw_box(list, &painter, i);
        stars += list->records[i].stars;
    }
    line_add(frame, "%s", list->names[list->cursor]);
    line_add(frame, "Stars %d of %d", stars, PUZZLE_STARS * PUZZLE_COUNT);
    line_set_hints(frame, "Enter play,arrows choose,? help,Esc menu,q quit");
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    static const int steps[DIRECTION_COUNT] = {-CHAPTER_PUZZLES, 1, CHAPTER_PUZZLES, -1};
    struct list *list = (struct list *)scene;
    if (event->kind == UI_KEY && event->action <= ACTION_LEFT)
        list->cursor = (list->cursor + steps[event->action] + PUZZLE_COUNT) % PUZZLE_COUNT;
    else if (event->kind == UI_KEY && event->action == ACTION_CONFIRM)
        context->next = (struct destination){GO_PUZZLE, .puzzle = list->cursor + 1};
}

struct scene *puzzle_list_new(struct context *context)
{
    static const struct scene_kind kind = {.draw = draw, .hear = hear};
    struct puzzle *puzzle = alloc_zeroed(1, sizeof *puzzle);
    struct list *list = scene_new(&kind, sizeof *list);
    struct puzzle_record *records = list->records;
    list->scene.mode = &puzzle_mode;
    list->scene.keys = "Arrows, WASD or hjkl choose a puzzle, and Enter plays it";
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        puzzle_built_in(puzzle, i + 1);
        records[i].id = puzzle->id;
        memcpy(list->names[i], puzzle->level.name, sizeof list->names[i]);
    }
    free(puzzle);
    context->storage->recall_puzzles(records, PUZZLE_COUNT, &context->notice);
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        list->cursor = records[i].recency > records[list->cursor].recency ? i : list->cursor;
        buffer_close(&records[i].moves);
    }
    return &list->scene;
}
