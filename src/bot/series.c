#include "bot/series.h"

static int draw_another(struct rng *dice, int last, int count)
{
    return (last + 1 + rng_below(dice, count - 1)) % count;
}

bool series_start_game(struct series *series, const struct series_rules *rules, struct error *error)
{
    struct game_setup setup = {.mode = rules->mode,
                               .width = rules->width,
                               .height = rules->height,
                               .seed = rng_next(&series->dice),
                               .walled = true,
                               .brief = true};
    if (!game_init(&series->game, &setup, error))
        return false;
    series->number++;
    series->best_before = series->best;
    series->background = draw_another(&series->dice, series->background, SERIES_BACKGROUNDS);
    series->food = draw_another(&series->dice, series->food, SERIES_FOODS);
    series->waiting = false;
    return true;
}

enum direction series_option(const struct series *series, int option)
{
    return direction_turn(series->game.snakes[0].heading, DIRECTION_COUNT - 1 + option);
}

/* Each of the leaders has the same chance. */
static int draw_winner(struct rng *dice, const int64_t votes[SERIES_OPTIONS])
{
    int winner = 0, leaders = 1;
    for (int option = 1; option < SERIES_OPTIONS; option++) {
        if (votes[option] > votes[winner])
            leaders = 0;
        if (votes[option] >= votes[winner] && rng_below(dice, ++leaders) == 0)
            winner = option;
    }
    return winner;
}

void series_play(struct series *series, const int64_t votes[SERIES_OPTIONS])
{
    struct game *game = &series->game;
    int winner = draw_winner(&series->dice, votes), bites = game->bites;
    series->waiting = votes[winner] <= 0;
    if (series->waiting)
        return;
    game_turn(game, 0, series_option(series, winner));
    game_move(game);
    series->best = MAX(series->best, game->snakes[0].score);
    if (game->bites != bites)
        series->food = draw_another(&series->dice, series->food, SERIES_FOODS);
}
