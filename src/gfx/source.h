/* Frames from outside: files or a program. Each kind's own struct begins with a struct source. */
#ifndef GFX_SOURCE_H
#define GFX_SOURCE_H

#include "base/error.h"
#include "gfx/frame.h"
#include "gfx/label.h"

#include <poll.h>

enum { SOURCE_POLL_FDS = 3 };

/* A frame as a source gives it, with nothing settled about its place or zoom. */
struct drawing {
    struct canvas canvas;
    struct labels labels;
    bool approximable; /* its pixels came as an image, which another may follow */
    bool marked;
    int mark_x, mark_y;           /* perhaps off the canvas */
    char eyes[PIXEL_COLUMNS + 1]; /* fit for a pattern */
    char text[FRAME_TEXT_SIZE];   /* printable */
};

static inline void drawing_copy(struct drawing *to, const struct drawing *from)
{
    struct canvas canvas = to->canvas;
    canvas_copy(&canvas, &from->canvas);
    struct buffer labels = to->labels.all;
    buffer_clear(&labels);
    buffer_add(&labels, buffer_text(&from->labels.all), from->labels.all.length);
    *to = *from;
    to->canvas = canvas;
    to->labels.all = labels;
}

static inline void drawing_close(struct drawing *drawing)
{
    canvas_close(&drawing->canvas);
    buffer_close(&drawing->labels.all);
}

struct source {
    const struct source_kind *kind;
    int width, height; /* in pixels, or 0 to fill the terminal */
    bool dots;         /* it fills the terminal with dots, not pixels */
    bool interactive;  /* it hears all keys, and cannot be paused */
    bool playing;      /* its scene sets this; while it is false, a clip's clock stands */
    int zoom;          /* and this, at which it is drawn */

    struct drawing drawing;     /* the last that was taken */
    struct sharpener sharpener; /* for that, if it is in dots */
    bool restless;              /* most rows change in most frames */
    bool has_next;              /* Right leads to another picture */
    bool hears_mouse, hears_away;
    bool ended;
    struct error fault; /* to tell the player of, who then empties it */
};

struct source_kind {
    /* Fills the entries for poll() that it needs, and returns when to service it regardless. */
    int64_t (*prepare)(struct source *source, struct pollfd *fds);
    /* Call right after poll(). After a failure it has nothing more to show. */
    bool (*service)(struct source *source, const struct pollfd *fds, struct error *error);
    /* Must be called before the others, and for each new size. */
    void (*resize)(struct source *source, int width, int height);
    /* Takes tmux's name for a key or, if `interactive`, a line to read. False if it has no use. */
    bool (*key)(struct source *source, const char *name);
    /* Brings `drawing` up to date, and is true if that changed. Call when it can be drawn. */
    bool (*take)(struct source *source);
};

#endif
