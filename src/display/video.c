#include "display/video.h"

#include "base/clock.h"
#include "tmux/quote.h"

#include <stdlib.h>

enum { DIGITS = 10, LOOK_EVERY_MS = 4, RUNS_LOOK_EVERY_MS = 1 };
enum { GIVE_UP_MS = 3000, HOLD_MS = 1000, LASTING_MS = 3600 * 1000, CLIMB_MS = 50 };

static void request_ack(struct frame_ack *ack, struct nest *nest, bool twice)
{
    struct link *deepest = &nest->links[nest->server_count - 1];
    ack->sent = (ack->sent + 1) % DIGITS;
    ack->twice = twice;
    ack->sent_ms = clock_now_ms();
    link_send(deepest, "send-keys -t %s: C-u %d", nest_innermost_session(nest).text, ack->sent);
    link_flush(deepest);
}

static bool awaits_ack(const struct frame_ack *ack)
{
    return (ack->seen != ack->sent || ack->twice) && clock_now_ms() < ack->sent_ms + GIVE_UP_MS;
}

bool video_is_climbing(const struct video *video)
{
    return awaits_ack(&video->ack);
}

static void read_ack(void *context, const struct control_event *reply)
{
    struct frame_ack *ack = context;
    bool awaited = awaits_ack(ack);
    if (reply->kind == CONTROL_REPLY && reply->text[0] >= '0' && reply->text[0] <= '9')
        ack->seen = reply->text[0] - '0';
    if (awaited && !awaits_ack(ack))
        ack->arrived = true;
}

/* Returns when to look again. */
static int64_t look_for_ack(struct frame_ack *ack, struct nest *nest, struct link *screen)
{
    if (!awaits_ack(ack))
        return CLOCK_NEVER;
    if (ack->seen == ack->sent)
        request_ack(ack, nest, false);
    if (clock_now_ms() < ack->look_ms)
        return ack->look_ms;
    /* By way of a buffer, as capture-pane -p loses some memory each time (3.2a to 3.5a). */
    if (link_is_idle(screen) && nest_is_idle(nest)) {
        link_send(screen, "capture-pane -b ack -t %s -S %d -E %d", SCREEN_PANE, nest_lines(nest),
                  nest_lines(nest));
        link_ask(screen, (struct listener){read_ack, ack}, "list-buffers -F '#{buffer_sample}'");
    }
    return ack->look_ms =
               clock_now_ms() + (nest->bands[0].runs ? RUNS_LOOK_EVERY_MS : LOOK_EVERY_MS);
}

/* Lets the host see the screen as it is now, and then holds that for a while if it is wanted. */
static void renew_hold(struct frame_hold *hold, struct screen *screen)
{
    if (!screen->clients.host.path[0] || (!hold->wanted && !hold->held) ||
        (hold->held && hold->lasting))
        return;
    if (hold->held != hold->wanted) /* for terminal.conf */
        link_send(&screen->link, "set-environment -g held %d", hold->wanted);
    hold->held = hold->wanted;
    link_ask(&screen->link, link_may_fail,
             "display-message -d %d -F '#{E:status-format[0]}' -t " SESSION_HOST ": -c %s",
             !hold->held     ? 1
             : hold->lasting ? LASTING_MS
                             : HOLD_MS,
             quote_word(screen->clients.host.path).text);
    link_flush(&screen->link);
}

static void read_dropped(void *overrun, const struct control_event *reply)
{
    if (reply->kind == CONTROL_REPLY)
        overrun_hear(overrun, strtoll(reply->text, NULL, 10), clock_now_ms());
}

static struct client *host_of(const struct video *video)
{
    return &video->screen->clients.host;
}

/* From when the terminal counts as stalled, if nothing changes; or CLOCK_NEVER. */
static int64_t stall_ms(const struct video *video)
{
    return MIN(video->full_ms ? video->full_ms + CLIENT_STALL_MS : CLOCK_NEVER,
               client_stall_ms(host_of(video)));
}

bool video_is_stalled(const struct video *video)
{
    return clock_now_ms() >= stall_ms(video);
}

/* Under a hold an answer brings a redraw, so the next query had better wait for a new frame. */
static int64_t room_ms(const struct video *video)
{
    const struct client *host = host_of(video);
    return video->hold.held && !host->awaited ? 0 : pace_room_ms(&video->pace, host);
}

/* False if the terminal is full, which it notes, or too much is on its way there. */
static bool has_room(struct video *video)
{
    const struct terminal *terminal = video->terminal;
    bool room = !terminal->open || poll(&(struct pollfd){terminal->fd, POLLOUT, 0}, 1, 0) != 0;
    video->full_ms = room ? 0 : video->full_ms ? video->full_ms : clock_now_ms();
    return room && clock_now_ms() >= room_ms(video);
}

bool video_is_ready(struct video *video)
{
    /* It takes a hold to keep frames from piling up for a host who is not waited for. */
    bool for_guests = (video->urgent && !video->hold.barred) ||
                      (video_is_stalled(video) && clients_have_guest(&video->screen->clients));
    return (has_room(video) || for_guests) && !awaits_ack(&video->ack) &&
           clock_now_ms() >= video->overrun.lull_ms;
}

struct budget video_budget(struct video *video)
{
    pace_land(&video->pace, clock_now_ms());
    return pace_budget(&video->pace, host_of(video), clock_now_ms());
}

