/* What a game looks like in each phase: the board, its banner and the text line. */
#ifndef UI_PLAY_VIEW_H
#define UI_PLAY_VIEW_H

#include "ui/ui.h"

enum { PLAY_VIEW_CELEBRATION_BEATS = 40 };

void play_view_draw(const struct ui *ui, struct frame *frame);

#endif
