/* What a frame shows, at each zoom. */
#include "unit/ui/driver.h"

#include "draw/moment.h"
#include "gfx/label.h"

static void begin_medium(int mode)
{
    struct game_spec settings = {0};
    settings_set_size(&settings, "medium");
    begin(mode, settings);
}

static const struct {
    int columns, rows, zoom;
} terminals[] = {{50, 14, 0},  {80, 24, 1},  {127, 60, 1}, {128, 37, 2},
                 {200, 55, 3}, {260, 73, 4}, {999, 200, 5}};

static void the_board_takes_the_largest_zoom_that_fits_and_needs_only_half_size(void **state)
{
    (void)state;
    begin_medium(MODE_WALLS);
    for (int i = 0; i < COUNT(terminals); i++) {
        resize(terminals[i].columns, terminals[i].rows);
        assert_int_equal(frame.canvas.zoom, terminals[i].zoom);
        assert_true(frame.canvas.width == 32 && frame.canvas.height == 18);
        int below = terminals[i].rows - 1 - frame.top - zoom_rows(frame.canvas.zoom, 18);
        assert_in_range(frame.top - below, 0, 1);
    }
    resize(32, 10);
    assert_null(strstr(frame.status, "Needs"));
    resize(31, 10);
    assert_contains(frame.status, "Needs 32x10");
}

static void game_over_is_a_card_at_every_zoom(void **state)
{
    (void)state;
    begin_medium(MODE_WALLS);
    press(ACTION_UP);
    run_ticks(9);
    assert_contains(frame.status, "Game over");
    assert_null(strstr(written(), "GAME OVER")); /* First the snake dies. */
    run_ticks(100);
    for (int i = 0; i < COUNT(terminals); i++) {
        resize(terminals[i].columns, terminals[i].rows);
        const char *facts[] = {"GAME OVER", "Score ", "Length ", "Time 0:01", "Rank ", "Best "};
        for (int fact = 0; fact < COUNT(facts); fact++)
            assert_contains(written(), facts[fact]);
    }
}

static void the_autopilots_card_says_that_it_is_not_ranked(void **state)
{
    (void)state;
    begin(MODE_WALLS,
          (struct game_spec){.width = 6, .height = 6, .pilots = {&pilot_kinds[PILOT_AUTO]}});
    run_ticks(100000);
    assert_contains(written(), "YOU WIN");
    assert_contains(written(), "Rank not ranked");
}

/* How many beats follow the death of a snake with two points. */
static int ending_beats(int earlier_best)
{
    start(MODE_WALLS, 30, 16, 1);
    snake->score = 2;
    clear_food();
    put(THING_APPLE, 0, 0);
    world.best = earlier_best;
    continue_game();
    press(ACTION_UP);
    while (!strstr(frame.status, "Game over"))
        run_ticks(1);
    int beats = 0;
    for (; ui_due_ms(ui) != CLOCK_NEVER; beats++)
        run_ticks(1);
    close_ui(NULL);
    return beats;
}

static void confetti_is_for_beating_an_earlier_record(void **state)
{
    (void)state;
    assert_int_equal(ending_beats(0), ending_beats(2));
    assert_int_equal(ending_beats(1), ending_beats(0) + MOMENT_BEATS);
    assert_in_range(MOMENT_BEATS * MOMENT_BEAT_MS, 500, 1100);
}

static void a_match_that_is_lost_has_no_confetti(void **state)
{
    (void)state;
    begin(MODE_VERSUS,
          (struct game_spec){.width = 30, .height = 16, .pilots = {NULL, pilot_kinds + 1}});
    press(ACTION_UP);
    for (; ui_due_ms(ui) != CLOCK_NEVER; run_ticks(1))
        assert_int_equal(inked(themes->snakes[3].stripes[0]) + inked(moment_gold(themes)), 0);
    assert_contains(frame.status, "The rival wins the match");
}

/* On a Monday, one bite short of silver, with that bite ahead. */
static void begin_daily(void)
{
    start(MODE_WALLS, 30, 16, 1);
    world.day = 4;
    snake->score = daily_weekday(world.day)->marks[1] - 1;
    clear_food();
    game.things[head(0) + 1] = THING_APPLE;
    continue_game();
}

