/* Two people: at one keyboard, and in two terminals. */
#include "unit/ui/driver.h"

enum { ADA = 1, BO, CY, ADA_AGAIN };

static void begin_with_ada(void)
{
    begin(MODE_VERSUS, (struct game_spec){.width = 30, .height = 16, .invites = true});
    guest_is(ADA, "Ada", PRESENCE_HERE);
}

static bool waits(void)
{
    return ui_due_ms(ui) == CLOCK_NEVER;
}

/* The host runs into the nearest wall in each. */
static void lose_rounds(int count)
{
    while (count--) {
        assert_true(waits());
        guest_presses(ADA, ACTION_CONFIRM);
        press(ACTION_UP);
        run_ticks(1000);
    }
}

static void each_round_and_each_pause_waits_for_both(void **state)
{
    (void)state;
    begin_with_ada();
    for (int i = 0; i < 2; i++) {
        press(ACTION_UP);
        press(ACTION_STEP);
        assert_true(waits());
        assert_contains(frame.status, "Waiting for Ada");
        guest_presses(ADA, ACTION_CONFIRM);
        assert_false(waits());
        run_ticks(4);
        press(ACTION_PAUSE);
    }
    guest_presses(ADA, ACTION_CONFIRM);
    assert_contains(frame.status, "Waiting for Player 1");
    press(ACTION_PAUSE);
    run_ticks(1000);
    assert_contains(frame.status, "Rounds 0:1");
    assert_contains(written(), "not ready");
    press(ACTION_QUIT);
    assert_string_equal(ui_outcome(ui)->farewell.text, "Saved, score 0:1");
}

static void nobody_stays_ready_who_has_gone(void **state)
{
    (void)state;
    begin_with_ada();
    press(ACTION_CONFIRM);
    send((struct ui_event){.kind = UI_AWAY});
    guest_presses(ADA, ACTION_CONFIRM);
    assert_true(waits());
    guest_is(ADA, "Ada", PRESENCE_DROPPED);
    guest_presses(ADA, ACTION_CONFIRM); /* It was on its way. */
    press(ACTION_CONFIRM);
    assert_true(waits());
}

static void a_rematch_takes_both_and_the_tally_is_the_pairs(void **state)
{
    (void)state;
    begin_with_ada();
    lose_rounds(3);
    assert_contains(frame.status, "Matches 0:1  Rounds 0:3  Ada wins the match");
    assert_null(strstr(written(), "Score"));
    guest_presses(ADA, ACTION_CONFIRM);
    assert_contains(frame.status, "Rounds 0:3  Waiting for Player 1");
    press(ACTION_CONFIRM);
    lose_rounds(3);
    press(ACTION_REPLAY);
    guest_presses(ADA, ACTION_CONFIRM);
    run_ticks(1000);
    guest_presses(ADA, ACTION_CONFIRM);
    assert_true(ui_invites_friend(ui));
    assert_contains(frame.status, "Replay");
    press(ACTION_CONFIRM);
    guest_is(ADA, "Ada", PRESENCE_DROPPED);
    guest_is(ADA_AGAIN, "Ada", PRESENCE_HERE);
    assert_contains(frame.status, "Matches 0:2  Rounds 0:0");
    press(ACTION_MENU);
    type('v');
    type('f');
    assert_null(strstr(frame.status, "Matches"));
}

static void the_invitation_ends_with_the_match_and_does_not_come_back(void **state)
{
    (void)state;
    begin_with_ada();
    assert_true(ui_invites_friend(ui));
    press(ACTION_MENU);
    type('d');
    type('1');
    assert_false(ui_invites_friend(ui));
    press(ACTION_MENU);
    type('n');
    assert_false(ui_invites_friend(ui));
}

static void a_friends_match_that_cannot_open_lets_nobody_in(void **state)
{
    (void)state;
    open_ui(MODE_WRAP, (struct game_spec){.width = 150, .height = 90},
            (struct destination){.kind = GO_DEMO, .demo = &demos[1]});
    press(ACTION_MENU);
    type('v');
    type('f');
    assert_contains(written(), "does not fit");
    assert_false(ui_invites_friend(ui));
}

static void the_board_and_the_help_name_each_players_keys(void **state)
{
    (void)state;
    begin(MODE_VERSUS, (struct game_spec){.width = 30, .height = 16});
    assert_contains(written(), "Player 2");
    assert_contains(written(), "WASD");
    assert_contains(written(), "snakemux join");
    press(ACTION_HELP);
    assert_contains(written(), "Player 2 steers with the arrows");
    guest_is(ADA, "", PRESENCE_HERE);
    assert_contains(written(), "Each steers with their own");
    press(ACTION_MENU);
    assert_contains(written(), "not ready");
    assert_null(strstr(written(), "WASD"));
}

