/* A careless player, and every kind of game for it to play, for tests over many seeds. */
#ifndef TESTS_UNIT_GAME_PLAYER_H
#define TESTS_UNIT_GAME_PLAYER_H

#include "unit/game/scene.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

/* The seed is all that start_seeded needs to make the same game again. */
#define assert_holds(condition, seed)                                                          \
    do {                                                                                       \
        if (!(condition))                                                                      \
            fail_msg("%s fails with seed %" PRIu64 " in %s %s at move %d", #condition, (seed), \
                     game.mode->name, game.level_name, game.moves);                            \
    } while (0)

static inline int count_levels(void)
{
    int count = 0;
    do
        count++;
    while (level_files[count].name);
    return count;
}

/* Every fourth seed takes the next built-in maze, and the others a board small enough to fill. */
static inline void start_seeded(int mode, uint64_t seed)
{
    struct rng rng = {~seed};
    struct game_setup setup = {.mode = &modes[mode], .seed = seed};
    setup.width = modes[mode].min_width + rng_below(&rng, 8);
    setup.height = modes[mode].min_height + rng_below(&rng, 6);
    setup.brief = rng_below(&rng, 2);
    setup.walled = rng_below(&rng, 5) == 0;
    if (seed % 4 == 0 && modes[mode].takes_levels) {
        parse_level(level_files[seed / 4 % (uint64_t)count_levels()].text);
        setup.level = &level;
    }
    start_with(setup);
}

/* Mostly a safe way towards food, and now and then any way at all. */
static inline enum direction choose_way(int player, struct rng *rng)
{
    enum direction best = (enum direction)rng_below(rng, DIRECTION_COUNT);
    if (rng_below(rng, 60) == 0)
        return best;
    int food = MAX(food_find(&game, THING_APPLE), food_find(&game, THING_LEAF));
    int width = game.board.width, least = INT_MAX;
    food = MAX(food, food_find(&game, THING_PAIR));
    for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
        int cell = board_neighbour(&game.board, head(player), way);
        int cost =
            abs(cell % width - food % width) + abs(cell / width - food / width) + rng_below(rng, 3);
        if (cost < least && game_foresee(&game, player, way) == FATE_ALIVE) {
            least = cost;
            best = way;
        }
    }
    return best;
}

static inline bool is_finished(const struct game *played)
{
    return played->status == GAME_OVER || played->status == GAME_WON;
}

static inline void step_or_next_stage(struct game *played)
{
    if (played->status == GAME_STAGE_OVER)
        game_next_stage(played);
    else
        game_step(played);
}

#endif