static void a_medal_flashes_as_it_is_earned_and_the_card_leads_with_it(void **state)
{
    (void)state;
    begin_daily();
    press(ACTION_RIGHT);
    while (!strstr(frame.status, "Score 35"))
        run_ticks(1);
    int64_t earned_ms = now_ms;
    assert_string_equal(frame.badge.text, "SILVER MEDAL");
    while (frame.badge.text[0])
        run_ticks(1);
    assert_in_range(now_ms - earned_ms, 700, 1200);
    int confetti = 0;
    for (; ui_due_ms(ui) != CLOCK_NEVER; run_ticks(1))
        confetti += inked(themes->snakes[3].stripes[0]);
    assert_true(confetti > 0);
    assert_int_equal(inked(themes->snakes[3].stripes[0]), 0);
    for (int i = 0; i < COUNT(terminals); i++) {
        resize(terminals[i].columns, terminals[i].rows);
        assert_non_null(strstr(written(), "SILVER MEDAL"));
        assert_contains(strstr(written(), "SILVER MEDAL"), "Score 3");
    }
    assert_contains(written(), "Next gold at 60");
}

static void the_help_of_a_daily_has_its_own_rules(void **state)
{
    (void)state;
    begin_daily();
    press(ACTION_HELP);
    const char *words[] = {"The edge kills", "speed is normal", "silver at 35", "ghost", "streak"};
    for (int i = 0; i < COUNT(words); i++)
        assert_contains(written(), words[i]);
    assert_null(strstr(written(), "Fill the board"));
}

static void open_settings_from_the_title(void)
{
    open_ui(MODE_WRAP, (struct game_spec){0}, (struct destination){.kind = GO_TITLE});
    choose("Settings");
    assert_contains(written(), "Theme");
}

static void a_held_enter_chooses_once(void **state)
{
    (void)state;
    static const int repeats[][2] = {{200, 20}, {500, 83}, {660, 40}}; /* delay and gap */
    for (int i = 0; i < COUNT(repeats); i++) {
        open_settings_from_the_title();
        for (int at_ms = repeats[i][0]; at_ms < 3000; at_ms += repeats[i][1]) {
            wake_at(at_ms);
            press(ACTION_CONFIRM);
        }
        wake_at(4000);
        assert_contains(written(), "Theme");
        press(ACTION_CONFIRM);
        assert_contains(frame.status, "Score 0");
        close_ui(NULL);
    }
}

static void a_second_enter_counts_however_soon_and_keeps_its_turn(void **state)
{
    (void)state;
    for (int at_ms = 0; at_ms < 1000; at_ms += 50) {
        open_settings_from_the_title();
        wake_at(at_ms);
        press(ACTION_CONFIRM);
        if (at_ms % 100) {
            press(ACTION_UP);
            assert_true(ui_is_steered(ui));
        } else if (ui_wake_ms(ui) <= at_ms + 120) {
            wake_at(ui_wake_ms(ui));
        }
        assert_contains(frame.status, "Score 0");
        close_ui(NULL);
    }
}

static void garden_and_wild_are_one_key_from_the_row_for_a_new_game(void **state)
{
    (void)state;
    for (int mode = MODE_WRAP; mode <= MODE_WALLS; mode++) {
        for (int right = 0; right < 2; right++) {
            const char *name = right == (mode == MODE_WRAP) ? "garden" : "wild";
            open_ui(mode, (struct game_spec){0}, (struct destination){.kind = GO_TITLE});
            press(right ? ACTION_RIGHT : ACTION_LEFT);
            assert_true(is_under_cursor(name));
            press(ACTION_CONFIRM);
            assert_contains(frame.status, name);
            close_ui(NULL);
        }
    }
}

static void the_title_has_the_streak_and_says_whether_today_is_done(void **state)
{
    (void)state;
    static const char *const notes[][2] = {{"challenge silver 40", "Records streak 4"},
                                           {"challenge new today", "Records streak 4"},
                                           {"challenge new today", "Records (h)"}};
    for (int days_off = 0; days_off < COUNT(notes); days_off++) {
        world.days_played = 4;
        world.today = 4 + days_off;
        open_ui(MODE_WRAP, (struct game_spec){0}, (struct destination){.kind = GO_TITLE});
        resize(60, 20);
        assert_contains(written(), "Puzzles 0 of 90");
        assert_contains(written(), notes[days_off][0]);
        assert_contains(written(), notes[days_off][1]);
        close_ui(NULL);
    }
}

static struct pixel look_at(int x, int y)
{
    return *canvas_at(&frame.canvas, x, y);
}

static void a_coil_has_seams_and_a_tail(void **state)
{
    (void)state;
    start_bare(MODE_WRAP, 30, 16);
    put(THING_APPLE, 20, 14);
    lay_snake(0, 2, 2, "rrrrdllldrrrrr");
    continue_game();
    press(ACTION_PAUSE);
    for (int i = 1; i < COUNT(terminals); i++) {
        resize(terminals[i].columns, terminals[i].rows);
        /* Each pair lies on the same ground. */
        assert_int_equal(look_at(5, 2).pattern, look_at(4, 3).pattern);
        assert_int_not_equal(look_at(4, 2).pattern, look_at(6, 2).pattern);
        assert_int_not_equal(look_at(4, 2).pattern, look_at(2, 2).pattern);
    }
    resize(terminals[0].columns, terminals[0].rows);
    for (int x = 3; x < 6; x++)
        assert_true(look_at(x, 2).colour != look_at(x, 3).colour &&
                    look_at(x, 3).colour != look_at(x, 4).colour);
}

