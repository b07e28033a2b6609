/* A banner that scrolls past in the pixel font, with a rainbow through it. */
#include "gfx/font.h"
#include "ui/demo.h"

static void draw(struct show *show)
{
    static const uint32_t rainbow[] = {196, 202, 208, 214, 220, 184, 148, 112, 41,
                                       43,  38,  33,  63,  99,  135, 170, 199, 198};
    const char *words = show->words ? show->words : "Every pixel is a tmux window";
    struct canvas *canvas = &show->canvas;
    uint32_t field = show->theme->field;
    int scale = MAX(canvas->height / (2 * FONT_HEIGHT), 1);
    int lap = font_width(words) * scale + canvas->width;
    int left = canvas->width - (show->frame * MAX(scale / 2, 1) + canvas->width / 2) % lap;

    canvas_fill(canvas, field);
    font_draw(canvas, left, (canvas->height - FONT_HEIGHT * scale) / 2, scale, rainbow[0], words);
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            if (canvas_at(canvas, x, y)->colour != field)
                canvas_at(canvas, x, y)->colour = rainbow[(x + y) / (2 * scale) % COUNT(rainbow)];
}

const struct demo demo_text = {.name = "text",
                               .summary = "A scrolling banner",
                               .takes_words = true,
                               .frame_ms = 45,
                               .draw = draw};
