/* Replays as they come by mail or chat. */
#include "unit/store/scratch.h"

#include "store/attempt_text.h"
#include "store/replays.h"

static struct buffer replay, message;

/* A match in a maze with a long name, on a board that is wider than a line of mail. */
static void make_replay(const char *name)
{
    static struct attempt attempt = {.id = 1, .speed = speeds};
    start(MODE_VERSUS_WRAP, 90, 10, 1);
    snprintf(game.level_name, sizeof game.level_name, "%s", name);
    recording_begin(&attempt.recording, &game);
    for (int step = 0; step < 500; step++) {
        if (step % 11 == 0)
            recording_steer(&attempt.recording, &game, 0, (enum direction)(step / 11 % 2), false);
        if (game.status != GAME_OVER)
            recording_step(&attempt.recording, &game);
    }
    attempt.game = game;
    buffer_clear(&replay);
    buffer_add_text(&replay, "snakemux replay 1\n");
    replay_text_write(&attempt, &replay);
    buffer_add_text(&replay, "end\n");
    recording_close(&attempt.recording);
}

/* Folds at the last space that fits, or where there is none at the margin. */
static void add_folded(const char *prefix, int margin, const char *space)
{
    for (const char *at = replay.data; *at; at += *at == ' ' || *at == '\n') {
        int line = (int)strcspn(at, "\n"), length = MIN(line, margin);
        while (length > 0 && length < line && at[length] != ' ')
            length--;
        buffer_add_text(&message, prefix);
        for (const char *end = at + (length ? length : margin); at < end; at++)
            buffer_add_text(&message, *at == ' ' ? space : (char[]){*at, 0});
        buffer_add_text(&message, "\r\n");
    }
}

static bool opens(void)
{
    write_file("message", message.data);
    buffer_close(&message);
    struct attempt *attempt = replays_load("message", 0, &error);
    bool same = attempt && attempt->game.moves == game.moves;
    attempt_free(attempt);
    return same;
}

static void words_around_it_quoting_and_folds_change_nothing(void **state)
{
    (void)state;
    static const char *const prefixes[] = {"", "> ", ">> > ", "    "};
    make_replay("the end of a long and winding road, with many more words to come");
    for (int margin = 30; margin < 100; margin++) {
        buffer_add_text(&message, "Hi, give this to snakemux replay -\nend\n\n```\n");
        add_folded(prefixes[margin % 4], margin, margin % 3 ? " " : "\xc2\xa0");
        buffer_add_text(&message, "```\n-- \nkeys to my heart\n");
        if (!opens())
            fail_msg("at %d: %s", margin, error.text);
    }
}

static void a_name_with_a_no_break_space_still_passes_its_check(void **state)
{
    (void)state;
    make_replay("Cafe\xc2\xa0zero");
    add_folded("", 200, " ");
    if (!opens())
        fail_msg("%s", error.text);
}

static void none_or_two_are_refused_with_the_cause(void **state)
{
    (void)state;
    make_replay("");
    add_folded("", 200, " ");
    add_folded("> ", 200, " ");
    assert_false(opens());
    assert_contains(error.text, "holds 2 replays");
    buffer_add_text(&message, "I forgot the attachment\n");
    assert_false(opens());
    assert_contains(error.text, "holds no replay");
}

/* In quadratic time, this would run into the alarm. */
static void two_million_folded_lines_are_refused(void **state)
{
    (void)state;
    buffer_add_text(&message, "snakemux replay 1\nkeys 1\n");
    while (message.length < 4000000)
        buffer_add_text(&message, "1\n");
    alarm(15);
    assert_false(opens());
    alarm(0);
    assert_contains(error.text, "is damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(words_around_it_quoting_and_folds_change_nothing),
        SCRATCH_TEST(a_name_with_a_no_break_space_still_passes_its_check),
        SCRATCH_TEST(two_million_folded_lines_are_refused),
        SCRATCH_TEST(none_or_two_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
