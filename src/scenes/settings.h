/* What the next game will be. Flags, tmux options and the menus all set this. */
#ifndef SCENES_SETTINGS_H
#define SCENES_SETTINGS_H

#include "draw/theme.h"
#include "game/records.h"
#include "pilot/pilot.h"

struct settings {
    const struct mode *mode;
    const struct speed *speed;
    const struct theme *theme;
    char level_name[LEVEL_FILE_SIZE]; /* a name or a path; empty for an open board */
    int width, height;                /* of an open board; 0 fills the terminal */
    const struct board_size *size;    /* their name, or null */
    bool seeded;
    uint64_t seed;
    int tick_ms; /* 0 unless the pace is fixed */
    bool autopilot;
    bool with_friend; /* the second seat is kept for one who is invited */
    bool pure;        /* pictures keep a window for each pixel */
    /* In a match: the rival, or null for a person; and for two rivals the other, or null. */
    const struct pilot_kind *rivals[GAME_MAX_SNAKES];
};

/* Takes a size's name, "fill" or "WxH". False for anything else. */
bool settings_set_size(struct settings *settings, const char *text);

/* `name` is one that a menu offers. */
void settings_choose(struct settings *settings, enum setting setting, const char *name);

#endif
