/* The player's preferences. They begin as flags, tmux options and stored choices say. */
#ifndef SCENES_SETTINGS_H
#define SCENES_SETTINGS_H

#include "draw/theme.h"
#include "game/records.h"
#include "scenes/game_spec.h"

struct settings {
    struct game_spec game; /* its second pilot is the rival of versus */
    const struct pilot_kind *arena_rivals[GAME_MAX_SNAKES]; /* as named, and then null */
    char name[SNAKE_NAME_SIZE];                             /* that the host has among guests */
    const struct theme *theme;
    bool pure; /* pictures keep a window for each pixel */
};

/* A game of that mode as they say. With `unmanned`, the first seat is a pilot's too. */
struct game_spec settings_game(const struct settings *settings, const struct mode *mode,
                               bool unmanned);

/* Takes a size's name, "fill" or "WxH". False for anything else. */
bool settings_set_size(struct game_spec *game, const char *text);

/* `name` is one that a menu offers. Once the interface is open, nothing else changes them. */
void settings_choose(struct settings *settings, enum setting setting, const char *name);

#endif
