#include "app/loop.h"

#include "app/keymap.h"
#include "app/signals.h"
#include "base/clock.h"
#include "display/terminal.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* The grid is rebuilt only when the terminal has kept one size for this long. */
enum { RESIZE_CALM_MS = 200 };

struct loop {
    struct ui *ui;
    struct requests *requests;
    struct outer *outer;
    struct display *display;
    struct frame frame;
    int columns, rows;
    int signal_fd;
    int ending_signal;
    int64_t resize_ms;
    bool seen;
    bool stopping; /* for Ctrl-Z, once the requests that its pause brings are served */
    bool hidden;   /* in the player's tmux, while something that needs no player was moving */
};

static void tell(struct loop *loop, struct ui_event event)
{
    ui_hear(loop->ui, &event, clock_now_ms());
}

static void pass_on(struct loop *loop, const struct display_event *event)
{
    loop->hidden &= event->kind != DISPLAY_KEY && event->kind != DISPLAY_MENU;
    switch (event->kind) {
    case DISPLAY_KEY:
        tell(loop, keymap_event(event->value));
        break;
    case DISPLAY_TYPED:
        if (loop->requests->child)
            child_press(loop->requests->child, event->name);
        break;
    case DISPLAY_MENU: /* On a resize it is tmux that closes the menu, not the player. */
        if (event->value != DISPLAY_MENU_CLOSED || loop->resize_ms == CLOCK_NEVER)
            tell(loop, (struct ui_event){.kind = UI_MENU, .item = event->value});
        break;
    case DISPLAY_AWAY:
        tell(loop, (struct ui_event){.kind = UI_AWAY});
        break;
    case DISPLAY_PARTNER:
        tell(loop, (struct ui_event){.kind = UI_PARTNER, .on = event->value});
        break;
    }
}

static void set_seen(struct loop *loop, bool seen)
{
    if (seen != loop->seen)
        tell(loop, (struct ui_event){.kind = UI_SEEN, .on = seen});
    loop->seen = seen;
}

/* A person's game is never `hidden`: leaving pauses it, and a script may play it unseen. */
static void read_outer(struct loop *loop, bool moving)
{
    bool left = outer_read(loop->outer);
    loop->hidden =
        !loop->outer->look.visible && (loop->hidden || (moving && !ui_is_steered(loop->ui)));
    if (left)
        tell(loop, (struct ui_event){.kind = UI_AWAY});
}

static void take_signals(struct loop *loop)
{
    for (int number; (number = signals_next());) {
        if (number == SIGCONT)
            display_wake(loop->display);
        if (number == SIGCONT || number == SIGWINCH || number == SIGTSTP) {
            loop->stopping |= number == SIGTSTP;
            tell(loop, (struct ui_event){.kind = UI_AWAY});
            loop->resize_ms = clock_now_ms() + RESIZE_CALM_MS;
        } else if (number == SIGINT) { /* Ctrl-C is a way to quit. */
            tell(loop, (struct ui_event){.kind = UI_KEY, .action = ACTION_QUIT});
        } else {
            tell(loop, (struct ui_event){.kind = UI_END});
            loop->ending_signal = number;
        }
    }
}

static bool take_size(struct loop *loop, struct error *error)
{
    if (!terminal_measure(STDOUT_FILENO, &loop->columns, &loop->rows, error))
        return false;
    loop->resize_ms = CLOCK_NEVER;
    tell(loop, (struct ui_event){.kind = UI_SIZE, .columns = loop->columns, .rows = loop->rows});
    return true;
}

static void present(struct loop *loop)
{
    if (!display_is_ready(loop->display))
        return;
    projector_project(loop->requests->projector, loop->ui, clock_now_ms());
    struct child *child = loop->requests->child;
    const struct drawing *drawing = child ? child_take(child) : NULL;
    if (drawing)
        tell(loop, (struct ui_event){.kind = UI_DRAWING, .drawing = drawing});
    if (ui_draw(loop->ui, &loop->frame))
        display_draw(loop->display, &loop->frame, loop->columns, MAX(loop->rows, 2));
    display_offer_seat(loop->display, loop->frame.partner_hints != NULL);
    const struct menu *menu;
    /* A menu laid out for the old size might not fit. */
    if (loop->resize_ms == CLOCK_NEVER && ui_take_menu(loop->ui, &menu))
        display_set_menu(loop->display, menu);
}

