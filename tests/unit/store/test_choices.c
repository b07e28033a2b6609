#include "unit/store/scratch.h"

#include "store/choices.h"

static void without_a_file_nothing_is_chosen(void **state)
{
    (void)state;
    struct choices choices = {.mode = "stale"};
    assert_true(choices_read(&choices, &error));
    assert_string_equal(choices.mode, "");
}

static void an_empty_choice_replaces_a_full_one(void **state)
{
    (void)state;
    struct choices choices;
    install_sample("choices-v1.txt", "choices");
    assert_true(choices_write(&(struct choices){.mode = "walls", .theme = "light"}, &error));
    assert_true(choices_read(&choices, &error));
    assert_string_equal(choices.mode, "walls");
    assert_string_equal(choices.level, "");
    assert_string_equal(choices.theme, "light");
}

static void no_choice_can_damage_the_file(void **state)
{
    (void)state;
    struct choices choices = {.level = "a\nend\n\xff", .speed = " "};
    memset(choices.theme, 'x', CHOICE_SIZE - 1);
    assert_true(choices_write(&choices, &error));
    assert_true(choices_read(&choices, &error));
    assert_string_equal(choices.level, "a?end??");
    assert_int_equal(strlen(choices.theme), CHOICE_SIZE - 1);
}

static void format_1_opens(void **state)
{
    (void)state;
    struct choices choices;
    install_sample("choices-v1.txt", "choices");
    assert_true(choices_read(&choices, &error));
    assert_string_equal(choices.mode, "wild");
    assert_string_equal(choices.speed, "fast");
    assert_string_equal(choices.level, "My café");
    assert_string_equal(choices.theme, "nokia");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(without_a_file_nothing_is_chosen),
        SCRATCH_TEST(an_empty_choice_replaces_a_full_one),
        SCRATCH_TEST(no_choice_can_damage_the_file),
        SCRATCH_TEST(format_1_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
