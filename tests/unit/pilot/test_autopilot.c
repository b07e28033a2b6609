#include "check.h"

#include "base/alloc.h"
#include "game/food.h"
#include "game/wild.h"
#include "pilot/autopilot.h"
#include "pilot/pilot.h"
#include "pilot/sim.h"

#include <stdlib.h>

static struct game game, other;

static void start(int mode, int width, int height, int seed)
{
    struct game_setup setup = {
        .mode = &modes[mode], .width = width, .height = height, .seed = (uint64_t)seed};
    struct error error;
    assert_true(game_init(&game, &setup, &error));
}

static void play_step(struct pilot *autopilot)
{
    game_turn(&game, 0, pilot_choose(autopilot, &game));
    game_step(&game);
}

static void assert_won(int seed)
{
    if (game.status != GAME_WON || game.snakes[0].length != board_cells(&game.board))
        fail_msg("%s %dx%d, case %d: the snake %s at length %d", game.mode->name, game.board.width,
                 game.board.height, seed, fate_describe(game.snakes[0].fate),
                 game.snakes[0].length);
}

static void move_apple(int cell)
{
    game.things[food_find(&game, THING_APPLE)] = THING_NONE;
    game.things[cell] = THING_APPLE;
}

static void steer_into(int cell)
{
    int head = snake_cell(&game.snakes[0], 0);
    for (enum direction way = 0; way < DIRECTION_COUNT; way++)
        if (board_neighbour(&game.board, head, way) == cell && game.snakes[0].turn_count == 0)
            game_turn(&game, 0, way);
    game_step(&game);
    assert_int_equal(snake_cell(&game.snakes[0], 0), cell);
}

/* What the proof needs: junctions balance, lanes join neighbours, and all cells are connected. */
static void check_lanes(void)
{
    static struct lanes lanes;
    static int queue[BOARD_MAX_CELLS];
    static bool seen[BOARD_MAX_CELLS];
    lanes_lay(&lanes, &game.board);
    memset(seen, 0, sizeof seen);
    int count = 1;
    queue[0] = 0;
    seen[0] = true;
    for (int done = 0; done < count; done++) {
        int cell = queue[done];
        const struct junction *junction = &lanes.junctions[lanes.after[cell]];
        const uint16_t *entries = junction->entries, *exits = junction->exits;
        assert_true(cell == entries[0] || cell == entries[1]);
        assert_int_equal(entries[0] == entries[1] || lanes_twin(&lanes, entries[0]) == entries[1],
                         exits[0] == exits[1] || lanes_twin(&lanes, exits[0]) == exits[1]);
        for (int side = 0; side < 2; side++) {
            bool adjacent = false;
            for (enum direction way = 0; way < DIRECTION_COUNT; way++)
                adjacent |= board_neighbour(&game.board, cell, way) == exits[side];
            assert_true(adjacent && lanes_lead(&lanes, cell, exits[side]));
            if (!seen[exits[side]])
                queue[count++] = exits[side];
            seen[exits[side]] = true;
        }
    }
    assert_int_equal(count, board_cells(&game.board));
}

static void lanes_balance_and_connect(void **state)
{
    (void)state;
    static const int widths[] = {4, 5, 6, 7, 8, 9, 40, 199, 200};
    static const int heights[] = {2, 3, 4, 5, 6, 7, 23, 99, 100};
    for (int mode = MODE_WRAP; mode <= MODE_WALLS; mode++) {
        for (int i = 0; i < COUNT(widths) * COUNT(heights); i++) {
            start(mode, widths[i % COUNT(widths)], heights[i / COUNT(widths)], 0);
            check_lanes();
        }
    }
}

static const struct pilot_kind *const only_autopilot[] = {&pilot_kinds[PILOT_AUTO]};

static void play_out(void)
{
    struct sim_seat seat = {pilot_new(*only_autopilot, 0), &(struct sim_tally){0}};
    sim_play(&game, NULL, &seat);
    pilot_free(seat.pilot);
}

static void fills_every_small_board(void **state)
{
    (void)state;
    for (int mode = MODE_WRAP; mode <= MODE_WALLS; mode++) {
        for (int width = 4; width <= 11; width++) {
            for (int height = 2; height <= 9; height++) {
                start(mode, width, height, width * height);
                play_out();
                assert_won(width * height);
            }
        }
    }
}

static void fills_a_terminal_with_an_odd_side(void **state)
{
    (void)state;
    start(MODE_WRAP, 40, 23, 1);
    play_out();
    assert_won(1);
}

