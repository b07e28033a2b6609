#include "unit/ui/driver.h"

static void late_wakings_do_not_make_the_pace_drift(void **state)
{
    (void)state;
    begin(MODE_WRAP, (struct game_spec){.tick_ms = 100, .seeded = true, .seed = 1});
    assert_int_equal(ui_due_ms(ui), CLOCK_NEVER);
    press(ACTION_RIGHT);
    for (int move = 0; move < 1000; move++)
        wake_at(ui_due_ms(ui) + move % 30);
    assert_int_equal(ui_due_ms(ui), 1001 * 100);
    assert_int_equal(quit_and_see()->moves, 1000);
}

static void a_hiccup_costs_time_and_a_stall_pauses_but_neither_starts_a_race(void **state)
{
    (void)state;
    begin(MODE_WRAP, (struct game_spec){.tick_ms = 100});
    press(ACTION_RIGHT);
    wake_at(700);
    assert_int_equal(ui_due_ms(ui), 800);
    wake_at(9000);
    assert_contains(frame.status, "Paused");
    press(ACTION_PAUSE);
    assert_int_equal(ui_due_ms(ui), 9330);
    assert_int_equal(quit_and_see()->moves, 1);
}

static int changed_pixels(const struct canvas *before)
{
    int changed = 0;
    for (int i = 0; i < before->width * before->height; i++)
        changed += !pixel_equal(before->pixels[i], frame.canvas.pixels[i]);
    return changed;
}

static void a_move_changes_at_most_three_pixels_however_long_the_snake(void **state)
{
    (void)state;
    struct canvas before = {0};
    begin(MODE_WALLS,
          (struct game_spec){.width = 12, .height = 12, .pilots = {&pilot_kinds[PILOT_AUTO]}});
    int ordinary = 0;
    for (int since_bite = 0; !strstr(frame.status, "Score 137"); since_bite++) {
        char status[FRAME_TEXT_SIZE];
        memcpy(status, frame.status, sizeof status);
        canvas_copy(&before, &frame.canvas);
        run_ticks(1);
        since_bite = strcmp(status, frame.status) == 0 ? since_bite : 0;
        if (since_bite > 2) { /* The sparks have gone. */
            assert_in_range(changed_pixels(&before), 1, 3);
            ordinary++;
        }
    }
    assert_true(ordinary > 500);
    canvas_close(&before);
}

static void charge(void)
{
    start(MODE_WILD, 30, 9, 1);
    game.wild = (struct wild){.surprise = SURPRISE_CHARGED, .surprise_moves = 1};
    game.board.ground[head(0) + 4] = GROUND_WALL;
}

static void after_a_dash_a_held_key_does_not_drive_into_the_obstacle(void **state)
{
    (void)state;
    charge();
    continue_game();
    press(ACTION_PAUSE);
    press(ACTION_RIGHT);
    run_ticks(100);
    press(ACTION_RIGHT);
    assert_int_equal(ui_due_ms(ui), CLOCK_NEVER);
    press(ACTION_UP);
    run_ticks(1);
    assert_int_equal(snake_cell(quit_and_see()->snakes, 0), head(0) + 3 - 30);
}

static void slowing_the_autopilot_in_a_dash_does_not_hurry_it(void **state)
{
    (void)state;
    begin(MODE_WILD,
          (struct game_spec){.pilots = {&pilot_kinds[PILOT_AUTO]}, .seeded = true, .tick_ms = 100});
    while (ui_due_ms(ui) - now_ms != 100 / 5)
        run_ticks(1);
    press(ACTION_SLOWER);
    run_ticks(1);
    assert_int_equal((ui_due_ms(ui) - now_ms) % (200 / 5), 0);
}

static void the_food_changes_its_look_after_each_bite_in_wild(void **state)
{
    struct pixel before = {0};
    for (int bite = 0; bite < 9; bite++) {
        start(MODE_WILD, 40, 23, 1);
        game.bites = bite;
        continue_game();
        struct pixel apple = frame.canvas.pixels[food_find(&game, THING_APPLE)];
        assert_false(pixel_equal(before, apple));
        before = apple;
        close_ui(state);
    }
}

static int records_of_a_game(struct game_spec settings)
{
    begin(MODE_WALLS, settings);
    press(ACTION_RIGHT);
    run_ticks(100000);
    assert_contains(frame.hints, "play again");
    int records = world.records;
    close_ui(NULL);
    return records;
}

