#include "unit/store/scratch.h"

#include "game/wild.h"
#include "store/saved.h"

static struct saved saved;

static void load(void)
{
    if (saved_read(&saved, &game, &error) != FILE_OK)
        fail_msg("%s", error.text);
}

static void save(uint64_t id)
{
    start(MODE_GARDEN, 20, 10, id);
    struct saved about = {.id = id, .speed = &speeds[SPEED_SLOW], .tick_ms = 25};
    assert_true(saved_write(&about, &game, &error));
}

static void without_a_file_there_is_nothing_to_continue(void **state)
{
    (void)state;
    assert_int_equal(saved_read(&saved, &game, &error), FILE_MISSING);
}

static void a_new_save_replaces_the_old(void **state)
{
    (void)state;
    save(1);
    save(2);
    struct rng rng = game.rng;
    start(MODE_WRAP, 9, 9, 3);
    load();
    assert_true(saved.id == 2 && saved.tick_ms == 25 && !saved.ranked);
    assert_ptr_equal(saved.speed, &speeds[SPEED_SLOW]);
    assert_ptr_equal(game.mode, &modes[MODE_GARDEN]);
    assert_int_equal(game.rng.state, rng.state);
}

static void discarding_removes_only_the_game_of_that_id(void **state)
{
    (void)state;
    save(1);
    assert_true(saved_discard(2, &error));
    load();
    assert_true(saved_discard(1, &error));
    assert_int_equal(saved_read(&saved, &game, &error), FILE_MISSING);
}

static void discarding_without_a_file_succeeds_and_makes_nothing(void **state)
{
    (void)state;
    assert_true(saved_discard(0, &error));
    assert_int_equal(rmdir("snakemux"), 0);
}

static void a_damaged_file_is_not_discarded_and_does_not_touch_the_game(void **state)
{
    (void)state;
    static const char text[] = "snakemux saved 1\nid 1\nspeed fast\n";
    start(MODE_WRAP, 9, 9, 3);
    write_file(data_path("saved"), text);
    assert_int_equal(saved_read(&saved, &game, &error), FILE_FAILED);
    assert_int_equal(game.board.width, 9);
    assert_false(saved_discard(1, &error));
    assert_string_equal(read_file(data_path("saved")), text);
}

static void format_1_opens_and_plays_on(void **state)
{
    (void)state;
    install_sample("saved-v1.txt", "saved");
    load();
    assert_true(saved.id == 12345678901234567890U && saved.ranked && saved.tick_ms == 0);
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
    load();
    assert_int_equal(snake->fate, FATE_WALL);
    game_next_stage(&game);
    play("uuu");
    assert_int_equal(game.status, GAME_OVER);
    assert_int_equal(game.snakes[1].rounds_won, 3);
}

static void format_1_is_written_as_its_sample_is(void **state)
{
    (void)state;
    struct buffer sample = {0};
    buffer_add_text(&sample, install_sample("saved-v1.txt", "saved"));
    load();
    assert_true(saved_write(&saved, &game, &error));
    assert_string_equal(read_file(data_path("saved")), sample.data);
    buffer_close(&sample);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(without_a_file_there_is_nothing_to_continue),
        SCRATCH_TEST(a_new_save_replaces_the_old),
        SCRATCH_TEST(discarding_removes_only_the_game_of_that_id),
        SCRATCH_TEST(discarding_without_a_file_succeeds_and_makes_nothing),
        SCRATCH_TEST(a_damaged_file_is_not_discarded_and_does_not_touch_the_game),
        SCRATCH_TEST(format_1_opens_and_plays_on),
        SCRATCH_TEST(format_1_opens_a_match_between_rounds),
        SCRATCH_TEST(format_1_is_written_as_its_sample_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
