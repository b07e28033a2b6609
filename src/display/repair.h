/*
 * From 3.7a, tmux cuts a format short after 100 ms on the clock, as on a busy machine, and the rest
 * of that row stays blank. So once the picture rests, each client redraws its rows in turn, until
 * that was too quick to have been cut. A row that was whole sends nothing to the terminal.
 */
#ifndef DISPLAY_REPAIR_H
#define DISPLAY_REPAIR_H

#include "display/screen.h"

/* Begin a new one, with only its first field set, whenever the picture is drawn. */
struct repair {
    int64_t drawn_ms; /* of the picture, or of a try that was too slow */
    int64_t asked_ms; /* of the redraw that is under way, or 0 */
    int done, tries;  /* clients that are whole, the text line last; tries of the next */
};

/* Returns when to call again, unless a link has news before that. */
int64_t repair_rows(struct repair *repair, struct nest *nest, struct screen *screen,
                    int64_t now_ms);

#endif
