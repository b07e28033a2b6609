/* Turns the difference between two pictures into the tmux commands that remove it. */
#ifndef DISPLAY_DIFF_H
#define DISPLAY_DIFF_H

#include "base/buffer.h"
#include "base/text.h"
#include "gfx/frame.h"

/* Row y is the session rYY, and pixel x, or run x, is its window x. */
#define ROW_FORMAT "r%02d"

/* In a name, the pattern begins after so many columns. */
enum { NAME_COLOUR_COLUMNS = 10 };

/* The rows that one server holds, and what it was last told besides their pixels. */
struct band {
    int top, bottom; /* `bottom` is the first row of the next band */
    int stack;       /* rows that one client draws, counted off from `top` */
    int runs;        /* the windows in a row, if each holds a run of pixels; or else 0 */
    int mark;        /* or FRAME_NO_MARK */
    struct pixel eyes;
};

/*
 * The windows in each of its rows, and as an argument the name of one, which conf/grid/rows.conf
 * reads. `expanded` is for the commands that expand a name as a format.
 */
int band_windows(const struct band *band, const struct canvas *canvas);
void band_add_name(struct buffer *command, const struct band *band, const struct canvas *canvas,
                   int x, int y, bool expanded);

/*
 * The session whose client draws from row `y` down: the row's own, or for a stack sYY, which has no
 * pixels. A rename in a stack then redraws nothing, and the stack is drawn once, when it is whole.
 */
struct string band_session(const struct band *band, int y);

/* What one command does. A window and the eyes get a name, which begins with `pixel`. */
struct change {
    enum { CHANGE_WINDOW, CHANGE_STACK, CHANGE_MARK, CHANGE_NO_MARK, CHANGE_EYES } kind;
    int x, y;
    struct pixel pixel;
};

/* That command, without the name. A `brief` rename is only its target. */
struct string change_command(struct change change, bool brief);

struct diff {
    struct buffer *commands;   /* borrowed; gets one a line */
    struct change changes[64]; /* the first `count` of them, for the x-ray */
    int count;
    int renames; /* of pixels or runs, in all */
    bool marked;
};

/* Adds to `diff` what brings the band's rows from `drawn` to `frame`, and updates the first two. */
void diff_band(struct band *band, struct canvas *drawn, const struct frame *frame,
               struct diff *diff);

#endif
