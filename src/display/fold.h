/* A frame at half size, as a nest takes it. */
#ifndef DISPLAY_FOLD_H
#define DISPLAY_FOLD_H

#include "gfx/frame.h"

/*
 * At half size a terminal's row has two rows of pixels, so one session must hold both. Pixel x of
 * the upper is window 2x, and that of the lower is 2x + 1. The result then borrows `folded`.
 */
struct frame fold_frame(const struct frame *frame, struct canvas *folded);

#endif
