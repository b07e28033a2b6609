/* The clock, compiled against a stand-in for the two that macOS has. */
#include "check.h"

#include <time.h>

static time_t awake_s = 100, asleep_s;

#undef CLOCK_UPTIME_RAW
#define CLOCK_UPTIME_RAW 1000
#define clock_gettime read_clock

static int read_clock(clockid_t clock, struct timespec *now)
{
    *now = (struct timespec){.tv_sec = awake_s + (clock == CLOCK_UPTIME_RAW ? 0 : asleep_s)};
    return 0;
}

#include "base/clock.c" /* NOLINT(bugprone-suspicious-include) */

static void sleep_brings_no_deadline_nearer(void **state)
{
    (void)state;
    int64_t deadline_ms = clock_now_ms() + 5000;
    asleep_s += 3600;
    awake_s += 1;
    assert_int_equal(clock_timeout_ms(deadline_ms), 4000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sleep_brings_no_deadline_nearer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
