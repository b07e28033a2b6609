#include "display/display.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/embedded.h"
#include "base/text.h"
#include "display/detail.h"
#include "display/fold.h"
#include "display/menus.h"
#include "display/pulse.h"
#include "display/receipt.h"
#include "display/repair.h"
#include "display/screen.h"
#include "display/shutter.h"
#include "display/typing.h"
#include "display/terminal.h"
#include "display/xray.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern const struct embedded grid_configs[];

enum { PING_EVERY_MS = 2000, STUCK_MS = 1000, MAX_LINKS = 2 + 2 * NEST_MAX_SERVERS };
enum { CLIENT_FD, TERMINAL_FD, LINK_FDS };
static_assert(DISPLAY_MAX_FDS == LINK_FDS + MAX_LINKS * LINK_POLL_FDS, "room for every link");

struct display {
    struct display_plan plan;
    struct server_site site;
    struct screen screen;
    struct terminal terminal;
    /* A nest is built out of sight, and then the screen is switched to it. */
    enum { STAGE_SHOWN, STAGE_BUILDING, STAGE_SWITCHING } stage;
    struct nest *nest; /* null until the first frame */
    struct nest *old;  /* the one that it replaces, until that has gone; or null */
    struct nest_plan nest_plan;
    struct detail detail;
    struct frame folded;
    struct receipt receipt;
    struct repair repair;
    struct xray xray;
    struct shutter shutter;
    struct input input;
    struct seats seats;
    struct menus menus;
    struct pulse pulse;
    bool restless; /* the last frame was */
    int64_t next_ping_ms;
};

static const char *grid_config(const char *name)
{
    const struct embedded *file = grid_configs;
    while (strcmp(file->name, name) != 0)
        file++;
    return file->text;
}

static void hear_screen(void *context, const struct control_event *event)
{
    struct display *display = context;
    if (event->kind == CONTROL_OUTPUT)
        buffer_add_text(&display->input.echo, event->text);
    else if (text_after(event->text, "%client-"))
        seats_ask(&display->seats);
}

struct display *display_new(const struct display_plan *plan, struct error *error)
{
    struct display *display = alloc_zeroed(1, sizeof *display);
    struct server_site *site = &display->site;
    const char *rows[] = {grid_config("server"), grid_config("rows"), grid_config("xray"), NULL};
    const char *screen[] = {grid_config("server"), grid_config("screen"), grid_config("terminal"),
                            NULL};
    if (!server_site_init(site, plan->trace, error) ||
        !server_site_configure(site, NEST_CONFIG, rows, error) ||
        !server_site_configure(site, SCREEN_CONFIG, screen, error)) {
        display_free(display);
        return NULL;
    }
    struct link *link = &display->screen.link;
    link->listener = (struct listener){hear_screen, display};
    screen_init(&display->screen, site, plan->bindings, plan->binding_count);
    if (plan->kept_keys)
        typing_bind(link, plan->kept_keys);
    display->plan = *plan;
    display->pulse.fd = plan->terminal_fd;
    display->nest_plan = (struct nest_plan){.site = site, .servers = plan->servers};
    display->seats = (struct seats){link, .guarded = site->tmux.version->shared_menus};
    display->shutter = (struct shutter){&display->seats, .version = site->tmux.version};
    display->menus = (struct menus){site, .seats = &display->seats, .input = &display->input};
    return display;
}

void display_free(struct display *display)
{
    if (!display)
        return;
    /* The screen goes first, so that nobody sees the nest fall apart. */
    link_hang_up(&display->menus.link);
    link_close(&display->screen.link);
    terminal_await(&display->terminal, &(struct error){""});
    link_close(&display->menus.link);
    nest_hang_up(display->old);
    nest_free(display->nest);
    nest_free(display->old);
    server_site_close(&display->site);
    terminal_close(&display->terminal);
    detail_close(&display->detail);
    canvas_close(&display->folded.canvas);
    input_close(&display->input);
    free(display);
}

