#include "display/display.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/table.h"
#include "display/file_limit.h"
#include "display/fold.h"
#include "display/input.h"
#include "display/repair.h"
#include "display/video.h"
#include "display/xray.h"
#include "tmux/quote.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

extern const struct embedded grid_configs[];

enum { PING_EVERY_MS = 2000, STUCK_MS = 1000, MAX_LINKS = 1 + 2 * NEST_MAX_SERVERS };
enum { CLIENT_FD, TERMINAL_FD, LINK_FDS };
static_assert(DISPLAY_MAX_FDS == LINK_FDS + MAX_LINKS * LINK_POLL_FDS, "room for every link");

struct display {
    struct display_plan plan;
    struct server_site site;
    struct screen screen;
    struct terminal terminal;
    /* A nest is built out of sight, and then the screen is switched to it. */
    enum { STAGE_VISIBLE, STAGE_BUILDING, STAGE_SWITCHING } stage;
    struct nest *nest; /* null until the first frame */
    struct nest *old;  /* the one that it replaces, until that has gone; or null */
    struct nest_plan nest_plan;
    struct canvas folded;
    struct quality quality;
    struct video video;
    struct xray xray;
    struct input input;
    struct repair repair;
    int64_t next_ping_ms;
};

const char *grid_config(const char *name)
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
    screen_hear(&display->screen, event);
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
    screen_init(&display->screen, site);
    display->input.clients = &display->screen.clients;
    input_bind(&display->input, link, plan->bindings, plan->binding_count, plan->kept_keys);
    display->plan = *plan;
    display->nest_plan = (struct nest_plan){.site = site, .servers = plan->servers};
    display->video = (struct video){&display->screen, .terminal = &display->terminal};
    return display;
}

void display_free(struct display *display)
{
    if (!display)
        return;
    /* The screen goes first, so that nobody sees the nest fall apart. */
    link_close(&display->screen.link);
    terminal_await(&display->terminal, false, &(struct error){""});
    nest_hang_up(display->old);
    nest_free(display->nest);
    nest_free(display->old);
    folder_close(&display->site.folder);
    terminal_close(&display->terminal);
    quality_close(&display->quality);
    canvas_close(&display->folded);
    clients_close(&display->screen.clients);
    input_close(&display->input);
    free(display);
}

bool display_next_event(struct display *display, struct display_event *event)
{
    return input_next(&display->input, event);
}

bool display_is_ready(struct display *display)
{
    return video_is_ready(&display->video) && display->stage == STAGE_VISIBLE && !display->old &&
           nest_is_idle(display->nest) && !display->screen.clients.dismissing;
}

bool display_is_seen(const struct display *display, bool hidden)
{
    bool by_host = !hidden && !video_is_stalled(&display->video);
    return display->stage == STAGE_VISIBLE &&
           (by_host || clients_have_guest(&display->screen.clients));
}

static int list_links(struct display *display, struct link **links)
{
    int count = 0;
    links[count++] = &display->screen.link;
    struct nest *nests[] = {display->nest, display->old};
    for (int n = 0; n < COUNT(nests); n++)
        for (int i = 0; nests[n] && i < nests[n]->server_count; i++)
            links[count++] = &nests[n]->links[i];
    return count;
}

/* Finds a hung server, which freezes the rows below it even if no frame touches its own. */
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

static void draw(struct display *display, const struct frame *chosen)
{
    struct frame folded = fold_frame(chosen, &display->folded), *frame = &folded;
    struct nest_plan *plan = &display->nest_plan;
    struct nest_shape shape = nest_shape(frame, display->plan.stack);
    bool resized =
        frame->columns != plan->columns || frame->rows != plan->rows || frame->top != plan->top;
    plan->top = frame->top;
    plan->columns = frame->columns;
    plan->rows = frame->rows;
    if (memcmp(&shape, &plan->shape, sizeof shape) != 0) {
        plan->shape = shape;
        display->old = display->nest;
        display->nest = nest_new(plan, frame);
        plan->generation++;
        display->xray = (struct xray){0};
        display->stage = STAGE_BUILDING;
    } else if (resized) {
        screen_fit(&display->screen, plan);
    }
    bool changed = nest_draw(display->nest, frame);
    display->repair = (struct repair){.drawn_ms = clock_now_ms()};
    xray_draw(&display->xray, display->nest, frame, frame->columns);
    struct panel panel = xray_describe(frame, display->nest, plan, display->screen.panel.pan);
    input_follow(&display->input, frame);
    bool reworded = screen_write_line(&display->screen, frame, &panel);
    video_sent(&display->video, display->nest, &display->quality, changed, reworded);
    clients_watch(&display->screen.clients, true, display->quality.unsettled, clock_now_ms());
    ping_if_due(display);
}

void display_draw(struct display *display, const struct frame *frame)
{
    assert(display->stage == STAGE_VISIBLE && !display->old &&
           frame->rows > frame->top + zoom_rows(frame->canvas.zoom, frame->canvas.height));
    draw(display, quality_choose(&display->quality, frame, video_budget(&display->video)));
}

