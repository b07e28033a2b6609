#include "unit/store/scratch.h"

#include "store/scores.h"

#define MAZE(row) \
    "name = Café pocket\nstart\n#######\n#     #\n#  @  #\n" row "\n#     #\n#######\nend\n"

enum { NOON_ON_2026_03_01 = 1772366400, RACERS = 20 };

static const struct speed *speed = &speeds[SPEED_FAST];
static const struct board_size *size;

static const struct attempt *attempt_of(uint64_t id)
{
    static struct attempt attempt;
    attempt = (struct attempt){.id = id, .speed = speed, .size = size, .game = game};
    return &attempt;
}

/* The table that the game belongs to. Valid until the next call. */
static const struct score_table *table(void)
{
    static struct score_table copy;
    struct ranking ranking;
    struct league league = ranking_league_of(attempt_of(0));
    if (!scores_load(&ranking, &error))
        fail_msg("%s", error.text);
    copy = *ranking_table(&ranking, &league);
    ranking_close(&ranking);
    return &copy;
}

static int add(uint64_t id, int points)
{
    snake->score = points;
    if (!scores_add(attempt_of(id), NOON_ON_2026_03_01, &error))
        fail_msg("%s", error.text);
    return ranking_place(table(), id);
}

static const char *printed(void)
{
    struct ranking ranking;
    assert_true(scores_load(&ranking, &error));
    buffer_clear(&scratch_text);
    ranking_print(&ranking, "", &scratch_text);
    ranking_close(&ranking);
    return scratch_text.data;
}

static void without_a_file_there_are_no_scores(void **state)
{
    (void)state;
    start(MODE_WRAP, 20, 10, 1);
    assert_int_equal(ranking_best(table(), 1), 0);
    assert_string_equal(printed(), "No scores yet.\n");
}

static void an_entry_has_score_size_speed_and_local_date(void **state)
{
    (void)state;
    setenv("TZ", "EAST-13", 1);
    tzset();
    start(MODE_WRAP, 20, 10, 1);
    assert_int_equal(add(UINT64_MAX, 5), 1);
    const struct score *score = &table()->entries[0];
    assert_true(score->id == UINT64_MAX && score->points == 5);
    assert_true(score->width == 20 && score->height == 10);
    assert_string_equal(table()->league.speed, "fast");
    assert_string_equal(score->date, "2026-03-02");
}

static void a_score_of_nothing_is_not_recorded(void **state)
{
    (void)state;
    start(MODE_WRAP, 20, 10, 1);
    assert_int_equal(add(1, 0), NO_RANK);
    assert_int_not_equal(access(data_path("scores"), F_OK), 0);
}

static void only_the_best_ten_stay_and_the_earlier_wins_a_tie(void **state)
{
    (void)state;
    start(MODE_WRAP, 20, 10, 1);
    for (int i = 1; i <= 10; i++)
        assert_int_equal(add((uint64_t)i, 10 * i), 1);
    assert_int_equal(add(11, 10), NO_RANK);
    assert_int_equal(add(12, 80), 4);
    assert_int_equal(table()->count, 10);
    assert_int_equal(table()->entries[9].points, 20);
}

static void a_game_counts_once_with_its_highest_score(void **state)
{
    (void)state;
    start(MODE_WRAP, 20, 10, 1);
    add(1, 20);
    assert_int_equal(add(2, 5), 2);
    assert_int_equal(add(2, 30), 1);
    assert_int_equal(add(2, 6), 1);
    assert_int_equal(table()->count, 2);
    assert_int_equal(table()->entries[0].points, 30);
}

static void the_best_score_leaves_out_the_game_that_asks(void **state)
{
    (void)state;
    start(MODE_WRAP, 20, 10, 1);
    add(1, 20);
    assert_int_equal(ranking_best(table(), 1), 0);
    add(2, 5);
    assert_int_equal(ranking_best(table(), 1), 5);
    assert_int_equal(ranking_best(table(), 2), 20);
}

static void each_mode_and_level_has_its_own_table(void **state)
{
    (void)state;
    parse_level(MAZE("#  ## #"));
    start(MODE_WRAP, 20, 10, 1);
    add(1, 30);
    start(MODE_WALLS, 20, 10, 1);
    assert_int_equal(add(2, 20), 1);
    start_in_level(MODE_WALLS, 1);
    assert_int_equal(add(3, 10), 1);
    start(MODE_WRAP, 30, 15, 1);
    assert_int_equal(add(4, 10), 2);
}

static void levels_of_one_name_but_other_walls_do_not_share_a_table(void **state)
{
    (void)state;
    parse_level(MAZE("#  ## #"));
    start_in_level(MODE_WRAP, 1);
    add(1, 30);
    parse_level(MAZE("#  #  #"));
    start_in_level(MODE_WRAP, 1);
    assert_int_equal(add(2, 10), 1);
    assert_contains(printed(), "wrap, Café pocket (maze ");
}

