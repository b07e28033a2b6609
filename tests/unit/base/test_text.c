#include "check.h"

#include "base/error.h"
#include "base/lines.h"
#include "base/text.h"

static void a_number_is_digits_and_nothing_else(void **state)
{
    (void)state;
    static const char *const bad[] = {"", "-1", "+1", " 1", "1 ", "1.5", "0x10", "1e3"};
    uint64_t number;
    for (int i = 0; i < COUNT(bad); i++)
        assert_false(text_to_u64(bad[i], &number));
    assert_true(text_to_u64("010", &number));
    assert_int_equal(number, 10);
}

static void numbers_out_of_range_are_refused_and_never_wrap(void **state)
{
    (void)state;
    uint64_t wide;
    int number = 0;
    assert_true(text_to_u64("18446744073709551615", &wide) && wide == UINT64_MAX);
    assert_false(text_to_u64("18446744073709551616", &wide));
    assert_false(text_to_int("4294967301", 1, 9, &number));
    assert_false(text_to_int("0", 1, 9, &number));
    assert_false(text_to_int("10", 1, 9, &number));
    assert_true(text_to_int("9", 1, 9, &number));
    assert_int_equal(number, 9);
}

static void a_size_is_two_positive_numbers_around_an_x(void **state)
{
    (void)state;
    static const char *const bad[] = {"", "20", "20x", "x9", "0x9", "2x3x4", "10000x9", "2 x 3"};
    int width = 0, height = 0;
    for (int i = 0; i < COUNT(bad); i++)
        assert_false(text_to_size(bad[i], &width, &height));
    assert_true(text_to_size("38X20", &width, &height));
    assert_int_equal(width, 38);
    assert_int_equal(height, 20);
}

static void only_well_formed_utf8_counts_as_a_character(void **state)
{
    (void)state;
    static const char *const bad[] = {"\x80",         "\xc3", "\xc0\xaf",
                                      "\xed\xa0\x80", "\xff", "\xf4\x90\x80\x80"};
    for (int i = 0; i < COUNT(bad); i++)
        assert_int_equal(text_character_length(bad[i]), 0);
    assert_int_equal(text_character_length("é"), 2);
    assert_int_equal(text_character_length("€"), 3);
    assert_int_equal(text_character_length("🐍"), 4);
}

static void a_printable_copy_hides_controls_and_cuts_between_characters(void **state)
{
    (void)state;
    char copy[8];
    text_copy_printable(copy, sizeof copy, "\033[\xc2\x9b\xff\x7fé");
    assert_string_equal(copy, "?[???é");
    text_copy_printable(copy, sizeof copy, "éééé");
    assert_string_equal(copy, "ééé");
}

static void text_after_needs_the_whole_prefix(void **state)
{
    (void)state;
    assert_string_equal(text_after("--mode=wrap", "--mode="), "wrap");
    assert_null(text_after("--mod", "--mode="));
}

static void an_error_is_one_line_whatever_it_quotes(void **state)
{
    (void)state;
    struct error error;
    error_set(&error, "cannot open %s", "a\nb");
    assert_string_equal(error.text, "cannot open a?b");
    error_set(&error, "%5000d", 1);
    assert_int_equal(strlen(error.text), sizeof error.text - 1);
}

static void lines_end_alike_in_every_editors_way(void **state)
{
    (void)state;
    static const char text[] = "\xef\xbb\xbfone\r\ntwo\n\nfour\rfive";
    static const char *const expected[] = {"one", "two", "", "four", "five"};
    struct lines lines;
    lines_init(&lines, text, strlen(text));
    for (int i = 0; i < COUNT(expected); i++) {
        assert_string_equal(lines_next(&lines), expected[i]);
        assert_int_equal(lines.number, i + 1);
    }
    assert_null(lines_next(&lines));
    lines_close(&lines);
}

static void trimming_keeps_the_spaces_inside(void **state)
{
    (void)state;
    char line[] = " \ta b\t ", blank[] = "  ";
    assert_string_equal(lines_trim(line), "a b");
    assert_string_equal(lines_trim(blank), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_is_digits_and_nothing_else),
        cmocka_unit_test(numbers_out_of_range_are_refused_and_never_wrap),
        cmocka_unit_test(a_size_is_two_positive_numbers_around_an_x),
        cmocka_unit_test(only_well_formed_utf8_counts_as_a_character),
        cmocka_unit_test(a_printable_copy_hides_controls_and_cuts_between_characters),
        cmocka_unit_test(text_after_needs_the_whole_prefix),
        cmocka_unit_test(an_error_is_one_line_whatever_it_quotes),
        cmocka_unit_test(lines_end_alike_in_every_editors_way),
        cmocka_unit_test(trimming_keeps_the_spaces_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
