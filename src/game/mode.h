/* The modes, speeds and board sizes. Their names appear in stored files. */
#ifndef GAME_MODE_H
#define GAME_MODE_H

#include "base/table.h"
#include "game/state.h"

enum {
    MODE_WRAP,
    MODE_WALLS,
    MODE_GARDEN,
    MODE_WILD,
    MODE_VERSUS,
    MODE_VERSUS_WRAP,
    MODE_ARENA,
    MODE_COUNT
};
extern const struct mode modes[MODE_COUNT];

/* A line for the player on each thing that a mode's rules can list as `food`. */
extern const char *const thing_help[THING_COUNT];

struct speed {
    const char *name;
    int move_ms;
    int floor_ms; /* what a mode that quickens approaches */
};

enum { SPEED_SLOW, SPEED_NORMAL, SPEED_FAST, SPEED_COUNT };
extern const struct speed speeds[SPEED_COUNT];

struct board_size {
    const char *name;
    int width, height;
};

enum { SIZE_SMALL, SIZE_MEDIUM, SIZE_LARGE, SIZE_COUNT };
extern const struct board_size board_sizes[SIZE_COUNT];

/* What a size of that name is in the mode. */
const struct board_size *mode_size(const struct mode *mode, const struct board_size *size);

/* The time between moves after so many bites. */
int mode_pace_ms(const struct mode *mode, const struct speed *speed, int bites);

#endif
