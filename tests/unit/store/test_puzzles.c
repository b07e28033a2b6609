#include "unit/store/scratch.h"

#include "store/puzzles.h"

static struct puzzle puzzle;

static struct puzzle_record recall(uint64_t id)
{
    struct puzzle_record record = {.id = id};
    assert_true(puzzles_recall(&record, 1, &error));
    return record;
}

static void version_1_opens_whole_and_names_the_same_puzzles(void **state)
{
    (void)state;
    install_sample("puzzles-v1.txt", "puzzles");
    puzzle_built_in(&puzzle, 1);
    assert_int_equal(recall(puzzle.id).stars, 3);
    puzzle_built_in(&puzzle, 28);
    struct puzzle_record record = recall(puzzle.id);
    assert_true(record.stars == 1 && record.hints == 1 && record.recency == 3);
    assert_string_equal(record.moves.data, "rrrdrur");
    buffer_close(&record.moves);
    assert_int_equal(recall(5).recency, 0);
}

static void version_2_opens_whole(void **state)
{
    (void)state;
    install_sample("puzzles-v2.txt", "puzzles");
    puzzle_built_in(&puzzle, 28);
    struct puzzle_record record = recall(puzzle.id);
    assert_true(record.stars == 1 && record.hints == 12 && record.recency == 3);
    assert_true(puzzles_keep(&record, &error));
    buffer_close(&record.moves);
    assert_string_equal(read_file(data_path("puzzles")),
                        "snakemux puzzles 2\npuzzle 13321493534997905228 3 0\npuzzle 77 2 0 ul<<d\n"
                        "puzzle 1266064689863139176 1 12 rrrdrur<<<\nend\n");
}

static void a_days_try_has_a_file_of_its_own_until_it_is_over(void **state)
{
    (void)state;
    struct puzzle_record try = {9, 20823, .hints = 2, .moves = {(char[]){"ul"}, 2, 3}};
    struct puzzle_record none = {.id = 9, .day = 20823}, found = none;
    assert_true(puzzles_keep(&try, &error) && puzzles_recall(&found, 1, &error));
    assert_int_equal(found.hints, 2);
    assert_string_equal(found.moves.data, "ul");
    buffer_close(&found.moves);
    assert_true(puzzles_keep(&none, &error));
    assert_int_not_equal(access(data_path("tries/20823"), F_OK), 0);
    assert_int_not_equal(access(data_path("puzzles"), F_OK), 0);
    write_file(data_path("tries/20823"), "damaged");
    assert_false(puzzles_keep(&try, &error) || puzzles_keep(&none, &error));
    assert_string_equal(read_file(data_path("tries/20823")), "damaged");
}

static void keeping_loses_no_stars_and_no_other_puzzle(void **state)
{
    (void)state;
    install_sample("puzzles-v1.txt", "puzzles");
    struct puzzle_record record = {.id = 77, .stars = 1, .moves = {(char[]){"ul"}, 2, 3}};
    assert_true(puzzles_keep(&record, &error));
    assert_string_equal(read_file(data_path("puzzles")),
                        "snakemux puzzles 2\npuzzle 13321493534997905228 3 0\n"
                        "puzzle 1266064689863139176 1 1 rrrdrur\npuzzle 77 2 0 ul\nend\n");
}

static void a_damaged_or_newer_file_is_reported_and_left_alone(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"snakemux puzzles 1\npuzzle 7 1 no\n", "damaged"},
        {"snakemux puzzles 1\npuzzle 7 4 no\nend\n", "line 2"},
        {"snakemux puzzles 1\npuzzle 8 1 no rrx\nend\n", "not a list of moves"},
        {"snakemux puzzles 1\npuzzle 7 3 no\npuzzle 7 1 no\nend\n", "line 3"},
        {"snakemux puzzles 3\nend\n", "newer"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        write_file(data_path("puzzles"), cases[i][0]);
        assert_false(puzzles_recall(&(struct puzzle_record){.id = 7}, 1, &error));
        assert_false(puzzles_keep(&(struct puzzle_record){.id = 7}, &error));
        assert_contains(error.text, cases[i][1]);
        assert_string_equal(read_file(data_path("puzzles")), cases[i][0]);
    }
}

static bool solve_one(int number)
{
    return puzzles_keep(&(struct puzzle_record){.id = (uint64_t)number, .stars = 2}, &error);
}

static void writers_at_once_lose_nothing(void **state)
{
    (void)state;
    pid_t children[6];
    for (int i = 0; i < COUNT(children); i++)
        children[i] = spawn(solve_one, i);
    for (int i = 0; i < COUNT(children); i++)
        assert_int_equal(await(children[i]), 0);
    for (int i = 0; i < COUNT(children); i++)
        assert_int_equal(recall((uint64_t)i).stars, 2);
}

static void a_puzzle_is_a_number_or_a_file(void **state)
{
    (void)state;
    assert_true(puzzles_load(&puzzle, "07", &error));
    assert_int_equal(puzzle.number, 7);
    write_file("7", "start\n######\n#>@..#\n#...e#\n######\nend\n");
    assert_true(puzzles_load(&puzzle, "./7", &error));
    assert_int_equal(puzzle.number, 0);
    assert_false(puzzles_load(&puzzle, "31", &error));
    assert_contains(error.text, "from 1 to 30");
    assert_false(puzzles_load(&puzzle, "gone", &error));
    assert_contains(error.text, "cannot read gone");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(version_1_opens_whole_and_names_the_same_puzzles),
        SCRATCH_TEST(version_2_opens_whole),
        SCRATCH_TEST(a_days_try_has_a_file_of_its_own_until_it_is_over),
        SCRATCH_TEST(keeping_loses_no_stars_and_no_other_puzzle),
        SCRATCH_TEST(a_damaged_or_newer_file_is_reported_and_left_alone),
        SCRATCH_TEST(writers_at_once_lose_nothing),
        SCRATCH_TEST(a_puzzle_is_a_number_or_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
