#include "unit/game/player.h"

#include "store/attempt_text.h"
#include "store/game_text.h"

#include <stdio.h>

static struct attempt written = {.speed = &speeds[SPEED_FAST], .tick_ms = 40}, loaded;
static struct buffer text;

static bool is_same(const struct game *one, const struct game *other)
{
    struct buffer first = {0}, second = {0};
    game_text_write(one, &first);
    game_text_write(other, &second);
    bool same = strcmp(first.data, second.data) == 0;
    buffer_close(&first);
    buffer_close(&second);
    return same;
}

static bool parse_text(void)
{
    return stored_parse(&replay_text_format, "sent", &text, &loaded, &error);
}

static void replace(const char *from, const char *to)
{
    struct buffer changed = {0};
    const char *rest = text.data;
    assert_contains(rest, from);
    for (const char *place; (place = strstr(rest, from)); rest = place + strlen(from))
        buffer_printf(&changed, "%.*s%s", (int)(place - rest), rest, to);
    buffer_add_text(&changed, rest);
    buffer_close(&text);
    text = changed;
}

static bool write_and_parse(void)
{
    written.game = game;
    buffer_clear(&text);
    buffer_add_text(&text, "snakemux replay 1\n");
    replay_text_write(&written, &text);
    buffer_add_text(&text, "end\n");
    return parse_text();
}

/* With bursts of keys, and changes of mind. */
static void play_carelessly(struct recording *recording, struct rng *rng, int steps)
{
    for (int step = 0; step < steps && !is_finished(&game); step++) {
        recording_step(recording, &game);
        for (int player = 0; player < game.mode->snakes; player++) {
            while (rng_below(rng, 10) == 0)
                recording_steer(recording, &game, player, (enum direction)rng_below(rng, 4), false);
            recording_steer(recording, &game, player, choose_way(player, rng), rng_below(rng, 20));
        }
    }
}

static void any_game_replays_from_any_point(void **state)
{
    (void)state;
    int staged = 0, dashing = 0;
    for (uint64_t seed = 0; seed < 1200; seed++) {
        struct rng rng = {seed};
        start_seeded((int)(seed / 4 % MODE_COUNT), seed);
        play_carelessly(NULL, &rng, seed % 3 ? rng_below(&rng, 40) : 0);
        dashing += game.wild.dash_steps > 0;
        recording_begin(&written.recording, &game);
        play_carelessly(&written.recording, &rng, 200);
        staged += game.stage > written.recording.start.stage;
        assert_holds(write_and_parse() && is_same(&loaded.game, &game), seed);
        assert_true(loaded.speed == written.speed && loaded.tick_ms == 40);
    }
    assert_true(staged > 100 && dashing > 0);
}

static void a_playback_passes_through_every_state_of_the_game(void **state)
{
    (void)state;
    static struct game shown;
    static struct recording copy;
    struct rng rng = {1};
    start(MODE_VERSUS, 12, 9, 1);
    recording_begin(&written.recording, &game);
    struct playback playback = playback_begin(&written.recording, &shown);
    while (!is_finished(&game)) {
        play_carelessly(&written.recording, &rng, 1);
        assert_true(playback_step(&playback, &shown) && is_same(&shown, &game));
        assert_false(playback_step(&playback, &shown));
    }
    recording_copy(&copy, &written.recording);
    recording_close(&written.recording);
    for (playback = playback_begin(&copy, &shown); playback_step(&playback, &shown);)
        continue;
    assert_true(is_same(&shown, &game));
    recording_close(&copy);
}

static void only_keys_that_change_something_are_kept(void **state)
{
    (void)state;
    start(MODE_VERSUS, 20, 10, 1);
    recording_begin(&written.recording, &game);
    recording_steer(&written.recording, &game, 0, DIRECTION_RIGHT, false);
    recording_steer(&written.recording, &game, 0, DIRECTION_UP, true);
    recording_steer(&written.recording, &game, 0, DIRECTION_UP, true);
    recording_steer(&written.recording, &game, 0, DIRECTION_DOWN, true);
    recording_step(&written.recording, &game);
    recording_step(&written.recording, &game);
    recording_steer(&written.recording, &game, 1, DIRECTION_UP, false);
    recording_steer(&written.recording, &game, 1, DIRECTION_DOWN, false);
    assert_true(write_and_parse());
    assert_contains(text.data, "\nkeys 0u 0d! 2U\ncheck ");
}

static void a_game_past_the_limits_keeps_its_end_and_stays_readable(void **state)
{
    (void)state;
    start(MODE_WRAP, 20, 10, 1);
    clear_food();
    put(THING_APPLE, 0, 0);
    recording_begin(&written.recording, &game);
    for (int i = 0; i < RECORDING_MAX_KEYS; i++)
        recording_steer(&written.recording, &game, 0, i % 2 ? DIRECTION_RIGHT : DIRECTION_UP, true);
    for (int i = 0; i < RECORDING_MAX_STEPS; i++)
        recording_step(&written.recording, &game);
    assert_true(write_and_parse() && loaded.recording.start.moves == 0);
    assert_in_range(text.length, 1, 3 * 1024 * 1024);
    replace("\ncheck ", "\nkeys 0u\ncheck ");
    assert_false(parse_text());
    assert_contains(error.text, "more than 500000 keys");

    recording_step(&written.recording, &game);
    assert_true(write_and_parse() && loaded.recording.steps == 1);
    for (int i = 0; i < RECORDING_MAX_KEYS + 3; i++)
        recording_steer(&written.recording, &game, 0, i % 2 ? DIRECTION_RIGHT : DIRECTION_UP, true);
    assert_true(write_and_parse() && loaded.recording.key_count == 2);
}

