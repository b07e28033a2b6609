/*
 * Chooses how much of a moving picture to draw. What a frame costs is its changes of colour, each
 * of which is parsed and written again by every client above it. So while frames take too long,
 * neighbouring dots share a colour, and then the dots grow. A picture that rests is made exact.
 * The first of a size starts from the coarsest, as the terminal may be a slow one.
 */
#ifndef DISPLAY_DETAIL_H
#define DISPLAY_DETAIL_H

#include "gfx/frame.h"

/* A zeroed one is ready for use. */
struct detail {
    struct frame exact;   /* the last that was given */
    struct canvas steady; /* the same, but for changes too small to see */
    struct frame rough;
    bool owed; /* what is drawn may not be exact */

    int grade, stretches;       /* of the last picture */
    int climbing;               /* pictures left in the climb from the first */
    int64_t sent_ms, landed_ms; /* of the last picture; the second is 0 while it is on its way */
    double stretch_ms;          /* what one has cost of late */
};

void detail_close(struct detail *detail);

/* The frame to draw for `frame`. It lasts until the next call. */
const struct frame *detail_choose(struct detail *detail, const struct frame *frame, int64_t now_ms);

/* Call whenever all that was sent has been drawn. Returns when detail_rest is due, if ever. */
int64_t detail_land(struct detail *detail, int64_t now_ms);

/* The last frame, to be drawn exactly. */
const struct frame *detail_rest(struct detail *detail);

#endif
