#include "app/commands.h"
#include "app/keymap.h"
#include "app/running.h"
#include "app/signals.h"
#include "base/clock.h"
#include "display/terminal.h"
#include "store/days.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define TRACE_FAULT "cannot write the trace to %s: %s"

/* The grid is rebuilt only when the terminal has kept one size for this long. */
enum { RESIZE_CALM_MS = 200 };

/* Ctrl-Z waits at most so long for the display, so that guests are shown the pause. */
enum { STOP_MS = 300 };

struct loop {
    struct ui *ui;
    struct source *source; /* or null */
    struct outer *outer;
    struct display *display;
    struct frame frame;
    int signal_fd;
    int ending_signal;
    int64_t resize_ms;
    int64_t stop_ms; /* for Ctrl-Z, once the pause has been drawn */
    int today;
    bool seen;
    bool shared;  /* the last frame was one that invited friends may see */
    bool invited; /* they are let in */

    bool hidden;  /* in the player's tmux, while something that needs no player was moving */
    bool pressed; /* a key has come in the last turn */
};

static void tell(struct loop *loop, struct ui_event event)
{
    ui_hear(loop->ui, &event, clock_now_ms());
}

static void pass_on(struct loop *loop, const struct display_event *event)
{
    static const enum ui_event_kind kinds[] = {
        [DISPLAY_AWAY] = UI_AWAY, [DISPLAY_GUEST] = UI_GUEST, [DISPLAY_TYPED] = UI_TYPED};
    struct ui_event heard = event->kind == DISPLAY_KEY
                                ? keymap_event(event->value)
                                : (struct ui_event){kinds[event->kind], .name = event->name};
    if (event->guest.id)
        heard.guest = &event->guest;
    else if (event->kind != DISPLAY_AWAY)
        loop->hidden = false;
    loop->pressed |= event->kind == DISPLAY_KEY;
    tell(loop, heard);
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
    struct outer_news news = outer_read(loop->outer);
    loop->hidden =
        !loop->outer->look.visible && (loop->hidden || (moving && !ui_is_steered(loop->ui)));
    if (news.left)
        tell(loop, (struct ui_event){.kind = UI_AWAY});
    if (news.finished)
        tell(loop, (struct ui_event){UI_FINISHED, .name = loop->outer->awaited.name});
}

static void take_signals(struct loop *loop)
{
    for (int number; (number = signals_next());) {
        if (number == SIGCONT)
            display_wake(loop->display);
        if (number == SIGCONT || number == SIGWINCH || number == SIGTSTP) {
            tell(loop, (struct ui_event){.kind = UI_AWAY});
            if (number == SIGTSTP) {
                tell(loop, (struct ui_event){.kind = UI_STOP});
                loop->stop_ms = clock_now_ms() + STOP_MS;
            }
            loop->resize_ms = clock_now_ms() + RESIZE_CALM_MS;
        } else if (number == SIGINT) { /* Ctrl-C is a way to quit. */
            tell(loop, (struct ui_event){.kind = UI_KEY, .action = ACTION_QUIT});
        } else {
            tell(loop, (struct ui_event){.kind = UI_END});
            loop->ending_signal = number;
        }
    }
}

static void watch_date(struct loop *loop)
{
    int today = days_local(time(NULL));
    if (loop->today && today != loop->today)
        tell(loop, (struct ui_event){.kind = UI_NEW_DAY});
    loop->today = today;
}

static bool take_size(struct loop *loop, struct error *error)
{
    struct ui_event size = {.kind = UI_SIZE};
    if (!terminal_measure(STDOUT_FILENO, &size.columns, &size.rows, error))
        return false;
    loop->resize_ms = CLOCK_NEVER;
    tell(loop, size);
    return true;
}

static void expect_friend(struct loop *loop)
{
    struct error cause;
    if (!running_expect_friend(&cause))
        tell(loop,
             (struct ui_event){
                 UI_TROUBLE, .name = text_printf("A friend may not get in: %s", cause.text).text});
}

/* A friend is put out before anything else is drawn, and let in only once their match has been. */
static void present(struct loop *loop)
{
    if (!ui_invites_friend(loop->ui))
        loop->shared = loop->invited = false;
    if (loop->shared && !loop->invited && display_is_ready(loop->display)) {
        loop->invited = true;
        expect_friend(loop);
    }
    display_invite(loop->display, loop->invited);
    if (!display_is_ready(loop->display))
        return;
    if (loop->stop_ms != CLOCK_NEVER)
        loop->stop_ms = clock_now_ms();
    if (loop->source && loop->source->kind->take(loop->source))
        tell(loop, (struct ui_event){.kind = UI_FRAME});
    if (!ui_draw(loop->ui, &loop->frame))
        return;
    display_draw(loop->display, &loop->frame);
    loop->shared = ui_invites_friend(loop->ui);
}