static int64_t prepare_child(struct child *child, struct pollfd *fds)
{
    for (int i = 0; i < CHILD_POLL_FDS; i++)
        fds[i] = (struct pollfd){.fd = -1};
    return child ? child_prepare(child, fds) : CLOCK_NEVER;
}

static bool service_child(struct loop *loop, const struct pollfd *fds, struct error *error)
{
    struct child *child = loop->requests->child;
    if (child && !child_service(child, fds, error))
        return false;
    if (child && child_has_ended(child))
        tell(loop, (struct ui_event){.kind = UI_END});
    return true;
}

static bool turn(struct loop *loop, int64_t due_ms, struct error *error)
{
    present(loop);
    enum { SIGNALS, OUTER, CLIP, CHILD, DISPLAY = CHILD + CHILD_POLL_FDS };
    struct pollfd fds[DISPLAY + DISPLAY_MAX_FDS];
    fds[SIGNALS] = (struct pollfd){loop->signal_fd, POLLIN, 0};
    int64_t clip_ms = projector_prepare(loop->requests->projector, &fds[CLIP]);
    int64_t motion_ms = MIN(clip_ms, ui_due_ms(loop->ui));
    bool moving = motion_ms != CLOCK_NEVER || fds[CLIP].fd >= 0;
    fds[OUTER] = (struct pollfd){outer_watch(loop->outer, moving || loop->hidden), POLLIN, 0};
    int64_t child_ms = prepare_child(loop->requests->child, &fds[CHILD]);
    due_ms = MIN(MIN(due_ms, motion_ms), MIN(child_ms, loop->resize_ms));
    int count = DISPLAY + display_prepare(loop->display, &fds[DISPLAY], &due_ms);

    poll(fds, (nfds_t)count, clock_timeout_ms(due_ms));

    bool alive = display_service(loop->display, &fds[DISPLAY], error);
    take_signals(loop);
    if (!alive)
        return false;
    if (fds[OUTER].revents)
        read_outer(loop, moving);
    for (struct display_event event; display_next_event(loop->display, &event);)
        pass_on(loop, &event);
    set_seen(loop, display_is_seen(loop->display, loop->hidden));
    if (clock_now_ms() >= loop->resize_ms && !take_size(loop, error))
        return false;
    tell(loop, (struct ui_event){.kind = UI_TIME});
    return service_child(loop, &fds[CHILD], error) &&
           projector_service(loop->requests->projector, &fds[CLIP], clock_now_ms(), error);
}

static void suspend(struct loop *loop)
{
    loop->stopping = false;
    display_leave(loop->display);
    set_seen(loop, false);
    signals_stop();
    take_signals(loop);
}

static bool run(struct loop *loop, struct error *error)
{
    bool good = loop->display && take_size(loop, error);
    for (;;) {
        if (!good) /* All that is left is to save the game. */
            tell(loop, (struct ui_event){.kind = UI_END});
        requests_serve(loop->requests, loop->ui);
        if (loop->requests->quit || !good)
            return good || loop->ending_signal;
        if (loop->stopping)
            suspend(loop);
        else
            good = turn(loop, CLOCK_NEVER, error);
    }
}

int loop_run(struct ui *ui, struct requests *requests, struct outer *outer,
             const struct options *options, struct error *error)
{
    struct display_plan plan = {
        .terminal_fd = STDOUT_FILENO, .servers = options->servers, .stack = options->stack};
    if (options->trace_path && !(plan.trace = fopen(options->trace_path, "w"))) {
        error_set(error, "cannot write the trace to %s: %s", options->trace_path, strerror(errno));
        return -1;
    }
    struct keymap keymap;
    keymap_init(&keymap, options);
    plan.bindings = keymap.bindings;
    plan.binding_count = keymap.count;
    plan.kept_keys = requests->child ? KEYMAP_KEPT : NULL;
    struct loop loop = {.ui = ui,
                        .requests = requests,
                        .outer = outer,
                        .seen = true,
                        .signal_fd = signals_catch(error)};
    loop.display = loop.signal_fd >= 0 ? display_new(&plan, error) : NULL;
    bool good = run(&loop, error);
    display_free(loop.display);
    canvas_close(&loop.frame.canvas);
    keymap_close(&keymap);
    if (plan.trace && fclose(plan.trace) != 0 && good)
        good =
            FAIL(error, "cannot write the trace to %s: %s", options->trace_path, strerror(errno));
    return good ? loop.ending_signal : -1;
}
