#include "check.h"

#include "tmux/program.h"
#include "tmux/quote.h"

static void check(void (*quote)(struct buffer *, const char *), const char *text,
                  const char *quoted)
{
    struct buffer command = {0};
    quote(&command, text);
    assert_string_equal(command.data, quoted);
    buffer_close(&command);
}

static void what_the_parser_expands_is_escaped(void **state)
{
    (void)state;
    check(quote_argument, "", " \"\"");
    check(quote_argument, "~/$HOME \"a\\b\" ; '#{x}'", " \"\\~/\\$HOME \\\"a\\\\b\\\" ; '#{x}'\"");
}

static void a_command_stays_one_line_of_ascii(void **state)
{
    (void)state;
    check(quote_argument, "a\nkill-server\t\xff", " \"a\\012kill-server\\011\\377\"");
}

static void a_format_cannot_run_or_expand_anything(void **state)
{
    (void)state;
    check(quote_format_argument, "#(touch x)#{pid}#[fg=red]", " \"##(touch x)##{pid}##[fg=red]\"");
}

static void versions_from_3_2_on_are_new_enough(void **state)
{
    (void)state;
    static const char *const good[] = {"tmux 3.2\n", "tmux 3.2a",     "tmux 3.10",
                                       "tmux 4.0",   "tmux next-3.7", "tmux openbsd-7.4",
                                       "tmux master"};
    static const char *const bad[] = {"tmux 3.1c\n", "tmux 2.9a", "tmux next-3.1", "", "sh: oops"};
    for (int i = 0; i < COUNT(good); i++)
        assert_true(program_is_new_enough(good[i]));
    for (int i = 0; i < COUNT(bad); i++)
        assert_false(program_is_new_enough(bad[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_parser_expands_is_escaped),
        cmocka_unit_test(a_command_stays_one_line_of_ascii),
        cmocka_unit_test(a_format_cannot_run_or_expand_anything),
        cmocka_unit_test(versions_from_3_2_on_are_new_enough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
