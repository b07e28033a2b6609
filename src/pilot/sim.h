/* Lets pilots play many games with no screen. */
#ifndef PILOT_SIM_H
#define PILOT_SIM_H

#include "game/attempt.h"
#include "pilot/pilot.h"

/* A game is ended, and not won, when it goes so long without a bite or clears so many gardens. */
enum { SIM_IDLE_MOVES_PER_CELL = 10, SIM_IDLE_MOVES_EXTRA = 1000, SIM_MOST_STAGES = 20 };

/* How one pilot has done, in all games together. */
struct sim_tally {
    int wins, late_answers;
    long long points, deaths[FATE_COUNT];
    long long choices, thinking_ns;
};

struct sim_result {
    int games;
    int drawn; /* or, of games for one snake, ended with it alive */
    long long moves;
    int seats;
    struct sim_tally tallies[GAME_MAX_SNAKES]; /* in the order that the pilots were given */
    bool faulted;                              /* a program's fault has cut the run short */

    /* The first game that the first program lost, or that was cut short; or null. Free it. */
    struct attempt *lost;
    int lost_game, lost_snake; /* from 0 */
};

/* The seed of a run's game, counted from 0. Runs with nearby seeds share no games. */
uint64_t sim_seed(uint64_t run_seed, int index);

/* A snake's pilot, and where to count what it does. */
struct sim_seat {
    struct pilot *pilot;
    struct sim_tally *tally;
};

/* Plays a game on until it is over or must be ended. False at a program's fault. */
bool sim_play(struct game *game, struct recording *recording, const struct sim_seat *seats);

/*
 * There is a kind for each snake, and after each game every pilot moves on one seat. Fails if
 * game_init does. A program's fault is in its log.
 */
bool sim_run(const struct game_setup *setup, const struct pilot_kind *const *kinds, int games,
             struct sim_result *result, struct error *error);

#endif
