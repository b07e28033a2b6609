/* What happens to a game in progress when the player goes elsewhere. */
#include "unit/ui/driver.h"

static void play_a_move(void)
{
    begin(MODE_WRAP, (struct settings){0});
    press(ACTION_RIGHT);
    run_ticks(1);
}

static void a_new_game_saves_and_records_the_one_that_it_replaces(void **state)
{
    (void)state;
    play_a_move();
    press(ACTION_MENU);
    choose("New game");
    assert_true(world.saves == 1 && world.records == 1 && !strstr(written(), "Quit"));
    assert_contains(frame.hints, "start");
    press(ACTION_QUIT);
    assert_int_equal(world.saves, 1);
    assert_string_equal(ui_outcome(ui)->farewell.text, "");
}

static void quitting_says_what_was_saved(void **state)
{
    (void)state;
    play_a_move();
    press(ACTION_QUIT);
    assert_string_equal(ui_outcome(ui)->farewell.text, "Saved, score 0");
}

static void a_failed_save_keeps_the_game_on_screen_and_can_be_tried_again(void **state)
{
    (void)state;
    play_a_move();
    int mark = frame.mark;
    world.disk_full = true;
    press(ACTION_MENU);
    choose("New game");
    assert_contains(written(), "No space left");
    choose("Try again");
    choose("Back");
    assert_true(!strstr(written(), "Back") && frame.mark == mark);
    press(ACTION_QUIT);
    assert_false(ui_outcome(ui)->quit);
    for (int twice = 0; twice < 2; twice++)
        send((struct ui_event){.kind = UI_KEY, .action = ACTION_QUIT, .letter = 'q'});
    assert_false(ui_outcome(ui)->quit);
    world.disk_full = false;
    choose("Try again");
    assert_true(ui_outcome(ui)->quit && world.saves == 1);
    assert_string_equal(ui_outcome(ui)->farewell.text, "Saved, score 0");
}

static void the_player_may_give_the_game_up(void **state)
{
    (void)state;
    play_a_move();
    world.disk_full = true;
    press(ACTION_QUIT);
    choose("Quit, and lose this game");
    assert_true(ui_outcome(ui)->quit && !ui_outcome(ui)->failed);
    assert_contains(ui_outcome(ui)->farewell.text, "Not saved: cannot write");
}

static void with_nobody_to_ask_a_failed_save_is_an_error(void **state)
{
    (void)state;
    play_a_move();
    world.disk_full = true;
    send((struct ui_event){.kind = UI_END});
    assert_true(ui_outcome(ui)->quit && ui_outcome(ui)->failed);
    assert_contains(ui_outcome(ui)->trouble.text, "No space left");
}

static void a_notice_loses_its_folders_but_not_its_cause(void **state)
{
    (void)state;
    begin(MODE_WALLS, (struct settings){.seeded = true});
    world.disk_full = true;
    press(ACTION_UP);
    run_ticks(100);
    assert_contains(frame.status, "hit a wall  cannot write games: No space left");
}

static void a_game_is_stored_at_each_pause_and_twice_a_minute(void **state)
{
    (void)state;
    begin(MODE_WRAP, (struct settings){.tick_ms = 1000, .seeded = true});
    press(ACTION_RIGHT);
    run_ticks(65);
    assert_int_equal(world.checkpoints, 2);
    press(ACTION_PAUSE);
    press(ACTION_MENU);
    assert_int_equal(world.checkpoints, 3);
}

static void a_game_that_ended_unstored_is_tried_again_on_leaving(void **state)
{
    (void)state;
    begin(MODE_WALLS, (struct settings){0});
    world.disk_full = true;
    press(ACTION_UP);
    run_ticks(100);
    world.disk_full = false;
    press(ACTION_QUIT);
    assert_true(ui_outcome(ui)->quit && world.records == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_TEST(a_new_game_saves_and_records_the_one_that_it_replaces),
        UI_TEST(quitting_says_what_was_saved),
        UI_TEST(a_failed_save_keeps_the_game_on_screen_and_can_be_tried_again),
        UI_TEST(the_player_may_give_the_game_up),
        UI_TEST(with_nobody_to_ask_a_failed_save_is_an_error),
        UI_TEST(a_notice_loses_its_folders_but_not_its_cause),
        UI_TEST(a_game_is_stored_at_each_pause_and_twice_a_minute),
        UI_TEST(a_game_that_ended_unstored_is_tried_again_on_leaving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