/* Makes a picture exact once it has come to rest. Returns when to call again. */
static int64_t sharpen(struct display *display)
{
    if (!display_is_ready(display))
        return CLOCK_NEVER;
    int64_t due_ms = pace_land(&display->video.pace, clock_now_ms());
    if (!display->quality.unsettled)
        return CLOCK_NEVER;
    if (clock_now_ms() >= due_ms)
        draw(display, quality_rest(&display->quality, video_budget(&display->video).bytes));
    return due_ms;
}

void display_leave(struct display *display)
{
    terminal_await(&display->terminal, true, &(struct error){""});
    terminal_close(&display->terminal);
    client_forget(&display->screen.clients.host);
    video_leave(&display->video);
}

void display_wake(struct display *display)
{
    /* The time for which we were stopped must not count as tmux's silence. */
    struct link *links[MAX_LINKS];
    for (int i = list_links(display, links) - 1; i >= 0; i--)
        links[i]->heard_ms = clock_now_ms();
    if (!display->screen.clients.host.path[0])
        return;
    terminal_wake(&display->terminal);
    link_ask(&display->screen.link, link_may_fail, "refresh-client -t %s",
             quote_word(display->screen.clients.host.path).text);
}

void display_invite(struct display *display, bool invited)
{
    clients_invite(&display->screen.clients, invited);
}

static void hasten(int64_t *deadline_ms, int64_t due_ms)
{
    *deadline_ms = MIN(*deadline_ms, due_ms);
}

int display_prepare(struct display *display, struct pollfd *fds, int64_t *deadline_ms)
{
    hasten(deadline_ms, sharpen(display));
    hasten(deadline_ms, clients_watch(&display->screen.clients, false, display->quality.unsettled,
                                      clock_now_ms()));
    struct nest *visible = display->stage == STAGE_VISIBLE ? display->nest : NULL;
    hasten(deadline_ms, video_prepare(&display->video, visible));
    if (visible && display->site.version->cuts_formats)
        hasten(deadline_ms,
               repair_rows(&display->repair, visible, &display->screen, clock_now_ms()));
    if (display->site.trace)
        fflush(display->site.trace);

    /* Typing is tmux's to read. We only note it, to learn whether an idle tmux has hung. */
    bool ping_due = clock_now_ms() >= display->next_ping_ms;
    hasten(deadline_ms, ping_due ? CLOCK_NEVER : display->next_ping_ms);
    int events = (ping_due ? POLLIN : 0) | (display->video.full_ms ? POLLOUT : 0);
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
        screen_attach_nest(&display->screen, display->nest, &display->nest_plan);
        display->stage = STAGE_SWITCHING;
    } else if (display->stage == STAGE_SWITCHING && link_is_idle(&display->screen.link)) {
        nest_hang_up(display->old);
        display->stage = STAGE_VISIBLE;
        display->next_ping_ms = clock_now_ms() + PING_EVERY_MS;
        display->repair = (struct repair){.drawn_ms = clock_now_ms()};
        video_switched(&display->video, display->nest, display->quality.frame.restless);
    } else if (display->stage == STAGE_VISIBLE && nest_is_idle(display->old)) {
        nest_free(display->old);
        display->old = NULL;
    }
    if (display->stage != STAGE_VISIBLE || !display->nest || display->terminal.open)
        return true;
    /* A new nest's clients redraw several times, and a slow link must not get each of those. */
    if (video_is_climbing(&display->video))
        return true;
    if (!terminal_open(&display->terminal, display->plan.terminal_fd, display->site.tmux.text,
                       folder_file(&display->site.folder.path, SCREEN_SOCKET).text, SESSION_HOST,
                       error))
        return false;
    video_query(&display->video);
    return true;
}

bool display_service(struct display *display, const struct pollfd *fds, struct error *error)
{
    if (fds[TERMINAL_FD].revents & (POLLHUP | POLLERR))
        return FAIL(error, "the terminal has hung up");
    if (fds[TERMINAL_FD].revents & POLLIN)
        ping_if_due(display);
    if (fds[CLIENT_FD].revents) {
        error_set(error, "the terminal was detached from the display");
        if (terminal_await(&display->terminal, false, error) == TERMINAL_SERVER_ENDED)
            file_limit_explain(display->nest, error);
        return false;
    }
    bool had_host = display->screen.clients.host.path[0];
    struct link *links[MAX_LINKS];
    for (int i = 0, count = list_links(display, links); i < count; i++) {
        if (!link_service(links[i], &fds[LINK_FDS + i * LINK_POLL_FDS], error)) {
            if (links[i]->vanished)
                file_limit_explain(display->nest, error);
            return false;
        }
        if (link_is_late(links[i], STUCK_MS))
            input_post(&display->input, DISPLAY_AWAY, 0);
    }
    if (!had_host && display->screen.clients.host.path[0])
        terminal_allow_signals(&display->terminal, !display->plan.kept_keys);
    input_read(&display->input, clock_now_ms());
    input_uncover(&display->input, display->nest);
    video_service(&display->video);
    if (video_is_stalled(&display->video))
        input_post(&display->input, DISPLAY_AWAY, 0);
    return advance_stage(display, error);
}
