/* All that the terminal should show at one moment. Screens fill it in; the display draws it. */
#ifndef GFX_FRAME_H
#define GFX_FRAME_H

#include "gfx/canvas.h"
#include "gfx/guest.h"

enum { FRAME_TEXT_SIZE = 256, FRAME_NO_MARK = -1 };

struct frame_colours {
    uint32_t paper; /* beside the canvas */
    uint32_t ink;   /* of glyphs and eyes */
    uint32_t bar;   /* behind the text line */
    uint32_t status, hints;
    uint32_t highlight; /* behind a menu's selected item */
};

enum xray_view { XRAY_OFF, XRAY_LABELLED, XRAY_STRIPPED, XRAY_VIEWS };

/*
 * Redraws a picture's dots as the best of the block elements, but not what has been drawn over
 * them. That takes time and bytes, so it is asked for only once the picture is at rest.
 */
struct sharpener {
    void (*sharpen)(void *context, struct canvas *canvas); /* or null */
    void *context;                                         /* outlasts the display */
};

struct frame {
    struct canvas canvas;
    int columns, rows; /* of the terminal that it is for */
    int top;           /* the terminal's row where the canvas begins; it is centred across */
    int mark;          /* the index of the pixel that has the eyes, or FRAME_NO_MARK */
    struct pixel eyes; /* how that pixel looks for as long as it has the mark */
    enum xray_view xray;
    bool restless;              /* most rows change in most frames */
    bool lossy;                 /* its plain RGB pixels may be approximated while it moves */
    bool runs;                  /* a window may hold many pixels: at ZOOM_HALF, with no mark */
    bool urgent;                /* guests steer by it, so it must not wait for the host's link */
    bool mouse;                 /* the host's is to be reported */
    struct sharpener sharpener; /* only for runs */
    struct frame_colours colours;

    /* The text line: `status` on the left and `hints` on the right. Both are plain text. */
    char status[FRAME_TEXT_SIZE];
    char hints[FRAME_TEXT_SIZE];
    struct badge badge;
    const struct guest_line *guest_lines; /* in place of the last two; they outlast the display */
};

#endif
