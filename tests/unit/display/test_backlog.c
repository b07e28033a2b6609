#include "check.h"

#include "base/clock.h"
#include "base/macros.h"
#include "display/backlog.h"

#define BACKLOG_TEST(test) cmocka_unit_test_setup(test, set_up)

static struct backlog backlog;
static int64_t now_ms, free_ms, answer_ms; /* the second is when the link has passed on all */

static int set_up(void **state)
{
    (void)state;
    backlog = (struct backlog){0};
    now_ms = free_ms = answer_ms = 1000;
    return 0;
}

/*
 * Offers a frame every 20 ms for ten seconds, as large as the allowance lets it be, up to
 * `most_bytes`. Returns the longest that any waited on the link, and counts the frames sent.
 */
static int64_t stream(int64_t rate, int64_t trip_ms, int64_t most_bytes, int *frames)
{
    int64_t worst_ms = 0;
    *frames = 0;
    for (int64_t end_ms = now_ms + 10000; now_ms < end_ms; now_ms++) {
        free_ms = MAX(free_ms, now_ms);
        if (backlog.awaited && now_ms >= answer_ms)
            backlog_answer(&backlog, now_ms);
        bool sends = backlog.asked_ms && now_ms % 20 == 0 && backlog_has_room(&backlog, now_ms);
        if (sends) {
            int64_t bytes = MIN(backlog_allowance(&backlog, now_ms) * 3 / 2, most_bytes);
            backlog_add(&backlog, bytes, now_ms);
            free_ms += bytes * 1000 / rate;
            worst_ms = MAX(worst_ms, free_ms - now_ms);
            ++*frames;
        }
        if ((sends || !backlog.asked_ms || now_ms >= backlog_due_ms(&backlog, now_ms)) &&
            backlog_ask(&backlog, now_ms))
            answer_ms = free_ms + trip_ms;
    }
    return worst_ms;
}

static void no_frame_waits_long_whatever_the_link(void **state)
{
    static const int64_t rates[] = {16000, 32000, 125000, 1250000}, trips_ms[] = {1, 50, 300};
    for (int r = 0, frames; r < COUNT(rates); r++) {
        for (int t = 0; t < COUNT(trips_ms); t++) {
            set_up(state);
            assert_in_range(stream(rates[r], trips_ms[t], 400000, &frames), 1, 1000);
            assert_in_range(frames, 15, 500);
            /* The round trip counts against the rate, so a far link is not used in full. */
            assert_in_range(backlog.rate, rates[r] * (520 - trips_ms[t]) / 600, rates[r]);
        }
    }
}

static void a_far_but_fast_link_soon_gets_every_frame(void **state)
{
    (void)state;
    int frames;
    stream(12500000, 300, 20000, &frames);
    stream(12500000, 300, 20000, &frames);
    assert_int_equal(frames, 500);
}

static void it_follows_a_link_that_slows_down_and_recovers(void **state)
{
    (void)state;
    int frames;
    stream(250000, 20, 400000, &frames);
    stream(32000, 20, 400000, &frames);
    assert_in_range(stream(32000, 20, 400000, &frames), 1, 1000);
    stream(250000, 20, 400000, &frames);
    assert_in_range(backlog.rate, 125000, 250000);
}

/* The rate after a query that follows a frame of `bytes`, and takes so long. */
static int64_t rate_after(int64_t bytes, int64_t took_ms)
{
    backlog_add(&backlog, bytes, now_ms += 1000);
    assert_true(backlog_ask(&backlog, now_ms));
    backlog_answer(&backlog, now_ms += took_ms);
    return backlog.rate;
}

static void a_busy_machine_is_not_taken_for_a_slow_link(void **state)
{
    (void)state;
    backlog = (struct backlog){.asked_ms = now_ms, .quickest_ms = 1, .rate = 4000000};
    assert_int_equal(rate_after(100, 150), 4000000);
    assert_int_equal(rate_after(100, 5000), 1000000);
}

/* The first answer is late if its query shares a packet with the picture. */
static void a_slow_first_answer_does_not_make_the_link_seem_fast(void **state)
{
    (void)state;
    assert_int_equal(rate_after(10000, 300), 0);
    assert_in_range(rate_after(0, 300), 1, 33333);
    assert_in_range(rate_after(10000, 300), 1, 33333);
}

static void a_terminal_that_never_answers_is_soon_given_everything(void **state)
{
    (void)state;
    assert_true(backlog_ask(&backlog, now_ms));
    backlog_add(&backlog, 100000, now_ms);
    assert_false(backlog_has_room(&backlog, now_ms));
    now_ms = backlog_due_ms(&backlog, now_ms);
    assert_in_range(now_ms, 1001, 3000);
    assert_true(backlog_has_room(&backlog, now_ms));
    assert_in_range(backlog_allowance(&backlog, now_ms), 10000000, INT64_MAX);
    assert_int_equal(backlog_due_ms(&backlog, now_ms), CLOCK_NEVER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BACKLOG_TEST(no_frame_waits_long_whatever_the_link),
        BACKLOG_TEST(a_far_but_fast_link_soon_gets_every_frame),
        BACKLOG_TEST(it_follows_a_link_that_slows_down_and_recovers),
        BACKLOG_TEST(a_busy_machine_is_not_taken_for_a_slow_link),
        BACKLOG_TEST(a_slow_first_answer_does_not_make_the_link_seem_fast),
        BACKLOG_TEST(a_terminal_that_never_answers_is_soon_given_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
