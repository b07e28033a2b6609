/*
 * tmux as a screen and a keyboard: frames go in, events come out. It takes over a terminal, and
 * runs private tmux servers that end when it is freed or the process dies. Between display_new and
 * display_free nothing waits: the caller's loop prepares, polls and services.
 */
#ifndef DISPLAY_DISPLAY_H
#define DISPLAY_DISPLAY_H

#include "base/error.h"
#include "display/event.h"
#include "gfx/frame.h"

#include <poll.h>
#include <stdio.h>

enum { DISPLAY_MAX_FDS = 132 };

struct display_plan {
    int terminal_fd;
    const struct binding *bindings; /* borrowed; of two for one key, the later counts */
    int binding_count;
    /* Null; or all the host's keys but these, as in " C-c q ", come as DISPLAY_TYPED. */
    const char *kept_keys;
    FILE *trace; /* gets every command sent; or null */
    int stack;   /* rows that one nested client draws, or 0 for the fastest number */
    int servers; /* to spread the rows over, or 0 for the fastest number */
};

/* The text of conf/grid/NAME.conf. */
const char *grid_config(const char *name);

/* Null on failure. */
struct display *display_new(const struct display_plan *plan, struct error *error);

/* Ends every process and restores the terminal. */
void display_free(struct display *display);

/* Fills and counts entries for poll(), and brings the deadline forward if it must. */
int display_prepare(struct display *display, struct pollfd *fds, int64_t *deadline_ms);

/* Call right after poll(). On failure the display is good only for display_free. */
bool display_service(struct display *display, const struct pollfd *fds, struct error *error);

/* Takes the oldest event. False if there is none. */
bool display_next_event(struct display *display, struct display_event *event);

/* False while tmux or the terminal is behind. Skip pictures until it is true. */
bool display_is_ready(struct display *display);

/*
 * True if a guest can see the picture, or the host, whose terminal must be taking output and not be
 * `hidden`. False while a grid is being built.
 */
bool display_is_seen(const struct display *display, bool hidden);

/*
 * The display must be ready, and the frame's terminal have a row more than its canvas reaches. A
 * frame of a new shape starts the building of a new grid.
 */
void display_draw(struct display *display, const struct frame *frame);

/* Lets invited friends attach, or puts them out. The display is not ready until they are out. */
void display_invite(struct display *display, bool invited);

/* Restores the terminal, before the process stops. The next display_service takes it again. */
void display_leave(struct display *display);

/* Takes the terminal back after the process was stopped. */
void display_wake(struct display *display);

#endif
