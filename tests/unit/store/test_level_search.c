#include "unit/store/scratch.h"

#include "store/level_search.h"

#include <strings.h>

#define GRID "start\n######\n#  @ #\n#    #\n######\nend\n"

static void add_own(const char *file, const char *text)
{
    mkdir(data_path("levels"), 0700);
    assert_int_equal(chdir(data_path("levels")), 0);
    write_file(file, text);
    assert_int_equal(chdir(scratch.data), 0);
}

static const char *name_of(const char *name_or_file)
{
    if (!level_search_load(&level, name_or_file, &error))
        fail_msg("%s", error.text);
    return level.name;
}

static void a_name_is_found_in_any_letter_case(void **state)
{
    (void)state;
    add_own("My Maze.NSNAKE", GRID);
    assert_string_equal(name_of("SPIRAL"), "Spiral");
    assert_string_equal(name_of("my maze"), "My Maze");
    assert_string_equal(name_of("my maze.nsnake"), "My Maze");
}

static void the_players_level_hides_ours_of_the_same_name(void **state)
{
    (void)state;
    add_own("spiral.nsnake", "name = Mine\n" GRID);
    assert_string_equal(name_of("spiral"), "Mine");
}

static void a_file_is_loaded_by_its_path(void **state)
{
    (void)state;
    write_file("spiral.nsnake", "name = Here\n" GRID);
    write_file("plain", GRID);
    assert_string_equal(name_of("spiral.nsnake"), "Here");
    assert_string_equal(name_of("./spiral.nsnake"), "Here");
    assert_string_equal(name_of("plain"), "plain");
    assert_string_equal(name_of("spiral"), "Spiral");
}

static void an_unknown_name_is_refused_with_the_known_ones(void **state)
{
    (void)state;
    assert_false(level_search_load(&level, "spira", &error));
    assert_contains(error.text, "there is no level \"spira\"");
    assert_contains(error.text, ", spiral, ");
}

static void a_path_that_cannot_be_read_is_refused_with_the_cause(void **state)
{
    (void)state;
    assert_false(level_search_load(&level, "no/such.nsnake", &error));
    assert_contains(error.text, "cannot read no/such.nsnake: No such file");
    assert_false(level_search_load(&level, "snakemux/", &error));
    assert_contains(error.text, "Is a directory");
}

static void a_fault_in_the_players_level_names_its_file(void **state)
{
    (void)state;
    add_own("bad.nsnake", "\nstart\n");
    assert_false(level_search_load(&level, "bad", &error));
    assert_contains(error.text, "/snakemux/levels/bad.nsnake:2: no \"end\"");
}

static void a_huge_file_is_refused_with_the_limit(void **state)
{
    (void)state;
    buffer_printf(&scratch_text, GRID ";%*s", 2 * LEVEL_MAX_BYTES, "");
    write_file("huge.nsnake", scratch_text.data);
    assert_false(level_search_load(&level, "huge.nsnake", &error));
    assert_contains(error.text, "huge.nsnake:7: the file passes the limit of 128 KiB");
}

static void the_list_is_sorted_and_holds_each_loadable_name_once(void **state)
{
    (void)state;
    static const char *const files[] = {"Zoo.nsnake",  "arch.nsnake",    "SPIRAL.nsnake",
                                        "b\tc.nsnake", ".hidden.nsnake", "notes.txt"};
    struct named_level *list;
    int ours = level_search_list(&list);
    free(list);
    for (int i = 0; i < COUNT(files); i++)
        add_own(files[i], GRID);
    int count = level_search_list(&list);
    assert_int_equal(count, ours + 3);
    for (int i = 0; i < count; i++) {
        assert_true(i == 0 || strcasecmp(list[i - 1].name, list[i].name) < 0);
        assert_true(level_search_load(&level, list[i].name, &error));
    }
    free(list);
}

static void our_levels_need_no_data_folder(void **state)
{
    (void)state;
    unsetenv("HOME");
    unsetenv("XDG_DATA_HOME");
    assert_string_equal(name_of("spiral"), "Spiral");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_name_is_found_in_any_letter_case),
        SCRATCH_TEST(the_players_level_hides_ours_of_the_same_name),
        SCRATCH_TEST(a_file_is_loaded_by_its_path),
        SCRATCH_TEST(an_unknown_name_is_refused_with_the_known_ones),
        SCRATCH_TEST(a_path_that_cannot_be_read_is_refused_with_the_cause),
        SCRATCH_TEST(a_fault_in_the_players_level_names_its_file),
        SCRATCH_TEST(a_huge_file_is_refused_with_the_limit),
        SCRATCH_TEST(the_list_is_sorted_and_holds_each_loadable_name_once),
        SCRATCH_TEST(our_levels_need_no_data_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
