/* When the next frame may go. video.h explains the frame's ack, its hold and a stall. */
#include "display/video.h"

#include "base/clock.h"

enum { DIGITS = 10, LOOK_EVERY_MS = 4, RUNS_LOOK_EVERY_MS = 1, GIVE_UP_MS = 3000, HOLD_MS = 1000 };
enum { ASK_EVERY_MS = 400, STALL_MS = 1000, FIRST_ANSWER_MS = 2000 };

/* The quota settles where answers queue for this long. The least is a few of a game's moves. */
enum { QUEUE_MS = 200, LEAST_QUOTA = 1024 };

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
    if (!screen->clients.host[0] || (!hold->wanted && !hold->held))
        return;
    bool was_held = hold->held;
    hold->held = hold->wanted && !hold->barred;
    if (hold->held != was_held) /* for terminal.conf */
        link_send(&screen->link, "set-environment -g held %d", hold->held);
    char command[80] = "refresh-client -t";
    if (hold->held || was_held)
        snprintf(command, sizeof command,
                 "display-message -d %d -F '#{E:status-format[0]}' -t " SEAT_HOST ": -c",
                 hold->held ? HOLD_MS : 1);
    link_ask_about(&screen->link, link_may_fail, command, screen->clients.host);
    link_flush(&screen->link);
}

/* From when the terminal counts as stalled, if nothing changes; or CLOCK_NEVER. */
static int64_t stall_ms(const struct stall *stall)
{
    int64_t full_ms = stall->full_ms ? stall->full_ms + STALL_MS : CLOCK_NEVER;
    return stall->awaited && stall->quickest_ms ? MIN(full_ms, stall->asked_ms + STALL_MS)
                                                : full_ms;
}

static bool is_stalled(const struct video *video)
{
    return clock_now_ms() >= stall_ms(&video->stall);
}

/* When to stop holding frames back for a terminal that has never answered; or CLOCK_NEVER. */
static int64_t give_up_ms(const struct stall *stall)
{
    return stall->quickest_ms ? CLOCK_NEVER : stall->asked_ms + FIRST_ANSWER_MS;
}

/* False if the terminal is full, which it notes, or the quota is used up. */
static bool has_room(struct video *video)
{
    struct stall *stall = &video->stall;
    bool room = poll(&(struct pollfd){video->terminal_fd, POLLOUT, 0}, 1, 0) != 0;
    stall->full_ms = room ? 0 : stall->full_ms ? stall->full_ms : clock_now_ms();
    return room && (!stall->awaited || stall->behind <= stall->quota ||
                    clock_now_ms() >= give_up_ms(stall));
}

bool video_query(struct video *video, bool may_query)
{
    struct stall *stall = &video->stall;
    if (!may_query || stall->awaited ||
        (stall->behind <= stall->quota && clock_now_ms() < stall->asked_ms + ASK_EVERY_MS))
        return false;
    stall->awaited = true;
    stall->asked_ms = clock_now_ms();
    stall->before = stall->behind;
    stall->behind = 0;
    /* tmux sends the query whenever this variable has changed. See conf/grid/terminal.conf. */
    link_send(&video->screen->link, "set-environment -g query '%.*s'", (int)(video->queries++ % 8),
              "0000000");
    screen_redraw_line(video->screen);
    link_flush(&video->screen->link);
    return true;
}

/*
 * The later the answer, the smaller the next quota. One quick answer at most doubles it, as tmux
 * may have dropped the frames before that one, and then it says nothing about the link.
 */
static void take_answer(struct stall *stall)
{
    int64_t took_ms = MAX(clock_now_ms() - stall->asked_ms, 1);
    stall->awaited = false;
    stall->quickest_ms = MIN(took_ms, stall->quickest_ms ? stall->quickest_ms : STALL_MS);
    stall->queued = took_ms > stall->quickest_ms + QUEUE_MS / 2;
    int64_t fitting = stall->before * (stall->quickest_ms + QUEUE_MS) / took_ms;
    stall->quota = MAX(MIN(fitting, 2 * MIN(stall->before, stall->quota)), LEAST_QUOTA);
}

static bool has_guest(const struct video *video)
{
    return video->screen->clients.watchers > 0 || video->screen->clients.partner[0];
}

bool video_is_ready(struct video *video)
{
    return (has_room(video) || (is_stalled(video) && has_guest(video))) && !awaits_ack(&video->ack);
}

bool video_is_seen(const struct video *video, bool hidden)
{
    return has_guest(video) || (!hidden && !is_stalled(video));
}

void video_sent(struct video *video, struct nest *nest, const struct frame *frame, bool changed,
                bool reworded, bool may_query)
{
    video->stall.behind += nest->frame_bytes;
    if (changed && frame->restless)
        request_ack(&video->ack, nest, nest_is_busy(nest) || video->ack.sent == 0);
    else if (changed)
        video_query(video, may_query);
    video->hold.barred =
        frame->xray != XRAY_OFF || video->screen->site->tmux.version->messages_self;
    if (changed || reworded || !frame->runs)
        video->hold.wanted = changed && nest_is_busy(nest);
    if (!awaits_ack(&video->ack) && !video->hold.wanted)
        renew_hold(&video->hold, video->screen);
}

int64_t video_prepare(struct video *video, struct nest *nest)
{
    int64_t due_ms = look_for_ack(&video->ack, nest, &video->screen->link);
    if (!is_stalled(video))
        due_ms = MIN(due_ms, stall_ms(&video->stall));
    return clock_now_ms() < give_up_ms(&video->stall) ? MIN(due_ms, give_up_ms(&video->stall))
                                                      : due_ms;
}

void video_service(struct video *video, bool may_query)
{
    struct input *input = video->input;
    if (input->answered && video->stall.awaited)
        take_answer(&video->stall);
    /* An answer can be lost, as in a paste. After a stall, any key earns the terminal a new try. */
    video->stall.awaited &= !(input->heard && is_stalled(video));
    if (video->stall.full_ms)
        has_room(video);
    if (is_stalled(video))
        input_post(input, DISPLAY_AWAY, 0);
    /* The answer to a query renews a hold by itself, and twice would cost a redraw more. */
    if (video->ack.arrived &&
        !(video_query(video, may_query) && video->hold.held && video->hold.wanted))
        renew_hold(&video->hold, video->screen);
    input->heard = input->answered = video->ack.arrived = false;
}
