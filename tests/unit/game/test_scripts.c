/* One seed and the same moves give the same game on every platform, and in every release. */
#include "unit/game/scene.h"

struct script {
    uint64_t seed;
    const char *keys; /* one for each snake before each move */
    struct {
        int stage, score, length, head;
        uint64_t rng;
    } end;
};

/* On a board of 10x8, with the brief surprises that a short game can meet. */
static void replay(int mode, struct script script)
{
    start_with((struct game_setup){
        .mode = &modes[mode], .width = 10, .height = 8, .seed = script.seed, .brief = true});
    for (const char *key = script.keys; *key; game_move(&game)) {
        if (game.status == GAME_STAGE_OVER)
            game_next_stage(&game);
        assert_int_equal(game.status, GAME_PLAYING);
        for (int player = 0; player < game.mode->snakes; player++)
            game_turn(&game, player, direction_of(*key++));
    }
    assert_int_equal(game.stage, script.end.stage);
    assert_int_equal(snake->score, script.end.score);
    assert_int_equal(snake->length, script.end.length);
    assert_int_equal(head(0), script.end.head);
    assert_int_equal(game.rng.state, script.end.rng);
}

static void wrap_replays_across_the_edges(void **state)
{
    (void)state;
    replay(MODE_WRAP,
           (struct script){
               .seed = 1,
               .keys = "ddrrruruuurrrdrrdrddrdrruullurrrulllldrdlluurdrrrrruurddruuuulld",
               .end = {1, 6, 9, 17, 0x538454127b096494U},
           });
}

static void walls_replays(void **state)
{
    (void)state;
    replay(MODE_WALLS,
           (struct script){
               .seed = 1,
               .keys = "ddrrruruuurrrdlllllluldlldrrdrrrddruuurullldrdruullulddlulddrrlu",
               .end = {1, 5, 8, 44, 0xb54cda58fbbee87fU},
           });
}

static void garden_replays_through_two_levels(void **state)
{
    (void)state;
    replay(MODE_GARDEN,
           (struct script){
               .seed = 3,
               .keys = "uuuldrddlddrrrrrurrdldllllllluuuurrrddlddluurrrrulurrrdddddllddr",
               .end = {3, 8, 3, 43, 0x935172286182d78aU},
           });
}

static void wild_replays_with_every_surprise_a_pair_and_a_bonus(void **state)
{
    (void)state;
    replay(MODE_WILD,
           (struct script){
               .seed = 10,
               .keys = "rrdlurdrrdlurdldllluuuuulldlldlururururrrruurrrulllllduulluululu",
               .end = {1, 21, 14, 49, 0xaa66d2c7ddf743faU},
           });
}

static void versus_replays_through_three_rounds(void **state)
{
    (void)state;
    replay(MODE_VERSUS,
           (struct script){
               .seed = 1,
               .keys = "uurururldddlrudurrrrudlllllldllldlrldururluurlrluuruulrdddddddlr",
               .end = {4, 2, 4, 34, 0x1715609f7c746c6aU},
           });
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrap_replays_across_the_edges),
        cmocka_unit_test(walls_replays),
        cmocka_unit_test(garden_replays_through_two_levels),
        cmocka_unit_test(wild_replays_with_every_surprise_a_pair_and_a_bonus),
        cmocka_unit_test(versus_replays_through_three_rounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
