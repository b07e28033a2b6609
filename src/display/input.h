/* What comes back from the terminals. Key bindings and menu items each type a line; this reads
 * them. */
#ifndef DISPLAY_INPUT_H
#define DISPLAY_INPUT_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

enum input_kind {
    INPUT_KEY,  /* the value is the binding's code */
    INPUT_MENU, /* the value is the item's index, or INPUT_MENU_CLOSED */
    INPUT_AWAY, /* the host cannot steer: the focus has gone, a paste is coming in or tmux is stuck
                 */
    INPUT_PARTNER, /* the value is 1 when a guest takes the second seat, 0 when it leaves */
};

enum { INPUT_MENU_CLOSED = -1 };

/* The first letter of each line. A number follows. */
enum { LINE_KEY = 'k', LINE_MENU = 'm', LINE_AWAY = 'a', LINE_UNBOUND = 'u' };

typedef void input_handler(void *context, enum input_kind kind, int value);

/* Set the handler in a zeroed one. */
struct input {
    input_handler *handler;
    void *context;
    struct buffer echo; /* not yet read */
    int menu;           /* the number of the menu whose answer is awaited, or 0 */
    int unbound;        /* keys with no binding, in the present burst */
    int64_t last_ms;    /* of the latest of those */
};

/* The number that a menu's item reports. */
int input_menu_code(int menu, int item);

/* Hands over the whole lines in `echo`. Keys amid a burst of unbound ones are a paste: dropped. */
void input_read(struct input *input, int64_t now_ms);

#endif