static bool turn(struct loop *loop, struct error *error)
{
    present(loop);
    struct source *source = loop->source;
    enum { SIGNALS, OUTER, SOURCE, DISPLAY = SOURCE + SOURCE_POLL_FDS };
    struct pollfd fds[DISPLAY + DISPLAY_MAX_FDS];
    fds[SIGNALS] = (struct pollfd){loop->signal_fd, POLLIN, 0};
    for (int i = SOURCE; i < DISPLAY; i++)
        fds[i] = (struct pollfd){.fd = -1};
    int64_t source_ms = source ? source->kind->prepare(source, &fds[SOURCE]) : CLOCK_NEVER;
    bool moving = ui_due_ms(loop->ui) != CLOCK_NEVER ||
                  (source && (source_ms != CLOCK_NEVER || fds[SOURCE].fd >= 0));
    /* A player who presses a key may have come back from starting another command. */
    bool watches = moving || loop->hidden || (loop->pressed && loop->outer->waits);
    loop->pressed = false;
    fds[OUTER] = (struct pollfd){outer_watch(loop->outer, watches), POLLIN, 0};
    int64_t due_ms = MIN(ui_wake_ms(loop->ui), MIN(source_ms, MIN(loop->resize_ms, loop->stop_ms)));
    int count = DISPLAY + display_prepare(loop->display, &fds[DISPLAY], &due_ms);

    poll(fds, (nfds_t)count, clock_timeout_ms(due_ms));

    bool alive = display_service(loop->display, &fds[DISPLAY], error);
    take_signals(loop);
    if (!alive)
        return false;
    watch_date(loop);
    if (fds[OUTER].revents)
        read_outer(loop, moving);
    for (struct display_event event; display_next_event(loop->display, &event);)
        pass_on(loop, &event);
    set_seen(loop, display_is_seen(loop->display, loop->hidden));
    if (clock_now_ms() >= loop->resize_ms && !take_size(loop, error))
        return false;
    tell(loop, (struct ui_event){.kind = UI_TIME});
    if (source && !source->kind->service(source, &fds[SOURCE], error))
        return false;
    if (source && source->ended)
        tell(loop, (struct ui_event){.kind = UI_END});
    return true;
}

static void suspend(struct loop *loop)
{
    loop->stop_ms = CLOCK_NEVER;
    display_leave(loop->display);
    set_seen(loop, false);
    signals_stop();
    take_signals(loop);
}

static bool run(struct loop *loop, struct error *error)
{
    bool good = loop->display && take_size(loop, error);
    while (good && !ui_outcome(loop->ui)->quit) {
        if (clock_now_ms() >= loop->stop_ms)
            suspend(loop);
        else
            good = turn(loop, error);
    }
    tell(loop, (struct ui_event){.kind = UI_END}); /* After a failure, this saves the game. */
    return good || loop->ending_signal;
}

int loop_run(struct ui *ui, struct source *source, struct invocation *invocation,
             struct error *error)
{
    const struct options *options = &invocation->options;
    struct display_plan plan = {
        .terminal_fd = STDOUT_FILENO, .servers = options->servers, .stack = options->stack};
    if (options->trace_path && !(plan.trace = fopen(options->trace_path, "w")))
        return FAIL_WITH(-1, error, TRACE_FAULT, options->trace_path, strerror(errno));
    struct buffer bindings = keymap_bindings(options, source && !source->interactive);
    plan.bindings = (const void *)bindings.data;
    plan.binding_count = (int)(bindings.length / sizeof *plan.bindings);
    plan.kept_keys = source && source->interactive ? KEYMAP_KEPT : NULL;
    struct loop loop = {.ui = ui,
                        .source = source,
                        .outer = &invocation->outer,
                        .stop_ms = CLOCK_NEVER,
                        .seen = true,
                        .signal_fd = signals_catch(error)};
    loop.display = loop.signal_fd >= 0 ? display_new(&plan, error) : NULL;
    bool good = run(&loop, error);
    loop.outer->finished &= good && !loop.ending_signal; /* Only quitting moves the player. */
    display_free(loop.display);
    canvas_close(&loop.frame.canvas);
    buffer_close(&bindings);
    if (plan.trace && fclose(plan.trace) != 0 && good)
        good = FAIL(error, TRACE_FAULT, options->trace_path, strerror(errno));
    return good ? loop.ending_signal : -1;
}
