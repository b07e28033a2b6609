#include "unit/store/scratch.h"

#include "base/clock.h"
#include "game/food.h"
#include "store/scores.h"
#include "ui/title.h"

#define PLAY_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_open, tear_down)

static struct ui *ui;
static struct frame frame;

static int tear_down(void **state)
{
    ui_free(ui);
    canvas_close(&frame.canvas);
    return scratch_close(state);
}

static void begin(int mode, struct settings settings)
{
    settings.mode = &modes[mode];
    settings.speed = &speeds[SPEED_NORMAL];
    settings.theme = themes;
    ui = ui_new(&settings, 80, 24, 1);
    assert_true(play_start(ui, PLAY_AS_SET, &error));
}

static void press(enum action action)
{
    ui_press(ui, action, HAND_RIGHT);
}

static void wake_at(int64_t now_ms)
{
    ui->now_ms = now_ms;
    ui_advance(ui);
}

static void late_wakings_do_not_make_the_pace_drift(void **state)
{
    (void)state;
    begin(MODE_WRAP, (struct settings){.tick_ms = 100, .seeded = true, .seed = 1});
    assert_int_equal(ui->due_ms, CLOCK_NEVER);
    press(ACTION_RIGHT);
    for (int move = 0; move < 1000; move++)
        wake_at(ui->due_ms + move % 30);
    assert_int_equal(ui->play.game.moves, 1000);
    assert_int_equal(ui->due_ms, 1001 * 100);
}

static void a_hiccup_costs_time_and_a_stall_pauses_but_neither_starts_a_race(void **state)
{
    (void)state;
    begin(MODE_WRAP, (struct settings){.tick_ms = 100});
    press(ACTION_RIGHT);
    wake_at(700);
    assert_int_equal(ui->play.game.moves, 1);
    assert_int_equal(ui->due_ms, 800);
    wake_at(9000);
    assert_true(ui->paused);
    assert_int_equal(ui->play.game.moves, 1);
    press(ACTION_PAUSE);
    assert_int_equal(ui->due_ms, 9100);
}

static void a_move_changes_at_most_three_pixels_however_long_the_snake(void **state)
{
    (void)state;
    struct canvas before = {0};
    begin(MODE_WALLS, (struct settings){.width = 12, .height = 12, .autopilot = true});
    ui_draw(ui, &frame);
    while (ui->play.game.snakes[0].length < 140) {
        canvas_copy(&before, &frame.canvas);
        wake_at(ui->due_ms);
        ui_draw(ui, &frame);
        int changed = 0;
        for (int i = 0; i < 40 * 23; i++)
            changed += !pixel_equal(before.pixels[i], frame.canvas.pixels[i]);
        assert_in_range(changed, 2, 3);
    }
    canvas_close(&before);
}

static void after_a_dash_a_held_key_does_not_drive_into_the_obstacle(void **state)
{
    (void)state;
    begin(MODE_WILD, (struct settings){.seeded = true, .seed = 1});
    struct game *played = &ui->play.game;
    played->wild = (struct wild){.surprise = SURPRISE_CHARGED, .surprise_moves = 1};
    played->board.ground[snake_cell(&played->snakes[0], 0) + 4] = GROUND_WALL;
    press(ACTION_RIGHT);
    while (ui->due_ms != CLOCK_NEVER)
        wake_at(ui->due_ms);
    assert_int_equal(game_foresee(played, 0, DIRECTION_RIGHT), FATE_WALL);
    press(ACTION_RIGHT);
    assert_int_equal(ui->due_ms, CLOCK_NEVER);
    press(ACTION_UP);
    wake_at(ui->due_ms);
    assert_int_equal(played->snakes[0].heading, DIRECTION_UP);
    assert_int_equal(played->status, GAME_PLAYING);
}

static void the_food_changes_its_look_after_each_bite_in_wild(void **state)
{
    (void)state;
    begin(MODE_WILD, (struct settings){0});
    int apple = food_find(&ui->play.game, THING_APPLE);
    for (int bite = 0; bite < 9; bite++) {
        ui_draw(ui, &frame);
        struct pixel before = frame.canvas.pixels[apple];
        ui->play.game.bites++;
        ui_draw(ui, &frame);
        assert_false(pixel_equal(before, frame.canvas.pixels[apple]));
    }
}

