/* Conway's Life on a wrapping board. The canvas is the whole state: a cell's colour is its age. */
#include "ui/demo.h"

enum { SOW_EVERY = 100, PATCH = 8 };

static bool is_alive(const struct show *show, const struct canvas *canvas, int x, int y)
{
    const struct skin *skin = &show->theme->snakes[0];
    uint32_t colour = canvas_at(canvas, (x + canvas->width) % canvas->width,
                                (y + canvas->height) % canvas->height)
                          ->colour;
    return colour == skin->head || colour == skin->stripes[1];
}

static void sow(struct show *show, int left, int top, int width, int height)
{
    for (int i = 0; i < width * height; i++)
        if (rng_below(&show->rng, 3) == 0)
            canvas_box(&show->canvas, left + i % width, top + i / width, 1, 1,
                       show->theme->snakes[0].head);
}

static void draw(struct show *show)
{
    const struct skin *skin = &show->theme->snakes[0];
    struct canvas *canvas = &show->canvas, before = {0};
    canvas_copy(&before, canvas);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            int around = 0;
            for (int near = 0; near < 9; near++)
                around += near != 4 && is_alive(show, &before, x + near % 3 - 1, y + near / 3 - 1);
            bool was = is_alive(show, &before, x, y), is = around == 3 || (was && around == 2);
            canvas_at(canvas, x, y)->colour = is    ? (was ? skin->stripes[1] : skin->head)
                                              : was ? show->theme->watermark
                                                    : show->theme->field;
        }
    }
    canvas_close(&before);
    if (show->frame == 0)
        sow(show, 0, 0, canvas->width, canvas->height);
    else if (show->frame % SOW_EVERY == 0) /* So that it never settles. */
        sow(show, rng_below(&show->rng, canvas->width) - PATCH / 2,
            rng_below(&show->rng, canvas->height) - PATCH / 2, PATCH, PATCH);
}

const struct demo demo_life = {
    .name = "life", .summary = "Conway's Game of Life", .frame_ms = 100, .draw = draw};
