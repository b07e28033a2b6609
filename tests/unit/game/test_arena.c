#include "unit/game/scene.h"

#include "game/arena.h"

static struct snake *const second = &game.snakes[1], *const third = &game.snakes[2];

/* Three snakes far apart, which each test lays anew, and no food in reach. */
static void begin(void)
{
    start_with((struct game_setup){&modes[MODE_ARENA], 40, 20, .seed = 1, .snakes = 3});
    for (int player = 0; player < 3; player++)
        while (game.snakes[player].length)
            game.things[snake_cell(&game.snakes[player], --game.snakes[player].length)] =
                THING_NONE;
    clear_food();
    for (int player = 0; player < 3; player++) {
        lay_snake(player, 0, 14 + 2 * player, "rr");
        put(THING_APPLE, 30 + player, 0);
    }
}

static void step(int moves)
{
    while (moves--)
        game_step(&game);
}

static void of_heads_that_meet_or_swap_the_longer_lives_and_scores(void **state)
{
    (void)state;
    for (int gap = 0; gap < 2; gap++) {
        begin();
        lay_snake(0, 2, 5, "rrr");
        lay_snake(1, 8 + gap, 5, "ll");
        step(1);
        assert_true(snake->fate == FATE_ALIVE && head(0) == at(6, 5));
        assert_true(second->fate == FATE_HEAD_ON && second->killer == 0 && second->length == 0);
        assert_true(snake->kills == 1 && snake->score >= ARENA_KILL_POINTS);
    }
}

static void equal_heads_both_die_and_nobody_scores(void **state)
{
    (void)state;
    begin();
    lay_snake(0, 3, 5, "rr");
    lay_snake(1, 9, 5, "ll");
    step(1);
    assert_true(snake->fate == FATE_HEAD_ON && second->fate == FATE_HEAD_ON);
    assert_int_equal(snake->score + second->score, 0);
}

static void a_body_kills_and_the_leader_is_worth_more_but_a_leaving_tail_is_safe(void **state)
{
    (void)state;
    begin();
    lay_snake(0, 3, 5, "rrrr");
    lay_snake(1, 5, 2, "dd");
    lay_snake(2, 3, 8, "uu");
    second->score = 1;
    step(1);
    assert_true(second->fate == FATE_RIVAL && third->fate == FATE_ALIVE);
    assert_int_equal(snake->score, ARENA_LEADER_POINTS);
}

static void the_dead_turn_into_food_and_are_back_in_two_seconds_short_and_harmless(void **state)
{
    (void)state;
    begin();
    lay_snake(0, 2, 5, "rrrrrrdl");
    play("u");
    assert_int_equal(snake->fate, FATE_SELF);
    assert_true(game.things[at(8, 6)] == THING_APPLE && game.things[at(3, 5)] == THING_APPLE);
    step(2000 / speeds[SPEED_NORMAL].move_ms - 1);
    assert_int_equal(snake->length, 0);
    step(1);
    assert_true(snake->length == SNAKE_START_LENGTH && !snake_is_solid(snake));
    assert_int_not_equal(game.things[head(0)], THING_SNAKE);
}

static void a_harmless_snake_neither_kills_nor_dies_and_turns_solid_only_in_the_clear(void **state)
{
    (void)state;
    begin();
    lay_snake(1, 5, 1, "dddddddd");
    arena_hand_over(&game, 0, &(struct holder){"Ada", .score = 7});
    while (snake->length)
        game.things[snake_cell(snake, --snake->length)] = THING_NONE;
    snake->harmless_moves = 1;
    snake->heading = DIRECTION_RIGHT;
    for (int x = 2; x <= 4; x++)
        snake->ring[++snake->steps] = (uint16_t)at(x, 8);
    snake->length = 3;
    for (int move = 0; move < 3; move++) {
        step(1);
        assert_true(snake->fate == FATE_ALIVE && second->fate == FATE_ALIVE &&
                    !snake_is_solid(snake));
    }
    step(1);
    assert_true(snake_is_solid(snake) && game.things[head(0)] == THING_SNAKE && snake->score >= 7);
}

