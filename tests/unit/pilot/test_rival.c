#include "unit/game/player.h"

#include "pilot/sim.h"

/* Asks a pilot that has seen nothing before. */
static enum direction ask(int kind, const struct game *seen, int player)
{
    struct pilot *pilot = pilot_new(&pilot_kinds[kind], player);
    enum direction way = pilot_choose(pilot, seen);
    pilot_free(pilot);
    return way;
}

/* How often it goes that way from this position, at a hundred different times in a match. */
static int count_choices(int kind, enum direction way)
{
    int count = 0;
    for (game.moves = 0; game.moves < 100; game.moves++)
        count += ask(kind, &game, 0) == way;
    return count;
}

static void all_go_for_food(void **state)
{
    (void)state;
    start_bare(MODE_VERSUS, 20, 10);
    put(THING_APPLE, 5, 0);
    assert_in_range(count_choices(PILOT_EASY, DIRECTION_UP), 75, 99);
    assert_int_equal(count_choices(PILOT_NORMAL, DIRECTION_UP), 100);
    put(THING_NONE, 5, 0);
    put(THING_APPLE, 5, 1);
    assert_int_equal(count_choices(PILOT_HARD, DIRECTION_UP), 100);
}

static void only_easy_follows_an_apple_into_a_trap(void **state)
{
    (void)state;
    start_bare(MODE_VERSUS, 20, 10);
    lay_snake(0, 0, 8, "uuuuuuurrru");
    game.board.ground[at(8, 0)] = GROUND_WALL;
    game.board.ground[at(0, 0)] = GROUND_WALL;
    put(THING_APPLE, 1, 0);
    assert_in_range(count_choices(PILOT_EASY, DIRECTION_LEFT), 80, 100);
    assert_int_equal(count_choices(PILOT_NORMAL, DIRECTION_RIGHT), 100);
    assert_int_equal(count_choices(PILOT_HARD, DIRECTION_RIGHT), 100);
}

static void only_easy_meets_the_other_head_on_an_apple(void **state)
{
    (void)state;
    start_bare(MODE_VERSUS, 20, 10);
    lay_snake(0, 2, 4, "rr");
    lay_snake(1, 8, 4, "ll");
    put(THING_APPLE, 5, 4);
    assert_int_equal(count_choices(PILOT_EASY, DIRECTION_RIGHT), 100);
    assert_int_equal(count_choices(PILOT_NORMAL, DIRECTION_RIGHT), 0);
    assert_int_equal(count_choices(PILOT_HARD, DIRECTION_RIGHT), 0);
}

/* The other runs along the top edge, a little behind, and the apple lies the other way. */
static void only_hard_cuts_the_other_off(void **state)
{
    (void)state;
    for (int kind = PILOT_NORMAL; kind <= PILOT_HARD; kind++) {
        start_bare(MODE_VERSUS, 20, 10);
        lay_snake(1, 2, 0, "rrrrr");
        lay_snake(0, 1, 1, "rrrrrrrr");
        put(THING_APPLE, 9, 6);
        for (int move = 0; move < 6 && game.status == GAME_PLAYING; move++) {
            game_turn(&game, 0, ask(kind, &game, 0));
            game_turn(&game, 1, ask(PILOT_HARD, &game, 1));
            game_step(&game);
        }
        assert_int_equal(snake->rounds_won, kind == PILOT_HARD);
    }
}

/* A new pilot is shown the same board with another generator and with turns queued. */
static void none_sees_anything_hidden_or_needs_its_past(void **state)
{
    (void)state;
    static struct game other;
    for (uint64_t seed = 0; seed < 24; seed++) {
        struct rng rng = {seed};
        int kind = (int)(seed % RIVAL_COUNT), player = (int)(seed / 4 % 2);
        struct pilot *pilot = pilot_new(&pilot_kinds[kind], player);
        start_seeded(seed % 5 ? MODE_VERSUS : MODE_VERSUS_WRAP, seed);
        while (game.status == GAME_PLAYING && game.moves < 60) {
            other = game;
            other.rng.state = rng_next(&rng);
            game_turn(&other, !player,
                      direction_turn(game.snakes[!player].heading, 1 + game.moves % 2 * 2));
            enum direction way = pilot_choose(pilot, &game);
            assert_holds(way == ask(kind, &other, player), seed);
            game_turn(&game, player, way);
            game_turn(&game, !player, choose_way(!player, &rng));
            game_step(&game);
        }
        pilot_free(pilot);
    }
}

static struct sim_result run(int first, int second, struct game_setup setup, int games)
{
    const struct pilot_kind *rivals[] = {&pilot_kinds[first], &pilot_kinds[second]};
    struct sim_result result;
    assert_true(sim_run(&setup, rivals, games, &result, &error));
    assert_int_equal(result.games, games);
    return result;
}

static void each_beats_the_one_below_from_either_side(void **state)
{
    (void)state;
    struct game_setup setup = {.mode = &modes[MODE_VERSUS], .width = 14, .height = 10, .seed = 5};
    assert_in_range(run(PILOT_HARD, PILOT_NORMAL, setup, 4).tallies[0].wins, 4, 4);
    assert_in_range(run(PILOT_NORMAL, PILOT_EASY, setup, 20).tallies[0].wins, 16, 20);
    setup.mode = &modes[MODE_VERSUS_WRAP];
    assert_in_range(run(PILOT_EASY, PILOT_NORMAL, setup, 20).tallies[0].wins, 0, 4);
    parse_level(level_files[0].text);
    setup.level = &level;
    assert_in_range(run(PILOT_NORMAL, PILOT_EASY, setup, 5).tallies[0].wins, 4, 5);
}

/* The board is its own mirror image, so two that always chose alike would only ever draw. */
static void equals_do_not_just_draw_and_a_seed_gives_one_result(void **state)
{
    (void)state;
    struct game_setup setup = {.mode = &modes[MODE_VERSUS], .width = 10, .height = 8, .seed = 5};
    for (int kind = 0; kind < RIVAL_COUNT; kind++) {
        struct sim_result first = run(kind, kind, setup, 1);
        assert_int_equal(first.drawn, 0);
        assert_int_equal(first.moves, run(kind, kind, setup, 1).moves);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_go_for_food),
        cmocka_unit_test(only_easy_follows_an_apple_into_a_trap),
        cmocka_unit_test(only_easy_meets_the_other_head_on_an_apple),
        cmocka_unit_test(only_hard_cuts_the_other_off),
        cmocka_unit_test(none_sees_anything_hidden_or_needs_its_past),
        cmocka_unit_test(each_beats_the_one_below_from_either_side),
        cmocka_unit_test(equals_do_not_just_draw_and_a_seed_gives_one_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