bool video_query(struct video *video)
{
    /* The first answer can come before the terminal's path, which every later query needs. */
    bool reachable =
        video->terminal->open && (host_of(video)->path[0] || !host_of(video)->asked_ms);
    if (!reachable || !pace_ask(&video->pace, host_of(video), clock_now_ms()))
        return false;
    clients_ask(&video->screen->clients, host_of(video), clock_now_ms());
    screen_redraw_line(video->screen);
    link_flush(&video->screen->link);
    return true;
}

static void count(struct video *video, int64_t bytes)
{
    if (!video->hold.lasting)
        pace_count(&video->pace, bytes, clock_now_ms());
}

void video_switched(struct video *video, struct nest *nest, bool restless)
{
    video->ack = (struct frame_ack){0};
    if (restless)
        request_ack(&video->ack, nest, true);
}

void video_leave(struct video *video)
{
    video->pace = (struct pace){0};
    video->full_ms = 0;
}

/* Counts a frame that has climbed the nest. A redraw comes behind the query, and is counted so. */
static void land_frame(struct video *video)
{
    struct frame_hold *hold = &video->hold;
    video->ack.arrived = false;
    if (!hold->held)
        count(video, video->changed_bytes);
    bool asked = video_query(video);
    if (hold->held || hold->wanted)
        count(video, video->whole_bytes);
    /* The answer to a query renews a hold by itself, and twice would cost a redraw more. */
    if (!(asked && hold->held && hold->wanted))
        renew_hold(hold, video->screen);
}

void video_sent(struct video *video, struct nest *nest, const struct quality *quality, bool changed,
                bool reworded)
{
    const struct frame *frame = &quality->frame;
    struct frame_hold *hold = &video->hold;
    bool busy = changed && nest_is_busy(nest);
    int64_t most_bytes = video_budget(video).bytes;
    video->urgent = frame->urgent;
    if (quality->stretches)
        pace_send(&video->pace, quality->stretches, clock_now_ms());
    video->whole_bytes = canvas_weigh(&frame->canvas, 0, frame->canvas.height);
    /* Of a game's rows, little more than the pixels that changed get out; see screen.conf. */
    int64_t pixels_bytes = nest->diff.renames * canvas_weigh_pixel(&frame->canvas);
    video->changed_bytes =
        frame->restless || frame->lossy ? quality->bytes : MIN(pixels_bytes, video->whole_bytes);
    /* A query that overtook a heavy image would make the link seem fast. */
    bool heavy = frame->lossy && video->changed_bytes > most_bytes / 2;
    if (changed && (frame->restless || heavy)) {
        request_ack(&video->ack, nest, busy || video->ack.sent == 0);
    } else if (changed) { /* The query overtakes this frame. */
        video_query(video);
        count(video, video->changed_bytes);
    }
    hold->barred = frame->xray != XRAY_OFF || video->screen->site->version->messages_self;
    if (hold->barred && busy && overrun_ask(&video->overrun, clock_now_ms()))
        link_ask(&video->screen->link, (struct listener){read_dropped, &video->overrun},
                 "list-clients -t " SESSION_HOST
                 " -F '#{?client_control_mode,,#{client_discarded}}'");
    /*
     * A hold that begins sends a frame twice, so it needs room for two. It lasts while there is
     * room for one, or a hiccup of the terminal would end it just when tmux is likeliest to drop
     * output.
     */
    bool fits = (hold->held ? 1 : 2) * video->whole_bytes <= most_bytes;
    /* One calm frame does not end it: to end and begin again sends three frames' worth at once. */
    bool lull = changed && frame->restless && hold->held && hold->was_busy;
    if (changed || reworded || !frame->runs) {
        hold->wanted = (busy || lull) && fits && !hold->barred;
        hold->was_busy = busy;
    }
    if (!awaits_ack(&video->ack) && !hold->wanted)
        renew_hold(hold, video->screen);
}

int64_t video_prepare(struct video *video, struct nest *nest)
{
    int64_t now_ms = clock_now_ms();
    if (!nest_is_idle(nest))
        video->climbed_ms = now_ms + CLIMB_MS;
    int64_t due_ms = nest ? look_for_ack(&video->ack, nest, &video->screen->link) : CLOCK_NEVER;
    if (now_ms < room_ms(video)) { /* No frame will bring the query that makes room. */
        if (now_ms >= video->climbed_ms)
            video_query(video);
        due_ms = MIN(due_ms, host_of(video)->awaited ? room_ms(video) : video->climbed_ms);
    }
    if (now_ms < video->overrun.lull_ms)
        due_ms = MIN(due_ms, video->overrun.lull_ms);
    return video_is_stalled(video) ? due_ms : MIN(due_ms, stall_ms(video));
}

/* Keeps the frames that guests get from piling up for a stalled host, who then gets the newest. */
static void shield_host(struct video *video)
{
    struct frame_hold *hold = &video->hold;
    bool lasting = !hold->barred && video_is_stalled(video) &&
                   (clients_have_guest(&video->screen->clients) || hold->lasting);
    if (lasting == hold->lasting)
        return;
    if (lasting) /* A brief hold must be sent again. */
        hold->held = false;
    hold->wanted = hold->lasting = lasting;
    renew_hold(hold, video->screen);
}

void video_service(struct video *video)
{
    pace_hear(&video->pace, host_of(video));
    if (video->full_ms)
        has_room(video);
    shield_host(video);
    if (video->ack.arrived)
        land_frame(video);
}
