#include "display/display.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/embedded.h"
#include "base/text.h"
#include "display/terminal.h"
#include "display/video.h"
#include "display/xray.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
    struct repair {
        int64_t drawn_ms; /* of the picture, or of a try that was too slow */
        int64_t asked_ms; /* of the redraw that is under way, or 0 */
        int done, tries;  /* clients that are whole, the text line last; tries of the next */
    } repair;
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
    display->video =
        (struct video){&display->screen, &display->input, .terminal_fd = plan->terminal_fd};
    return display;
}

void display_free(struct display *display)
{
    if (!display)
        return;
    /* The screen goes first, so that nobody sees the nest fall apart. */
    link_close(&display->screen.link);
    terminal_await(&display->terminal, &(struct error){""});
    nest_hang_up(display->old);
    nest_free(display->nest);
    nest_free(display->old);
    server_site_close(&display->site);
    terminal_close(&display->terminal);
    quality_close(&display->quality);
    canvas_close(&display->folded);
    canvas_close(&display->video.shown);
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
    return display->stage == STAGE_VISIBLE && video_is_seen(&display->video, hidden);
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

static int folded_index(int index, int width)
{
    int x = index % width, y = index / width;
    return (y - y % 2) * width + 2 * x + y % 2;
}

/*
 * At half size a terminal's row has two rows of pixels, so one session must hold both. Pixel x of
 * the upper is window 2x, and that of the lower is 2x + 1. The frame then borrows `folded`.
 */
void frame_fold(struct frame *frame, struct canvas *folded)
{
    const struct canvas *canvas = &frame->canvas;
    assert(canvas->height % 2 == 0);
    canvas_copy(folded, canvas);
    folded->width *= 2;
    folded->height /= 2;
    for (int i = 0; i < canvas->width * canvas->height; i++)
        folded->pixels[folded_index(i, canvas->width)] = canvas->pixels[i];
    if (frame->mark != FRAME_NO_MARK)
        frame->mark = folded_index(frame->mark, canvas->width);
    frame->canvas = *folded;
}

static void draw(struct display *display, const struct frame *chosen, int columns, int rows)
{
    struct frame copy = *chosen, *frame = &copy;
    if (frame->canvas.zoom == ZOOM_HALF)
        frame_fold(frame, &display->folded);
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
        display->video.ack = (struct frame_ack){0};
        display->xray = (struct xray){0};
        display->stage = STAGE_BUILDING;
    } else if (resized) {
        screen_fit(&display->screen, plan);
    }
    bool changed = nest_draw(display->nest, frame);
    display->repair = (struct repair){.drawn_ms = clock_now_ms()};
    xray_draw(&display->xray, display->nest, frame, columns);
    struct panel panel = xray_describe(frame, display->nest, plan, display->screen.panel.pan);
    input_follow(&display->input, frame);
    bool reworded = screen_write_line(&display->screen, frame, &panel);
    video_sent(&display->video, display->nest, chosen, changed, reworded, display->terminal.open);
    clients_watch(&display->screen.clients, true, display->quality.inexact, clock_now_ms());
    ping_if_due(display);
}

/* The most that the terminal should get for a frame. It is on show for as long again. */
static int64_t frame_budget(const struct display *display)
{
    return backlog_allowance(&display->video.backlog, clock_now_ms()) * 3 / 2;
}

void display_draw(struct display *display, const struct frame *frame, int columns, int rows)
{
    assert(display->stage == STAGE_VISIBLE && !display->old &&
           rows > frame->top + zoom_rows(frame->canvas.zoom, frame->canvas.height));
    draw(display, quality_choose(&display->quality, frame, frame_budget(display), clock_now_ms()),
         columns, rows);
}

/* Makes a picture exact once it has come to rest. Returns when to call again. */
static int64_t sharpen(struct display *display)
{
    if (!display->quality.inexact || !display_is_ready(display))
        return CLOCK_NEVER;
    int64_t due_ms = quality_land(&display->quality, clock_now_ms());
    if (clock_now_ms() < due_ms)
        return due_ms;
    const struct nest_plan *plan = &display->nest_plan;
    draw(display, quality_rest(&display->quality, frame_budget(display)), plan->columns,
         plan->rows);
    return due_ms;
}

/*
 * From 3.7a, tmux cuts a format short after 100 ms on the clock, as on a busy machine, and the rest
 * of that row stays blank. So once the picture rests, each client redraws its rows in turn, until
 * that was too quick to have been cut. A row that was whole sends nothing to the terminal.
 * Returns when to call again.
 */
