/* Who holds which snake of the arena, and whose its points are. */
#include "unit/ui/driver.h"

#include "draw/paint.h"

enum { ADA = 1, BO, ADA_AGAIN };

static void begin_arena(bool invites)
{
    begin(MODE_ARENA, (struct game_spec){.size = &board_sizes[SIZE_MEDIUM],
                                         .snakes = 2,
                                         .pilots[1] = &pilot_kinds[PILOT_HARD],
                                         .invites = invites});
    press(ACTION_CONFIRM);
    run_ticks(200);
}

/* Pauses to have the game stored, and plays on. */
static const struct attempt *look(void)
{
    press(ACTION_PAUSE);
    press(ACTION_PAUSE);
    return world.saved;
}

static const struct snake *second(void)
{
    run_ticks(5);
    return &look()->game.snakes[1];
}

static void points_belong_to_whoever_earned_them(void **state)
{
    (void)state;
    begin_arena(true);
    int computers = second()->score;
    assert_true(computers > 3);
    guest_is(ADA, "Ada", PRESENCE_HERE);
    assert_contains(line_of(ADA)->badge.text, "Ada ");
    assert_true(second()->score <= 1 && second()->length <= SNAKE_START_LENGTH + 2);
    guest_is(ADA, "Ada", PRESENCE_STALLED);
    run_ticks(500);
    int adas = second()->score;
    assert_true(adas > computers + 2);
    guest_is(ADA, "Ada", PRESENCE_DROPPED);
    assert_in_range(second()->score, computers, computers + 1);
    assert_string_equal(second()->name, "Adder");
    guest_is(ADA_AGAIN, "Ada", PRESENCE_HERE);
    assert_in_range(second()->score, adas, adas + 1);
}

static void a_guest_has_their_points_when_a_saved_round_is_continued(void **state)
{
    (void)state;
    begin_arena(false);
    guest_is(ADA, "", PRESENCE_HERE);
    guest_is(ADA, "", PRESENCE_STALLED);
    run_ticks(500);
    int points = second()->score;
    assert_true(points > 3);
    world.offered = attempt_copy(world.saved);
    press(ACTION_MENU);
    type('y');
    press(ACTION_MENU);
    choose("Continue");
    press(ACTION_PAUSE);
    assert_in_range(second()->score, points, points + 1);
    guest_is(ADA, "", PRESENCE_LEFT);
    assert_in_range(second()->score, 0, 1);
}

static void a_round_in_which_only_a_guest_has_scored_is_worth_saving(void **state)
{
    (void)state;
    begin_arena(false);
    struct attempt *round = attempt_copy(look());
    round->game.snakes[0].score = 0;
    assert_true(round->game.snakes[1].score > 0 && !attempt_summary(round).worth);
    arena_hand_over(&round->game, 1, &(struct holder){"Ada", .score = 7});
    assert_int_equal(attempt_summary(round).worth, 7);
    attempt_free(round);
}

static void the_hosts_wins_are_one_tally_under_any_name_and_none_is_cut(void **state)
{
    (void)state;
    struct sitting sitting = {0};
    static const char *const winners[] = {ARENA_YOU, "Bartholomew", ARENA_YOU, "Alexandra Petrova"};
    for (int i = 0; i < COUNT(winners); i++)
        sitting_add_win(&sitting, winners[i]);
    assert_string_equal(sitting_list_wins(&sitting, "Zoe", 44).text,
                        "Wins: Zoe 2  Bartholomew 1  Alexandra Pe 1");
    assert_string_equal(sitting_list_wins(&sitting, "Zoe", 30).text, "Wins: Zoe 2  Bartholomew 1");
    sitting_close(&sitting);
}

static void a_guest_who_comes_to_the_podium_does_not_read_you_for_the_host(void **state)
{
    (void)state;
    begin_arena(false);
    run_ticks(2000);
    assert_contains(frame.badge.text, "You ");
    guest_is(ADA, "", PRESENCE_HERE);
    assert_null(strstr(frame.badge.text, "You"));
}

static void guests_are_told_when_the_host_stops_the_round(void **state)
{
    (void)state;
    begin_arena(false);
    guest_is(ADA, "", PRESENCE_HERE);
    send((struct ui_event){.kind = UI_STOP});
    assert_contains(frame.status, "Paused");
    resize(30, 10);
    assert_contains(frame.status, "enlarge the host's terminal");
}

static void a_round_with_guests_replays_and_is_not_ranked(void **state)
{
    (void)state;
    static struct game end;
    begin_arena(false);
    assert_true(look()->ranked);
    guest_is(ADA, "", PRESENCE_HERE);
    run_ticks(20);
    guest_presses(ADA, ACTION_UP);
    guest_presses(ADA, ACTION_LEFT);
    run_ticks(20);
    guest_is(ADA, "", PRESENCE_LEFT);
    guest_is(BO, "Bo", PRESENCE_HERE);
    run_ticks(2000);
    const struct attempt *round = world.saved;
    assert_true(attempt_is_over(round) && !round->ranked);
    for (struct playback all = playback_begin(&round->recording, &end); playback_step(&all, &end);)
        continue;
    assert_string_equal(end.snakes[1].name, "Bo");
    assert_int_equal(end.rng.state, round->game.rng.state);
    assert_int_equal(end.snakes[1].score, round->game.snakes[1].score);
}

