/* The title scene: the logo, above the main menu. */
#include "draw/line.h"
#include "draw/paint.h"
#include "gfx/font.h"
#include "gfx/label.h"
#include "scenes/layout.h"

enum { WIDTH = 36, ART_HEIGHT = 9 /* with a blank row above */ };

/* In terminal cells: what the main menu scrolls in, what it needs, and enough for the others. */
enum { LEAST_MENU_ROWS = 5, MAIN_MENU_ROWS = 12, MENU_ROWS = 14, MENU_COLUMNS = 72 };

/* Under the lettering: '<' is the snake's tail, '@' its head and '*' an apple. */
static const char snake_art[][40] = {
    "    ######    ######    ######@  *",
    "<####    ######    ######",
};

static int art_zoom(const struct context *context)
{
    return MAX(zoom_to_fit(WIDTH, ART_HEIGHT, context->columns, context->rows - 1 - MAIN_MENU_ROWS),
               ZOOM_HALF);
}

/* A low terminal gives the blank row to the menu. */
static int art_top(const struct context *context)
{
    return context->rows - 1 - zoom_rows(ZOOM_HALF, ART_HEIGHT) >= MAIN_MENU_ROWS;
}

/* A terminal that would have little room left for the menu gets no logo. */
static int menu_top(const struct context *context)
{
    int rows = zoom_rows(art_zoom(context), art_top(context) + ART_HEIGHT - 1);
    return context->rows - 1 - rows >= LEAST_MENU_ROWS ? rows : 0;
}

static bool is_snake(int column, int row)
{
    return column >= 0 && row >= 0 && row < COUNT(snake_art) && snake_art[row][column] > ' ';
}

static void draw_snake(const struct painter *painter, int left, int top)
{
    const struct skin *skin = &painter->theme->snakes[0];
    struct frame *frame = painter->frame;
    for (int row = 0; row < COUNT(snake_art); row++) {
        for (int column = 0; snake_art[row][column]; column++) {
            char part = snake_art[row][column];
            struct point at = {left + column, top + FONT_HEIGHT + 1 + row};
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
    const struct painter painter = {frame, theme, NULL, 0};
    struct canvas *canvas = &frame->canvas;
    frame->colours.paper = theme->field;
    int zoom = art_zoom(context), top = menu_top(context);
    int width = zoom == ZOOM_HALF ? MIN(context->columns, MENU_COLUMNS) : WIDTH;
    int height = MIN(label_height(zoom, top + MENU_ROWS),
                     zoom == ZOOM_HALF ? 2 * (context->rows - 1) : (context->rows - 1) / zoom);
    layout_frame(context, frame, (struct extent){width, height}, zoom);
    line_add(frame, "%s", context->settings.game.mode->summary);
    if (!top)
        return;
    bool whole = font_width("SNAKEMUX") <= width;
    int left = (width - font_width(whole ? "SNAKEMUX" : "SNAKE")) / 2;
    int y = art_top(context);
    int rest =
        font_draw(canvas, left, y, 1, paint_tone(&painter, theme->snakes[0].stripes[0]), "SNAKE");
    if (!whole)
        return;
    font_draw(canvas, rest, y, 1, paint_tone(&painter, theme->snakes[1].stripes[0]), "MUX");
    draw_snake(&painter, left, y);
}

struct scene *title_new(void)
{
    static const struct scene_kind kind = {.draw = draw, .menu_top = menu_top};
    return scene_new(&kind, sizeof(struct scene));
}
