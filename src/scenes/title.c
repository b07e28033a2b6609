/* The title scene: the logo, above the main menu. */
#include "draw/line.h"
#include "draw/paint.h"
#include "gfx/font.h"
#include "scenes/layout.h"

enum { ART_HEIGHT = 9, MENU_ROWS = 14 };

/* Under the lettering: '<' is the snake's tail, '@' its head and '*' an apple. */
static const char snake_art[][40] = {
    "    ######    ######    ######@  *",
    "<####    ######    ######",
};

static const char *lettering(const struct context *context)
{
    return font_width("SNAKEMUX") <= context->columns ? "SNAKEMUX" : "SNAKE";
}

static int art_zoom(const struct context *context)
{
    return MAX(zoom_to_fit(font_width("SNAKEMUX"), ART_HEIGHT, context->columns,
                           MAX(context->rows - 1 - MENU_ROWS, ART_HEIGHT * (context->rows > 21))),
               ZOOM_HALF);
}

static int art_top(const struct context *context)
{
    return MAX(context->rows - 1 - MENU_ROWS - zoom_rows(art_zoom(context), ART_HEIGHT), 0) / 2;
}

static bool is_snake(int column, int row)
{
    return column >= 0 && row >= 0 && row < COUNT(snake_art) && snake_art[row][column] > ' ';
}

static void draw_snake(const struct painter *painter)
{
    const struct skin *skin = &painter->theme->snakes[0];
    struct frame *frame = painter->frame;
    for (int row = 0; row < COUNT(snake_art); row++) {
        for (int column = 0; snake_art[row][column]; column++) {
            char part = snake_art[row][column];
            struct point at = {column, FONT_HEIGHT + 2 + row};
            unsigned links = (unsigned)(is_snake(column, row - 1) << DIRECTION_UP |
                                        is_snake(column + 1, row) << DIRECTION_RIGHT |
                                        is_snake(column, row + 1) << DIRECTION_DOWN |
                                        is_snake(column - 1, row) << DIRECTION_LEFT);
            if (part == '*')
                paint_figure(painter, at, FIGURE_APPLE);
            else if (part != ' ')
                canvas_put(&frame->canvas, at.x, at.y,
                           sprite_body(&frame->canvas, links, part == '<',
                                       paint_palette(painter, at, skin->stripes[column / 2 % 2])));
            if (part == '@') {
                frame->mark = at.y * frame->canvas.width + at.x;
                frame->eyes = sprite_head(&frame->canvas, links, DIRECTION_RIGHT, false,
                                          paint_palette(painter, at, skin->head));
            }
        }
    }
}

static void draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    (void)scene;
    const struct theme *theme = context->settings.theme;
    const struct painter painter = {frame, theme, NULL};
    struct canvas *canvas = &frame->canvas;
    frame->colours.paper = theme->field;
    int width = font_width(lettering(context));
    layout_frame(context, frame,
                 (struct extent){MIN(width, context->columns),
                                 MIN(ART_HEIGHT, layout_fill(context, true).height)},
                 art_zoom(context));
    frame->top = art_top(context);
    int rest =
        font_draw(canvas, 0, 1, 1, paint_tone(&painter, theme->snakes[0].stripes[0]), "SNAKE");
    font_draw(canvas, rest, 1, 1, paint_tone(&painter, theme->snakes[1].stripes[0]), "MUX");
    if (rest < canvas->width && canvas->height >= ART_HEIGHT)
        draw_snake(&painter);
    line_add(frame, "%s", context->settings.mode->summary);
}

static int menu_top(const struct context *context)
{
    return art_top(context) + zoom_rows(art_zoom(context), ART_HEIGHT) + (art_top(context) > 0);
}

struct scene *title_new(void)
{
    static const struct scene_kind kind = {.draw = draw, .menu_top = menu_top};
    return scene_new(&kind, sizeof(struct scene));
}
