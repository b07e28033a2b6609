#include "app/loop.h"

#include "app/keymap.h"
#include "app/signals.h"
#include "base/clock.h"
#include "display/viewer.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

/* The grid is rebuilt only when the terminal has kept one size for this long. */
enum { RESIZE_CALM_MS = 200 };

struct loop {
    struct ui *ui;
    struct clip *clip; /* or null */
    struct outer *outer;
    struct display *display;
    struct frame frame;
    int signal_fd;
    int ending_signal;
    int64_t resize_ms;
    bool menu_closed; /* by Esc, or by tmux on a resize: the signals will tell which */
};

static void hear(void *context, enum input_kind kind, int value)
{
    struct loop *loop = context;
    struct ui *ui = loop->ui;
    ui->now_ms = clock_now_ms();
    switch (kind) {
    case INPUT_KEY:
        keymap_press(ui, value);
        break;
    case INPUT_MENU:
        loop->menu_closed = value == INPUT_MENU_CLOSED;
        if (!loop->menu_closed)
            pages_answer(ui, value);
        break;
    case INPUT_AWAY:
        ui_hold(ui);
        break;
    case INPUT_PARTNER:
        ui_set_partner(ui, value);
        break;
    }
}

static void take_signals(struct loop *loop)
{
    for (int number; (number = signals_next());) {
        if (number == SIGCONT)
            display_wake(loop->display);
        if (number == SIGCONT || number == SIGWINCH) {
            ui_hold(loop->ui);
            loop->resize_ms = clock_now_ms() + RESIZE_CALM_MS;
        } else {
            loop->ui->quit = true;
            loop->ending_signal = number == SIGINT ? 0 : number; /* Ctrl-C is a way to quit. */
        }
    }
}

static bool take_size(struct loop *loop, struct error *error)
{
    int columns, rows;
    if (!viewer_measure(&columns, &rows, error))
        return false;
    loop->resize_ms = CLOCK_NEVER;
    if (columns != loop->ui->columns || rows != loop->ui->rows)
        ui_resize(loop->ui, columns, rows);
    return true;
}

static struct clip *showing(const struct loop *loop)
{
    return loop->ui->show.demo == &demo_picture ? loop->clip : NULL;
}

static bool present(struct loop *loop, struct error *error)
{
    struct ui *ui = loop->ui;
    if (!display_is_ready(loop->display))
        return true;
    if (showing(loop) && clip_draw(loop->clip, &ui->show.canvas))
        ui->redraw = true;
    if (ui->redraw) {
        ui->redraw = false;
        ui_draw(ui, &loop->frame);
        if (!display_show(loop->display, &loop->frame, ui->columns, MAX(ui->rows, 2), error))
            return false;
    }
    /* A menu laid out for the old size might not fit. */
    if (ui->menu_changed && loop->resize_ms == CLOCK_NEVER) {
        ui->menu_changed = false;
        display_set_menu(loop->display, pages_menu(ui));
    }
    return true;
}

static bool turn(struct loop *loop, struct error *error)
{
    struct ui *ui = loop->ui;
    int64_t began_ms = ui->now_ms;
    if (!present(loop, error))
        return false;

    struct clip *playing = ui_is_running(ui) ? showing(loop) : NULL;
    int64_t due_ms = playing ? clip_due_ms(playing) : ui_is_running(ui) ? ui->due_ms : CLOCK_NEVER;
    bool steering = play_is_unfinished(ui) && due_ms != CLOCK_NEVER && !ui->play.autopilot;
    enum { SIGNALS, OUTER, CLIP };
    struct pollfd fds[] = {[SIGNALS] = {loop->signal_fd, POLLIN, 0},
                           [OUTER] = {outer_watch(loop->outer, steering), POLLIN, 0},
                           [CLIP] = {playing ? clip_fd(playing) : -1, POLLIN, 0}};
    bool alive = display_wait(loop->display, fds, COUNT(fds), MIN(due_ms, loop->resize_ms), error);
    ui->now_ms = clock_now_ms();
    take_signals(loop);
    if (ui->quit || !alive)
        return ui->quit;

    if (loop->menu_closed && loop->resize_ms == CLOCK_NEVER)
        pages_answer(ui, INPUT_MENU_CLOSED);
    else if (loop->menu_closed)
        pages_refresh(ui);
    loop->menu_closed = false;
    if (fds[OUTER].revents && outer_read(loop->outer))
        ui_hold(ui);
    if (ui->now_ms >= loop->resize_ms && !take_size(loop, error))
        return false;
    ui_advance(ui);
    if (loop->clip && !playing)
        clip_delay(loop->clip, ui->now_ms - began_ms);
    return !playing || clip_advance(playing, fds[CLIP].revents, ui->now_ms, error);
}

static bool run(struct loop *loop, struct error *error)
{
    struct ui *ui = loop->ui;
    /* Building the grid is no part of a clip's time. */
    if (!take_size(loop, error) || !present(loop, error))
        return false;
    int64_t delay_ms = clock_now_ms() - ui->now_ms;
    ui->now_ms += delay_ms;
    if (loop->clip)
        clip_delay(loop->clip, delay_ms);
    while (!ui->quit)
        if (!turn(loop, error))
            return false;
    return true;
}

int loop_run(struct ui *ui, struct clip *clip, struct outer *outer, const struct options *options,
             struct error *error)
{
    struct display_plan plan = {
        .handler = hear, .servers = options->servers, .stack = options->stack};
    if (options->trace_path && !(plan.trace = fopen(options->trace_path, "w"))) {
        error_set(error, "cannot write the trace to %s: %s", options->trace_path, strerror(errno));
        return -1;
    }
    struct keymap keymap;
    keymap_init(&keymap, options);
    plan.bindings = keymap.bindings;
    plan.binding_count = keymap.count;
    struct loop loop = {.ui = ui, .clip = clip, .outer = outer, .signal_fd = signals_catch(error)};
    plan.context = &loop;
    bool good =
        loop.signal_fd >= 0 && (loop.display = display_new(&plan, error)) && run(&loop, error);

    ui->notice_shown = false;
    ui_enter(ui, NULL);
    if (good && ui->notice_shown) { /* The save has failed, with no text line left to say so. */
        good = FAIL(error, "%s", ui->notice.text);
        ui->notice.text[0] = '\0';
    }
    display_free(loop.display);
    canvas_close(&loop.frame.canvas);
    keymap_close(&keymap);
    if (plan.trace && fclose(plan.trace) != 0 && good)
        good =
            FAIL(error, "cannot write the trace to %s: %s", options->trace_path, strerror(errno));
    return good ? loop.ending_signal : -1;
}
