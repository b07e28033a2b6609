#include "base/clock.h"

#include <limits.h>
#include <time.h>

static int64_t read_ms(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t clock_now_ms(void)
{
#ifdef CLOCK_UPTIME_RAW /* macOS, whose monotonic clock counts through sleep */
    return read_ms(CLOCK_UPTIME_RAW);
#else
    return read_ms(CLOCK_MONOTONIC);
#endif
}

int64_t clock_wall_ms(void)
{
    return read_ms(CLOCK_REALTIME);
}

int clock_timeout_ms(int64_t deadline_ms)
{
    int64_t left_ms = deadline_ms - clock_now_ms();
    return left_ms > INT_MAX ? -1 : left_ms < 0 ? 0 : (int)left_ms;
}
