/* Lets pilots play many games with no screen. */
#ifndef PILOT_SIM_H
#define PILOT_SIM_H

#include "pilot/pilot.h"

/* A game is ended, and not won, when it goes so long without a bite or clears so many gardens. */
enum { SIM_IDLE_MOVES_PER_CELL = 10, SIM_IDLE_MOVES_EXTRA = 1000, SIM_MOST_STAGES = 20 };

struct sim_result {
    int games, won, drawn; /* of matches, for the first rival */
    long long moves;       /* of all games, won or not */
};

/* The seed of a run's game, counted from 0. Runs with nearby seeds share no games. */
uint64_t sim_seed(uint64_t run_seed, int index);

/* Plays a game on until it is over or must be ended. In a match rivals[0] has `first_side`. */
void sim_play(struct game *game, const struct pilot_kind *const *rivals, int first_side);

/* A match needs two rivals, who swap sides each time. Fails if game_init does. */
bool sim_run(const struct game_setup *setup, const struct pilot_kind *const *rivals, int games,
             struct sim_result *result, struct error *error);

#endif
