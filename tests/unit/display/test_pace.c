#include "check.h"

#include "base/macros.h"
#include "display/pace.h"

#define PACE_TEST(test) cmocka_unit_test_setup(test, set_up)

static struct pace pace;
static struct client host;
static int64_t now_ms, free_ms, answer_ms; /* the second is when the link has passed on all */

static int set_up(void **state)
{
    (void)state;
    pace = (struct pace){0};
    host = (struct client){0};
    now_ms = free_ms = answer_ms = 1000;
    return 0;
}

static bool has_room(void)
{
    return now_ms >= pace_room_ms(&pace, &host);
}

static bool ask(void)
{
    if (!pace_ask(&pace, &host, now_ms))
        return false;
    clients_ask(NULL, &host, now_ms);
    return true;
}

static void answer(int64_t at_ms)
{
    client_answer(&host, at_ms);
    pace_hear(&pace, &host);
}

/*
 * Offers a frame every 20 ms for ten seconds, as large as the budget lets it be, up to
 * `most_bytes`. Returns the longest that any waited on the link, and counts the frames sent.
 */
static int64_t stream(int64_t rate, int64_t trip_ms, int64_t most_bytes, int *frames)
{
    int64_t worst_ms = 0;
    *frames = 0;
    for (int64_t end_ms = now_ms + 10000; now_ms < end_ms; now_ms++) {
        free_ms = MAX(free_ms, now_ms);
        if (host.awaited && now_ms >= answer_ms)
            answer(now_ms);
        bool sends = host.asked_ms && now_ms % 20 == 0 && has_room();
        if (sends) {
            int64_t bytes = MIN(pace_budget(&pace, &host, now_ms).bytes, most_bytes);
            pace_count(&pace, bytes, now_ms);
            free_ms += bytes * 1000 / rate;
            worst_ms = MAX(worst_ms, free_ms - now_ms);
            ++*frames;
        }
        if ((sends || !host.asked_ms || !has_room()) && ask())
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
            int64_t most_ms = rates[r] < 32000 ? 2000 : 1000; /* Below 256 kbit/s may do worse. */
            assert_in_range(stream(rates[r], trips_ms[t], 400000, &frames), 1, most_ms);
            assert_in_range(frames, 15, 500);
            /* The round trip counts against the rate, so a far link is not used in full. */
            assert_in_range(pace.rate, rates[r] * (520 - trips_ms[t]) / 600, rates[r]);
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
    assert_in_range(pace.rate, 125000, 250000);
}

/* The rate after a query that follows a frame of `bytes`, and takes so long. */
static int64_t rate_after(int64_t bytes, int64_t took_ms)
{
    pace_count(&pace, bytes, now_ms += 1000);
    assert_true(ask());
    answer(now_ms += took_ms);
    return pace.rate;
}

static void a_busy_machine_is_not_taken_for_a_slow_link(void **state)
{
    (void)state;
    host = (struct client){.asked_ms = now_ms, .trip_ms = 1};
    pace.rate = 4000000;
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

/* On a busy machine, a nested client can pass on the end of a frame after its query has gone. */
static void a_query_that_overtakes_its_frame_at_most_doubles_the_rate(void **state)
{
    (void)state;
    host = (struct client){.asked_ms = now_ms, .trip_ms = 5};
    pace.rate = 30000;
    assert_in_range(rate_after(6000, 200), 29000, 30000);
    assert_in_range(rate_after(6000, 5), 30000, 60000);
    assert_in_range(rate_after(12000, 600), 15000, 30000);
}

static void two_quick_answers_show_that_a_link_is_fast(void **state)
{
    (void)state;
    rate_after(0, 5);
    rate_after(6000, 5);
    assert_in_range(rate_after(12000, 5), 400000, 800000);
}

static void a_terminal_that_never_answers_is_soon_given_everything(void **state)
{
    (void)state;
    assert_true(ask());
    pace_count(&pace, 100000, now_ms);
    assert_false(has_room());
    now_ms = pace_room_ms(&pace, &host);
    assert_in_range(now_ms, 1001, 3000);
    assert_true(has_room());
    assert_in_range(pace_budget(&pace, &host, now_ms).bytes, 10000000, INT64_MAX);
}

static void a_frame_gets_a_fifth_of_a_second_however_far_the_link_is(void **state)
{
    (void)state;
    pace.rate = 100000;
    for (host.trip_ms = 1; host.trip_ms < 1000; host.trip_ms *= 8)
        assert_int_equal(pace_budget(&pace, &host, now_ms).bytes, 20000);
}

static void a_lost_answer_makes_room_and_says_nothing_of_the_rate(void **state)
{
    (void)state;
    rate_after(0, 10);
    int64_t rate = rate_after(10000, 20);
    pace_count(&pace, 1000000, now_ms += 1000);
    assert_true(ask());
    client_press(&host, now_ms += 500);
    pace_hear(&pace, &host);
    assert_false(has_room());
    client_press(&host, now_ms += 1000);
    pace_hear(&pace, &host);
    assert_true(has_room());
    assert_int_equal(pace.rate, rate);
}

/* Counts the lulls in a minute of frames. tmux drops output until it has had that many. */
static int count_lulls(int needed)
{
    struct overrun overrun = {0};
    int lulls = 0;
    for (int64_t dropped = 0, ms = 1000; ms < 61000; ms += 30) {
        dropped += lulls < needed ? 50000 : 0;
        if (overrun_ask(&overrun, ms))
            overrun_hear(&overrun, dropped, ms);
        if (overrun.lull_ms >= ms + 200) {
            lulls++;
            ms = overrun.lull_ms;
        }
    }
    return lulls;
}

static void dropped_output_brings_a_lull_and_few_more_if_that_does_not_help(void **state)
{
    (void)state;
    assert_int_equal(count_lulls(0), 0);
    assert_int_equal(count_lulls(1), 1);
    assert_in_range(count_lulls(1000), 2, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PACE_TEST(no_frame_waits_long_whatever_the_link),
        PACE_TEST(a_far_but_fast_link_soon_gets_every_frame),
        PACE_TEST(it_follows_a_link_that_slows_down_and_recovers),
        PACE_TEST(a_busy_machine_is_not_taken_for_a_slow_link),
        PACE_TEST(a_slow_first_answer_does_not_make_the_link_seem_fast),
        PACE_TEST(a_query_that_overtakes_its_frame_at_most_doubles_the_rate),
        PACE_TEST(two_quick_answers_show_that_a_link_is_fast),
        PACE_TEST(a_frame_gets_a_fifth_of_a_second_however_far_the_link_is),
        PACE_TEST(dropped_output_brings_a_lull_and_few_more_if_that_does_not_help),
        PACE_TEST(a_lost_answer_makes_room_and_says_nothing_of_the_rate),
        PACE_TEST(a_terminal_that_never_answers_is_soon_given_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
