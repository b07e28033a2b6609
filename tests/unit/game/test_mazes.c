#include "unit/game/player.h"

/* Whether some way of steering survives so many moves. It leaves the game as it finds it. */
static bool can_survive(int moves)
{
    static struct game before;
    bool survived = false;
    before = game;
    for (uint64_t attempt = 0; attempt < 20 && !survived; attempt++) {
        struct rng rng = {attempt};
        clear_food();
        while (game.status == GAME_PLAYING && game.moves < moves) {
            for (int player = 0; player < game.mode->snakes; player++)
                game_turn(&game, player, choose_way(player, &rng));
            game_move(&game);
        }
        survived = game.status == GAME_PLAYING;
        game = before;
    }
    return survived;
}

static void a_wall_kills_even_where_the_edges_wrap(void **state)
{
    (void)state;
    parse_level("start\n########\n#      #\n#  @ # #\n#      #\n########\nend\n");
    start_in_level(MODE_WRAP, 1);
    play("rr");
    assert_int_equal(snake->fate, FATE_WALL);
}

static void the_mode_decides_whether_the_frame_kills(void **state)
{
    (void)state;
    parse_level("start\n########\n#    @ #\n#      #\n########\nend\n");
    start_in_level(MODE_WRAP, 1);
    play("rr");
    assert_int_equal(head(0), at(0, 0));
    start_in_level(MODE_WALLS, 1);
    play("rr");
    assert_int_equal(snake->fate, FATE_WALL);
}

static void a_start_against_the_left_edge_moves_in_to_fit_the_body(void **state)
{
    (void)state;
    parse_level("start\n########\n#      #\n#@     #\n#      #\n########\nend\n");
    for (int mode = MODE_WRAP; mode <= MODE_WALLS; mode++) {
        start_in_level(mode, 1);
        assert_int_equal(head(0), at(2, 1));
        assert_int_equal(snake->heading, DIRECTION_RIGHT);
    }
}

static void a_start_that_faces_a_dead_end_is_no_forced_death(void **state)
{
    (void)state;
    parse_level("start\n##########\n#   ######\n#    @  ##\n#   ######\n##########\nend\n");
    start_in_level(MODE_WALLS, 1);
    assert_true(can_survive(30));
}

static void food_falls_in_neither_a_sealed_room_nor_a_dead_end(void **state)
{
    (void)state;
    parse_level("start\n"
                "############\n"
                "#    ####  #\n"
                "#  @    #  #\n"
                "#    ####  #\n"
                "############\n"
                "end\n");
    for (uint64_t seed = 0; seed < 300; seed++) {
        start_in_level(MODE_WALLS, seed);
        assert_holds(food_find(&game, THING_APPLE) % game.board.width < 4, seed);
    }
}

static void food_falls_in_a_room_that_only_wrapping_reaches(void **state)
{
    (void)state;
    int beyond = 0;
    parse_level("start\n##########\n#    #   #\n#  @ #   #\n#    #   #\n##########\nend\n");
    for (uint64_t seed = 0; seed < 100; seed++) {
        start_in_level(MODE_WRAP, seed);
        beyond += food_find(&game, THING_APPLE) % game.board.width > 4;
    }
    assert_in_range(beyond, 30, 70);
}

static void a_niche_is_a_dead_end_though_it_wraps_onto_its_own_entrance(void **state)
{
    (void)state;
    parse_level("start\n#########\n#  @    #\n#   # # #\n#########\nend\n");
    start_in_level(MODE_WRAP, 1);
    assert_int_equal(game.board.ground[at(4, 1)], GROUND_BARREN);
}

static void a_level_that_does_not_suit_the_mode_is_refused_with_file_and_line(void **state)
{
    (void)state;
    parse_level("; a ring, but only by wrapping\nstart\n########\n#  @   #\n########\n########\n"
                "end\n");
    struct game_setup setup = {.mode = &modes[MODE_WALLS], .level = &level};
    assert_false(game_init(&game, &setup, &error));
    assert_contains(error.text, "maze.nsnake:2: no room for the snake");
    setup.mode = &modes[MODE_VERSUS];
    assert_false(game_init(&game, &setup, &error));
    assert_contains(error.text, "maze.nsnake:2: the board is 6x2, and versus needs at least 10x8");
}

static void versus_has_food_in_a_maze_where_no_cells_mirror(void **state)
{
    (void)state;
    parse_level("start\n"
                "############\n#  @       #\n#          #\n#          #\n#          #\n"
                "############\n############\n############\n############\n############\n"
                "end\n");
    start_in_level(MODE_VERSUS, 1);
    assert_int_equal(food_count(&game, THING_APPLE), 1);
    assert_int_equal(food_count(&game, THING_SNAKE), 6);
}

static void our_levels_fit_a_small_terminal_and_survive_a_half_turn(void **state)
{
    (void)state;
    assert_true(count_levels() >= 6);
    for (const struct embedded *file = level_files; file->name; file++) {
        parse_level(file->text);
        const struct board *board = &level.board;
        assert_true(board->width <= 38 && board->height <= 20);
        for (int cell = 0; cell < board_cells(board); cell++)
            if (board->ground[cell] != board->ground[board_mirror(board, cell)])
                fail_msg("%s is not symmetric at cell %d", file->name, cell);
    }
}

static void our_levels_start_safely_and_have_no_dead_ends_in_any_mode(void **state)
{
    (void)state;
    for (const struct embedded *file = level_files; file->name; file++) {
        parse_level(file->text);
        for (int mode = 0; mode < MODE_COUNT; mode++) {
            if (!modes[mode].takes_levels || modes[mode].arena)
                continue;
            start_in_level(mode, 1);
            size_t cells = (size_t)board_cells(&game.board);
            assert_holds(head(0) == level.start && can_survive(30), UINT64_C(1));
            assert_holds(!memchr(game.board.ground, GROUND_BARREN, cells), UINT64_C(1));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_kills_even_where_the_edges_wrap),
        cmocka_unit_test(the_mode_decides_whether_the_frame_kills),
        cmocka_unit_test(a_start_against_the_left_edge_moves_in_to_fit_the_body),
        cmocka_unit_test(a_start_that_faces_a_dead_end_is_no_forced_death),
        cmocka_unit_test(food_falls_in_neither_a_sealed_room_nor_a_dead_end),
        cmocka_unit_test(food_falls_in_a_room_that_only_wrapping_reaches),
        cmocka_unit_test(a_niche_is_a_dead_end_though_it_wraps_onto_its_own_entrance),
        cmocka_unit_test(a_level_that_does_not_suit_the_mode_is_refused_with_file_and_line),
        cmocka_unit_test(versus_has_food_in_a_maze_where_no_cells_mirror),
        cmocka_unit_test(our_levels_fit_a_small_terminal_and_survive_a_half_turn),
        cmocka_unit_test(our_levels_start_safely_and_have_no_dead_ends_in_any_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
