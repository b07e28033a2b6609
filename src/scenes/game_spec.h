/* Which game. Flags and menus fill one in, a game keeps its own, and playing again copies it. */
#ifndef SCENES_GAME_SPEC_H
#define SCENES_GAME_SPEC_H

#include "pilot/pilot.h"

struct game_spec {
    const struct mode *mode;
    const struct speed *speed;
    int tick_ms; /* 0 unless the pace is fixed */
    bool seeded;
    uint64_t seed;

    /* The board is the first of these that is given. Without any it fills the terminal. */
    const struct level *level;        /* borrowed */
    char level_name[LEVEL_FILE_SIZE]; /* a name or a path; passed over in a mode without mazes */
    int width, height;
    const struct board_size *size; /* their name, or null */

    int snakes;                                       /* in the arena; or 0 for the usual number */
    const struct pilot_kind *pilots[GAME_MAX_SNAKES]; /* who holds each seat; null for a person */
    bool invites; /* friends; in versus, the second seat is kept for one */
};

#endif
