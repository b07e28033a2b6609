#include "unit/game/scene.h"

static void poison_kills(void **state)
{
    (void)state;
    start(MODE_GARDEN, 20, 10, 1);
    feed(THING_POISON);
    assert_int_equal(game.status, GAME_OVER);
    assert_int_equal(snake->fate, FATE_POISON);
}

static void the_garden_is_walled(void **state)
{
    (void)state;
    start_bare(MODE_GARDEN, 10, 8);
    play("rrrrrrrr");
    assert_int_equal(snake->fate, FATE_WALL);
}

static void the_last_leaf_brings_a_fresh_snake_and_the_score_carries_on(void **state)
{
    (void)state;
    start_bare(MODE_GARDEN, 20, 10);
    put(THING_LEAF, 6, 5);
    put(THING_LEAF, 7, 5);
    play("r");
    assert_int_equal(game.status, GAME_PLAYING);
    play("r");
    assert_int_equal(game.status, GAME_STAGE_OVER);
    game_next_stage(&game);
    assert_int_equal(game.stage, 2);
    assert_int_equal(snake->length, 3);
    assert_int_equal(head(0), at(5, 5));
    assert_int_equal(snake->score, 2);
    assert_true(game.still);
}

static void both_kinds_of_leaf_double_until_the_room_runs_out(void **state)
{
    (void)state;
    static const int leaves[] = {4, 8, 16, 32, 64, 68, 68};
    start(MODE_GARDEN, 38, 20, 1);
    for (int i = 0; i < COUNT(leaves); i++, game_next_stage(&game)) {
        assert_int_equal(food_count(&game, THING_LEAF), leaves[i]);
        assert_int_equal(food_count(&game, THING_POISON), leaves[i]);
    }
}

static bool is_fair_garden(void)
{
    static struct board board;
    board = game.board;
    for (int cell = 0; cell < board_cells(&board); cell++)
        if (game.things[cell] == THING_POISON)
            board.ground[cell] = GROUND_WALL;
    board_mark_barren(&board, head(0));
    bool fair = food_count(&game, THING_LEAF) == food_count(&game, THING_POISON);
    for (int cell = 0; cell < board_cells(&board); cell++)
        fair &= game.things[cell] != THING_LEAF || board.ground[cell] == GROUND_OPEN;
    for (int cell = head(0); cell != NO_CELL; cell = board_neighbour(&board, cell, snake->heading))
        fair &= game.things[cell] != THING_POISON;
    return fair;
}

static void every_leaf_can_be_reached_and_left_and_no_poison_lies_ahead(void **state)
{
    (void)state;
    for (int seed = 0; seed < 1000; seed++)
        for (start(MODE_GARDEN, 10 + seed % 13, 8 + seed % 7, (uint64_t)seed); game.stage <= 5;
             game_next_stage(&game))
            if (!is_fair_garden())
                fail_msg("garden %d of seed %d is unfair", game.stage, seed);
}

static void a_garden_takes_no_maze(void **state)
{
    (void)state;
    parse_level(level_files[0].text);
    struct game_setup setup = {.mode = &modes[MODE_GARDEN], .level = &level};
    assert_false(game_init(&game, &setup, &error));
    assert_contains(error.text, "garden has no mazes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poison_kills),
        cmocka_unit_test(the_garden_is_walled),
        cmocka_unit_test(the_last_leaf_brings_a_fresh_snake_and_the_score_carries_on),
        cmocka_unit_test(both_kinds_of_leaf_double_until_the_room_runs_out),
        cmocka_unit_test(every_leaf_can_be_reached_and_left_and_no_poison_lies_ahead),
        cmocka_unit_test(a_garden_takes_no_maze),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
