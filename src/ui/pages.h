/* The menus: which is open, what it lists, and what a choice does. */
#ifndef UI_PAGES_H
#define UI_PAGES_H

#include "gfx/frame.h"
#include "store/levels.h"

struct ui;
struct page;

typedef void page_choice(struct ui *ui, int argument);

/* Zeroed, no menu is open. */
struct pages {
    const struct page *page; /* or null */
    int first;               /* entry shown, when the terminal has no room for all */
    int entries;             /* that the page has in all */
    struct menu menu;
    struct {
        page_choice *choose;
        int argument;
    } choices[MENU_MAX_ITEMS];
    struct level_list levels;
};

/* Opens the main menu. */
void pages_open(struct ui *ui);
void pages_close(struct ui *ui);

/* Lays out the open menu again, if there is one. */
void pages_refresh(struct ui *ui);

/* The menu to show, or null. */
const struct menu *pages_menu(const struct ui *ui);
const char *pages_hints(const struct ui *ui);

/* Takes the index of the chosen item, or -1 if the menu closed without a choice. */
void pages_answer(struct ui *ui, int item);

#endif
