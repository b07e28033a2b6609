#include "display/pace.h"

#include "base/clock.h"

/* A frame may take the link for QUEUE_MS, and about as much again may wait ahead of it. */
enum { QUEUE_MS = 200, FIRST_ANSWER_MS = 2000, JITTER_MS = 10, FIRST_REST_MS = 100 };
enum { FIRST_RATE = 32000 /* 256 kbit/s */, LEAST_WINDOW = 4096 /* a few of a game's moves */ };

enum { LULL_MS = 220 /* holds a whole period of tmux's, wherever it begins */, MOST_DOUBLINGS = 8 };

/* From when the terminal is taken for one that never answers, and so is given everything. */
static int64_t mute_ms(const struct client *host)
{
    return host->awaited && !host->trip_ms ? host->asked_ms + FIRST_ANSWER_MS : CLOCK_NEVER;
}

static int64_t likely_rate(const struct pace *pace)
{
    return pace->rate ? pace->rate : FIRST_RATE;
}

/* The most that may be unanswered. A byte waits half a round trip for its query, then one more. */
static int64_t window(const struct pace *pace, const struct client *host)
{
    return MAX(pace->rate * (host->trip_ms / 2 + host->trip_ms + QUEUE_MS) / 1000, LEAST_WINDOW);
}

static bool is_moving(const struct pace *pace, int64_t now_ms)
{
    return pace->sent_ms && now_ms < pace->landed_ms + QUALITY_REST_MS;
}

struct budget pace_budget(const struct pace *pace, const struct client *host, int64_t now_ms)
{
    int64_t period_ms = MAX(MIN(now_ms - pace->sent_ms, QUALITY_REST_MS), 1);
    return (struct budget){
        .bytes = now_ms >= mute_ms(host) ? INT64_MAX : likely_rate(pace) * QUEUE_MS / 1000,
        .period_ms = is_moving(pace, now_ms) ? period_ms : 0,
        .stretch_ms = pace->stretch_ms,
    };
}

void pace_send(struct pace *pace, int stretches, int64_t now_ms)
{
    /* A still is not timed, as it may have to wait for a nest to be built. */
    pace->stretches = is_moving(pace, now_ms) ? stretches : 0;
    pace->sent_ms = now_ms;
    pace->landed_ms = 0;
}

int64_t pace_land(struct pace *pace, int64_t now_ms)
{
    if (!pace->landed_ms && pace->stretches) {
        /* One slow frame, as when the terminal was hidden, must not count for much. */
        double cost_ms = (double)(now_ms - pace->sent_ms) / pace->stretches;
        double old_ms = pace->stretch_ms > 0 ? pace->stretch_ms : cost_ms;
        pace->stretch_ms = (7 * old_ms + MIN(cost_ms, 3 * old_ms)) / 8;
    }
    if (!pace->landed_ms)
        pace->landed_ms = now_ms;
    return pace->landed_ms + (pace->stretches ? QUALITY_REST_MS : FIRST_REST_MS);
}

void pace_count(struct pace *pace, int64_t bytes, int64_t now_ms)
{
    if (!pace->behind)
        pace->first_ms = now_ms;
    pace->behind += bytes;
}

bool pace_ask(struct pace *pace, const struct client *host, int64_t now_ms)
{
    if (host->awaited ||
        (pace->behind <= window(pace, host) / 2 && now_ms < host->asked_ms + CLIENT_ASK_EVERY_MS))
        return false;
    pace->spread_ms = now_ms - pace->first_ms;
    if (!pace->burst)
        pace->burst_ms = pace->first_ms;
    /* tmux sends the first query ahead of the first picture. */
    pace->before = host->trip_ms ? pace->behind : 0;
    pace->behind -= pace->before;
    pace->first_ms = now_ms;
    return true;
}

/*
 * The rate is at least that at which the bytes before the query arrived. And as no others can have
 * delayed it, the rate is at most those bytes in that delay. But a busy machine delays it too, so
 * a short delay counts for nothing, and a long one at most quarters the rate.
 *
 * On a link that is kept busy, those bytes first waited behind others, and by them alone the rate
 * can stick at two thirds of the link's. So it is also at least that of the whole burst.
 *
 * A busy machine can also let a query overtake its frame. So the rate more than doubles only as far
 * as two answers in a row agree.
 */
void pace_hear(struct pace *pace, const struct client *host)
{
    if (host->awaited || !pace->before)
        return;
    int64_t took_ms = host->answered_ms - host->asked_ms, late_ms = took_ms - host->trip_ms;
    if (took_ms >= 0) { /* Else the answer was lost. */
        pace->burst += pace->before;
        int64_t last = pace->before * 1000 / (MAX(pace->spread_ms + late_ms, took_ms) + JITTER_MS);
        int64_t all = pace->burst * 1000 / (host->answered_ms - pace->burst_ms + JITTER_MS);
        int64_t rate = MAX(likely_rate(pace), all);
        if (late_ms > QUEUE_MS)
            rate = MAX(MIN(MAX(pace->rate, all), pace->before * 1000 / late_ms),
                       likely_rate(pace) / 4);
        int64_t most = MAX(2 * likely_rate(pace), pace->seeming_rate);
        pace->seeming_rate = MAX(rate, last);
        pace->rate = MIN(pace->seeming_rate, most);
    }
    if (!pace->behind || late_ms > QUEUE_MS)
        pace->burst = 0;
    pace->before = 0;
}

int64_t pace_room_ms(const struct pace *pace, const struct client *host)
{
    return !host->asked_ms || pace->before + pace->behind <= window(pace, host) ? 0 : mute_ms(host);
}

bool overrun_ask(struct overrun *overrun, int64_t now_ms)
{
    if (now_ms < overrun->look_ms)
        return false;
    overrun->look_ms = now_ms + LULL_MS;
    return true;
}

void overrun_hear(struct overrun *overrun, int64_t dropped, int64_t now_ms)
{
    int lulls = MIN(overrun->lulls + 1, MOST_DOUBLINGS);
    if (overrun->dropped && dropped > overrun->dropped) {
        *overrun = (struct overrun){0, lulls, now_ms + LULL_MS, now_ms + (LULL_MS << lulls)};
        return;
    }
    if (overrun->dropped)
        overrun->lulls = 0;
    overrun->dropped = dropped;
}
