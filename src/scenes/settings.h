/* The player's preferences. They begin as flags, tmux options and stored choices say. */
#ifndef SCENES_SETTINGS_H
#define SCENES_SETTINGS_H

#include "draw/theme.h"
#include "game/records.h"
#include "scenes/game_spec.h"

struct settings {
    struct game_spec game; /* that "New game" starts; its second pilot is the rival */
    const struct theme *theme;
    bool pure; /* pictures keep a window for each pixel */
};

/* Takes a size's name, "fill" or "WxH". False for anything else. */
bool settings_set_size(struct game_spec *game, const char *text);

/* `name` is one that a menu offers. Once the interface is open, nothing else changes them. */
void settings_choose(struct settings *settings, enum setting setting, const char *name);

#endif