static void format_1_opens_and_prints(void **state)
{
    (void)state;
    install_sample("scores-v1.txt", "scores");
    parse_level(MAZE("#  ## #"));
    start_in_level(MODE_WALLS, 1);
    assert_int_equal(ranking_best(table(), 0), 9);
    static const char listing[] = "garden, other sizes, slow\n"
                                  "  Rank  Score  Board    Speed   Date\n"
                                  "     1     12   38x20   slow    2026-03-01\n"
                                  "\n"
                                  "walls, Café pocket, fast\n"
                                  "  Rank  Score  Board    Speed   Date\n"
                                  "     1      9    5x4    fast    2026-03-02\n"
                                  "\n"
                                  "wrap, other sizes, fast\n"
                                  "  Rank  Score  Board    Speed   Date\n"
                                  "     1    120  130x70   fast    2026-02-27\n"
                                  "\n"
                                  "wrap, other sizes, normal\n"
                                  "  Rank  Score  Board    Speed   Date\n"
                                  "     1     31   38x20   normal  2026-02-28\n";
    assert_string_equal(printed(), listing);
    start(MODE_WILD, 9, 9, 1);
    add(50, 1);
    for (const char *table = listing; table; table = strstr(table + 1, "\nw")) {
        char lines[128];
        snprintf(lines, sizeof lines, "%.90s", table);
        assert_contains(printed(), lines);
    }
}

static void each_speed_and_named_size_has_its_own_table(void **state)
{
    (void)state;
    start(MODE_WRAP, 30, 16, 1);
    int points = 100;
    for (int i = SIZE_COUNT; i >= 0; i--) {
        size = i ? &board_sizes[i - 1] : NULL;
        for (int pace = 0; pace < SPEED_COUNT; pace++, points--) {
            speed = &speeds[pace];
            assert_int_equal(add((uint64_t)points, points), 1);
        }
    }
    assert_contains(printed(), "wrap, medium, slow\n");
}

static void format_2_opens(void **state)
{
    (void)state;
    install_sample("scores-v2.txt", "scores");
    assert_contains(printed(),
                    "wrap, medium, fast\n  Rank  Score  Board    Speed   Date\n     1     44");
    assert_contains(printed(), "wrap, other sizes, normal\n");
}

static void the_tables_of_modes_that_we_do_not_know_are_kept(void **state)
{
    (void)state;
    write_file(data_path("scores"),
               "snakemux scores 1\ntable zen\nscore 4 9x9 crawl 2030-01-01 8\nend\n");
    start(MODE_WRAP, 20, 10, 1);
    add(1, 5);
    assert_contains(read_file(data_path("scores")), "table zen\nscore 4 9x9 crawl 2030-01-01 8\n");
}

static int starting_gun[2];

static void join_race(int number)
{
    start(number % 2 ? MODE_WRAP : MODE_WALLS, 20, 10, 1);
    snake->score = number + 1;
}

static bool race(int number)
{
    char byte;
    close(starting_gun[1]);
    return read(starting_gun[0], &byte, 1) == 0 &&
           scores_add(attempt_of((uint64_t)number), 0, &error);
}

static void twenty_games_that_end_at_once_lose_no_score(void **state)
{
    (void)state;
    pid_t racers[RACERS];
    assert_int_equal(rmdir("snakemux"), 0);
    assert_int_equal(pipe(starting_gun), 0);
    for (int i = 0; i < RACERS; i++) {
        join_race(i);
        racers[i] = spawn(race, i);
    }
    close(starting_gun[0]);
    close(starting_gun[1]);
    for (int i = 0; i < RACERS; i++)
        assert_int_equal(await(racers[i]), 0);
    for (int i = 0; i < RACERS; i++) {
        join_race(i);
        assert_int_equal(table()->entries[(RACERS - 1 - i) / 2].id, i);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(without_a_file_there_are_no_scores),
        SCRATCH_TEST(an_entry_has_score_size_speed_and_local_date),
        SCRATCH_TEST(a_score_of_nothing_is_not_recorded),
        SCRATCH_TEST(only_the_best_ten_stay_and_the_earlier_wins_a_tie),
        SCRATCH_TEST(a_game_counts_once_with_its_highest_score),
        SCRATCH_TEST(the_best_score_leaves_out_the_game_that_asks),
        SCRATCH_TEST(each_mode_and_level_has_its_own_table),
        SCRATCH_TEST(levels_of_one_name_but_other_walls_do_not_share_a_table),
        SCRATCH_TEST(format_1_opens_and_prints),
        SCRATCH_TEST(each_speed_and_named_size_has_its_own_table),
        SCRATCH_TEST(format_2_opens),
        SCRATCH_TEST(the_tables_of_modes_that_we_do_not_know_are_kept),
        SCRATCH_TEST(twenty_games_that_end_at_once_lose_no_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