static void a_round_lasts_three_minutes_at_any_speed_and_its_finish_counts_double(void **state)
{
    (void)state;
    for (const struct speed *speed = speeds; speed < speeds + SPEED_COUNT; speed++) {
        start_with((struct game_setup){&modes[MODE_ARENA], 40, 20, .speed = speed});
        while (game.status == GAME_PLAYING)
            step(1);
        assert_in_range(game.moves * speed->move_ms, 180000 - speed->move_ms + 1, 180000);
    }
    begin();
    game.moves = 1430;
    feed(THING_APPLE);
    assert_int_equal(snake->score, 2);
}

static void a_snake_at_full_length_scores_but_grows_no_more(void **state)
{
    (void)state;
    begin();
    game.arena.snakes = 8;
    assert_int_equal(arena_full_length(&game), 16);
    game.arena.snakes = 3;
    lay_snake(0, 0, 5, "rr");
    for (int bite = 0; bite < 50; bite++) {
        game_turn(&game, 0, bite == 30 ? DIRECTION_DOWN : DIRECTION_RIGHT);
        game_take_turn(snake);
        feed(THING_APPLE);
    }
    assert_true(snake->score == 50 && snake->length == arena_full_length(&game));
}

static void a_large_board_has_more_apples(void **state)
{
    (void)state;
    start(MODE_ARENA, 40, 20, 1);
    assert_int_equal(food_count(&game, THING_APPLE), 6);
    start(MODE_ARENA, 200, 98, 1);
    assert_int_equal(food_count(&game, THING_APPLE), 150);
}

static void places_are_shared_and_a_tie_has_no_leader(void **state)
{
    (void)state;
    begin();
    second->score = third->score = 4;
    assert_true(arena_place(&game, 1) == 1 && arena_place(&game, 2) == 1 &&
                arena_place(&game, 0) == 3);
    assert_int_equal(arena_leader(&game), GAME_NOBODY);
    third->score++;
    assert_int_equal(arena_leader(&game), 2);
}

static void eight_snakes_start_apart_in_every_maze_or_the_board_is_refused(void **state)
{
    (void)state;
    for (const struct embedded *file = level_files; file->name; file++) {
        parse_level(file->text);
        start_with((struct game_setup){&modes[MODE_ARENA], .level = &level, .snakes = 8});
        step(1);
        assert_int_equal(arena_latest_death(&game), GAME_NOBODY);
    }
    parse_level("start\n############\n#@   #######\n#    #######\n#    #######\n############\n"
                "############\n############\n############\n############\n############\nend\n");
    assert_false(
        game_init(&game, &(struct game_setup){&modes[MODE_ARENA], .level = &level}, &error));
    assert_contains(error.text, "no room for 6 snakes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_heads_that_meet_or_swap_the_longer_lives_and_scores),
        cmocka_unit_test(equal_heads_both_die_and_nobody_scores),
        cmocka_unit_test(a_body_kills_and_the_leader_is_worth_more_but_a_leaving_tail_is_safe),
        cmocka_unit_test(the_dead_turn_into_food_and_are_back_in_two_seconds_short_and_harmless),
        cmocka_unit_test(a_harmless_snake_neither_kills_nor_dies_and_turns_solid_only_in_the_clear),
        cmocka_unit_test(a_round_lasts_three_minutes_at_any_speed_and_its_finish_counts_double),
        cmocka_unit_test(a_snake_at_full_length_scores_but_grows_no_more),
        cmocka_unit_test(a_large_board_has_more_apples),
        cmocka_unit_test(places_are_shared_and_a_tie_has_no_leader),
        cmocka_unit_test(eight_snakes_start_apart_in_every_maze_or_the_board_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
