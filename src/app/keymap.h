/* Which key does what, as bindings for the display. */
#ifndef APP_KEYMAP_H
#define APP_KEYMAP_H

#include "app/options.h"
#include "display/display.h"

/* Those of the built-in keys that stay ours while another program has the keyboard. */
#define KEYMAP_KEPT " C-c C-x "

/*
 * The built-in keys, then the user's, which may replace them. They borrow from the options. With
 * `slides`, Page Up and Page Down, which a presenter's clicker sends, count as Left and Right.
 */
struct buffer keymap_bindings(const struct options *options, bool slides);

/* The key that a binding's code stands for. */
struct ui_event keymap_event(int code);

#endif
