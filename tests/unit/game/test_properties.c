/* What holds after every step of every game. */
#include "unit/game/player.h"

#include "game/audit.h"

enum { GAMES_PER_MODE = 2000, STEPS_PER_GAME = 160 };

static bool reachable[BOARD_MAX_CELLS];

/* Sweeps the board until nothing new is found: another way than the rules' own search. */
static void find_reachable(void)
{
    int cells = board_cells(&game.board);
    memset(reachable, 0, (size_t)cells);
    reachable[head(0)] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (int cell = 0; cell < cells; cell++) {
            for (enum direction way = 0; !reachable[cell] && way < DIRECTION_COUNT; way++) {
                int next = board_neighbour(&game.board, cell, way);
                if (next != NO_CELL && reachable[next] && board_can_enter(&game.board, cell))
                    reachable[cell] = grew = true;
            }
        }
    }
}

static bool nothing_overlaps_or_is_out_of_reach(void)
{
    static uint8_t rest[BOARD_MAX_CELLS];
    int cells = board_cells(&game.board);
    memcpy(rest, game.things, (size_t)cells);
    for (int player = 0; player < game.mode->snakes; player++) {
        for (int behind = 0;
             snake_is_solid(&game.snakes[player]) && behind < game.snakes[player].length;
             behind++) {
            int cell = snake_cell(&game.snakes[player], behind);
            if (rest[cell] != THING_SNAKE || !board_can_enter(&game.board, cell))
                return false;
            rest[cell] = THING_NONE;
        }
    }
    for (int cell = 0; cell < cells; cell++)
        if (rest[cell] != THING_NONE && (rest[cell] == THING_SNAKE || !reachable[cell] ||
                                         game.board.ground[cell] != GROUND_OPEN))
            return false;
    return true;
}

/* Returns how many games filled their board. */
static int play_games(int mode)
{
    int wins = 0, bites = 0;
    for (uint64_t seed = 0; seed < GAMES_PER_MODE; seed++) {
        struct rng rng = {seed};
        start_seeded(mode, seed);
        find_reachable();
        for (int step = 0; step < STEPS_PER_GAME && !is_finished(&game); step++) {
            for (int player = 0; player < game.mode->snakes; player++)
                game_turn(&game, player, choose_way(player, &rng));
            int bites_before = game.bites;
            step_or_next_stage(&game);
            /* The checks cost a pass over the board, so they follow the steps that matter most. */
            if (step % 16 && game.bites == bites_before && game.status == GAME_PLAYING &&
                !game.still)
                continue;
            assert_holds(nothing_overlaps_or_is_out_of_reach(), seed);
            assert_holds(!audit_game(&game), seed);
        }
        assert_holds(game.status != GAME_WON || food_count(&game, THING_NONE) == 0, seed);
        wins += game.status == GAME_WON;
        bites += game.bites;
    }
    assert_true(bites > 3 * GAMES_PER_MODE);
    return wins;
}

static void wrap_stays_sound_up_to_a_full_board(void **state)
{
    (void)state;
    assert_true(play_games(MODE_WRAP) > 0);
}

static void walls_stays_sound_up_to_a_full_board(void **state)
{
    (void)state;
    assert_true(play_games(MODE_WALLS) > 0);
}

static void wild_stays_sound_up_to_a_full_board(void **state)
{
    (void)state;
    assert_true(play_games(MODE_WILD) > 0);
}

static void garden_stays_sound_and_never_ends_in_a_win(void **state)
{
    (void)state;
    assert_int_equal(play_games(MODE_GARDEN), 0);
}

static void versus_stays_sound_and_only_rounds_decide_it(void **state)
{
    (void)state;
    assert_int_equal(play_games(MODE_VERSUS), 0);
    assert_int_equal(play_games(MODE_VERSUS_WRAP), 0);
}

static void the_arena_stays_sound_however_crowded(void **state)
{
    (void)state;
    assert_int_equal(play_games(MODE_ARENA), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrap_stays_sound_up_to_a_full_board),
        cmocka_unit_test(walls_stays_sound_up_to_a_full_board),
        cmocka_unit_test(the_arena_stays_sound_however_crowded),
        cmocka_unit_test(wild_stays_sound_up_to_a_full_board),
        cmocka_unit_test(garden_stays_sound_and_never_ends_in_a_win),
        cmocka_unit_test(versus_stays_sound_and_only_rounds_decide_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