bool display_next_event(struct display *display, struct display_event *event)
{
    return input_next(&display->input, event);
}

static bool is_stalled(const struct display *display)
{
    return clock_now_ms() >= pulse_stall_ms(&display->pulse);
}

static bool has_guest(const struct display *display)
{
    return display->seats.watchers > 0 || display->seats.partner[0];
}

bool display_is_ready(struct display *display)
{
    bool room = pulse_has_room(&display->pulse, clock_now_ms());
    return (room || (is_stalled(display) && has_guest(display))) && display->stage == STAGE_SHOWN &&
           !display->old && !receipt_is_awaited(&display->receipt) && nest_is_idle(display->nest);
}

bool display_is_seen(const struct display *display, bool hidden)
{
    return display->stage == STAGE_SHOWN &&
           (has_guest(display) || (!hidden && !is_stalled(display)));
}

/* True if it has sent a query. A menu would swallow the answer. */
static bool take_pulse(struct display *display)
{
    if (!display->terminal.open || display->input.menu || display->menus.shown ||
        !pulse_ask(&display->pulse, clock_now_ms()))
        return false;
    screen_query(&display->screen);
    return true;
}

static int list_links(struct display *display, struct link **links)
{
    int count = 0;
    links[count++] = &display->screen.link;
    links[count++] = &display->menus.link;
    struct nest *nests[] = {display->nest, display->old};
    for (int n = 0; n < COUNT(nests); n++)
        for (int i = 0; nests[n] && i < nests[n]->server_count; i++)
            links[count++] = &nests[n]->links[i];
    return count;
}

/* A hung server freezes the picture even if no frame touches it. */
static void ping_if_due(struct display *display)
{
    if (clock_now_ms() < display->next_ping_ms)
        return;
    display->next_ping_ms = clock_now_ms() + PING_EVERY_MS;
    struct link *links[MAX_LINKS];
    for (int i = list_links(display, links) - 1; i >= 0; i--)
        if (links[i]->greeted && link_is_idle(links[i]))
            link_ping(links[i]);
}

static void draw(struct display *display, const struct frame *frame, int columns, int rows)
{
    frame = fold_frame(frame, &display->folded);
    struct nest_plan *plan = &display->nest_plan;
    struct nest_shape shape = nest_shape(frame, display->plan.stack);
    bool resized = columns != plan->columns || rows != plan->rows || frame->top != plan->top;
    plan->top = frame->top;
    plan->columns = columns;
    plan->rows = rows;
    if (memcmp(&shape, &plan->shape, sizeof shape) != 0) {
        plan->shape = shape;
        display->old = display->nest;
        display->nest = nest_new(plan, frame);
        plan->generation++;
        display->receipt = (struct receipt){0};
        display->xray = (struct xray){0};
        display->stage = STAGE_BUILDING;
    } else if (resized) {
        screen_fit(&display->screen, plan);
    }
    display->restless = frame->restless;
    bool changed = nest_draw(display->nest, frame);
    display->pulse.behind += display->nest->frame_bytes;
    display->repair = (struct repair){.drawn_ms = clock_now_ms()};
    if (changed && frame->restless)
        receipt_request(&display->receipt, display->nest);
    else if (changed)
        take_pulse(display);
    xray_draw(&display->xray, display->nest, frame, columns);
    bool reworded =
        screen_write_line(&display->screen, frame, display->nest, plan, display->seats.host);
    display->shutter.bare = frame->xray != XRAY_OFF;
    if (changed || reworded || !frame->runs)
        display->shutter.wanted = changed && nest_is_busy(display->nest);
    if (!receipt_is_awaited(&display->receipt) && !display->shutter.wanted)
        shutter_click(&display->shutter);
    ping_if_due(display);
}

