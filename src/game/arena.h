/*
 * The arena: up to eight snakes, for a round of fixed length, in which the dead come back. Its
 * times are counted in moves, of which the game's speed makes so many a second.
 */
#ifndef GAME_ARENA_H
#define GAME_ARENA_H

#include "game/game.h"

enum { ARENA_ROUND_MS = 180000, ARENA_AWAY_MS = 2000, ARENA_HARMLESS_MS = 1500 };

/* A bite is worth 1. In the round's finish, everything is worth twice as much. */
enum { ARENA_KILL_POINTS = 5, ARENA_LEADER_POINTS = 10, ARENA_FINISH_MS = 30000 };

/* The computer's name for each snake. */
extern const char *const arena_names[GAME_MAX_SNAKES];

/* Who holds a snake from now on, and what they have earned in this round. */
struct holder {
    char name[SNAKE_NAME_SIZE];
    int score, kills;
    bool anew; /* in a round under way, the snake starts again */
};
void arena_hand_over(struct game *game, int player, const struct holder *holder);

static inline int arena_moves(const struct game *game, int ms)
{
    return ms / game->arena.move_ms;
}

int arena_moves_left(const struct game *game);
bool arena_is_finishing(const struct game *game);

/* The length at which a snake stops growing, so that together they never choke the board. */
int arena_full_length(const struct game *game);

/* The moves between two cells, across the edges and through walls. */
int arena_distance(const struct game *game, int from, int to);

/* From 1; equal scores share a place. */
int arena_place(const struct game *game, int player);

/* The snake that has more points than any other, or GAME_NOBODY. */
int arena_leader(const struct game *game);

/* Lists the snakes by their places. */
void arena_rank(const struct game *game, int order[GAME_MAX_SNAKES]);

/* The snake that died last, if it is not yet back; or GAME_NOBODY. */
int arena_latest_death(const struct game *game);

#endif
