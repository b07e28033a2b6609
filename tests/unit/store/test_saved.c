#include "unit/store/scratch.h"

#include "game/wild.h"
#include "store/progress.h"
#include "store/saved.h"
#include "store/scores.h"

enum { NOON_ON_2026_03_01_S = 1772366400 };

static struct attempt saved;
static int64_t now_ms = NOON_ON_2026_03_01_S * (int64_t)1000;

static void load(uint64_t id)
{
    struct attempt *found = saved_open(id, &error);
    if (!found) {
        fail_msg("%s", error.text);
        return;
    }
    game = found->game;
    saved = (struct attempt){
        .id = id, .speed = found->speed, .tick_ms = found->tick_ms, .ranked = found->ranked};
    attempt_free(found);
}

static void write_game(void)
{
    saved.game = game;
    if (!saved_claim(saved.id, &error) || !saved_write(&saved, now_ms++, &error))
        fail_msg("%s", error.text);
    saved_release(saved.id);
}

static void set_up(uint64_t id, int score, int moves)
{
    start(MODE_GARDEN, 20, 10, id);
    snake->score = score;
    game.moves = moves;
    saved = (struct attempt){.id = id, .speed = &speeds[SPEED_SLOW], .tick_ms = 25};
}

static void save(uint64_t id, int score, int moves)
{
    set_up(id, score, moves);
    write_game();
}

/* As a player does who quits, or with `lost` dies. */
static void leave(uint64_t id, int score, bool lost)
{
    set_up(id, score, 1);
    game.status = lost ? GAME_OVER : GAME_PLAYING;
    snake->fate = lost ? FATE_WALL : FATE_ALIVE;
    saved.game = game;
    saved.ranked = true;
    recording_begin(&saved.recording, &game);
    progress_write(&(struct write_job){WRITE_GAME, id, .attempt = &saved}, true, &error);
    saved_release(id);
}

/* As "ID:SCORE ", the latest first, and then "!" if any is damaged. */
static const char *listed(void)
{
    struct summary *games;
    int count;
    bool whole = saved_list(&games, &count, now_ms, &error);
    buffer_clear(&scratch_text);
    for (int i = 0; i < count; i++)
        buffer_printf(&scratch_text, "%d:%s ", (int)(games[i].id % 100), games[i].score);
    buffer_add_text(&scratch_text, whole ? "" : "!");
    free(games);
    return scratch_text.data;
}

static void without_a_file_there_is_nothing_to_continue(void **state)
{
    (void)state;
    assert_string_equal(listed(), "");
    assert_null(saved_open(1, &error));
}

static void a_new_game_leaves_the_others_saved(void **state)
{
    (void)state;
    save(1, 4, 9);
    struct rng rng = game.rng;
    save(2, 1, 1);
    assert_string_equal(listed(), "2:1 1:4 ");
    load(1);
    assert_true(saved.tick_ms == 25 && !saved.ranked && saved.speed == &speeds[SPEED_SLOW]);
    assert_int_equal(game.rng.state, rng.state);
}

static void the_latest_is_first_even_if_the_clock_was_set_back(void **state)
{
    (void)state;
    save(1, 1, 1);
    save(2, 1, 1);
    now_ms -= 100000;
    save(1, 1, 2);
    assert_string_equal(listed(), "1:1 2:1 ");
}

static void a_save_under_a_future_clock_misdates_no_other(void **state)
{
    (void)state;
    now_ms += 1000000000;
    save(1, 1, 1);
    now_ms -= 1000000000;
    save(2, 1, 1);
    assert_string_equal(listed(), "2:1 1:1 ");
    char when[32];
    snprintf(when, sizeof when, "when %lld\n", (long long)now_ms - 1);
    assert_contains(read_file(data_path("games/2")), when);
}

static void every_game_that_scored_is_kept_and_no_other(void **state)
{
    (void)state;
    for (int id = 1; id <= 30; id++)
        leave((uint64_t)id, id % 2, false);
    now_ms = time(NULL) * (int64_t)1000 + 1000;
    const char *games = listed();
    assert_null(strstr(games, ":0 "));
    assert_int_equal(strlen(games), 5 * 4 + 10 * 5);
}

