/*
 * Opens the host's menus with display-menu. That command blocks its sender until the menu closes,
 * so it goes over a link of its own.
 */
#ifndef DISPLAY_MENU_LINK_H
#define DISPLAY_MENU_LINK_H

#include "display/input.h"
#include "display/screen.h"

/* Set the first two, which it borrows, in a zeroed one. End it by closing its link. */
struct menu_link {
    struct screen *screen;
    struct input *input; /* gets the answer */

    struct link link; /* opened for the first menu */
    struct menu wanted;
    int last;           /* the number of the latest menu */
    int open;           /* the number of the menu that `link` has open, or 0 */
    bool sent;          /* `wanted` has gone to tmux */
    int64_t refresh_ms; /* when to redraw what has changed under the menu, or 0 */
};

/* Replaces any open menu with this one, or with none if it is null. */
void menu_link_set(struct menu_link *menus, const struct menu *menu);

/* Takes the next step toward the wanted menu, and returns when to call again at the latest. */
int64_t menu_link_tend(struct menu_link *menus);

#endif