/* The first apple falls anywhere and each later one next to the head, so the tail seldom moves. */
static void survives_apples_placed_to_trap_it(void **state)
{
    (void)state;
    static const int sizes[][2] = {{4, 2}, {4, 3}, {5, 3}, {12, 3}, {13, 3}, {5, 4}, {5, 5}};
    for (int i = 0; i < 2 * COUNT(sizes); i++) {
        int width = sizes[i / 2][0], height = sizes[i / 2][1];
        for (int first = 0; first < width * height; first++) {
            start(i % 2 ? MODE_WALLS : MODE_WRAP, width, height, first);
            if (game.things[first] == THING_SNAKE)
                continue;
            move_apple(first);
            struct pilot *autopilot = pilot_new(&pilot_kinds[PILOT_AUTO], 0);
            while (game.status == GAME_PLAYING && game.moves < 10000) {
                int bites = game.bites;
                play_step(autopilot);
                for (int turn = 0; turn < DIRECTION_COUNT && game.bites > bites; turn++) {
                    int cell = board_neighbour(&game.board, snake_cell(&game.snakes[0], 0),
                                               direction_turn(DIRECTION_UP, (first + turn) % 4));
                    if (cell != NO_CELL && game.things[cell] == THING_NONE)
                        move_apple(cell);
                }
            }
            pilot_free(autopilot);
            assert_won(first);
        }
    }
}

static void the_rotors_win_without_the_search(void **state)
{
    (void)state;
    static struct trail trail;
    static struct route route;
    for (int seed = 0; seed < 200; seed++) {
        start(seed % 2 ? MODE_WALLS : MODE_WRAP, 4 + seed % 5, 4 + seed / 5 % 4, seed);
        trail_init(&trail, &game.board);
        trail_load(&trail, &game.snakes[0]);
        struct tour *tour = alloc_zeroed(1, sizeof *tour);
        lanes_lay(&tour->lanes, &game.board);
        tour->trail = &trail;
        assert_true(tour_plan(tour, &game, &route)); /* This points the lanes the snake's way. */
        while (game.status == GAME_PLAYING && game.moves < 10000) {
            trail_load(&trail, &game.snakes[0]);
            steer_into(tour_follow_rotor(tour, food_find(&game, THING_APPLE)));
        }
        free(tour);
        assert_won(seed);
    }
}

static void beats_the_published_mean(void **state)
{
    (void)state;
    struct game_setup setup = {.mode = &modes[MODE_WALLS], .width = 30, .height = 30, .seed = 5};
    struct sim_result result;
    struct error error;
    assert_true(sim_run(&setup, only_autopilot, 2, &result, &error));
    assert_int_equal(result.games, 2);
    assert_int_equal(result.tallies[0].wins, 2);
    assert_in_range(result.moves / 2, 897, 47917);
}

/* A second pilot sees the same board with another generator and another surprise in store. */
static void sees_nothing_hidden(void **state)
{
    (void)state;
    for (int mode = MODE_WRAP; mode <= MODE_WILD; mode++) {
        start(mode, 12, 10, mode);
        struct pilot *autopilot = pilot_new(&pilot_kinds[PILOT_AUTO], 0),
                     *blind = pilot_new(&pilot_kinds[PILOT_AUTO], 0);
        while (game.status == GAME_PLAYING && game.moves < 600) {
            other = game;
            other.rng.state = 0;
            other.wild.bonus_bites = 0;
            if (!wild_surprise(&game) && !wild_warning(&game))
                other.wild = (struct wild){.surprise = SURPRISE_GLUTTED, .wait_moves = 99};
            enum direction key = pilot_choose(autopilot, &game);
            assert_int_equal(key, pilot_choose(blind, &other));
            game_turn(&game, 0, key);
            game_step(&game);
        }
        pilot_free(autopilot);
        pilot_free(blind);
    }
}

static bool lies_along_the_lanes(void)
{
    static struct lanes lanes;
    const struct snake *snake = &game.snakes[0];
    bool forwards = true, backwards = true;
    lanes_lay(&lanes, &game.board);
    for (int behind = 1; behind < snake->length; behind++) {
        forwards &= lanes_lead(&lanes, snake_cell(snake, behind), snake_cell(snake, behind - 1));
        backwards &= lanes_lead(&lanes, snake_cell(snake, behind - 1), snake_cell(snake, behind));
    }
    return forwards || backwards;
}

/* Another hand has fed it along one row and then the next, the same way, which no lanes allow. */
static void takes_over_a_game_under_way(void **state)
{
    (void)state;
    static const int path[] = {43, 44, 45, 55, 56, 57};
    for (int seed = 0; seed < 20; seed++) {
        start(MODE_WALLS, 10, 8, seed);
        for (int i = 0; i < COUNT(path); i++) {
            move_apple(path[i]);
            steer_into(path[i]);
        }
        assert_false(lies_along_the_lanes());
        move_apple(13);
        struct pilot *autopilot = pilot_new(&pilot_kinds[PILOT_AUTO], 0);
        for (int i = 0; i < 8; i++) /* the shortest way there */
            play_step(autopilot);
        pilot_free(autopilot);
        assert_int_equal(snake_cell(&game.snakes[0], 0), 13);
        play_out();
        assert_int_equal(game.snakes[0].fate, FATE_ALIVE);
        assert_in_range(game.snakes[0].length, 76, 80);
    }
}

