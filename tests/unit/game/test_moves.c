/* The rules that every mode shares. */
#include "unit/game/scene.h"

static void a_snake_starts_still_with_three_cells_heading_right(void **state)
{
    (void)state;
    for (int mode = 0; mode < MODE_ARENA; mode++) {
        start(mode, 20, 10, 1);
        assert_int_equal(snake->length, 3);
        assert_int_equal(snake->heading, DIRECTION_RIGHT);
        assert_int_equal(snake_cell(snake, 2), head(0) - 2);
        assert_true(game.still);
        game_step(&game);
        assert_false(game.still);
    }
}

static void a_size_out_of_range_is_refused_with_the_range(void **state)
{
    (void)state;
    struct game_setup setup = {.mode = &modes[MODE_WRAP], .width = 3, .height = 9};
    assert_false(game_init(&game, &setup, &error));
    assert_contains(error.text, "wrap takes 4x2 to 200x100");
    setup.width = BOARD_MAX_WIDTH + 1;
    assert_false(game_init(&game, &setup, &error));
}

static void an_apple_adds_one_to_length_and_score_and_another_falls(void **state)
{
    (void)state;
    start_bare(MODE_WRAP, 20, 10);
    feed(THING_APPLE);
    assert_int_equal(snake->length, 4);
    assert_int_equal(snake->score, 1);
    assert_int_equal(food_count(&game, THING_APPLE), 1);
}

static void every_edge_wraps_in_wrap_and_kills_in_walls(void **state)
{
    (void)state;
    static const struct {
        int x, y;
        const char *path;
        int out_x, out_y;
    } edges[] = {{4, 2, "uu", 4, 7}, {7, 4, "rr", 0, 4}, {4, 5, "dd", 4, 0}, {2, 4, "ll", 9, 4}};
    for (int i = 0; i < COUNT(edges); i++) {
        start_bare(MODE_WRAP, 10, 8);
        lay_snake(0, edges[i].x, edges[i].y, edges[i].path);
        game_step(&game);
        assert_int_equal(head(0), at(edges[i].out_x, edges[i].out_y));

        start_bare(MODE_WALLS, 10, 8);
        lay_snake(0, edges[i].x, edges[i].y, edges[i].path);
        int edge = head(0);
        game_step(&game);
        assert_int_equal(game.status, GAME_OVER);
        assert_int_equal(snake->fate, FATE_WALL);
        assert_int_equal(head(0), edge);
    }
}

static void a_walled_setup_stops_a_mode_from_wrapping(void **state)
{
    (void)state;
    start_with(
        (struct game_setup){.mode = &modes[MODE_WILD], .width = 4, .height = 4, .walled = true});
    play("rr");
    assert_int_equal(snake->fate, FATE_WALL);
}

static void biting_yourself_ends_the_game_and_shows_where(void **state)
{
    (void)state;
    start_bare(MODE_WRAP, 10, 8);
    lay_snake(0, 1, 1, "rrrr");
    play("dlu");
    assert_int_equal(game.status, GAME_OVER);
    assert_string_equal(fate_describe(snake->fate), "bit itself");
    assert_int_equal(board_neighbour(&game.board, head(0), snake->heading), at(4, 1));
}

static void the_cell_that_the_tail_is_leaving_is_safe(void **state)
{
    (void)state;
    start_bare(MODE_WRAP, 10, 8);
    lay_snake(0, 1, 1, "rrr");
    play("dlurdlur");
    assert_int_equal(game.status, GAME_PLAYING);
    assert_int_equal(food_count(&game, THING_SNAKE), 4);
}

static void reversing_is_ignored(void **state)
{
    (void)state;
    start_bare(MODE_WRAP, 20, 10);
    play("l");
    assert_int_equal(head(0), at(6, 5));
}

static void two_quick_turns_make_a_u_turn_over_two_moves(void **state)
{
    (void)state;
    start_bare(MODE_WRAP, 20, 10);
    game_turn(&game, 0, DIRECTION_DOWN);
    game_turn(&game, 0, DIRECTION_LEFT);
    game_step(&game);
    assert_int_equal(head(0), at(5, 6));
    game_step(&game);
    assert_int_equal(head(0), at(4, 6));
}

static void the_queue_holds_three_turns_and_no_repeats_or_reversals(void **state)
{
    (void)state;
    start_bare(MODE_WRAP, 20, 10);
    for (const char *key = "ddurdl"; *key; key++)
        game_turn(&game, 0, direction_of(*key));
    for (int i = 0; i < 4; i++)
        game_step(&game);
    assert_int_equal(head(0), at(6, 8));
}

static void the_eyes_turn_before_the_snake_does(void **state)
{
    (void)state;
    start_bare(MODE_WRAP, 20, 10);
    game_turn(&game, 0, DIRECTION_UP);
    assert_int_equal(snake_gaze(snake), DIRECTION_UP);
    assert_int_equal(snake->heading, DIRECTION_RIGHT);
}

/* A tour of every cell: along the even rows, back along the odd ones, and up the left edge. */
static const char *tour(void)
{
    int width = game.board.width, x = head(0) % width, y = head(0) / width;
    if (x == 0)
        return y == 0 ? "r" : "u";
    if (y % 2 == 0)
        return x == width - 1 ? "d" : "r";
    return x == 1 && y < game.board.height - 1 ? "d" : "l";
}

