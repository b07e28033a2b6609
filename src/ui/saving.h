/* When a game is stored. */
#ifndef UI_SAVING_H
#define UI_SAVING_H

#include "scenes/scene.h"

/* A zeroed one is ready for use. */
struct saving {
    const struct match *match; /* on screen, if a person or a program plays it; or null */
    int stored_moves;          /* its moves and its time played, as last stored */
    int64_t stored_ms;
};

/* Follows the game of a scene that has just come on. */
void saving_begin(struct saving *saving, const struct scene *scene);

/*
 * Queues the game if it has ended or stopped, twice a minute, and a daily one at its first move.
 * True if it has just ended.
 */
bool saving_follow(struct saving *saving, struct context *context, bool moving);

/*
 * Stores the game under way, as the player leaves it. False if leaving would lose it or, for one
 * who quits, anything else. For one who is `forced` on, it is then given up.
 */
bool saving_leave(const struct saving *saving, struct context *context, bool quits, bool forced);

#endif