static void read_fixture(const char *mode)
{
    char path[1024];
    snprintf(path, sizeof path, SOURCE_DIR "/tests/fixtures/replay-v%d-%s.txt",
             strcmp(mode, "arena") == 0 ? 2 : 1, mode);
    buffer_clear(&text);
    assert_int_equal(file_read(path, 1 << 16, &text, &error), FILE_OK);
}

/* If this fails, the rules have changed, and every replay that players have kept is lost. */
static void the_rules_still_play_each_modes_fixture(void **state)
{
    (void)state;
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        read_fixture(modes[mode].name);
        if (!parse_text())
            fail_msg("%s: %s", modes[mode].name, error.text);
        assert_ptr_equal(loaded.game.mode, &modes[mode]);
        assert_true(attempt_is_over(&loaded) && loaded.game.bites >= 20);
    }
}

static void the_arenas_fixture_passes_a_snake_to_a_guest_and_back(void **state)
{
    (void)state;
    read_fixture("arena");
    assert_true(parse_text());
    assert_string_equal(loaded.lineup, "-neh");
    assert_string_equal(loaded.game.snakes[3].name, "Cobra");
    assert_int_equal(loaded.game.snakes[3].score, 122);
    struct playback playback = playback_begin(&loaded.recording, &game);
    while (playback.steps < 100)
        playback_step(&playback, &game);
    assert_string_equal(game.snakes[3].name, "Ada L");
    assert_int_equal(game.snakes[3].score, 0);
    replace("\nhandover 100 ", "\nhandover 101 ");
    assert_false(parse_text());
}

static void a_replay_reads_the_same_however_it_was_saved(void **state)
{
    (void)state;
    read_fixture("versus");
    replace("\n", "  \r\n\r\n");
    replace("snakemux replay", "\xef\xbb\xbfsnakemux replay");
    assert_true(parse_text());
}

static void a_replay_that_is_changed_or_cut_short_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"\nscore 0", "\nscore 9", "does not match the rules"},
        {"\ncheck ", "\nkeys 0u 0l\ncheck ", "does not match the rules"},
        {"\nrecording ", "\nrecording 1", "does not match the rules"},
        {"\nrecording ", "\nrecording 1000000", "not a number from 0 to 1000000"},
        {"\nkeys ", "\nkeys 99999999999999999999u ", "a key comes after the last step"},
        {"\nkeys ", "\nkeys 0U ", "\"0U\" is not a key"},
        {"\nkeys ", "\nkeys u ", "\"u\" is not a key"},
        {"\nkeys ", "\nkeys 3 ", "\"3\" is not a key"},
        {"\nkeys ", "\nkeys 0u!! ", "is not a key"},
        {"tick 0", "tick 60001", "not a number from 0 to 60000"},
        {"mode walls", "mode zen", "unknown mode"},
        {"speed ", "speed x", "unknown speed"},
        {"replay 1", "replay 3", "newer snakemux"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        read_fixture("walls");
        replace(cases[i][0], cases[i][1]);
        assert_false(parse_text());
        assert_contains(error.text, cases[i][2]);
    }
    read_fixture("walls");
    for (text.length--; text.length-- > 0;)
        assert_false(parse_text());
    text.length = 0;
}

/* Saves `game` with the recording that was written, and reads it back. */
static void save_and_parse(void)
{
    written.game = game;
    buffer_clear(&text);
    buffer_add_text(&text, "snakemux saved 2\n");
    saved_text_write(&written, 0, &text);
    buffer_add_text(&text, "end\n");
    assert_true(stored_parse(&saved_text_format, "saved", &text,
                             &(struct saved_text){.attempt = &loaded}, &error));
}

static void a_saved_game_outlives_a_recording_that_is_missing_or_leads_elsewhere(void **state)
{
    (void)state;
    start(MODE_WRAP, 20, 10, 1);
    recording_begin(&written.recording, &game);
    save_and_parse();
    assert_true(loaded.recording.steps == 0 && is_same(&loaded.recording.start, &game));
    play_carelessly(&written.recording, &(struct rng){1}, 10);
    save_and_parse();
    assert_true(loaded.recording.steps == 10 && loaded.recording.start.moves == 0);
    snake->score++;
    save_and_parse();
    assert_true(loaded.recording.steps == 0 && is_same(&loaded.recording.start, &game));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_game_replays_from_any_point),
        cmocka_unit_test(a_playback_passes_through_every_state_of_the_game),
        cmocka_unit_test(only_keys_that_change_something_are_kept),
        cmocka_unit_test(a_game_past_the_limits_keeps_its_end_and_stays_readable),
        cmocka_unit_test(the_rules_still_play_each_modes_fixture),
        cmocka_unit_test(the_arenas_fixture_passes_a_snake_to_a_guest_and_back),
        cmocka_unit_test(a_replay_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_replay_that_is_changed_or_cut_short_is_refused),
        cmocka_unit_test(a_saved_game_outlives_a_recording_that_is_missing_or_leads_elsewhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
