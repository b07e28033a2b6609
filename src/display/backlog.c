#include "display/backlog.h"

#include "base/clock.h"
#include "base/macros.h"

enum { QUEUE_MS = 200, ASK_EVERY_MS = 400, FIRST_ANSWER_MS = 2000, LONGEST_TRIP_MS = 1000 };
enum { CLIMB_MS = 50 /* for a frame to pass the nest */, JITTER_MS = 10 };
enum { FIRST_RATE = 32000, LEAST_WINDOW = 4096 /* a few of a game's moves */ };

static bool is_mute(const struct backlog *backlog, int64_t now_ms)
{
    return backlog->awaited && !backlog->quickest_ms &&
           now_ms >= backlog->asked_ms + FIRST_ANSWER_MS;
}

static int64_t likely_rate(const struct backlog *backlog)
{
    return backlog->rate ? backlog->rate : FIRST_RATE;
}

/* The most that may be unanswered. A byte waits half a round trip for its query, then one more. */
static int64_t window(const struct backlog *backlog)
{
    return MAX(backlog->rate * (3 * backlog->quickest_ms / 2 + QUEUE_MS) / 1000, LEAST_WINDOW);
}

void backlog_add(struct backlog *backlog, int64_t bytes, int64_t now_ms)
{
    backlog->first_ms = backlog->behind ? backlog->first_ms : now_ms;
    backlog->last_ms = now_ms;
    backlog->behind = (backlog->asked_ms ? backlog->behind : 0) + bytes;
}

bool backlog_ask(struct backlog *backlog, int64_t now_ms)
{
    if (backlog->awaited ||
        (backlog->behind <= window(backlog) / 2 && now_ms < backlog->asked_ms + ASK_EVERY_MS))
        return false;
    backlog->awaited = true;
    backlog->asked_ms = now_ms;
    backlog->spread_ms = now_ms - backlog->first_ms;
    /* tmux sends the first query ahead of the first picture. */
    backlog->before = backlog->quickest_ms ? backlog->behind : 0;
    backlog->behind -= backlog->before;
    backlog->first_ms = now_ms;
    return true;
}

/*
 * The rate is at least that at which the bytes before the query arrived. And as no others can have
 * delayed it, the rate is at most those bytes in that delay. But a busy machine delays it too, so
 * a short delay counts for nothing, and a long one at most quarters the rate.
 */
void backlog_answer(struct backlog *backlog, int64_t now_ms)
{
    int64_t took_ms = MAX(now_ms - backlog->asked_ms, 1), rate = likely_rate(backlog);
    backlog->awaited = false;
    backlog->quickest_ms =
        MIN(took_ms, backlog->quickest_ms ? backlog->quickest_ms : LONGEST_TRIP_MS);
    int64_t late_ms = took_ms - backlog->quickest_ms;
    if (late_ms > QUEUE_MS)
        rate = MAX(MIN(backlog->rate, backlog->before * 1000 / late_ms), rate / 4);
    int64_t arrival_ms = MAX(backlog->spread_ms + late_ms, took_ms) + JITTER_MS;
    if (backlog->before)
        backlog->rate = MAX(rate, backlog->before * 1000 / arrival_ms);
}

int64_t backlog_allowance(const struct backlog *backlog, int64_t now_ms)
{
    int64_t span_ms = QUEUE_MS - MIN(backlog->quickest_ms / 8, QUEUE_MS / 4);
    return is_mute(backlog, now_ms) ? INT32_MAX : likely_rate(backlog) * span_ms / 1000;
}

bool backlog_has_room(const struct backlog *backlog, int64_t now_ms)
{
    return !backlog->asked_ms || is_mute(backlog, now_ms) ||
           (backlog->awaited ? backlog->before : 0) + backlog->behind <= window(backlog);
}

int64_t backlog_due_ms(const struct backlog *backlog, int64_t now_ms)
{
    if (backlog_has_room(backlog, now_ms) || (backlog->awaited && backlog->quickest_ms))
        return CLOCK_NEVER;
    return backlog->awaited ? backlog->asked_ms + FIRST_ANSWER_MS : backlog->last_ms + CLIMB_MS;
}
