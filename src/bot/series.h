/* The crowd's games, one after another: what a vote does, and what a post says. No I/O. */
#ifndef BOT_SERIES_H
#define BOT_SERIES_H

#include "game/game.h"

/* A poll's options: turn left, go ahead, turn right. */
enum { SERIES_OPTIONS = 3, SERIES_BACKGROUNDS = 6, SERIES_FOODS = 12 };
enum { POST_MARK_LENGTH = 10 };

/* Owns no memory, and is too big for a stack. Zero it and seed `dice` before the first game. */
struct series {
    struct game game;
    struct rng dice;      /* for ties, looks and each game's seed */
    int number;           /* of this game, from 1 */
    int best;             /* this game included */
    int best_before;      /* when this game began */
    int background, food; /* which emoji they are drawn with */
    bool waiting;         /* the last poll drew no votes */
};

/* Takes the mode and size from `rules`. If they do not suit, fails and changes only the dice. */
bool series_start_game(struct series *series, const struct game_setup *rules, struct error *error);

/* Plays the option with the most votes, or none if there are no votes. The game must be on. */
void series_play(struct series *series, const int64_t votes[SERIES_OPTIONS]);

static inline bool series_game_is_on(const struct series *series)
{
    return series->game.status == GAME_PLAYING;
}

/* Adds the post for the series as it stands to `text`. The mark may be empty. */
void post_write(const struct series *series, const char *mark, struct buffer *text);

/* The title of a poll option. Static. */
const char *post_option_title(const struct series *series, int option);

/* No post under these rules has more code points than this, and so no more clusters. */
int post_longest(const struct game_setup *rules);

#endif
