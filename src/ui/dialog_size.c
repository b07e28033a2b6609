/* Lets the arrows drag a board to size. */
#include "draw/line.h"
#include "draw/paint.h"
#include "scenes/layout.h"
#include "ui/menu.h"

#include <stdio.h>

struct size_dialog {
    struct scene scene;
    int width, height;
    char text[16]; /* that is chosen */
};

/* The board is drawn at half size, where the terminal has room for the most. */
static struct extent room(const struct context *context)
{
    struct extent fill = layout_fill(context, true);
    return (struct extent){MIN(fill.width, CANVAS_MAX_WIDTH), MIN(fill.height, CANVAS_MAX_HEIGHT)};
}

static void draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    const struct size_dialog *size = (const struct size_dialog *)scene;
    const struct theme *theme = context->settings.theme;
    struct canvas *canvas = &frame->canvas;
    layout_frame(context, frame, room(context), ZOOM_HALF);
    int left = (canvas->width - size->width) / 2, top = (canvas->height - size->height) / 2;
    canvas_box(canvas, left - 1, top - 1, size->width + 2, size->height + 2, theme->wall);
    canvas_box(canvas, left, top, size->width, size->height, theme->field);
    line_add(frame, "Size %dx%d", size->width, size->height);
    line_set_hints(frame, "arrows resize,Enter take,Esc back,q quit");
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    struct size_dialog *size = (struct size_dialog *)scene;
    const struct mode *mode = context->settings.game.mode;
    int walls = 2 * paint_edge(mode->wraps);
    size->width += (event->action == ACTION_RIGHT) - (event->action == ACTION_LEFT);
    size->height += (event->action == ACTION_DOWN) - (event->action == ACTION_UP);
    size->width = MAX(MIN(size->width, room(context).width - walls), mode->min_width);
    size->height = MAX(MIN(size->height, room(context).height - walls), mode->min_height);
    snprintf(size->text, sizeof size->text, "%dx%d", size->width, size->height);
    if (event->action == ACTION_CONFIRM)
        context->next =
            (struct destination){GO_CHOOSE, .setting = SETTING_SIZE, .text = size->text};
}

struct scene *dialog_size_new(struct context *context, const struct scene *under)
{
    (void)under;
    static const struct scene_kind kind = {.draw = draw, .hear = hear};
    struct size_dialog *size = scene_new(&kind, sizeof *size);
    struct game_setup setup = layout_setup(context, &context->settings.game);
    size->width = setup.width;
    size->height = setup.height;
    return &size->scene;
}