static void a_seed_a_fixed_pace_and_the_autopilot_are_not_ranked(void **state)
{
    (void)state;
    assert_int_equal(records_of_a_game((struct game_spec){.width = 6, .height = 6}), 1);
    assert_int_equal(records_of_a_game((struct game_spec){.seeded = true}), 0);
    assert_int_equal(records_of_a_game((struct game_spec){.tick_ms = 100}), 0);
    assert_int_equal(records_of_a_game((struct game_spec){
                         .width = 6, .height = 6, .pilots = {&pilot_kinds[PILOT_AUTO]}}),
                     0);
}

static void a_game_that_was_saved_when_won_or_over_resumes_at_its_end(void **state)
{
    for (enum game_status status = GAME_OVER; status <= GAME_WON; status++) {
        start(MODE_WRAP, 20, 10, 1);
        game.status = status;
        game.still = false;
        snake->fate = status == GAME_OVER ? FATE_SELF : FATE_ALIVE;
        continue_game();
        press(ACTION_PAUSE);
        press(ACTION_UP);
        run_ticks(100);
        assert_contains(frame.status, status == GAME_WON ? "You win" : "Game over");
        close_ui(state);
    }
}

static void unseen_a_game_pauses_but_a_demo_goes_on_when_seen_again(void **state)
{
    for (int demo = -1; demo < DEMO_COUNT; demo++) {
        open_ui(MODE_WRAP, (struct game_spec){0},
                (struct destination){.kind = demo < 0 ? GO_GAME : GO_DEMO,
                                     .demo = &demos[MAX(demo, 0)]});
        press(ACTION_RIGHT);
        send((struct ui_event){.kind = UI_SEEN, .on = false});
        assert_int_equal(ui_due_ms(ui), CLOCK_NEVER);
        now_ms += 60000;
        send((struct ui_event){.kind = UI_SEEN, .on = true});
        assert_int_equal(ui_due_ms(ui) == CLOCK_NEVER, demo < 0);
        close_ui(state);
    }
}

static void a_game_only_rests_while_the_grid_is_built_again(void **state)
{
    (void)state;
    open_ui(MODE_WRAP, (struct game_spec){0}, (struct destination){.kind = GO_GAME});
    press(ACTION_RIGHT);
    send((struct ui_event){.kind = UI_SEEN, .on = false});
    assert_int_equal(ui_due_ms(ui), CLOCK_NEVER);
    now_ms += 300;
    send((struct ui_event){.kind = UI_SEEN, .on = true});
    assert_true(ui_is_steered(ui));
}

static int living_cells(const struct theme *theme)
{
    int count = 0;
    for (int i = 0; i < frame.canvas.width * frame.canvas.height; i++)
        count += frame.canvas.pixels[i].colour == theme->snakes[0].head ||
                 frame.canvas.pixels[i].colour == theme->snakes[0].stripes[1];
    return count;
}

static void life_outlives_a_change_of_theme(void **state)
{
    (void)state;
    open_ui(MODE_WRAP, (struct game_spec){0},
            (struct destination){.kind = GO_DEMO, .demo = &demos[1]});
    run_ticks(3);
    int living = living_cells(themes);
    press(ACTION_MENU);
    type('t');
    choose("light");
    press(ACTION_MENU);
    press(ACTION_MENU);
    assert_int_equal(living_cells(TABLE_FIND(themes, "light")), living);
    run_ticks(1);
    assert_true(living_cells(TABLE_FIND(themes, "light")) > living / 2);
}

static void resize_source(struct source *source, int width, int height)
{
    canvas_resize(&source->drawing.canvas, width, height);
}

static void every_scene_can_be_drawn_at_every_size(void **state)
{
    static const struct source_kind blank = {.resize = resize_source};
    static struct source source = {&blank, .dots = true};
    const struct destination places[] = {{.kind = GO_GAME},
                                         {.kind = GO_TITLE},
                                         {.kind = GO_SOURCE, .source = &source},
                                         {.kind = GO_DEMO, .demo = &demos[0]},
                                         {.kind = GO_DEMO, .demo = &demos[1]},
                                         {.kind = GO_DEMO, .demo = &demos[2]},
                                         {.kind = GO_DEMO, .demo = &demos[3]}};
    const char *const dialogs[] = {"o?", "z", "i5", "hy", "h", "m"};
    for (int i = 0; i < COUNT(places) + COUNT(dialogs); i++) {
        open_ui(i ? MODE_WALLS : MODE_GARDEN, (struct game_spec){0},
                places[i < COUNT(places) ? i : 1]);
        for (const char *key = i < COUNT(places) ? "" : dialogs[i - COUNT(places)]; *key; key++)
            type(*key);
        for (int columns = 1; columns < 500; columns += 1 + columns / 60) {
            for (int rows = 1; rows < 130; rows += 1 + rows / 2) {
                resize(columns, rows);
                const struct canvas *canvas = &frame.canvas;
                assert_true(zoom_columns(canvas->zoom, canvas->width) <= MAX(columns, 2));
                assert_true(frame.top + zoom_rows(canvas->zoom, canvas->height) < MAX(rows, 2));
                assert_true(frame.mark < frame.canvas.width * frame.canvas.height);
            }
        }
        close_ui(state);
    }
}

