/* Composes the text line. */
#ifndef UI_LINE_H
#define UI_LINE_H

#include "base/macros.h"
#include "gfx/frame.h"

/* Adds a part to the status. */
void line_add(struct frame *frame, const char *format, ...) PRINTF_LIKE(2);

/* Adds as much of the end of `text` as fits, since a message ends with its cause. */
void line_add_tail(struct frame *frame, int columns, const char *text);

/* Gives the hints, separated by commas, the least needed last but one. */
void line_set_hints(struct frame *frame, const char *hints);

/* Lays out such hints beside the status, leaving out those that do not fit. */
void line_fit_hints(struct frame *frame, int columns, const char *hints);

#endif
