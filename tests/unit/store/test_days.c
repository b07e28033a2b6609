#include "unit/store/scratch.h"

#include "store/days.h"

#include <utime.h>

enum { DAY_S = 86400, HOUR_S = 3600, SAMPLE_DAY = 20823 };

static void try(int day, int score)
{
    assert_true(
        days_add((struct played_day){day, score, 7, false}, &(struct played_day){0}, &error));
}

static void expect(int day, int best, int streak)
{
    struct calendar calendar;
    assert_true(days_load(&calendar, &error));
    assert_int_equal(calendar_find(&calendar, day)->best, best);
    assert_int_equal(calendar_streak(&calendar, day), streak);
    calendar_close(&calendar);
}

static void set_zone(const char *zone)
{
    setenv("TZ", zone, 1);
    tzset();
}

static void days_in_a_row_count_and_a_gap_starts_again(void **state)
{
    (void)state;
    try(100, 7);
    try(100, 3);
    try(101, 0);
    expect(101, 0, 2);
    try(101, 2);
    try(103, 1);
    expect(100, 7, 1);
    expect(101, 2, 2);
    expect(102, 0, 0);
    expect(103, 1, 1);
}

static void a_wrong_clock_or_a_late_try_costs_no_streak(void **state)
{
    (void)state;
    write_file(data_path("daily"), "snakemux daily 1\nday 5000\nbest 4\nstreak 700\nend\n");
    try(9000, 1);
    try(12, 1);
    try(5002, 3);
    try(5001, 2);
    expect(5002, 3, 702);
}

static void a_day_is_the_local_date(void **state)
{
    (void)state;
    const time_t midnight = (time_t)SAMPLE_DAY * DAY_S;
    set_zone("PST8");
    assert_int_equal(days_local(midnight + 8 * HOUR_S - 1), SAMPLE_DAY - 1);
    assert_int_equal(days_local(midnight + 8 * HOUR_S), SAMPLE_DAY);
    set_zone("UTC0");
    for (int day = 0; day < 60000; day++)
        assert_int_equal(days_local((time_t)day * DAY_S), day);
}

static void format_1_opens(void **state)
{
    (void)state;
    set_zone("UTC0");
    install_sample("daily-v1.txt", "daily");
    try(SAMPLE_DAY + 1, 5);
    expect(SAMPLE_DAY, 41, 3);
    expect(SAMPLE_DAY + 1, 5, 4);
}

/* At UTC+10, eight in the morning was still the day before by UTC. */
static void a_format_1_streak_of_mornings_in_the_east_goes_on(void **state)
{
    (void)state;
    const time_t played = (time_t)SAMPLE_DAY * DAY_S + 22 * HOUR_S;
    set_zone("AEST-10");
    install_sample("daily-v1.txt", "daily");
    assert_int_equal(utime(data_path("daily"), &(struct utimbuf){played, played}), 0);
    try(days_local(played + DAY_S), 5);
    expect(SAMPLE_DAY + 2, 5, 4);
}

static void format_2_opens(void **state)
{
    (void)state;
    install_sample("daily-v2.txt", "daily");
    expect(20820, 12, 1);
    expect(20821, 30, 0);
    expect(SAMPLE_DAY, 41, 2);
}

static void format_2_comes_through_a_solution_whole(void **state)
{
    (void)state;
    install_sample("daily-v2.txt", "daily");
    assert_true(days_add_solved((struct solved_day){20821, 2, 31, 27, 1, false}, &error));
    assert_string_equal(read_file(data_path("daily")),
                        "snakemux daily 3\nplayed 20820 12 8125706398217364512 no\n"
                        "played 20821 30 77 yes\nsolved 20821 2 31 27 1 no\nplayed 20822 0 0 no\n"
                        "played 20823 41 13466751336202217938 no\nend\n");
    expect(SAMPLE_DAY, 41, 4);
}

static void in_format_3_either_daily_keeps_the_streak_and_the_first_solution_stands(void **state)
{
    (void)state;
    struct calendar calendar;
    install_sample("daily-v3.txt", "daily");
    assert_true(days_add_solved((struct solved_day){20821, 3, 27, 27, 0, false}, &error));
    try(20830, 1);
    expect(20819, 0, 0);
    expect(SAMPLE_DAY, 41, 4);
    assert_true(days_load(&calendar, &error));
    assert_string_equal(
        calendar_share_solved(&calendar, 20821).text,
        "snakemux puzzle 2027-01-03: ★★☆, 31 moves, par 27, 1 hint, 2 days running");
    assert_string_equal(calendar_share_solved(&calendar, SAMPLE_DAY).text,
                        "snakemux puzzle 2027-01-05: ★★☆, 25 moves, par 22, 0 hints");
    assert_string_equal(calendar_share_solved(&calendar, 20820).text, "");
    assert_string_equal(calendar_share(&calendar, 20822).text, "");
    assert_int_equal(calendar_longest_streak(&calendar), 4);
    assert_int_equal(calendar_current_streak(&calendar, SAMPLE_DAY + 1), 4);
    assert_int_equal(calendar_current_streak(&calendar, SAMPLE_DAY + 2), 0);
    calendar_close(&calendar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(days_in_a_row_count_and_a_gap_starts_again),
        SCRATCH_TEST(a_wrong_clock_or_a_late_try_costs_no_streak),
        SCRATCH_TEST(a_day_is_the_local_date),
        SCRATCH_TEST(format_1_opens),
        SCRATCH_TEST(a_format_1_streak_of_mornings_in_the_east_goes_on),
        SCRATCH_TEST(format_2_opens),
        SCRATCH_TEST(format_2_comes_through_a_solution_whole),
        SCRATCH_TEST(in_format_3_either_daily_keeps_the_streak_and_the_first_solution_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
