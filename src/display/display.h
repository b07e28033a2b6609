/*
 * tmux as a screen and a keyboard: frames go in, keys come out. It takes over the terminal on
 * standard output, and runs private tmux servers that end when it is freed or the process dies.
 */
#ifndef DISPLAY_DISPLAY_H
#define DISPLAY_DISPLAY_H

#include "display/input.h"
#include "display/screen.h"

enum { DISPLAY_MAX_EXTRA_FDS = 4 };

struct display_plan {
    const struct binding *bindings; /* a later one replaces an earlier one of the same key */
    int binding_count;
    input_handler
        *handler; /* called from display_wait and display_show; must not call the display */
    void *context;
    FILE *trace; /* gets every command sent; or null */
    int stack;   /* rows that one nested client draws, or 0 for the fastest number */
    int servers; /* to spread the rows over, or 0 for the fastest number */
};

/* Null on failure. Any later failure also leaves a display good only for display_free. */
struct display *display_new(const struct display_plan *plan, struct error *error);

/* Ends every process and restores the terminal. */
void display_free(struct display *display);

/* False while tmux or the terminal is behind. Skip pictures until display_wait makes it true. */
bool display_is_ready(struct display *display);

/*
 * Shows a frame on a terminal of that size, which has at least one more row than the canvas. A new
 * size builds a new grid, which takes a moment.
 */
bool display_show(struct display *display, const struct frame *frame, int columns, int rows,
                  struct error *error);

/* Takes the terminal back after the process was stopped. */
void display_wake(struct display *display);

/* Opens a menu in place of any other. Null closes it. */
void display_set_menu(struct display *display, const struct menu *menu);

/* Polls the display and `extra` until anything happens or the deadline comes. */
bool display_wait(struct display *display, struct pollfd *extra, int extra_count,
                  int64_t deadline_ms, struct error *error);

#endif