static bool cannot_touch(int id)
{
    struct summary *games;
    int count;
    return saved_list(&games, &count, now_ms, &error) && games->elsewhere &&
           !saved_discard((uint64_t)id, &error) && !saved_open((uint64_t)id, &error) &&
           strstr(error.text, "open in another terminal");
}

static void a_game_is_one_processes_until_it_is_released(void **state)
{
    (void)state;
    save(1, 5, 80);
    load(1);
    assert_int_equal(await(spawn(cannot_touch, 1)), 0);
    saved_release(1);
    assert_int_not_equal(await(spawn(cannot_touch, 1)), 0);
}

static void a_final_score_is_kept_until_it_can_be_recorded(void **state)
{
    (void)state;
    struct ranking scores;
    write_file(data_path("scores"), "damaged");
    leave(1, 9, true);
    assert_contains(error.text, "scores is damaged");
    for (int repaired = 0; repaired < 2; repaired++) {
        struct records records = {0};
        assert_int_equal(progress_load(&records, true, &error), repaired);
        assert_int_equal(records.game_count, 0);
        assert_int_equal(access(data_path("games/1"), F_OK) != 0, repaired);
        records_close(&records);
        if (!repaired)
            unlink(data_path("scores"));
    }
    assert_true(scores_load(&scores, &error) && scores.tables->entries->points == 9);
    ranking_close(&scores);
}

/* Whether a try at a day's challenge counts as late, if it ends so long after that day has. */
static bool is_late_after(int day, int seconds)
{
    set_up((uint64_t)day, 0, 1);
    game.status = GAME_OVER;
    snake->fate = FATE_WALL;
    saved.ranked = true;
    saved.day = day;
    now_ms = ((int64_t)(day + 1) * 24 * 60 * 60 + seconds) * 1000;
    write_game();
    struct records records = {0};
    assert_true(progress_load(&records, true, &error));
    struct played_day played = *calendar_find(&records.calendar, day);
    records_close(&records);
    assert_int_equal(played.day, day);
    return played.late;
}

static void a_daily_try_is_on_time_until_five_minutes_past_midnight(void **state)
{
    (void)state;
    setenv("TZ", "UTC0", 1);
    tzset();
    assert_false(is_late_after(20000, 5 * 60 - 1));
    assert_true(is_late_after(20001, 5 * 60));
}

static void listing_does_not_read_recordings(void **state)
{
    (void)state;
    struct buffer text = {0};
    save(1, 1, 1);
    buffer_add_text(&text, read_file(data_path("games/1")));
    text.length -= strlen("end\n");
    buffer_add_text(&text, "recording that cannot be played\nend\n");
    write_file(data_path("games/1"), text.data);
    assert_string_equal(listed(), "1:1 ");
    buffer_close(&text);
}

static void discarding_removes_only_the_game_of_that_id(void **state)
{
    (void)state;
    save(1, 1, 1);
    save(2, 2, 1);
    assert_true(saved_discard(3, &error) && saved_discard(2, &error));
    assert_string_equal(listed(), "1:1 ");
}

static void a_damaged_file_costs_one_game_and_is_kept(void **state)
{
    (void)state;
    static const char text[] = "snakemux saved 2\nid 1\nspeed fast\n";
    save(1, 1, 1);
    save(2, 2, 1);
    write_file(data_path("games/1"), text);
    for (uint64_t id = 3; id < 20; id++)
        save(id, 1, 1);
    assert_contains(listed(), " 2:2 !");
    assert_contains(error.text, "games/1 is damaged");
    leave(20, 0, false);
    assert_null(saved_open(1, &error));
    assert_string_equal(read_file(data_path("games/1")), text);
}

static void format_1_opens_and_plays_on(void **state)
{
    (void)state;
    install_sample("saved-v1.txt", "saved");
    listed();
    load(12345678901234567890U);
    assert_true(saved.ranked && saved.tick_ms == 0);
    assert_string_equal(game.level_name, "Café pocket");
    assert_int_equal(game.board.ground[at(5, 4)], GROUND_BARREN);
    assert_int_equal(wild_warning(&game), SURPRISE_DEVIL);
    assert_int_equal(snake->steps, 40003);
    game_move(&game);
    game_move(&game);
    assert_int_equal(head(0), at(2, 2));
    assert_int_equal(wild_surprise(&game), SURPRISE_DEVIL);
    play("ur");
    assert_int_equal(head(0), at(7, 1));
    assert_int_equal(snake->score, 8);
}

