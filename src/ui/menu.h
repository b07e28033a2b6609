/* The menus and dialogs that can lie over a scene. Like all else, they are window names. */
#ifndef UI_MENU_H
#define UI_MENU_H

#include "scenes/scene.h"

#define MENU_TEXT ((struct destination){.kind = GO_NOWHERE}) /* an entry that cannot be chosen */

/* A list with a cursor; in menu.c. A zeroed one is empty, and its owner frees the entries. */
struct menu {
    const char *title;
    struct menu_entry {
        char label[96]; /* empty for one that is not listed, and has only its key */
        char key;       /* a shortcut, or 0 */
        char note[48];  /* beside the label, or empty */
        bool earned;    /* the note is something to be proud of */
        struct destination to;
        struct destination sides[2]; /* where Left and Right lead; if nowhere, they page */
    } * entries;
    int count;
    int cursor; /* on an entry that can be chosen, if there is any */
};

void menu_add(struct menu *menu, char key, struct destination to, const char *format, ...)
    PRINTF_LIKE(4);

/* Gives the last entry a note, and returns that entry. */
struct menu_entry *menu_note(struct menu *menu, bool earned, const char *format, ...)
    PRINTF_LIKE(3);

/* Moves the cursor for a key, and returns where that leads, which may be nowhere. */
struct destination menu_press(struct menu *menu, const struct ui_event *event);

/*
 * Draws it over the frame, from that row of the canvas down; or, if it has too little room there,
 * in place of the frame's picture.
 */
void menu_draw(const struct menu *menu, const struct context *context, int top,
               struct frame *frame);

/* What each menu lists; in menu_tree.c. */
enum menu_id {
    MENU_NONE,
    MENU_MAIN,
    MENU_VERSUS,
    MENU_PEOPLE,
    MENU_RECORDS,
    MENU_CALENDAR,
    MENU_GAMES,
    MENU_DISCARD,
    MENU_SETTINGS,
    MENU_MODE,
    MENU_MAZE,
    MENU_RIVAL,
    MENU_SIZE,
    MENU_CUSTOM_SIZE,
    MENU_SPEED,
    MENU_THEME,
    MENU_DEMOS,
    MENU_HELP,
    MENU_UNSAVED, /* a save has failed, on the way to `pending` */
};

/*
 * Fills a menu that lies over the scene, whose destinations borrow from the records, and returns
 * null. For a dialog's id it returns the dialog instead, which the caller frees.
 */
struct scene *menu_open(enum menu_id id, struct menu *menu, const struct scene *scene,
                        struct context *context, enum destination_kind pending);

/* Where Esc leads. */
enum menu_id menu_parent(enum menu_id id, const struct scene *scene);

/* A dialog has pictures, and is a scene that lies over the real one. Each has a file. */
typedef struct scene *dialog_maker(struct context *context, const struct scene *under);
dialog_maker dialog_help_new, dialog_mazes_new, dialog_size_new, dialog_calendar_new;

#endif
