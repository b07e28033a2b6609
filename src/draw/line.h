/* Composes the text line. */
#ifndef DRAW_LINE_H
#define DRAW_LINE_H

#include "base/macros.h"
#include "base/text.h"
#include "gfx/frame.h"

enum { LINE_ROOMY_COLUMNS = 80 }; /* With fewer, a scene leaves out what matters least. */

/* Adds a part to the status. */
void line_add(struct frame *frame, const char *format, ...) PRINTF_LIKE(2);

/* Adds one that must be read. The others give way from the last, until `kept` are left. */
void line_add_urgent(struct frame *frame, int kept, const char *text);

/* "1st", "12th". */
struct string line_ordinal(int number);

/* Gives the hints, separated by commas, in order of need. The last is always kept. */
void line_set_hints(struct frame *frame, const char *hints);

/* Lays out such hints beside the status, leaving out those that do not fit. */
void line_fit_hints(struct frame *frame, int columns, const char *hints);

#endif