static int best_on_file(void)
{
    struct scores scores = {0};
    assert_true(scores_load(&scores, &error));
    int best = scores_best(scores_table(&scores, &modes[MODE_WRAP], "", NULL), 0);
    scores_close(&scores);
    return best;
}

static void abandon_with(int points)
{
    press(ACTION_RIGHT);
    wake_at(ui->due_ms);
    ui->play.game.snakes[0].score = points;
    assert_true(play_start(ui, PLAY_AS_SET, &error));
}

static void a_new_game_records_the_score_of_the_one_it_replaces(void **state)
{
    (void)state;
    begin(MODE_WRAP, (struct settings){0});
    abandon_with(7);
    assert_int_equal(best_on_file(), 7);
    assert_int_equal(ui->play.best, 7);
}

static void a_game_that_is_left_is_saved_and_its_replay_is_of_the_same_kind(void **state)
{
    (void)state;
    begin(MODE_WALLS, (struct settings){.level_name = "spiral"});
    press(ACTION_RIGHT);
    wake_at(ui->due_ms);
    assert_true(show_start(ui, &demo_auto, NULL, &error));
    ui->settings.mode = &modes[MODE_GARDEN];
    ui->settings.level_name[0] = '\0';
    assert_true(play_continue(ui, &error));
    assert_int_equal(ui->play.game.moves, 1);
    assert_true(play_start(ui, PLAY_AS_SET, &error));
    assert_ptr_equal(ui->play.game.mode, &modes[MODE_WALLS]);
    assert_string_equal(ui->play.game.level_name, "Spiral");
}

static void a_notice_loses_its_folders_but_not_its_cause(void **state)
{
    (void)state;
    begin(MODE_WRAP, (struct settings){0});
    ui_report(ui, &(struct error){"cannot write /my home/saved: Input/output error"});
    ui_draw(ui, &frame);
    assert_string_equal(frame.status, "Score 0  wrap  cannot write saved: Input/output error");
}

static void a_fixed_pace_and_the_autopilot_are_not_ranked(void **state)
{
    (void)state;
    begin(MODE_WRAP, (struct settings){.tick_ms = 100});
    ui->settings.tick_ms = 0;
    ui->settings.autopilot = true;
    abandon_with(7);
    abandon_with(8);
    assert_int_equal(best_on_file(), 0);
}

static void every_scene_can_be_drawn_at_every_size(void **state)
{
    (void)state;
    begin(MODE_GARDEN, (struct settings){0});
    for (int scene = -2; scene < 0 || demos[scene]; scene++) {
        ui_resize(ui, 80, 24);
        if (scene == -1)
            title_open(ui);
        else if (scene >= 0)
            assert_true(show_start(ui, demos[scene], NULL, &error));
        for (int columns = 1; columns < 500; columns += 1 + columns / 3) {
            for (int rows = 1; rows < 130; rows += 1 + rows / 2) {
                ui_resize(ui, columns, rows);
                ui_draw(ui, &frame);
                assert_true(frame.mark < frame.canvas.width * frame.canvas.height);
                const struct menu *menu = pages_menu(ui);
                assert_true(!menu || (menu->top >= 0 && menu->top + menu->count + 2 < rows));
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAY_TEST(late_wakings_do_not_make_the_pace_drift),
        PLAY_TEST(a_hiccup_costs_time_and_a_stall_pauses_but_neither_starts_a_race),
        PLAY_TEST(a_move_changes_at_most_three_pixels_however_long_the_snake),
        PLAY_TEST(after_a_dash_a_held_key_does_not_drive_into_the_obstacle),
        PLAY_TEST(the_food_changes_its_look_after_each_bite_in_wild),
        PLAY_TEST(a_new_game_records_the_score_of_the_one_it_replaces),
        PLAY_TEST(a_game_that_is_left_is_saved_and_its_replay_is_of_the_same_kind),
        PLAY_TEST(a_notice_loses_its_folders_but_not_its_cause),
        PLAY_TEST(a_fixed_pace_and_the_autopilot_are_not_ranked),
        PLAY_TEST(every_scene_can_be_drawn_at_every_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
