#include "check.h"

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
    assert_string_equal(quote_format("#(touch x)#{pid}#[fg=red]").text,
                        "\"##(touch x)##{pid}##[fg=red]\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_parser_expands_is_escaped),
        cmocka_unit_test(a_command_stays_one_line_of_ascii),
        cmocka_unit_test(a_format_cannot_run_or_expand_anything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