static void alone_an_absent_host_pauses_and_in_company_is_minded(void **state)
{
    (void)state;
    begin_arena(false);
    send((struct ui_event){.kind = UI_AWAY});
    assert_int_equal(ui_due_ms(ui), CLOCK_NEVER);
    guest_is(ADA, "", PRESENCE_HERE);
    guest_presses(ADA, ACTION_UP);
    assert_int_equal(ui_due_ms(ui), CLOCK_NEVER);
    press(ACTION_PAUSE);
    run_ticks(5);
    send((struct ui_event){.kind = UI_AWAY});
    run_ticks(400);
    assert_contains(frame.hints, "the computer steers");
    const struct recording *recording = &look()->recording;
    int turns = 0;
    for (int i = 0; i < recording->key_count; i++)
        turns += recording->keys[i].snake == 0;
    assert_true(turns > 0); /* The host has pressed no direction. */
}

static void the_host_frees_a_seat_for_the_next_in_line(void **state)
{
    (void)state;
    begin_arena(true);
    guest_is(ADA, "Ada", PRESENCE_HERE);
    guest_is(BO, "Bo", PRESENCE_HERE);
    assert_contains(line_of(BO)->badge.text, "1st in line");
    assert_contains(frame.status, "Next: Bo");
    press(ACTION_MENU);
    choose("People");
    choose("Free the seat of Ada");
    assert_contains(line_of(BO)->badge.text, "Bo ");
    assert_string_equal(line_of(ADA)->badge.text, "Watching: the host has freed your seat");
    choose("Let Ada");
    assert_contains(line_of(ADA)->badge.text, "1st in line");
}

static void frames_are_urgent_only_while_a_guest_has_a_snake(void **state)
{
    (void)state;
    begin_arena(true);
    assert_false(frame.urgent);
    guest_is(ADA, "Ada", PRESENCE_HERE);
    assert_true(frame.urgent);
    guest_is(ADA, "Ada", PRESENCE_LEFT);
    send((struct ui_event){UI_GUEST, .guest = &(struct guest){BO, "Bo", 60, 20, .since_ms = 2}});
    assert_contains(line_of(BO)->badge.text, "Watching");
    assert_false(frame.urgent);
}

static void a_persons_sign_is_their_own_whoever_else_comes(void **state)
{
    (void)state;
    begin(MODE_ARENA,
          (struct game_spec){.snakes = 4, .pilots = {NULL, pilot_kinds, pilot_kinds, pilot_kinds}});
    guest_is(ADA, "Cobra", PRESENCE_HERE);
    guest_is(BO, "", PRESENCE_HERE);
    guest_is(ADA_AGAIN, "", PRESENCE_HERE);
    press(ACTION_CONFIRM);
    run_ticks(4);
    const struct game *round = &look()->game;
    assert_true(paint_sign(round, 3) == 'C' && paint_sign(round, 2) == '1' &&
                paint_sign(round, 1) == '2');
}

static void a_guest_holds_the_others_at_half_size_only_while_the_host_is_as_small(void **state)
{
    (void)state;
    begin_arena(false);
    resize(60, 20);
    send((struct ui_event){UI_GUEST, .guest = &(struct guest){ADA, "", 60, 20, .since_ms = 1}});
    assert_contains(line_of(ADA)->badge.text, "Guest 1");
    resize(120, 40);
    assert_int_equal(frame.canvas.zoom, ZOOM_PLAIN);
    assert_contains(line_of(ADA)->badge.text, "enlarge");
}

static void the_arena_can_be_drawn_at_every_size_to_its_end(void **state)
{
    for (int size = 0; size < SIZE_COUNT; size++) {
        begin(MODE_ARENA, (struct game_spec){
                              .size = &board_sizes[size], .snakes = 2, .pilots[1] = pilot_kinds});
        for (int ended = 0; ended < 2; ended++) {
            for (int columns = 20; columns < 400; columns += 23) {
                resize(columns, 8 + columns / 4);
                assert_true(zoom_columns(frame.canvas.zoom, frame.canvas.width) <= columns);
            }
            resize(80, 24);
            press(ACTION_CONFIRM);
            press(ACTION_CONFIRM);
            run_ticks(2000);
        }
        close_ui(state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_TEST(points_belong_to_whoever_earned_them),
        UI_TEST(a_guest_has_their_points_when_a_saved_round_is_continued),
        UI_TEST(a_round_in_which_only_a_guest_has_scored_is_worth_saving),
        UI_TEST(the_hosts_wins_are_one_tally_under_any_name_and_none_is_cut),
        UI_TEST(a_guest_who_comes_to_the_podium_does_not_read_you_for_the_host),
        UI_TEST(guests_are_told_when_the_host_stops_the_round),
        UI_TEST(a_round_with_guests_replays_and_is_not_ranked),
        UI_TEST(alone_an_absent_host_pauses_and_in_company_is_minded),
        UI_TEST(a_persons_sign_is_their_own_whoever_else_comes),
        UI_TEST(a_guest_holds_the_others_at_half_size_only_while_the_host_is_as_small),
        UI_TEST(the_host_frees_a_seat_for_the_next_in_line),
        UI_TEST(frames_are_urgent_only_while_a_guest_has_a_snake),
        UI_TEST(the_arena_can_be_drawn_at_every_size_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
