#include "ui/title.h"

#include "gfx/font.h"
#include "ui/line.h"
#include "ui/paint.h"

enum { ART_HEIGHT = 9, MENU_HEIGHT = 13 };

/* Under the lettering: '#' is the snake, '@' its head and '*' an apple. */
static const char *const snake_art[] = {
    "    ######    ######    ######@  *",
    "#####    ######    ######",
};

static int art_scale(const struct ui *ui)
{
    return MAX(MIN(ui_width(ui) / 48, (ui_height(ui) - MENU_HEIGHT) / (ART_HEIGHT + 3)), 1);
}

static int art_top(const struct ui *ui)
{
    return MAX((ui_height(ui) - ART_HEIGHT * art_scale(ui) - MENU_HEIGHT) / 2, 1);
}

static void draw_snake(struct frame *frame, const struct theme *theme, int left, int top, int scale)
{
    struct canvas *canvas = &frame->canvas;
    for (int row = 0; row < COUNT(snake_art); row++) {
        for (int column = 0; snake_art[row][column]; column++) {
            char part = snake_art[row][column];
            int x = left + column * scale, y = top + row * scale;
            uint32_t colour = part == '*'   ? theme->fruits[0].colour
                              : part == '@' ? theme->snakes[0].head
                                            : theme->snakes[0].stripes[column / 2 % 2];
            if (part != ' ')
                canvas_box(canvas, x, y, scale, scale, colour);
            if (part == '@' && x + scale <= canvas->width && y < canvas->height)
                frame->mark = y * canvas->width + x + scale - 1;
        }
    }
    frame->eyes = paint_eyes[DIRECTION_RIGHT];
}

static void draw(const struct ui *ui, struct frame *frame)
{
    const struct theme *theme = ui->settings.theme;
    struct canvas *canvas = &frame->canvas;
    int scale = art_scale(ui), top = art_top(ui);
    bool whole = font_width("SNAKEMUX") <= canvas->width;
    int left = MAX(canvas->width - font_width(whole ? "SNAKEMUX" : "SNAKE") * scale, 0) / 2;
    canvas_fill(canvas, theme->field);
    int rest = font_draw(canvas, left, top, scale, theme->snakes[0].stripes[0], "SNAKE");
    if (whole) {
        font_draw(canvas, rest, top, scale, theme->snakes[1].stripes[0], "MUX");
        draw_snake(frame, theme, left, top + (FONT_HEIGHT + 1) * scale, scale);
    }
    line_add(frame, "%s", ui->settings.mode->summary);
}

static const struct scene scene = {.draw = draw};

void title_open(struct ui *ui)
{
    ui_enter(ui, &scene);
    pages_open(ui);
}

int title_menu_top(const struct ui *ui)
{
    return ui->scene == &scene ? art_top(ui) + ART_HEIGHT * art_scale(ui) : 0;
}
