/* The menus and dialogs that can lie over a scene. */
#ifndef UI_MENU_H
#define UI_MENU_H

#include "scenes/scene.h"
#include "ui/storage.h"

#define MENU_TEXT ((struct destination){.kind = GO_NOWHERE}) /* an entry that cannot be chosen */

/* Fits a list of entries to the terminal; in menu.c. A zeroed one is ready for use. */
struct menu_builder {
    struct menu menu;
    struct destination destinations[MENU_MAX_ITEMS];
    int first;   /* entry shown, when the terminal has no room for all */
    int next;    /* the entry that `More` goes to */
    int entries; /* so far, shown or not */
    int columns, rows;
};

void menu_begin(struct menu_builder *builder, const char *title, int columns, int rows);

/* `key` is a shortcut, or 0. */
void menu_add(struct menu_builder *builder, char key, struct destination to, const char *format,
              ...) PRINTF_LIKE(4);
void menu_add_rule(struct menu_builder *builder);
void menu_add_paragraph(struct menu_builder *builder, const char *text);

/*
 * Adds `More` or else `Back`, and `Quit`; these two unless they are MENU_TEXT. Places the menu at
 * row `top` if it fits there, or with 0 in the middle.
 */
void menu_end(struct menu_builder *builder, struct destination back, struct destination quit,
              int top);

/* Where an item leads, or back for -1. `More` shows other entries, and leads nowhere. */
struct destination menu_answer(struct menu_builder *builder, int item);

/* What each menu lists; in menu_tree.c. */
enum menu_id {
    MENU_NONE,
    MENU_MAIN,
    MENU_GAMES,
    MENU_DISCARD,
    MENU_MODE,
    MENU_MAZE,
    MENU_RIVAL,
    MENU_SIZE,
    MENU_CUSTOM_SIZE,
    MENU_HELP,
    MENU_SPEED,
    MENU_THEME,
    MENU_SCORES,
    MENU_DEMOS,
    MENU_UNSAVED, /* a save has failed, on the way to `pending` */
};

/* Builds a menu that lies over the scene. Its destinations borrow from the records. */
void menu_list(enum menu_id id, struct menu_builder *builder, const struct scene *scene,
               const struct context *context, enum destination_kind pending);

/* Where Esc leads. */
enum menu_id menu_parent(enum menu_id id, const struct scene *scene);

const char *menu_hints(enum menu_id id, const struct scene *scene);

/*
 * A dialog has pictures, which a tmux menu cannot, so it is a scene that lies over the real one.
 * The caller frees it. There is one for the help, the mazes and a board's size, each in its file.
 */
typedef struct scene *dialog_maker(struct context *context, const struct scene *under,
                                   const struct storage *storage);
dialog_maker dialog_help_new, dialog_mazes_new, dialog_size_new;

/* Null if the id is a menu's. */
struct scene *menu_open_dialog(enum menu_id id, struct context *context, const struct scene *under,
                               const struct storage *storage);

#endif
