/* The title scene, which always has the main menu over it. */
#ifndef UI_TITLE_H
#define UI_TITLE_H

#include "ui/ui.h"

void title_open(struct ui *ui);

/* The row below the picture, where a menu goes; 0 if another scene has the screen. */
int title_menu_top(const struct ui *ui);

#endif
