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
    char *arguments[] = {"play",  "--mode=garden", "--size", "30X20", "--mode",
                         "WALLS", "--seed",        "0",      NULL};
    assert_true(options_read_flags(&options, FOR_PLAY, COUNT(arguments) - 1, arguments, &error));
    assert_ptr_equal(options.settings.game.mode, &modes[MODE_WALLS]);
    assert_int_equal(options.settings.game.width * 100 + options.settings.game.height, 3020);
    assert_true(options.settings.game.seeded);
}

static void a_dash_and_what_follows_two_dashes_are_operands(void **state)
{
    (void)state;
    options_init(&options);
    char *arguments[] = {"show", "-", "--loop", "--", "--fps", NULL};
    assert_true(options_read_flags(&options, FOR_SHOW, COUNT(arguments) - 1, arguments, &error));
    assert_true(options.clips.loop);
    assert_int_equal(options.operand_count, 2);
    assert_string_equal(options.operands[1], "--fps");
}

static void a_tmux_option_from_a_file_with_crlf_reads_like_a_clean_one(void **state)
{
    (void)state;
    options_init(&options);
    assert_true(options_read_tmux(&options, " Wild\r|snakemux||snakemux|nokia|snakemux|", &error));
    assert_ptr_equal(options.settings.game.mode, &modes[MODE_WILD]);
    assert_ptr_equal(options.settings.game.speed, &speeds[SPEED_NORMAL]);
    assert_string_equal(options.settings.theme->name, "nokia");
}

static bool read_line(int command, const char *line)
{
    static char copy[200];
    char *arguments[12] = {"snakemux"};
    int count = 1;
    snprintf(copy, sizeof copy, "%s", line);
    for (char *word = strtok(copy, " "); word; word = strtok(NULL, " "))
        arguments[count++] = word;
    options_init(&options);
    return options_read_flags(&options, command, count, arguments, &error);
}

static void the_first_fault_is_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--mod walls", "unknown option '--mod'"},
        {"--au", "unknown option '--au'"},
        {"--spe", "unknown option '--spe'"},
        {"--popup on", "unknown option '--popup'"},
        {"-hello", "unknown option '-hello'"},
        {"--auto=yes --frob", "--auto takes no value"},
        {"--auto --speed", "--speed needs a value: slow, normal or fast"},
        {"--tick=", "--tick takes a whole number from 1 to 60000, not ''"},
        {"--loop", "--loop is not for this command"},
        {"--rival autopilot", "--rival takes easy, normal or hard"},
        {"--rival hard,", "--rival takes"},
        {"--rival ,hard", "--rival takes"},
        {"--rival hard,none", "--rival takes"},
        {"--rival hard,easy,easy,easy,easy,easy,easy,easy,easy", "--rival takes"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        assert_false(read_line(FOR_PLAY, cases[i][0]));
        assert_contains(error.text, cases[i][1]);
        assert_false(options.help);
    }
    assert_false(read_line(0, "--seed 1"));
    assert_false(read_line(0, "--frob -h"));
    assert_true(options.help);
}

static void one_rival_is_named_or_two_or_none(void **state)
{
    (void)state;
    assert_true(read_line(FOR_SIM, "--rival Hard,easy"));
    assert_ptr_equal(options.rivals[0], &pilot_kinds[PILOT_HARD]);
    assert_ptr_equal(options.rivals[1], &pilot_kinds[PILOT_EASY]);
    assert_true(read_line(FOR_PLAY, "--rival hard,easy --rival normal"));
    assert_ptr_equal(options.rivals[0], &pilot_kinds[PILOT_NORMAL]);
    assert_null(options.rivals[1]);
    assert_true(read_line(FOR_PLAY, "--rival hard --rival none"));
    assert_null(options.rivals[0]);
}

/* That one has the value, and the others are not set. */
static bool read_tmux_option(const char *name, const char *value)
{
    struct buffer format = {0}, expanded = {0};
    options_tmux_format(&format);
    const char *option = strstr(format.data, name);
    for (const char *at = format.data; (at = strstr(at + 1, "|snakemux|")) && at < option;)
        buffer_add_text(&expanded, "|snakemux|");
    buffer_printf(&expanded, "%s|snakemux|", value);
    bool good = options_read_tmux(&options, expanded.data, &error);
    buffer_close(&format);
    buffer_close(&expanded);
    return good;
}

static void only_a_flag_names_a_program(void **state)
{
    (void)state;
    assert_true(read_line(FOR_SIM, "--rival hard,bots/Mine.py --pilot cat"));
    assert_string_equal(options.rivals[1]->program->path, "bots/Mine.py");
    assert_string_equal(options.rivals[1]->name, "Mine.py");
    assert_string_equal(options.pilot->program->path, "./cat");
    assert_true(read_line(FOR_SIM, "--rival ./hard"));
    assert_false(pilot_is_rival(options.rivals[0]));

    assert_true(read_line(FOR_TITLE, ""));
    options_suggest(&options, "rival", "./mine.py");
    options_suggest(&options, "pilot", "./mine.py");
    assert_true(!options.rivals[0] && !options.pilot);
    assert_true(read_line(FOR_TITLE, ""));
    assert_false(read_tmux_option("rival", "./mine.py"));
    assert_contains(error.text, "@snakemux-rival takes");
    assert_null(options.rivals[0]);
}

static void a_flag_wins_over_tmux_and_tmux_over_a_suggestion(void **state)
{
    (void)state;
    assert_true(read_line(FOR_TITLE, "--mode wrap"));
    assert_true(options_read_tmux(&options, "wild|snakemux|fast|snakemux|", &error));
    options_suggest(&options, "mode", "walls");
    options_suggest(&options, "speed", "slow");
    options_suggest(&options, "theme", "gone");
    options_suggest(&options, "level", "spiral");
    assert_ptr_equal(options.settings.game.mode, &modes[MODE_WRAP]);
    assert_ptr_equal(options.settings.game.speed, &speeds[SPEED_FAST]);
    assert_ptr_equal(options.settings.theme, themes);
    assert_string_equal(options.settings.game.level_name, "spiral");
    assert_false(options_read_tmux(&options, "tame|snakemux|", &error));
    assert_contains(error.text, "@snakemux-mode takes");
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
        cmocka_unit_test(the_first_fault_is_named),
        cmocka_unit_test(one_rival_is_named_or_two_or_none),
        cmocka_unit_test(only_a_flag_names_a_program),
        cmocka_unit_test(a_flag_wins_over_tmux_and_tmux_over_a_suggestion),
        cmocka_unit_test(the_man_page_has_every_option_of_the_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
