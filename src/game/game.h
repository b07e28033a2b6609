/* The rules. They know no clock, file or colour: the same calls give the same game everywhere. */
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "base/error.h"
#include "game/mode.h"

struct game_setup {
    const struct mode *mode;
    int width, height;         /* of an open board */
    const struct level *level; /* or null; copied */
    uint64_t seed;
    int snakes;                /* in the arena, from 2; or 0 for the usual number */
    const struct speed *speed; /* by which the arena counts its time; or null for normal */
    bool walled;               /* the edge kills, whatever the mode says */
    bool brief; /* for slow play: surprises come often, with no warning, and last one move */
};

/* Fails if the size is out of the mode's range or the level leaves a snake no room. */
bool game_init(struct game *game, const struct game_setup *setup, struct error *error);

/* Queues a turn. One that reverses, repeats the last or finds the queue full is ignored. */
void game_turn(struct game *game, int player, enum direction direction);

/*
 * Whether the key may start a snake that is at rest. A key held through a dash must not drive the
 * snake into what stopped it.
 */
bool game_may_set_off(const struct game *game, enum direction direction);

/* Moves every snake one cell. The status must be GAME_PLAYING. */
void game_step(struct game *game);

/* Makes one whole move: a step, or all the steps of a dash. */
void game_move(struct game *game);

/* Lays out the next garden or round. */
void game_next_stage(struct game *game);

/* What a step that way would do to the snake, if no other head came to the same cell. */
enum fate game_foresee(const struct game *game, int player, enum direction direction);

/* Gives the snake the heading of its first queued turn, if it has one. */
void game_take_turn(struct snake *snake);

/* Makes `cell` the snake's head, and the snake one longer. */
void game_extend_snake(struct game *game, struct snake *snake, int cell);

/* Completes "The snake ...": "hit a wall". */
const char *fate_describe(enum fate fate);

#endif
