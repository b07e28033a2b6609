#include "pilot/sim.h"

#include "base/alloc.h"

#include <assert.h>
#include <stdio.h>
#include <time.h>

uint64_t sim_seed(uint64_t run_seed, int index)
{
    struct rng rng = {run_seed};
    rng.state = rng_next(&rng) + (uint64_t)index;
    return rng_next(&rng);
}

static long long now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

/* The pilots think in turn, so that none's time depends on the others'. */
static bool steer(struct game *game, struct recording *recording, int snake, struct sim_seat seat)
{
    assert(seat.tally);
    long long start_ns = now_ns();
    pilot_show(seat.pilot, game, PROGRAM_ANSWER_MS);
    pilot_wait(seat.pilot, -1);
    recording_steer(recording, game, snake, pilot_choose(seat.pilot, game), false);
    seat.tally->thinking_ns += now_ns() - start_ns;
    seat.tally->choices++;
    return !pilot_fault(seat.pilot);
}

static bool play_step(struct game *game, struct recording *recording, const struct sim_seat *seats)
{
    bool lived[GAME_MAX_SNAKES] = {0};
    for (int snake = 0; snake < game_snakes(game); snake++) {
        lived[snake] = game->snakes[snake].fate == FATE_ALIVE;
        if (lived[snake] && !steer(game, recording, snake, seats[snake]))
            return false;
    }
    recording_step(recording, game);
    for (int snake = 0; snake < game_snakes(game); snake++)
        if (lived[snake] && game->snakes[snake].fate != FATE_ALIVE)
            seats[snake].tally->deaths[game->snakes[snake].fate]++;
    return true;
}

bool sim_play(struct game *game, struct recording *recording, const struct sim_seat *seats)
{
    bool match = game->mode->snakes > 1;
    int patience = SIM_IDLE_MOVES_PER_CELL * board_cells(&game->board) + SIM_IDLE_MOVES_EXTRA;
    int fed_at = game->moves;
    while (game->status == GAME_PLAYING && (match || game->moves - fed_at < patience)) {
        int bites = game->bites;
        if (!play_step(game, recording, seats))
            return false;
        if (game->bites != bites)
            fed_at = game->moves;
        if (game->status == GAME_STAGE_OVER && game->stage < SIM_MOST_STAGES)
            recording_step(recording, game);
    }
    return true;
}

static int winner_of(const struct game *game)
{
    if (game->mode->snakes == 1)
        return game->status == GAME_WON ? 0 : GAME_NOBODY;
    return game->mode->arena ? arena_leader(game) : game_match_winner(game);
}

static bool has_lost(const struct game *game, int snake)
{
    if (game->mode->arena)
        return arena_place(game, snake) > 1;
    return game->mode->snakes == 1 ? winner_of(game) != snake : winner_of(game) == !snake;
}

static void count_game(const struct game *game, struct pilot *const *pilots,
                       struct sim_result *result)
{
    int winner = winner_of(game);
    for (int i = 0; i < result->seats; i++) {
        int snake = (i + result->games) % result->seats;
        struct sim_tally *tally = &result->tallies[i];
        tally->wins += snake == winner;
        tally->points += game->snakes[snake].score;
        tally->late_answers = pilot_late_answers(pilots[i]);
    }
    result->drawn += winner == GAME_NOBODY && (result->seats > 1 || game->status != GAME_OVER);
    result->moves += game->moves;
    result->games++;
}

/* Plays the run's next game, in which the attempt has been laid out. */
static void play_game(struct attempt *attempt, const struct pilot_kind *const *kinds,
                      struct pilot **pilots, struct sim_result *result)
{
    struct game *game = &attempt->game;
    struct sim_seat seats[GAME_MAX_SNAKES] = {0};
    int index = result->games, count = result->seats = game_snakes(game);
    for (int i = 0; i < count; i++) {
        int snake = (i + index) % count;
        pilots[i] = pilots[i] ? pilots[i] : pilot_new(kinds[i], snake);
        pilot_reseat(pilots[i], snake);
        seats[snake] = (struct sim_seat){pilots[i], &result->tallies[i]};
        if (game->mode->arena) {
            attempt->lineup[snake] = pilot_initial(kinds[i]);
            snprintf(game->snakes[snake].name, SNAKE_NAME_SIZE, "%s", kinds[i]->name);
        }
    }
    int program = pilot_find_program(kinds, count), snake = (program + index) % count;
    struct recording *recording = program >= 0 && !result->lost ? &attempt->recording : NULL;
    if (recording)
        recording_begin(recording, game);
    result->faulted = !sim_play(game, recording, seats);
    if (!result->faulted)
        count_game(game, pilots, result);
    if (recording && recording->steps && (result->faulted || has_lost(game, snake))) {
        result->lost = attempt_copy(attempt);
        result->lost_game = index;
        result->lost_snake = snake;
    }
}

bool sim_run(const struct game_setup *setup, const struct pilot_kind *const *kinds, int games,
             struct sim_result *result, struct error *error)
{
    *result = (struct sim_result){0};
    struct pilot *pilots[GAME_MAX_SNAKES] = {0};
    struct attempt *attempt = attempt_new();
    struct game_setup seeded = *setup;
    bool good = true;
    attempt->speed = &speeds[SPEED_NORMAL];
    while (good && result->games < games && !result->faulted) {
        seeded.seed = sim_seed(setup->seed, result->games);
        attempt->id = MAX(seeded.seed, 1);
        good = game_init(&attempt->game, &seeded, error);
        if (good)
            play_game(attempt, kinds, pilots, result);
    }
    for (int i = 0; i < GAME_MAX_SNAKES; i++)
        pilot_free(pilots[i]);
    attempt_free(attempt);
    return good;
}