static void the_next_friend_inherits_neither_a_win_nor_rounds(void **state)
{
    for (int rounds = 2; rounds <= 3; rounds++) {
        begin_with_ada();
        guest_is(BO, "Bo", PRESENCE_HERE);
        lose_rounds(rounds);
        guest_is(ADA, "Ada", PRESENCE_LEFT);
        assert_contains(line_of(BO)->badge.text, "You are Bo");
        assert_string_equal(frame.status, "Rounds 0:0  versus");
        assert_int_equal(world.saved->game.snakes[1].rounds_won, rounds);
        close_ui(state);
    }
}

static void a_closed_terminal_keeps_its_seat_only_through_the_match(void **state)
{
    (void)state;
    begin_with_ada();
    guest_is(BO, "Bo", PRESENCE_HERE);
    lose_rounds(1);
    guest_is(ADA, "Ada", PRESENCE_DROPPED);
    assert_contains(frame.status, "Rounds 0:1  Waiting for Ada");
    press(ACTION_MENU);
    type('v');
    type('f');
    assert_contains(line_of(BO)->badge.text, "You are Bo");
}

static void friends_are_seated_in_order_of_arrival(void **state)
{
    (void)state;
    begin(MODE_VERSUS, (struct game_spec){.width = 30, .height = 16, .invites = true});
    guest_is(CY, "Cy", PRESENCE_HERE);
    guest_is(ADA, "Ada", PRESENCE_HERE);
    guest_is(BO, "Bo", PRESENCE_HERE);
    assert_contains(line_of(ADA)->badge.text, "You are Ada");
    guest_is(ADA, "Ada", PRESENCE_LEFT);
    assert_contains(line_of(BO)->badge.text, "You are Bo");
    assert_null(strstr(line_of(CY)->badge.text, "You are"));
}

static void a_friends_match_after_the_autopilots_game_is_for_people(void **state)
{
    (void)state;
    begin(MODE_WRAP, (struct game_spec){.pilots = {&pilot_kinds[PILOT_AUTO]}});
    press(ACTION_MENU);
    type('v');
    type('f');
    assert_contains(frame.status, "Waiting for a friend");
}

static void a_refused_match_leaves_new_game_as_it_was(void **state)
{
    (void)state;
    open_ui(MODE_WRAP, (struct game_spec){.width = 8, .height = 6},
            (struct destination){.kind = GO_TITLE});
    type('v');
    type('1');
    assert_contains(written(), "out of range");
    type('n');
    assert_string_equal(frame.status, "Score 0  wrap");
}

static void a_rematch_is_a_match_whatever_settings_says_by_then(void **state)
{
    (void)state;
    begin(MODE_VERSUS, (struct game_spec){.pilots[1] = &pilot_kinds[PILOT_NORMAL]});
    press(ACTION_UP);
    run_ticks(1000);
    press(ACTION_MENU);
    type('m');
    choose("walls");
    press(ACTION_MENU);
    press(ACTION_MENU);
    press(ACTION_CONFIRM);
    assert_contains(frame.status, "Rounds 0:0  versus, rival normal");
}

static void a_finished_command_pauses_one_player_but_only_tells_the_host_of_two(void **state)
{
    const struct ui_event finished = {UI_FINISHED, .name = "make"};
    begin(MODE_WRAP, (struct game_spec){0});
    press(ACTION_RIGHT);
    send(finished);
    press(ACTION_UP);
    assert_true(waits());
    assert_string_equal(frame.badge.text, "make has finished");
    now_ms += 5000;
    press(ACTION_UP);
    assert_true(!waits() && !frame.badge.text[0]);
    close_ui(state);
    begin_with_ada();
    guest_presses(ADA, ACTION_CONFIRM);
    press(ACTION_CONFIRM);
    send(finished);
    assert_true(!waits() && frame.badge.text[0] && !strstr(line_of(ADA)->badge.text, "make"));
    assert_null(strstr(frame.status, "make"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_TEST(each_round_and_each_pause_waits_for_both),
        UI_TEST(the_next_friend_inherits_neither_a_win_nor_rounds),
        UI_TEST(a_closed_terminal_keeps_its_seat_only_through_the_match),
        UI_TEST(friends_are_seated_in_order_of_arrival),
        UI_TEST(a_friends_match_after_the_autopilots_game_is_for_people),
        UI_TEST(a_refused_match_leaves_new_game_as_it_was),
        UI_TEST(a_rematch_is_a_match_whatever_settings_says_by_then),
        UI_TEST(a_finished_command_pauses_one_player_but_only_tells_the_host_of_two),
        UI_TEST(nobody_stays_ready_who_has_gone),
        UI_TEST(a_rematch_takes_both_and_the_tally_is_the_pairs),
        UI_TEST(the_invitation_ends_with_the_match_and_does_not_come_back),
        UI_TEST(a_friends_match_that_cannot_open_lets_nobody_in),
        UI_TEST(the_board_and_the_help_name_each_players_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
