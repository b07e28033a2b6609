/* When the next frame may go. video.h explains the frame's ack and its hold. */
#include "display/video.h"

#include "base/clock.h"

enum { DIGITS = 10, LOOK_EVERY_MS = 4, RUNS_LOOK_EVERY_MS = 1 };
enum { GIVE_UP_MS = 3000, HOLD_MS = 1000, LASTING_MS = 3600 * 1000, STALL_MS = 1000 };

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

static void read_ack(void *context, const struct control_event *reply)
{
    struct frame_ack *ack = context;
    bool awaited = awaits_ack(ack);
    if (reply->kind == CONTROL_REPLY && reply->text[0] >= '0' && reply->text[0] <= '9')
        ack->seen = reply->text[0] - '0';
    ack->arrived |= awaited && !awaits_ack(ack);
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
    bool was_held = hold->held;
    hold->held = hold->wanted && !hold->barred;
    if (hold->held != was_held) /* for terminal.conf */
        link_send(&screen->link, "set-environment -g held %d", hold->held);
    int hold_ms = hold->lasting ? LASTING_MS : HOLD_MS;
    char command[80] = "refresh-client -t";
    if (hold->held || was_held)
        snprintf(command, sizeof command,
                 "display-message -d %d -F '#{E:status-format[0]}' -t " SESSION_HOST ": -c",
                 hold->held ? hold_ms : 1);
    link_ask_about(&screen->link, link_may_fail, command, screen->clients.host.path);
    link_flush(&screen->link);
}

/* From when the terminal counts as stalled, if nothing changes; or CLOCK_NEVER. */
static int64_t stall_ms(const struct video *video)
{
    const struct backlog *backlog = &video->backlog;
    int64_t full_ms = video->full_ms ? video->full_ms + STALL_MS : CLOCK_NEVER;
    return backlog->awaited && backlog->quickest_ms ? MIN(full_ms, backlog->asked_ms + STALL_MS)
                                                    : full_ms;
}

static bool is_stalled(const struct video *video)
{
    return clock_now_ms() >= stall_ms(video);
}

/* Under a hold an answer brings a redraw, so the next query had better wait for a new frame. */
static bool query_waits(const struct video *video)
{
    return video->hold.held && !video->backlog.awaited;
}

/* False if the terminal is full, which it notes, or too much is on its way there. */
static bool has_room(struct video *video)
{
    bool room = poll(&(struct pollfd){video->terminal_fd, POLLOUT, 0}, 1, 0) != 0;
    video->full_ms = room ? 0 : video->full_ms ? video->full_ms : clock_now_ms();
    return room && (backlog_has_room(&video->backlog, clock_now_ms()) || query_waits(video));
}

bool video_query(struct video *video, bool may_query)
{
    if (!may_query || !backlog_ask(&video->backlog, clock_now_ms()))
        return false;
    clients_ask(&video->screen->clients, &video->screen->clients.host, clock_now_ms());
    link_flush(&video->screen->link);
    return true;
}

static bool has_guest(const struct video *video)
{
    return clients_have_guest(&video->screen->clients);
}

bool video_is_ready(struct video *video)
{
    return (has_room(video) || (is_stalled(video) && has_guest(video))) && !awaits_ack(&video->ack);
}

bool video_is_seen(const struct video *video, bool hidden)
{
    return has_guest(video) || (!hidden && !is_stalled(video));
}

static int64_t weigh_all(const struct canvas *canvas)
{
    return canvas_weigh(canvas, 0, canvas->height);
}

/* What the terminal gets for a picture: tmux passes on each stack that differs, whole. */
static int64_t weigh_change(struct canvas *shown, const struct canvas *canvas, int stack)
{
    int rows = canvas->zoom == ZOOM_HALF ? 2 * stack : stack;
    int64_t bytes = 0;
    canvas_resize(shown, canvas->width, canvas->height);
    for (int top = 0; top < canvas->height; top += rows)
        bytes += canvas_take_rows(shown, canvas, top, rows) ? canvas_weigh(canvas, top, rows) : 0;
    shown->zoom = canvas->zoom;
    return bytes;
}

