/* Fits a board to the terminal. */
#ifndef UI_LAYOUT_H
#define UI_LAYOUT_H

#include "ui/ui.h"

/* The pixels of wall that are drawn around a board. */
static inline int layout_edge(bool wraps)
{
    return wraps ? 0 : 1;
}

/* The smallest terminal that shows the board. */
int layout_columns(const struct board *board);
int layout_rows(const struct board *board);
bool layout_fits(const struct ui *ui, const struct game *game);

/* Sets up the game that the settings ask for. Fails if its level is bad or it does not fit. */
bool layout_game(const struct ui *ui, const struct settings *settings, struct game *game,
                 struct error *error);

#endif
