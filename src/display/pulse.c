#include "display/pulse.h"

#include "base/clock.h"
#include "base/macros.h"

#include <poll.h>

enum { ASK_EVERY_MS = 400, STALL_MS = 1000, FIRST_ANSWER_MS = 2000 };

/* The quota settles where answers queue for this long. The least is a few of a game's moves. */
enum { QUEUE_MS = 200, LEAST_QUOTA = 1024 };

bool pulse_has_room(struct pulse *pulse, int64_t now_ms)
{
    bool room = poll(&(struct pollfd){pulse->fd, POLLOUT, 0}, 1, 0) != 0;
    pulse->full_ms = room ? 0 : pulse->full_ms ? pulse->full_ms : now_ms;
    return room &&
           (!pulse->awaited || pulse->behind <= pulse->quota || now_ms >= pulse_give_up_ms(pulse));
}

bool pulse_ask(struct pulse *pulse, int64_t now_ms)
{
    if (pulse->awaited ||
        (pulse->behind <= pulse->quota && now_ms < pulse->asked_ms + ASK_EVERY_MS))
        return false;
    pulse->awaited = true;
    pulse->asked_ms = now_ms;
    pulse->before = pulse->behind;
    pulse->behind = 0;
    return true;
}

void pulse_answer(struct pulse *pulse, int64_t now_ms)
{
    int64_t took_ms = MAX(now_ms - pulse->asked_ms, 1);
    if (!pulse->awaited)
        return;
    pulse->awaited = false;
    pulse->quickest_ms = MIN(took_ms, pulse->quickest_ms ? pulse->quickest_ms : STALL_MS);
    int64_t fitting = pulse->before * (pulse->quickest_ms + QUEUE_MS) / took_ms;
    pulse->quota = MAX(MIN(fitting, 2 * pulse->before), LEAST_QUOTA);
}

int64_t pulse_stall_ms(const struct pulse *pulse)
{
    int64_t full_ms = pulse->full_ms ? pulse->full_ms + STALL_MS : CLOCK_NEVER;
    return pulse->awaited && pulse->quickest_ms ? MIN(full_ms, pulse->asked_ms + STALL_MS)
                                                : full_ms;
}

int64_t pulse_give_up_ms(const struct pulse *pulse)
{
    return pulse->quickest_ms ? CLOCK_NEVER : pulse->asked_ms + FIRST_ANSWER_MS;
}
