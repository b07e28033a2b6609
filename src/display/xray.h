/* Reveals how the picture is made: its windows in the formats of xray.conf, and its commands. */
#ifndef DISPLAY_XRAY_H
#define DISPLAY_XRAY_H

#include "display/screen.h"

/* What a nest's servers were last told. Zeroed for each new nest. */
struct xray {
    struct xray_layout {
        enum xray_view view;
        int columns;
        int first; /* window that a stripped row has room for */
        uint32_t ink;
        char common[64]; /* the names that most windows have */
    } layout;            /* compared as bytes */
    struct xray_renamed {
        struct string list;
        bool rows[CANVAS_MAX_HEIGHT];
        int left, right; /* the least and greatest index of those windows */
    } renamed;
};

/* Call after nest_draw, with the same frame. */
void xray_draw(struct xray *xray, struct nest *nest, const struct frame *frame, int columns);

/*
 * While the x-ray is on, puts counts on the frame's text line and returns a panel of the last
 * commands. `pan` is that of the panel before.
 */
struct panel xray_describe(struct frame *frame, const struct nest *nest,
                           const struct nest_plan *plan, int pan);

#endif
