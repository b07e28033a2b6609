#include "check.h"

#include "app/options.h"
#include "store/file.h"

#include <stdio.h>

static struct options options;
static struct error error;

static void a_value_follows_a_space_or_an_equals_sign_and_the_last_wins(void **state)
{
    (void)state;
    options_init(&options);
    char *arguments[] = {"--mode=garden", "--size", "30X20", "--mode",
                         "WALLS",         "--seed", "0",     NULL};
    assert_true(options_read_flags(&options, FOR_PLAY, arguments, &error));
    assert_ptr_equal(options.settings.mode, &modes[MODE_WALLS]);
    assert_int_equal(options.settings.width * 100 + options.settings.height, 3020);
    assert_true(options.settings.seeded);
}

static void a_dash_and_what_follows_two_dashes_are_operands(void **state)
{
    (void)state;
    options_init(&options);
    char *arguments[] = {"-", "--loop", "--", "--fps", NULL};
    assert_true(options_read_flags(&options, FOR_SHOW, arguments, &error));
    assert_true(options.loop);
    assert_int_equal(options.operand_count, 2);
    assert_string_equal(options.operands[1], "--fps");
}

static void a_tmux_option_from_a_file_with_crlf_reads_like_a_clean_one(void **state)
{
    (void)state;
    options_init(&options);
    assert_true(options_read_tmux(&options, " Wild\r|snakemux||snakemux|nokia|snakemux|", &error));
    assert_ptr_equal(options.settings.mode, &modes[MODE_WILD]);
    assert_ptr_equal(options.settings.speed, &speeds[SPEED_NORMAL]);
    assert_string_equal(options.settings.theme->name, "nokia");
}

static void the_man_page_has_every_option_of_the_help(void **state)
{
    (void)state;
    struct buffer help = {0}, page = {0};
    options_describe(&help);
    assert_int_equal(file_read(SOURCE_DIR "/docs/snakemux.6", 1 << 16, &page, &error), FILE_OK);
    int found = 0;
    for (const char *flag = help.data; (flag = strstr(flag + 1, " --")); found++) {
        char name[32] = "Fl -";
        assert_int_equal(sscanf(flag, " --%20s", name + strlen(name)), 1);
        assert_contains(page.data, name);
    }
    assert_true(found > 20);
    buffer_close(&help);
    buffer_close(&page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_follows_a_space_or_an_equals_sign_and_the_last_wins),
        cmocka_unit_test(a_dash_and_what_follows_two_dashes_are_operands),
        cmocka_unit_test(a_tmux_option_from_a_file_with_crlf_reads_like_a_clean_one),
        cmocka_unit_test(the_man_page_has_every_option_of_the_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