static void a_direction_resumes_after_a_countdown_in_which_the_last_key_counts(void **state)
{
    (void)state;
    begin(MODE_WRAP, (struct game_spec){.tick_ms = 100});
    press(ACTION_RIGHT);
    run_ticks(1);
    press(ACTION_PAUSE);
    guest_presses(1, ACTION_UP);
    assert_contains(frame.status, "Paused");
    int mark = frame.mark;
    int64_t resumed_ms = now_ms;
    press(ACTION_UP);
    assert_contains(frame.status, "Ready in 3");
    press(ACTION_DOWN);
    while (frame.mark == mark)
        run_ticks(1);
    assert_in_range(now_ms - resumed_ms, 900, 1100);
    assert_int_equal(frame.mark, mark + frame.canvas.width);
}

static void a_game_that_is_moved_by_hand_stays_paused_and_is_not_ranked(void **state)
{
    (void)state;
    begin(MODE_WRAP, (struct game_spec){0});
    press(ACTION_STEP);
    press(ACTION_PAUSE);
    press(ACTION_STEP);
    press(ACTION_UP);
    press(ACTION_STEP);
    assert_int_equal(ui_due_ms(ui), CLOCK_NEVER);
    const struct game *saved = quit_and_see();
    assert_true(saved->moves == 2 && saved->snakes[0].heading == DIRECTION_UP);
    assert_true(world.records == 0 && !world.saved->ranked);
}

static void against_a_rival_every_key_is_the_players_and_a_guest_only_watches(void **state)
{
    (void)state;
    begin(MODE_VERSUS, (struct game_spec){.pilots = {NULL, &pilot_kinds[PILOT_NORMAL]}});
    guest_is(1, "", PRESENCE_HERE);
    assert_contains(line_of(1)->badge.text, "Watching");
    guest_presses(1, ACTION_UP);
    assert_int_equal(ui_due_ms(ui), CLOCK_NEVER);
    press(ACTION_UP);
    run_ticks(1000);
    assert_contains(frame.status, "Rounds 0:3  The rival wins the match");
    assert_string_equal(world.saved->rival, "normal");
}

static void the_guest_keeps_the_second_seat_under_the_help(void **state)
{
    (void)state;
    begin(MODE_VERSUS, (struct game_spec){0});
    guest_is(1, "", PRESENCE_HERE);
    press(ACTION_HELP);
    assert_contains(line_of(1)->badge.text, "You are P2");
    press(ACTION_MENU);
    guest_presses(1, ACTION_UP);
    press(ACTION_DOWN);
    run_ticks(3);
    const struct snake *snakes = quit_and_see()->snakes;
    assert_true(snakes[0].heading == DIRECTION_DOWN && snakes[1].heading == DIRECTION_UP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_TEST(late_wakings_do_not_make_the_pace_drift),
        UI_TEST(a_hiccup_costs_time_and_a_stall_pauses_but_neither_starts_a_race),
        UI_TEST(a_move_changes_at_most_three_pixels_however_long_the_snake),
        UI_TEST(after_a_dash_a_held_key_does_not_drive_into_the_obstacle),
        UI_TEST(slowing_the_autopilot_in_a_dash_does_not_hurry_it),
        UI_TEST(the_food_changes_its_look_after_each_bite_in_wild),
        UI_TEST(a_seed_a_fixed_pace_and_the_autopilot_are_not_ranked),
        UI_TEST(a_game_that_was_saved_when_won_or_over_resumes_at_its_end),
        UI_TEST(unseen_a_game_pauses_but_a_demo_goes_on_when_seen_again),
        UI_TEST(a_game_only_rests_while_the_grid_is_built_again),
        UI_TEST(life_outlives_a_change_of_theme),
        UI_TEST(every_scene_can_be_drawn_at_every_size),
        UI_TEST(a_direction_resumes_after_a_countdown_in_which_the_last_key_counts),
        UI_TEST(a_game_that_is_moved_by_hand_stays_paused_and_is_not_ranked),
        UI_TEST(against_a_rival_every_key_is_the_players_and_a_guest_only_watches),
        UI_TEST(the_guest_keeps_the_second_seat_under_the_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
