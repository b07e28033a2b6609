/* Two people: at one keyboard, and in two terminals. */
#include "unit/ui/driver.h"

static void guest_presses(enum action action)
{
    send((struct ui_event){.kind = UI_KEY, .action = action, .hand = HAND_GUEST});
}

static void seat(const char *name)
{
    send((struct ui_event){.kind = UI_GUEST, .on = name != NULL, .name = name ? name : ""});
}

static void begin_with_ada(void)
{
    begin(MODE_VERSUS, (struct settings){.width = 30, .height = 16, .with_friend = true});
    seat("Ada");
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
        guest_presses(ACTION_CONFIRM);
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
        guest_presses(ACTION_CONFIRM);
        assert_false(waits());
        run_ticks(4);
        press(ACTION_PAUSE);
    }
    guest_presses(ACTION_CONFIRM);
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
    guest_presses(ACTION_CONFIRM);
    assert_true(waits());
    seat(NULL);
    guest_presses(ACTION_CONFIRM); /* It was on its way. */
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
    guest_presses(ACTION_CONFIRM);
    assert_contains(frame.status, "Rounds 0:3  Waiting for Player 1");
    press(ACTION_CONFIRM);
    lose_rounds(3);
    press(ACTION_REPLAY);
    guest_presses(ACTION_CONFIRM);
    run_ticks(1000);
    guest_presses(ACTION_CONFIRM);
    assert_true(ui_invites_friend(ui));
    assert_contains(frame.status, "Replay");
    press(ACTION_CONFIRM);
    seat(NULL);
    seat("Ada");
    assert_contains(frame.status, "Matches 0:2  Rounds 0:0");
    seat("Bo");
    assert_null(strstr(frame.status, "Matches"));
}

static void the_invitation_ends_with_the_match_and_does_not_come_back(void **state)
{
    (void)state;
    begin_with_ada();
    assert_true(ui_invites_friend(ui) && !ui_offers_seat(ui));
    press(ACTION_MENU);
    type('d');
    type('1');
    assert_false(ui_invites_friend(ui));
    press(ACTION_MENU);
    type('n');
    assert_true(!ui_invites_friend(ui) && ui_offers_seat(ui));
}

static void a_friends_match_that_cannot_open_lets_nobody_in(void **state)
{
    (void)state;
    open_ui(MODE_WRAP, (struct settings){.width = 150, .height = 90},
            (struct destination){.kind = GO_DEMO, .index = 1});
    press(ACTION_MENU);
    type('v');
    type('f');
    assert_contains(written(), "does not fit");
    assert_false(ui_invites_friend(ui));
}

static void the_board_and_the_help_name_each_players_keys(void **state)
{
    (void)state;
    begin(MODE_VERSUS, (struct settings){.width = 30, .height = 16});
    assert_contains(written(), "Player 2");
    assert_contains(written(), "WASD");
    assert_contains(written(), "snakemux join");
    press(ACTION_HELP);
    assert_contains(written(), "Player 2 steers with the arrows");
    seat("Ada");
    assert_contains(written(), "Each steers with their own");
    press(ACTION_MENU);
    assert_contains(written(), "Ada");
    assert_null(strstr(written(), "WASD"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_TEST(each_round_and_each_pause_waits_for_both),
        UI_TEST(nobody_stays_ready_who_has_gone),
        UI_TEST(a_rematch_takes_both_and_the_tally_is_the_pairs),
        UI_TEST(the_invitation_ends_with_the_match_and_does_not_come_back),
        UI_TEST(a_friends_match_that_cannot_open_lets_nobody_in),
        UI_TEST(the_board_and_the_help_name_each_players_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