void video_switched(struct video *video, struct nest *nest)
{
    video->frame_bytes = weigh_all(&video->shown);
    request_ack(&video->ack, nest, true);
}

/* Counts a frame that has climbed the nest. A redraw comes behind the query, and is counted so. */
static void land_frame(struct video *video, bool may_query)
{
    struct frame_hold *hold = &video->hold;
    if (!hold->held)
        backlog_add(&video->backlog, video->frame_bytes, clock_now_ms());
    bool asked = video_query(video, may_query);
    if (hold->held || hold->wanted)
        backlog_add(&video->backlog, weigh_all(&video->shown), clock_now_ms());
    /* The answer to a query renews a hold by itself, and twice would cost a redraw more. */
    if (!(asked && hold->held && hold->wanted))
        renew_hold(hold, video->screen);
}

void video_sent(struct video *video, struct nest *nest, const struct frame *frame, bool changed,
                bool reworded, bool may_query)
{
    struct frame_hold *hold = &video->hold;
    bool busy = changed && nest_is_busy(nest);
    video->frame_bytes = weigh_change(&video->shown, &frame->canvas, nest->bands[0].stack);
    int64_t allowance = backlog_allowance(&video->backlog, clock_now_ms());
    if (changed && (frame->restless || (frame->lossy && video->frame_bytes > allowance / 2))) {
        request_ack(&video->ack, nest, busy || video->ack.sent == 0);
    } else if (changed) { /* The query overtakes this frame. */
        video_query(video, may_query);
        /* Of a game's rows, little more than the cells that changed get out; see screen.conf. */
        backlog_add(&video->backlog, video->frame_bytes / (frame->lossy ? 1 : 3), clock_now_ms());
    }
    hold->barred = frame->xray != XRAY_OFF || video->screen->site->tmux.version->messages_self;
    if (changed || reworded || !frame->runs)
        hold->wanted = busy && weigh_all(&video->shown) <= allowance;
    if (!awaits_ack(&video->ack) && !hold->wanted)
        renew_hold(hold, video->screen);
}

int64_t video_prepare(struct video *video, struct nest *nest)
{
    if (!nest_is_idle(nest)) /* The last frame has yet to start climbing. */
        video->backlog.last_ms = clock_now_ms();
    int64_t due_ms = look_for_ack(&video->ack, nest, &video->screen->link);
    if (!query_waits(video))
        due_ms = MIN(due_ms, backlog_due_ms(&video->backlog, clock_now_ms()));
    return is_stalled(video) ? due_ms : MIN(due_ms, stall_ms(video));
}

/* Keeps the frames that guests get from piling up for a stalled host, who then gets the newest. */
static void shield_host(struct video *video)
{
    struct frame_hold *hold = &video->hold;
    bool lasting = is_stalled(video) && (has_guest(video) || hold->lasting);
    if (lasting == hold->lasting)
        return;
    hold->held &= !lasting;
    hold->wanted = hold->lasting = lasting;
    renew_hold(hold, video->screen);
    video->backlog.behind = 0;
}

void video_service(struct video *video, bool may_query)
{
    struct input *input = video->input;
    struct backlog *backlog = &video->backlog;
    if (input->answered && backlog->awaited)
        backlog_answer(backlog, clock_now_ms());
    /* An answer can be lost, as in a paste. After a stall, any key earns the terminal a new try. */
    backlog->awaited &= !(input->heard && is_stalled(video));
    if (video->full_ms)
        has_room(video);
    if (is_stalled(video))
        input_post(input, DISPLAY_AWAY, 0);
    shield_host(video);
    if (video->ack.arrived)
        land_frame(video, may_query);
    if (!query_waits(video) && clock_now_ms() >= backlog_due_ms(backlog, clock_now_ms()))
        video_query(video, may_query);
    input->heard = input->answered = video->ack.arrived = false;
}
