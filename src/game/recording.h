/* A game as its starting state and the keys that steered it, from which it can be played again. */
#ifndef GAME_RECORDING_H
#define GAME_RECORDING_H

#include "game/arena.h"

/* A recording that would pass either starts afresh, so that it holds the end of a longer game. */
enum { RECORDING_MAX_STEPS = 1000000, RECORDING_MAX_KEYS = 500000 };

struct recorded_key {
    int step; /* how many came before it */
    uint8_t snake;
    uint8_t direction; /* enum direction */
    bool aim;
};

struct recorded_handover {
    int step; /* how many came before it */
    int snake;
    struct holder holder;
};

/* A zeroed one is empty. Too big for a stack. */
struct recording {
    struct game start;
    int steps; /* of which laying out a new stage is one */
    int key_count;
    struct recorded_key *keys;
    int handover_count;
    struct recorded_handover *handovers;
};

/* Drops what it held, and starts from the game as it is now, which may be under way. */
void recording_begin(struct recording *recording, const struct game *game);
void recording_close(struct recording *recording);

/* `copy` must hold no keys of its own. The caller closes it. */
void recording_copy(struct recording *copy, const struct recording *recording);

/*
 * Every change to a recorded game must pass through these; with a null recording they only make
 * the change. They are game_turn, which with `aim` takes the place of all queued turns; game_step,
 * or between stages game_next_stage; and arena_hand_over.
 */
void recording_steer(struct recording *recording, struct game *game, int snake,
                     enum direction direction, bool aim);
void recording_step(struct recording *recording, struct game *game);
void recording_hand_over(struct recording *recording, struct game *game, int snake,
                         const struct holder *holder);

/* These add one after all the others, for a reader of stored recordings. */
void recording_add(struct recording *recording, struct recorded_key key);
void recording_add_handover(struct recording *recording, struct recorded_handover handover);

/* A place in a recording, which it borrows. */
struct playback {
    const struct recording *recording;
    int steps, keys, handovers; /* played so far */
};

/* Sets `game` to the recording's start. */
struct playback playback_begin(const struct recording *recording, struct game *game);

/* Makes the next step, and presses the keys that followed it. False if there is none to make. */
bool playback_step(struct playback *playback, struct game *game);

#endif