static void filling_the_board_wins(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 100; seed++) {
        start(seed % 2 ? MODE_WRAP : MODE_WALLS, 8, 4, seed);
        while (game.status == GAME_PLAYING && game.moves < 32 * 32)
            play(tour());
        assert_int_equal(game.status, GAME_WON);
        assert_int_equal(snake->length, 32);
        assert_int_equal(snake->score, 29);
    }
}

static void the_largest_board_can_be_filled_to_its_last_cell(void **state)
{
    (void)state;
    start_bare(MODE_WALLS, BOARD_MAX_WIDTH, BOARD_MAX_HEIGHT);
    while (snake->length < BOARD_MAX_CELLS - 5) {
        snake->heading = direction_of(*tour());
        game_extend_snake(&game, snake, board_neighbour(&game.board, head(0), snake->heading));
    }
    game.mode->rules->replenish(&game);
    while (game.status == GAME_PLAYING && game.moves < 100)
        play(tour());
    assert_int_equal(game.status, GAME_WON);
    assert_int_equal(snake->length, BOARD_MAX_CELLS);
}

static void assert_apples_fall_evenly(void)
{
    enum { EACH = 1000, SPREAD = 130 }; /* four standard deviations */
    int counts[8 * 4] = {0}, free_cells = food_count(&game, THING_NONE);
    for (int i = 0; i < free_cells * EACH; i++) {
        game.mode->rules->replenish(&game);
        int apple = food_find(&game, THING_APPLE);
        counts[apple]++;
        game.things[apple] = THING_NONE;
    }
    assert_int_equal(food_count(&game, THING_SNAKE), snake->length);
    for (int cell = 0; cell < COUNT(counts); cell++)
        if (game.things[cell] == THING_NONE)
            assert_in_range(counts[cell], EACH - SPREAD, EACH + SPREAD);
}

static void apples_fall_evenly_on_an_empty_board(void **state)
{
    (void)state;
    start_bare(MODE_WRAP, 8, 4);
    assert_apples_fall_evenly();
}

static void apples_fall_evenly_on_a_nearly_full_board(void **state)
{
    (void)state;
    start_bare(MODE_WRAP, 8, 4);
    lay_snake(0, 1, 0, "rrrrrrdllllllldrrrrrrrdlllll");
    assert_apples_fall_evenly();
}

static void wrap_quickens_towards_a_playable_floor(void **state)
{
    (void)state;
    const struct mode *wrap = &modes[MODE_WRAP];
    for (const struct speed *speed = speeds; speed < speeds + SPEED_COUNT; speed++) {
        assert_int_equal(mode_pace_ms(wrap, speed, 0), speed->move_ms);
        assert_true(mode_pace_ms(wrap, speed, 1) < speed->move_ms);
        for (int bites = 1; bites <= BOARD_MAX_CELLS; bites++)
            assert_in_range(mode_pace_ms(wrap, speed, bites), speed->floor_ms,
                            mode_pace_ms(wrap, speed, bites - 1));
        assert_true(speed->floor_ms >= 50);
    }
}

static void walls_keeps_a_steady_pace(void **state)
{
    (void)state;
    for (const struct speed *speed = speeds; speed < speeds + SPEED_COUNT; speed++)
        assert_int_equal(mode_pace_ms(&modes[MODE_WALLS], speed, 500), speed->move_ms);
}

static void modes_and_speeds_are_found_by_name_in_any_case(void **state)
{
    (void)state;
    assert_ptr_equal(TABLE_FIND(modes, "Garden"), &modes[MODE_GARDEN]);
    assert_ptr_equal(TABLE_FIND(speeds, "FAST"), &speeds[SPEED_FAST]);
    assert_null(TABLE_FIND(modes, "wal"));
    assert_null(TABLE_FIND(speeds, ""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snake_starts_still_with_three_cells_heading_right),
        cmocka_unit_test(a_size_out_of_range_is_refused_with_the_range),
        cmocka_unit_test(an_apple_adds_one_to_length_and_score_and_another_falls),
        cmocka_unit_test(every_edge_wraps_in_wrap_and_kills_in_walls),
        cmocka_unit_test(a_walled_setup_stops_a_mode_from_wrapping),
        cmocka_unit_test(biting_yourself_ends_the_game_and_shows_where),
        cmocka_unit_test(the_cell_that_the_tail_is_leaving_is_safe),
        cmocka_unit_test(reversing_is_ignored),
        cmocka_unit_test(two_quick_turns_make_a_u_turn_over_two_moves),
        cmocka_unit_test(the_queue_holds_three_turns_and_no_repeats_or_reversals),
        cmocka_unit_test(the_eyes_turn_before_the_snake_does),
        cmocka_unit_test(filling_the_board_wins),
        cmocka_unit_test(the_largest_board_can_be_filled_to_its_last_cell),
        cmocka_unit_test(apples_fall_evenly_on_an_empty_board),
        cmocka_unit_test(apples_fall_evenly_on_a_nearly_full_board),
        cmocka_unit_test(wrap_quickens_towards_a_playable_floor),
        cmocka_unit_test(walls_keeps_a_steady_pace),
        cmocka_unit_test(modes_and_speeds_are_found_by_name_in_any_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