static void nokia_has_two_tones_and_tells_things_apart_by_pattern(void **state)
{
    (void)state;
    start(MODE_GARDEN, 30, 16, 1);
    continue_game();
    press(ACTION_MENU);
    type('t');
    choose("nokia");
    for (int i = 1; i < COUNT(terminals); i++) {
        resize(terminals[i].columns, terminals[i].rows);
        const struct canvas *canvas = &frame.canvas;
        for (int at = 0; at < canvas->width * canvas->height; at++) {
            assert_true(canvas->pixels[at].colour == 149 || canvas->pixels[at].colour == 234);
            const struct glyph *cells =
                canvas_pattern(canvas, canvas->pixels[at].pattern)->cells[0];
            for (int cell = 0; cell < 2 * ZOOM_MOST; cell++)
                assert_true(!cells[cell].code || (cells[cell].ink & 255) == 149 ||
                            (cells[cell].ink & 255) == 234);
        }
        int leaf = food_find(&game, THING_LEAF), poison = food_find(&game, THING_POISON);
        assert_int_not_equal(look_at(leaf % 30 + 1, leaf / 30 + 1).pattern,
                             look_at(poison % 30 + 1, poison / 30 + 1).pattern);
    }
}

static void help_has_the_rules_the_things_of_this_board_and_the_keys(void **state)
{
    (void)state;
    begin_medium(MODE_GARDEN);
    press(ACTION_RIGHT);
    press(ACTION_HELP);
    assert_int_equal(ui_due_ms(ui), CLOCK_NEVER);
    assert_contains(written(), modes[MODE_GARDEN].help[0]);
    assert_contains(written(), "! Poison");
    assert_null(strstr(written(), "Bonus"));
    resize(50, 10);
    assert_null(strstr(written(), "saves and quits"));
    for (int i = 0; i < 9; i++)
        press(ACTION_DOWN);
    assert_contains(written(), "saves and quits");
    press(ACTION_MENU);
    assert_contains(frame.status, "Paused");
}

static void in_a_small_terminal_a_notice_comes_before_the_items(void **state)
{
    (void)state;
    open_ui(MODE_WRAP, (struct game_spec){.width = 200, .height = 100},
            (struct destination){.kind = GO_TITLE});
    resize(50, 14);
    choose("New game");
    assert_contains(strstr(written(), "does not fit"), "New game");
}

static void the_menu_sets_any_size(void **state)
{
    (void)state;
    begin_medium(MODE_WRAP);
    press(ACTION_MENU);
    choose("Settings");
    choose("Size medium");
    choose("WxH");
    press(ACTION_RIGHT);
    for (int i = 0; i < 30; i++)
        press(ACTION_UP);
    press(ACTION_CONFIRM);
    assert_contains(written(), "Size 31x2");
    choose("New game");
    assert_true(frame.canvas.width == 31 && frame.canvas.height == 2);
}

static void a_page_stops_at_the_ends_of_a_menu(void **state)
{
    (void)state;
    open_ui(MODE_WRAP, (struct game_spec){0}, (struct destination){.kind = GO_TITLE});
    press(ACTION_DOWN);
    press(ACTION_RIGHT);
    assert_true(is_under_cursor("Quit"));
    press(ACTION_LEFT);
    assert_true(is_under_cursor("New game"));
}

static void the_help_of_wild_has_every_fruit(void **state)
{
    (void)state;
    begin_medium(MODE_WILD);
    press(ACTION_HELP);
    for (enum figure fruit = FIGURE_APPLE; fruit <= FIGURE_BANANA; fruit++) {
        int found = 0;
        for (int i = 0; i < frame.canvas.width * frame.canvas.height; i++)
            found += frame.canvas.pixels[i].colour == themes->figures[fruit];
        assert_int_equal(found, 1);
    }
}

static void the_help_keeps_the_grid_of_a_board_that_has_room_for_it(void **state)
{
    (void)state;
    begin_medium(MODE_WILD);
    resize(200, 50);
    press(ACTION_HELP);
    assert_contains(written(), "Esc opens the menu");
    assert_true(frame.canvas.width == 30 && frame.canvas.height == 16 && frame.canvas.zoom == 3);
    assert_int_equal(frame.mark, FRAME_NO_MARK);
    assert_string_equal(frame.status, "Help");
}