static int64_t repair_rows(struct repair *repair, struct nest *nest, struct screen *screen)
{
    enum { REST_MS = 300, CUT_MS = 100, MAX_TRIES = 20 };
    int64_t now_ms = clock_now_ms();
    if (!nest_is_idle(nest) || !link_is_idle(&screen->link))
        return CLOCK_NEVER;
    /* tmux redraws before it replies, so a late reply means that the rows may have been cut. */
    if (repair->asked_ms && now_ms - repair->asked_ms >= CUT_MS && repair->tries < MAX_TRIES)
        *repair = (struct repair){now_ms, .done = repair->done, .tries = repair->tries + 1};
    else if (repair->asked_ms)
        *repair = (struct repair){.done = repair->done + 1};
    if (now_ms < repair->drawn_ms + REST_MS)
        return repair->drawn_ms + REST_MS;
    /* From the bottom, as a client puts off its own redraw while it has rows to pass on. */
    int stack = nest->bands[0].stack,
        left = (nest->drawn.height + stack - 1) / stack - repair->done;
    if (left > 0)
        nest_redraw_row(nest, (left - 1) * stack);
    else if (left == 0)
        screen_redraw_line(screen);
    repair->asked_ms = left >= 0 ? now_ms : 0;
    return CLOCK_NEVER;
}

void display_leave(struct display *display)
{
    terminal_dismiss(&display->terminal);
    terminal_close(&display->terminal);
    display->screen.clients.host = (struct client){.queries = display->screen.clients.host.queries};
    display->video.backlog = (struct backlog){0};
    display->video.full_ms = 0;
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
    link_ask_about(&display->screen.link, link_may_fail, "refresh-client -t",
                   display->screen.clients.host.path);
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
    hasten(deadline_ms, clients_watch(&display->screen.clients, false, display->quality.inexact,
                                      clock_now_ms()));
    hasten(deadline_ms, video_prepare(&display->video, display->nest));
    if (display->stage == STAGE_VISIBLE && display->nest &&
        display->site.tmux.version->cuts_formats)
        hasten(deadline_ms, repair_rows(&display->repair, display->nest, &display->screen));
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
        display->repair.drawn_ms = clock_now_ms();
        if (display->quality.frame.restless)
            video_switched(&display->video, display->nest);
    } else if (display->stage == STAGE_VISIBLE && nest_is_idle(display->old)) {
        nest_free(display->old);
        display->old = NULL;
    }
    if (display->stage != STAGE_VISIBLE || !display->nest || display->terminal.open)
        return true;
    if (!terminal_open(&display->terminal, display->plan.terminal_fd, display->site.tmux.path.data,
                       folder_file(&display->site.folder.path, SCREEN_SOCKET).text, SESSION_HOST,
                       error))
        return false;
    video_query(&display->video, display->terminal.open);
    return true;
}

/* A server that runs out of descriptors drops its clients and gives no reason. Always false. */
static bool explain(const struct display *display, bool vanished, struct error *error)
{
    enum { SERVER_FILES = 24, CLIENT_FILES = 3 };
    const struct nest *nest = display->nest;
    int clients = nest ? nest->drawn.height / nest->bands[0].stack / nest->server_count + 1 : 0;
    long wanted = SERVER_FILES + CLIENT_FILES * clients, limit = sysconf(_SC_OPEN_MAX);
    if (vanished && limit > 0 && limit < wanted)
        error_set(error, "tmux has run out of open files; raise ulimit -n from %ld to %ld or more",
                  limit, wanted);
    return false;
}

bool display_service(struct display *display, const struct pollfd *fds, struct error *error)
{
    if (fds[TERMINAL_FD].revents & (POLLHUP | POLLERR))
        return FAIL(error, "the terminal has hung up");
    if (fds[TERMINAL_FD].revents & POLLIN)
        ping_if_due(display);
    if (fds[CLIENT_FD].revents) {
        error_set(error, "the terminal was detached from the display");
        enum terminal_end end = terminal_await(&display->terminal, error);
        return explain(display, end == TERMINAL_SERVER_ENDED, error);
    }
    bool had_host = display->screen.clients.host.path[0];
    struct link *links[MAX_LINKS];
    for (int i = 0, count = list_links(display, links); i < count; i++) {
        if (!link_service(links[i], &fds[LINK_FDS + i * LINK_POLL_FDS], error))
            return explain(display, links[i]->vanished, error);
        if (link_is_late(links[i], STUCK_MS))
            input_post(&display->input, DISPLAY_AWAY, 0);
    }
    if (!had_host && display->screen.clients.host.path[0])
        terminal_allow_signals(&display->terminal, !display->plan.kept_keys);
    input_read(&display->input, clock_now_ms());
    input_uncover(&display->input, display->nest);
    video_service(&display->video, display->terminal.open);
    return advance_stage(display, error);
}
