/* What happens to a game in progress when the player goes elsewhere. */
#include "unit/ui/driver.h"

static void play_a_move(void)
{
    start(MODE_WRAP, 30, 16, 1);
    snake->score = 4;
    continue_game();
    press(ACTION_RIGHT);
    run_ticks(1);
}

static void a_new_game_saves_and_records_the_one_that_it_replaces(void **state)
{
    (void)state;
    play_a_move();
    press(ACTION_MENU);
    choose("New game");
    int saves = world.saves;
    assert_true(world.records && world.saved->game.moves == 1 && !strstr(written(), "Quit"));
    assert_contains(frame.hints, "start");
    press(ACTION_QUIT);
    assert_int_equal(world.saves, saves);
    assert_string_equal(ui_outcome(ui)->farewell.text, "");
}

static void quitting_says_what_was_saved(void **state)
{
    (void)state;
    play_a_move();
    press(ACTION_QUIT);
    assert_string_equal(ui_outcome(ui)->farewell.text, "Saved, score 4");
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
    assert_string_equal(ui_outcome(ui)->farewell.text, "Saved, score 4");
}

static void the_player_may_give_the_game_up(void **state)
{
    (void)state;
    play_a_move();
    world.disk_full = true;
    press(ACTION_QUIT);
    choose("Quit without saving");
    assert_true(ui_outcome(ui)->quit);
    assert_contains(ui_outcome(ui)->failure.text, "not saved: cannot write");
}

static void with_nobody_to_ask_a_failed_save_is_an_error(void **state)
{
    (void)state;
    play_a_move();
    world.disk_full = true;
    send((struct ui_event){.kind = UI_END});
    assert_true(ui_outcome(ui)->quit);
    assert_contains(ui_outcome(ui)->failure.text, "No space left");
}

static void a_notice_loses_its_folders_but_not_its_cause(void **state)
{
    (void)state;
    begin(MODE_WALLS, (struct game_spec){.seeded = true});
    world.disk_full = true;
    press(ACTION_UP);
    run_ticks(100);
    assert_contains(frame.status, "hit a wall  cannot write games: No space left");
}

static void a_game_is_stored_at_each_pause_and_twice_a_minute(void **state)
{
    (void)state;
    begin(MODE_WRAP, (struct game_spec){.tick_ms = 1000, .seeded = true});
    press(ACTION_RIGHT);
    run_ticks(65);
    assert_int_equal(world.checkpoints, 2);
    press(ACTION_PAUSE);
    press(ACTION_MENU);
    assert_true(world.checkpoints == 2 && world.saves == 1);
}

static void a_game_that_ended_unstored_is_tried_again_on_leaving(void **state)
{
    (void)state;
    begin(MODE_WALLS, (struct game_spec){0});
    world.disk_full = true;
    press(ACTION_UP);
    run_ticks(100);
    world.disk_full = false;
    press(ACTION_QUIT);
    assert_true(ui_outcome(ui)->quit && world.records == 1);
}

static void a_save_that_fails_in_play_or_at_a_pause_is_told_at_once_and_tried_again(void **state)
{
    for (int pauses = 0; pauses < 2; pauses++) {
        begin(MODE_WRAP, (struct game_spec){.tick_ms = 1000, .seeded = true});
        world.disk_full = true;
        press(ACTION_RIGHT);
        run_ticks(pauses ? 1 : 30);
        if (pauses)
            press(ACTION_PAUSE);
        assert_contains(frame.status, "No space left");
        world.disk_full = false;
        while (!world.saved && now_ms < 40000)
            wake_at(ui_wake_ms(ui));
        assert_non_null(world.saved);
        assert_null(strstr(frame.status, "No space left"));
        close_ui(state);
    }
}

static void a_choice_that_is_not_stored_holds_up_only_quitting(void **state)
{
    (void)state;
    open_ui(MODE_WRAP, (struct game_spec){0}, (struct destination){.kind = GO_TITLE});
    world.disk_full = true;
    type('s');
    choose("fast");
    assert_contains(written(), "No space left");
    choose("New game");
    assert_contains(frame.status, "Score 0");
    press(ACTION_QUIT);
    choose("Quit without saving");
    assert_contains(ui_outcome(ui)->failure.text, "No space left");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_TEST(a_new_game_saves_and_records_the_one_that_it_replaces),
        UI_TEST(a_save_that_fails_in_play_or_at_a_pause_is_told_at_once_and_tried_again),
        UI_TEST(a_choice_that_is_not_stored_holds_up_only_quitting),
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
