#include "base/clock.h"

#include <limits.h>
#include <time.h>

int64_t clock_now_ms(void)
{
    struct timespec now;
#ifdef CLOCK_UPTIME_RAW /* macOS, whose monotonic clock counts through sleep */
    clock_gettime(CLOCK_UPTIME_RAW, &now);
#else
    clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int clock_timeout_ms(int64_t deadline_ms)
{
    int64_t left_ms = deadline_ms - clock_now_ms();
    return left_ms > INT_MAX ? -1 : left_ms < 0 ? 0 : (int)left_ms;
}