void display_draw(struct display *display, const struct frame *frame, int columns, int rows)
{
    assert(display->stage == STAGE_SHOWN && !display->old &&
           rows > frame->top + zoom_rows(frame->canvas.zoom, frame->canvas.height));
    draw(display, detail_choose(&display->detail, frame, clock_now_ms()), columns, rows);
}

/* Makes a picture exact once it has come to rest. Returns when to call again. */
static int64_t sharpen(struct display *display)
{
    if (!display->restless || !display_is_ready(display))
        return CLOCK_NEVER;
    int64_t due_ms = detail_land(&display->detail, clock_now_ms());
    if (clock_now_ms() < due_ms)
        return due_ms;
    const struct nest_plan *plan = &display->nest_plan;
    draw(display, detail_rest(&display->detail), plan->columns, plan->rows);
    return CLOCK_NEVER;
}

void display_leave(struct display *display)
{
    terminal_dismiss(&display->terminal);
    terminal_close(&display->terminal);
    display->seats.host[0] = '\0';
    display->pulse = (struct pulse){.fd = display->plan.terminal_fd};
}

void display_wake(struct display *display)
{
    /* The time that we were stopped is no silence of tmux's. */
    struct link *links[MAX_LINKS];
    for (int i = list_links(display, links) - 1; i >= 0; i--)
        links[i]->heard_ms = clock_now_ms();
    if (!display->seats.host[0])
        return;
    terminal_wake(&display->terminal);
    link_ask_about(&display->screen.link, link_may_fail, "refresh-client -t", display->seats.host);
}

void display_offer_seat(struct display *display, bool offered)
{
    seats_want_partner(&display->seats, offered);
}

void display_set_menu(struct display *display, const struct menu *menu)
{
    display->pulse.awaited &= !menu;
    menus_set(&display->menus, menu);
}

static void hasten(int64_t *deadline_ms, int64_t due_ms)
{
    *deadline_ms = MIN(*deadline_ms, due_ms);
}

int display_prepare(struct display *display, struct pollfd *fds, int64_t *deadline_ms)
{
    if (display->stage == STAGE_SHOWN)
        hasten(deadline_ms, menus_tend(&display->menus));
    hasten(deadline_ms, sharpen(display));
    hasten(deadline_ms, receipt_tend(&display->receipt, display->nest, &display->screen.link));
    if (display->stage == STAGE_SHOWN && display->nest && display->site.tmux.version->cuts_formats)
        hasten(deadline_ms, repair_tend(&display->repair, display->nest, &display->screen.link));
    if (!is_stalled(display))
        hasten(deadline_ms, pulse_stall_ms(&display->pulse));
    if (clock_now_ms() < pulse_give_up_ms(&display->pulse))
        hasten(deadline_ms, pulse_give_up_ms(&display->pulse));
    if (display->site.trace)
        fflush(display->site.trace);

    /* Typing is tmux's to read. We only note it, to learn whether an idle tmux has hung. */
    bool ping_due = clock_now_ms() >= display->next_ping_ms;
    hasten(deadline_ms, ping_due ? CLOCK_NEVER : display->next_ping_ms);
    int events = (ping_due ? POLLIN : 0) | (display->pulse.full_ms ? POLLOUT : 0);
    fds[TERMINAL_FD] = (struct pollfd){display->plan.terminal_fd, (short)events, 0};
    fds[CLIENT_FD] = (struct pollfd){process_fd(&display->terminal.client), POLLIN, 0};
    struct link *links[MAX_LINKS];
    int count = list_links(display, links);
    for (int i = 0; i < count; i++)
        hasten(deadline_ms, link_prepare(links[i], &fds[LINK_FDS + i * LINK_POLL_FDS]));
    return LINK_FDS + count * LINK_POLL_FDS;
}

