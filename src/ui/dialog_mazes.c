/* The list of mazes, with a picture of the one under the cursor. */
#include "base/text.h"
#include "draw/line.h"
#include "draw/paint.h"
#include "gfx/label.h"
#include "scenes/layout.h"
#include "ui/menu.h"

#include <strings.h>

/* The picture has room for a built-in maze and its walls. A larger one is shrunk. */
enum { LIST_COLUMNS = 18, PICTURE_WIDTH = 40, PICTURE_HEIGHT = 22 };

struct maze_list {
    struct scene scene;
    int cursor; /* 0 is no maze */
    bool loaded;
    struct level level; /* under the cursor */
};

static const char *maze_name(const struct context *context, int index)
{
    return index ? context->records.levels[index - 1].name : "none";
}

static int picture_left(int zoom)
{
    return label_width(zoom, LIST_COLUMNS) + 1;
}

static void draw_list(const struct maze_list *list, const struct context *context,
                      struct canvas *canvas)
{
    const struct frame_colours *colours = &context->settings.theme->frame;
    int rows = zoom_rows(canvas->zoom, canvas->height), first = MAX(list->cursor + 2 - rows, 0);
    canvas_box(canvas, 0, 0, label_width(canvas->zoom, LIST_COLUMNS), canvas->height, colours->bar);
    for (int i = first; i < first + rows && i <= context->records.level_count; i++) {
        char name[LIST_COLUMNS - 3];
        text_copy_printable(name, sizeof name, maze_name(context, i));
        label_write(canvas, 1, i - first + (rows > PICTURE_HEIGHT),
                    i == list->cursor ? colours->status : colours->hints, "%c %s",
                    i == list->cursor ? '>' : ' ', name);
    }
}

/* Fits the board and its walls into the canvas right of `left`, shrunk by a whole number. */
static void draw_picture(const struct painter *painter, int left, const struct board *board,
                         int start)
{
    const struct theme *theme = painter->theme;
    struct canvas *canvas = &painter->frame->canvas;
    int room = canvas->width - left, edge = paint_edge(board->wraps), shrink = 1;
    int width = board->width + 2 * edge, height = board->height + 2 * edge;
    while (room > 0 && (width > room * shrink || height > canvas->height * shrink))
        shrink++;
    left += (room - (width + shrink - 1) / shrink) / 2;
    int top = (canvas->height - (height + shrink - 1) / shrink) / 2;
    canvas_box(canvas, left, top, (width + shrink - 1) / shrink, (height + shrink - 1) / shrink,
               theme->field);
    for (int i = 0; room > 0 && i < width * height; i++) {
        int x = i % width - edge, y = i / width - edge;
        bool inside = x >= 0 && x < board->width && y >= 0 && y < board->height;
        int cell = inside ? y * board->width + x : NO_CELL;
        if (!board_can_enter(board, cell) || (inside && cell == start))
            canvas_box(
                canvas, left + i % width / shrink, top + i / width / shrink, 1, 1,
                paint_tone(painter, inside && cell == start ? theme->snakes[0].head : theme->wall));
    }
}

static void draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    const struct maze_list *list = (const struct maze_list *)scene;
    const struct settings *settings = &context->settings;
    const struct level *level = list->loaded ? &list->level : NULL;
    int zoom = ZOOM_MOST;
    while (zoom > ZOOM_HALF &&
           zoom > zoom_to_fit(picture_left(zoom) + PICTURE_WIDTH, PICTURE_HEIGHT, context->columns,
                              context->rows - 1))
        zoom--;
    int left = picture_left(zoom);
    layout_frame(context, frame,
                 (struct extent){MIN(left + PICTURE_WIDTH, context->columns),
                                 MIN(PICTURE_HEIGHT, layout_fill(context, true).height)},
                 zoom);
    draw_list(list, context, &frame->canvas);
    line_add(frame, "%s", level ? level->name : maze_name(context, list->cursor));
    line_set_hints(frame, "arrows choose,Enter take,Esc back,q quit");
    if (list->cursor && !level)
        return;
    struct game_setup open = layout_setup(context, &settings->game);
    struct board board =
        level ? level->board : (struct board){.width = open.width, .height = open.height};
    board.wraps = settings->game.mode->wraps;
    if (board.width <= BOARD_MAX_WIDTH && board.height <= BOARD_MAX_HEIGHT)
        draw_picture(&(struct painter){frame, settings->theme, NULL, 0}, left, &board,
                     level ? level->start : NO_CELL);
    struct league league = ranking_league(settings->game.mode, settings->game.speed,
                                          settings->game.size, level ? level->name : "", &board);
    int best = ranking_best(ranking_table(&context->records.ranking, &league), 0);
    line_add(frame, "%dx%d", board.width, board.height);
    if (best)
        line_add(frame, "Best %d", best);
    else if (settings->game.mode->snakes == 1)
        line_add(frame, "No score yet");
}

static void move_to(struct maze_list *list, struct context *context, int cursor)
{
    list->cursor = cursor;
    context->notice.text[0] = '\0';
    list->loaded = cursor && context->storage->load_level(&list->level, maze_name(context, cursor),
                                                          &context->notice);
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    struct maze_list *list = (struct maze_list *)scene;
    int count = context->records.level_count + 1;
    bool down = event->action == ACTION_DOWN || event->action == ACTION_RIGHT;
    if (event->action <= ACTION_LEFT)
        move_to(list, context, (list->cursor + (down ? 1 : count - 1)) % count);
    else if (event->action == ACTION_CONFIRM)
        context->next =
            (struct destination){GO_CHOOSE, .setting = SETTING_LEVEL,
                                 .text = list->cursor ? maze_name(context, list->cursor) : ""};
}

struct scene *dialog_mazes_new(struct context *context, const struct scene *under)
{
    (void)under;
    static const struct scene_kind kind = {.draw = draw, .hear = hear};
    struct maze_list *list = scene_new(&kind, sizeof *list);
    for (int i = 1; i <= context->records.level_count; i++)
        if (strcasecmp(maze_name(context, i), context->settings.game.level_name) == 0)
            move_to(list, context, i);
    return &list->scene;
}
