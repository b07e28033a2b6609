#include "check.h"

#include "base/clock.h"

static void a_deadline_that_has_passed_does_not_wait(void **state)
{
    (void)state;
    assert_int_equal(clock_timeout_ms(clock_now_ms() - 5), 0);
}

static void no_deadline_waits_for_ever(void **state)
{
    (void)state;
    assert_true(clock_timeout_ms(CLOCK_NEVER) == -1);
}

static void a_wait_never_outlasts_its_deadline(void **state)
{
    (void)state;
    enum { DAY_MS = 24 * 60 * 60 * 1000 };
    assert_in_range(clock_timeout_ms(clock_now_ms() + DAY_MS), 1, DAY_MS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deadline_that_has_passed_does_not_wait),
        cmocka_unit_test(no_deadline_waits_for_ever),
        cmocka_unit_test(a_wait_never_outlasts_its_deadline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