static void format_1_opens_a_match_between_rounds(void **state)
{
    (void)state;
    install_sample("saved-v1-versus.txt", "saved");
    listed();
    load(2);
    assert_int_equal(snake->fate, FATE_WALL);
    game_next_stage(&game);
    play("uuu");
    assert_int_equal(game.status, GAME_OVER);
    assert_int_equal(game.snakes[1].rounds_won, 3);
}

static void format_1_moves_over_whole_and_a_late_copy_turns_nothing_back(void **state)
{
    (void)state;
    struct buffer sample = {0};
    buffer_add_text(&sample, install_sample("saved-v1.txt", "saved"));
    assert_string_equal(listed(), "90:7 ");
    assert_string_equal(read_file(data_path("games/12345678901234567890")), sample.data);
    load(12345678901234567890U);
    game.moves += 45;
    write_game();
    write_file(data_path("saved"), sample.data);
    assert_string_equal(listed(), "90:7 ");
    assert_int_not_equal(access(data_path("saved"), F_OK), 0);
    load(12345678901234567890U);
    assert_int_equal(game.moves, 40045);
    buffer_close(&sample);
}

static void format_2_opens_with_its_past_and_is_written_as_its_sample_is(void **state)
{
    (void)state;
    struct buffer sample = {0};
    buffer_add_text(&sample, install_sample("saved-v2.txt", "saved"));
    listed();
    struct attempt *match = saved_open(13466751336202217938U, &error);
    assert_true(match && match->size == &board_sizes[SIZE_SMALL] && match->recording.steps == 6);
    assert_string_equal(match->rival, "normal");
    assert_true(saved_remove(13466751336202217938U, &error) &&
                saved_write(match, 1798768297468, &error));
    assert_string_equal(read_file(data_path("games/13466751336202217938")), sample.data);
    attempt_free(match);
    buffer_close(&sample);
}

static void format_3_opens_an_arena_with_its_past_and_is_written_as_its_sample_is(void **state)
{
    (void)state;
    struct buffer sample = {0};
    buffer_add_text(&sample, install_sample("saved-v3-arena.txt", "saved"));
    listed();
    struct attempt *round = saved_open(2028, &error);
    assert_true(round && round->recording.steps == 415 && round->recording.handover_count == 2);
    assert_string_equal(round->lineup, "-neh");
    game = round->game;
    const struct snake *snakes = game.snakes;
    assert_true(snakes[0].harmless_moves == 12 && snakes[2].away_moves == 10);
    assert_string_equal(snakes[3].name, "Ada L");
    assert_true(saved_remove(2028, &error) && saved_write(round, 1798900000000, &error));
    assert_string_equal(read_file(data_path("games/2028")), sample.data);
    for (int move = 0; move < 10; move++)
        game_step(&game);
    assert_true(snakes[2].length == SNAKE_START_LENGTH && snakes[2].score == 23);
    attempt_free(round);
    buffer_close(&sample);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(without_a_file_there_is_nothing_to_continue),
        SCRATCH_TEST(a_new_game_leaves_the_others_saved),
        SCRATCH_TEST(the_latest_is_first_even_if_the_clock_was_set_back),
        SCRATCH_TEST(a_save_under_a_future_clock_misdates_no_other),
        SCRATCH_TEST(every_game_that_scored_is_kept_and_no_other),
        SCRATCH_TEST(a_game_is_one_processes_until_it_is_released),
        SCRATCH_TEST(a_final_score_is_kept_until_it_can_be_recorded),
        SCRATCH_TEST(listing_does_not_read_recordings),
        SCRATCH_TEST(discarding_removes_only_the_game_of_that_id),
        SCRATCH_TEST(a_damaged_file_costs_one_game_and_is_kept),
        SCRATCH_TEST(format_3_opens_an_arena_with_its_past_and_is_written_as_its_sample_is),
        SCRATCH_TEST(format_1_opens_and_plays_on),
        SCRATCH_TEST(format_1_opens_a_match_between_rounds),
        SCRATCH_TEST(format_1_moves_over_whole_and_a_late_copy_turns_nothing_back),
        SCRATCH_TEST(format_2_opens_with_its_past_and_is_written_as_its_sample_is),
        SCRATCH_TEST(a_daily_try_is_on_time_until_five_minutes_past_midnight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
