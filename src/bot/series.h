/* The crowd's games, one after another: what a vote does to them. No I/O and no clock. */
#ifndef BOT_SERIES_H
#define BOT_SERIES_H

#include "game/game.h"

/* A poll's options: turn left, go ahead, turn right. */
enum { SERIES_OPTIONS = 3, SERIES_BACKGROUNDS = 6, SERIES_FOODS = 12 };

/* How each new game is set up. */
struct series_rules {
    const struct mode *mode;
    int width, height;
};

/* Owns no memory, and is too big for a stack. Zero it and seed `dice` before the first game. */
struct series {
    struct game game;
    struct rng dice;      /* for ties, looks and each game's seed */
    int number;           /* of this game, from 1 */
    int best;             /* this game included */
    int best_before;      /* when this game began */
    int background, food; /* which of the looks */
    bool waiting;         /* the last poll drew no votes */
};

/* Fails, with the series unchanged but for its dice, if the size does not suit the mode. */
bool series_start_game(struct series *series, const struct series_rules *rules,
                       struct error *error);

/* The way that an option points. */
enum direction series_option(const struct series *series, int option);

/* Plays the option with the most votes, or none if there are no votes. The game must be on. */
void series_play(struct series *series, const int64_t votes[SERIES_OPTIONS]);

static inline bool series_game_is_on(const struct series *series)
{
    return series->game.status == GAME_PLAYING;
}

#endif
