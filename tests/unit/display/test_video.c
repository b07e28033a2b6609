#include "check.h"

#include "base/clock.h"
#include "display/video.h"

/* The quota after an answer that comes at once, to a query that followed `drawn` bytes. */
static int64_t next_quota(int64_t quota, int64_t drawn)
{
    struct input input = {.answered = true};
    struct video video = {.input = &input};
    video.stall = (struct stall){.asked_ms = clock_now_ms(),
                                 .quickest_ms = 5000,
                                 .awaited = true,
                                 .before = drawn,
                                 .quota = quota};
    video_service(&video, false);
    assert_false(video.stall.awaited);
    return video.stall.quota;
}

static void one_quick_answer_only_doubles_the_quota_however_much_was_drawn(void **state)
{
    (void)state;
    assert_int_equal(next_quota(1024, 64000), 2048);
    assert_int_equal(next_quota(16000, 64000), 32000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_quick_answer_only_doubles_the_quota_however_much_was_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
