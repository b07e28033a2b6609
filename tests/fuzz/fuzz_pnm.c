/* Any bytes are refused, or give images that can be drawn. */
#include "media/image.h"
#include "media/pnm.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    struct pnm pnm = {0};
    struct canvas canvas = {0};
    struct error error;
    canvas_resize(&canvas, 1 + (int)(count % 9), 1 + (int)(count % 7));
    enum pnm_result result = PNM_MORE;
    for (size_t at = 0, used; at < count && result != PNM_FAILED; at += used) {
        result = pnm_feed(&pnm, bytes + at, MIN(count - at, 1 + count % 13), &used, &error);
        assert(used > 0 || result == PNM_FAILED);
        if (result == PNM_IMAGE) {
            if (pnm.image.channels == 4)
                image_flatten(&pnm.image, image_choose_backdrop(&pnm.image));
            image_draw(&pnm.image, &canvas, count % 2, 0);
            assert(canvas.pixels[0].colour >> 24 == 1);
        }
    }
    if (result != PNM_FAILED)
        pnm_finish(&pnm, &error);
    canvas_close(&canvas);
    image_close(&pnm.image);
    return 0;
}
