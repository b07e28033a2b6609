#include "pilot/sim.h"

#include "base/alloc.h"

#include <stdlib.h>

uint64_t sim_seed(uint64_t run_seed, int index)
{
    struct rng rng = {run_seed};
    rng.state = rng_next(&rng) + (uint64_t)index;
    return rng_next(&rng);
}

void sim_play(struct game *game, const struct pilot_kind *const *rivals, int first_side)
{
    bool match = game->mode->snakes > 1;
    struct pilot *pilots[2] = {0};
    for (int snake = 0; snake < game->mode->snakes; snake++)
        pilots[snake] =
            pilot_new(match ? rivals[snake != first_side] : &pilot_kinds[PILOT_AUTO], snake);
    int patience = SIM_IDLE_MOVES_PER_CELL * board_cells(&game->board) + SIM_IDLE_MOVES_EXTRA;
    int fed_at = game->moves;
    while (game->status == GAME_PLAYING && (match || game->moves - fed_at < patience)) {
        int bites = game->bites;
        for (int snake = 0; snake < game->mode->snakes; snake++)
            game_turn(game, snake, pilot_choose(pilots[snake], game));
        game_step(game);
        if (game->bites != bites)
            fed_at = game->moves;
        if (game->status == GAME_STAGE_OVER && game->stage < SIM_MOST_STAGES)
            game_next_stage(game);
    }
    pilot_free(pilots[0]);
    pilot_free(pilots[1]);
}

bool sim_run(const struct game_setup *setup, const struct pilot_kind *const *rivals, int games,
             struct sim_result *result, struct error *error)
{
    *result = (struct sim_result){0};
    struct game *game = alloc_zeroed(1, sizeof *game);
    struct game_setup seeded = *setup;
    for (; result->games < games; result->games++) {
        seeded.seed = sim_seed(setup->seed, result->games);
        if (!game_init(game, &seeded, error))
            break;
        int side = result->games % 2;
        sim_play(game, rivals, side);
        result->won += game->status == GAME_WON || game_match_winner(game) == side;
        result->drawn += setup->mode->snakes > 1 && game_match_winner(game) == GAME_NOBODY;
        result->moves += game->moves;
    }
    free(game);
    return result->games >= games;
}