static bool advance_stage(struct display *display, struct error *error)
{
    if (display->stage == STAGE_BUILDING && nest_build(display->nest)) {
        screen_show_nest(&display->screen, display->nest, &display->nest_plan);
        display->stage = STAGE_SWITCHING;
    } else if (display->stage == STAGE_SWITCHING && link_is_idle(&display->screen.link)) {
        nest_hang_up(display->old);
        display->stage = STAGE_SHOWN;
        display->next_ping_ms = clock_now_ms() + PING_EVERY_MS;
        display->repair.drawn_ms = clock_now_ms();
    } else if (display->stage == STAGE_SHOWN && nest_is_idle(display->old)) {
        nest_free(display->old);
        display->old = NULL;
    }
    if (display->stage != STAGE_SHOWN || !display->nest || display->terminal.open)
        return true;
    if (!terminal_open(&display->terminal, display->plan.terminal_fd, display->site.tmux.path.data,
                     folder_file(&display->site.folder.path, SCREEN_SOCKET).text, SEAT_HOST, error))
        return false;
    take_pulse(display);
    return true;
}

/* A server that runs out of descriptors drops its clients and gives no reason. Always false. */
static bool explain(const struct display *display, struct error *error)
{
    enum { SERVER_FILES = 24, CLIENT_FILES = 3 };
    const struct nest *nest = display->nest;
    int clients = nest ? nest->drawn.height / nest->bands[0].stack / nest->server_count + 1 : 0;
    long wanted = SERVER_FILES + CLIENT_FILES * clients, limit = sysconf(_SC_OPEN_MAX);
    if (limit > 0 && limit < wanted && strcmp(error->text, LINK_ENDED_MESSAGE) == 0)
        error_set(error, "tmux has run out of open files; raise ulimit -n from %ld to %ld or more",
                  limit, wanted);
    return false;
}

static void check_pulse(struct display *display)
{
    struct pulse *pulse = &display->pulse;
    struct input *input = &display->input;
    if (input->answered)
        pulse_answer(pulse, clock_now_ms());
    /* An answer can be lost, as in a paste. After a stall, any key earns the terminal a new try. */
    pulse->awaited &= !(input->heard && is_stalled(display));
    input->heard = input->answered = false;
    if (pulse->full_ms)
        pulse_has_room(pulse, clock_now_ms());
    if (is_stalled(display))
        input_post(input, DISPLAY_AWAY, 0);
}

bool display_service(struct display *display, const struct pollfd *fds, struct error *error)
{
    if (fds[TERMINAL_FD].revents & (POLLHUP | POLLERR))
        return FAIL(error, "the terminal has hung up");
    if (fds[TERMINAL_FD].revents & POLLIN)
        ping_if_due(display);
    if (fds[CLIENT_FD].revents) {
        error_set(error, "the terminal was detached from the display");
        terminal_await(&display->terminal, error);
        return explain(display, error);
    }
    const struct seats *seats = &display->seats;
    bool had_host = seats->host[0], had_partner = seats->partner[0];
    bool awaited = receipt_is_awaited(&display->receipt);
    struct link *links[MAX_LINKS];
    for (int i = 0, count = list_links(display, links); i < count; i++) {
        if (!link_service(links[i], &fds[LINK_FDS + i * LINK_POLL_FDS], error))
            return explain(display, error);
        if (link_is_late(links[i], STUCK_MS))
            input_post(&display->input, DISPLAY_AWAY, 0);
    }
    if (!had_host && seats->host[0])
        terminal_allow_signals(&display->terminal, !display->plan.kept_keys);
    if (had_partner != (seats->partner[0] != '\0'))
        input_post(&display->input, DISPLAY_PARTNER, !had_partner);
    input_read(&display->input, clock_now_ms());
    check_pulse(display);
    /* The answer to a query clicks a shutter that is shut, and twice would cost a redraw more. */
    if (awaited && !receipt_is_awaited(&display->receipt) &&
        !(take_pulse(display) && display->shutter.shut && display->shutter.wanted))
        shutter_click(&display->shutter);
    return advance_stage(display, error);
}
