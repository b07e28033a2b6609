/* Which key does what, as bindings for the display. */
#ifndef APP_KEYMAP_H
#define APP_KEYMAP_H

#include "app/options.h"
#include "display/display.h"

/* Those of the built-in keys that stay ours while another program has the keyboard. */
#define KEYMAP_KEPT " C-c C-x "

/* It borrows from the options. A zeroed one is empty. */
struct keymap {
    struct binding *bindings;
    int count;
    struct buffer names; /* the bindings point into it */
};

/*
 * The built-in keys, and then the user's, which may replace them. With `slides`, Page Up and Page
 * Down, which a presenter's clicker sends, count as Left and Right.
 */
void keymap_init(struct keymap *keymap, const struct options *options, bool slides);
void keymap_close(struct keymap *keymap);

/* The key that a binding's code stands for. */
struct ui_event keymap_event(int code);

#endif