static void the_help_follows_a_board_that_is_made_anew_under_it(void **state)
{
    (void)state;
    begin(MODE_WRAP, (struct game_spec){0});
    press(ACTION_HELP);
    resize(200, 50);
    press(ACTION_DOWN);
    assert_contains(written(), "Esc opens the menu");
    assert_int_equal(frame.canvas.zoom, ZOOM_PLAIN);
}

static void the_title_has_ten_rows_clear_of_its_snake_and_keeps_its_shortcuts(void **state)
{
    (void)state;
    open_ui(MODE_WRAP, (struct game_spec){0}, (struct destination){.kind = GO_TITLE});
    for (int columns = 36; columns < 400; columns += 7) {
        for (int rows = 14; rows < 100; rows += 3) {
            resize(columns, rows);
            int listed = 0;
            for (const char *at = written(); (at = strchr(at, '(')); at++)
                listed++;
            assert_int_equal(listed, 9); /* and Continue, when there is a game */
            assert_int_not_equal(frame.mark, FRAME_NO_MARK);
        }
    }
    type('s');
    assert_true(is_under_cursor("normal"));
    press(ACTION_DOWN);
    press(ACTION_CONFIRM);
    assert_contains(written(), "Speed fast");
}

static void the_ghost_is_faint_and_in_nobodys_way(void **state)
{
    (void)state;
    start(MODE_WRAP, 30, 16, 1);
    world.ghost = attempt_new();
    world.ghost->game = game;
    recording_begin(&world.ghost->recording, &game);
    recording_steer(&world.ghost->recording, &world.ghost->game, 0, DIRECTION_UP, false);
    for (int step = 0; step < 4; step++)
        recording_step(&world.ghost->recording, &world.ghost->game);
    continue_game();
    press(ACTION_RIGHT);
    run_ticks(3);
    assert_int_equal(frame.mark, head(0) + 3);
    assert_int_equal(frame.canvas.pixels[head(0) - 3 * 30].colour, themes->watermark);
    run_ticks(2);
    assert_int_equal(frame.canvas.pixels[head(0) - 3 * 30].colour, themes->field);
}

static void a_label_lets_no_format_and_no_control_into_a_name(void **state)
{
    (void)state;
    canvas_resize(&frame.canvas, 20, 1);
    label_write(&frame.canvas, 0, 0, 1, "#(x)\\\t\xff\n.");
    assert_string_equal(written(), " (x) ???. \n");
    assert_int_equal(
        canvas_pattern(&frame.canvas, frame.canvas.pixels[0].pattern)->cells[0][0].code,
        GLYPH_HASH);
    assert_int_equal(
        canvas_pattern(&frame.canvas, frame.canvas.pixels[2].pattern)->cells[0][0].code,
        GLYPH_BACKSLASH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UI_TEST(the_board_takes_the_largest_zoom_that_fits_and_needs_only_half_size),
        UI_TEST(game_over_is_a_card_at_every_zoom),
        UI_TEST(the_autopilots_card_says_that_it_is_not_ranked),
        UI_TEST(confetti_is_for_beating_an_earlier_record),
        UI_TEST(a_match_that_is_lost_has_no_confetti),
        UI_TEST(a_medal_flashes_as_it_is_earned_and_the_card_leads_with_it),
        UI_TEST(the_help_of_a_daily_has_its_own_rules),
        UI_TEST(a_held_enter_chooses_once),
        UI_TEST(the_title_has_the_streak_and_says_whether_today_is_done),
        UI_TEST(a_second_enter_counts_however_soon_and_keeps_its_turn),
        UI_TEST(garden_and_wild_are_one_key_from_the_row_for_a_new_game),
        UI_TEST(a_coil_has_seams_and_a_tail),
        UI_TEST(nokia_has_two_tones_and_tells_things_apart_by_pattern),
        UI_TEST(help_has_the_rules_the_things_of_this_board_and_the_keys),
        UI_TEST(in_a_small_terminal_a_notice_comes_before_the_items),
        UI_TEST(the_menu_sets_any_size),
        UI_TEST(a_page_stops_at_the_ends_of_a_menu),
        UI_TEST(the_help_follows_a_board_that_is_made_anew_under_it),
        UI_TEST(the_help_of_wild_has_every_fruit),
        UI_TEST(the_help_keeps_the_grid_of_a_board_that_has_room_for_it),
        UI_TEST(the_title_has_ten_rows_clear_of_its_snake_and_keeps_its_shortcuts),
        UI_TEST(the_ghost_is_faint_and_in_nobodys_way),
        UI_TEST(a_label_lets_no_format_and_no_control_into_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
