#include "display/fold.h"

#include <assert.h>

static int folded_index(int index, int width)
{
    int x = index % width, y = index / width;
    return (y - y % 2) * width + 2 * x + y % 2;
}

struct frame fold_frame(const struct frame *frame, struct canvas *folded)
{
    const struct canvas *canvas = &frame->canvas;
    if (canvas->zoom != ZOOM_HALF)
        return *frame;
    assert(canvas->height % 2 == 0);
    canvas_copy(folded, canvas);
    folded->width *= 2;
    folded->height /= 2;
    for (int i = 0; i < canvas->width * canvas->height; i++)
        folded->pixels[folded_index(i, canvas->width)] = canvas->pixels[i];
    struct frame result = *frame;
    result.canvas = *folded;
    if (frame->mark != FRAME_NO_MARK)
        result.mark = folded_index(frame->mark, canvas->width);
    return result;
}