static void clears_gardens_until_it_is_stopped(void **state)
{
    (void)state;
    for (int seed = 0; seed < 5; seed++) {
        start(MODE_GARDEN, 20, 14, seed);
        play_out();
        assert_int_equal(game.status, GAME_STAGE_OVER);
        assert_int_equal(game.stage, SIM_MOST_STAGES);
    }
}

static void outlives_every_surprise(void **state)
{
    (void)state;
    for (int seed = 0; seed < 10; seed++) {
        bool met[SURPRISE_COUNT] = {false};
        int kinds = 0, devil_bites = 0;
        start(MODE_WILD, 30, 20, seed);
        struct pilot *autopilot = pilot_new(&pilot_kinds[PILOT_AUTO], 0);
        while (game.status == GAME_PLAYING && game.bites < 50 && game.moves < 5000) {
            enum surprise surprise = wild_surprise(&game);
            int bites = game.bites;
            if (game.wild.wait_moves > 50) { /* Bring them sooner, and each in its turn. */
                game.wild.surprise = (enum surprise)(1 + kinds++ % (SURPRISE_COUNT - 1));
                game.wild.surprise_moves = surprise_kinds[game.wild.surprise].moves;
                game.wild.wait_moves = 50;
            }
            play_step(autopilot);
            met[surprise] = true;
            devil_bites += surprise == SURPRISE_DEVIL && game.bites > bites;
        }
        pilot_free(autopilot);
        assert_int_equal(game.status, GAME_PLAYING);
        assert_true(game.bites >= 50 && devil_bites > 0);
        assert_true(met[SURPRISE_GLUTTED] && met[SURPRISE_CHARGED]);
    }
}

/* The pillars leave one chessboard colour two cells short, so no snake can fill the rest. */
static void eats_most_of_a_maze_and_is_then_stopped(void **state)
{
    (void)state;
    static struct level level = {.name = "Pillars", .board = {.width = 10, .height = 8}};
    level.start = 42;
    level.board.ground[22] = level.board.ground[26] = GROUND_WALL;
    for (uint64_t seed = 0; seed < 5; seed++) {
        struct game_setup setup = {.mode = &modes[MODE_WALLS], .level = &level, .seed = seed};
        struct error error;
        assert_true(game_init(&game, &setup, &error));
        play_out();
        assert_int_equal(game.status, GAME_PLAYING);
        assert_in_range(game.snakes[0].length, 65, 77);
    }
}

static void nearby_seeds_share_no_games(void **state)
{
    (void)state;
    enum { SIDE = 30 };
    for (int i = 0; i < SIDE * SIDE; i++)
        for (int j = 0; j < i; j++)
            assert_true(sim_seed((uint64_t)(i / SIDE), i % SIDE) !=
                        sim_seed((uint64_t)(j / SIDE), j % SIDE));
}

static void a_run_repeats_exactly(void **state)
{
    (void)state;
    struct game_setup setup = {.mode = &modes[MODE_WRAP], .width = 8, .height = 6, .seed = 9};
    struct sim_result first = {0}, second = {0};
    struct error error;
    assert_true(sim_run(&setup, only_autopilot, 5, &first, &error) &&
                sim_run(&setup, only_autopilot, 5, &second, &error));
    assert_int_equal(first.tallies[0].wins, 5);
    assert_int_equal(first.moves, second.moves);
}

static void a_run_refuses_what_it_cannot_play(void **state)
{
    (void)state;
    struct game_setup setup = {.mode = &modes[MODE_WALLS], .width = 3, .height = 20};
    struct sim_result result;
    struct error error;
    assert_false(sim_run(&setup, only_autopilot, 1, &result, &error));
    assert_contains(error.text, "out of range");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanes_balance_and_connect),
        cmocka_unit_test(fills_every_small_board),
        cmocka_unit_test(fills_a_terminal_with_an_odd_side),
        cmocka_unit_test(survives_apples_placed_to_trap_it),
        cmocka_unit_test(the_rotors_win_without_the_search),
        cmocka_unit_test(beats_the_published_mean),
        cmocka_unit_test(sees_nothing_hidden),
        cmocka_unit_test(takes_over_a_game_under_way),
        cmocka_unit_test(clears_gardens_until_it_is_stopped),
        cmocka_unit_test(outlives_every_surprise),
        cmocka_unit_test(eats_most_of_a_maze_and_is_then_stopped),
        cmocka_unit_test(nearby_seeds_share_no_games),
        cmocka_unit_test(a_run_repeats_exactly),
        cmocka_unit_test(a_run_refuses_what_it_cannot_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
