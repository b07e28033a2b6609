#include "unit/store/scratch.h"

#include "store/choices.h"

static const char *stored(const char *key)
{
    static struct choices choices;
    assert_true(choices_read(&choices, &error));
    return choices.names[(const char *const *)TABLE_FIND(setting_keys, key) - setting_keys];
}

static void without_a_file_nothing_is_chosen(void **state)
{
    (void)state;
    assert_string_equal(stored("mode"), "");
}

static void an_empty_choice_replaces_a_full_one_and_leaves_the_others(void **state)
{
    (void)state;
    install_sample("choices-v1.txt", "choices");
    assert_true(choices_set(SETTING_LEVEL, "", &error));
    assert_string_equal(stored("level"), "");
    assert_string_equal(stored("theme"), "nokia");
}

static void no_choice_can_damage_the_file(void **state)
{
    (void)state;
    char endless[2 * RECORDS_NAME_SIZE] = "";
    memset(endless, 'x', sizeof endless - 1);
    assert_true(choices_set(SETTING_LEVEL, "a\nend\n\xff", &error));
    assert_true(choices_set(SETTING_SPEED, " ", &error));
    assert_true(choices_set(SETTING_THEME, endless, &error));
    assert_string_equal(stored("level"), "a?end??");
    assert_int_equal(strlen(stored("theme")), RECORDS_NAME_SIZE - 1);
}

/* Nobody else sets this key, so each value must still be there when it is read back. */
static bool choose_often(int number)
{
    enum setting key = number ? SETTING_MODE : SETTING_THEME;
    bool kept = true;
    for (char name[] = "a"; kept && name[0] <= 'z'; name[0]++) {
        struct choices choices;
        kept = choices_set(key, name, &error) && choices_read(&choices, &error) &&
               strcmp(choices.names[key], name) == 0;
    }
    return kept;
}

static void two_games_that_choose_at_once_lose_no_update(void **state)
{
    (void)state;
    pid_t first = spawn(choose_often, 0), second = spawn(choose_often, 1);
    assert_int_equal(await(first) | await(second), 0);
    assert_string_equal(stored("mode"), "z");
    assert_string_equal(stored("theme"), "z");
}

static void format_1_opens(void **state)
{
    (void)state;
    install_sample("choices-v1.txt", "choices");
    assert_string_equal(stored("mode"), "wild");
    assert_string_equal(stored("speed"), "fast");
    assert_string_equal(stored("level"), "My café");
    assert_string_equal(stored("theme"), "nokia");
}

static void format_2_opens(void **state)
{
    (void)state;
    install_sample("choices-v2.txt", "choices");
    assert_string_equal(stored("size"), "small");
    assert_string_equal(stored("rival"), "normal");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(without_a_file_nothing_is_chosen),
        SCRATCH_TEST(an_empty_choice_replaces_a_full_one_and_leaves_the_others),
        SCRATCH_TEST(no_choice_can_damage_the_file),
        SCRATCH_TEST(two_games_that_choose_at_once_lose_no_update),
        SCRATCH_TEST(format_1_opens),
        SCRATCH_TEST(format_2_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
