#include "scenes/settings.h"

#include "base/table.h"
#include "base/text.h"

#include <stdio.h>
#include <strings.h>

/* Those named come first. The rest repeat the built-in ones among them, or are the usual. */
static void line_up(struct game_spec *game, const struct pilot_kind *const *named, int first)
{
    const struct pilot_kind *built_in[GAME_MAX_SNAKES];
    int count = 0, repeatable = 0;
    for (; count < GAME_MAX_SNAKES && named[count]; count++)
        if (pilot_is_rival(named[count]))
            built_in[repeatable++] = named[count];
    if (!game->snakes)
        game->snakes = MIN(MAX(game->mode->snakes, first + count), GAME_MAX_SNAKES);
    for (int i = 0; first + i < game->snakes; i++)
        game->pilots[first + i] = i < count    ? named[i]
                                  : repeatable ? built_in[(i - count) % repeatable]
                                               : pilot_by_initial(ATTEMPT_USUAL_LINEUP[first + i]);
}

struct game_spec settings_game(const struct settings *settings, const struct mode *mode,
                               bool unmanned)
{
    struct game_spec game = settings->game;
    const struct pilot_kind *const *named = settings->arena_rivals;
    game.mode = mode;
    if (mode->arena)
        line_up(&game, named, !unmanned);
    else if (unmanned)
        game.pilots[0] = &pilot_kinds[PILOT_AUTO];
    return game;
}

bool settings_set_size(struct game_spec *game, const char *text)
{
    const struct board_size *size = TABLE_FIND(board_sizes, text);
    int width = size ? size->width : 0, height = size ? size->height : 0;
    if (!size && strcasecmp(text, "fill") != 0 && !text_to_size(text, &width, &height))
        return false;
    game->size = size;
    game->width = width;
    game->height = height;
    return true;
}

void settings_choose(struct settings *settings, enum setting setting, const char *name)
{
    if (setting == SETTING_MODE)
        settings->game.mode = TABLE_FIND(modes, name);
    else if (setting == SETTING_SPEED)
        settings->game.speed = TABLE_FIND(speeds, name);
    else if (setting == SETTING_THEME)
        settings->theme = TABLE_FIND(themes, name);
    else if (setting == SETTING_SIZE)
        settings_set_size(&settings->game, name);
    else if (setting == SETTING_RIVAL)
        settings->game.pilots[1] = pilot_find_rival(name);
    else
        snprintf(settings->game.level_name, sizeof settings->game.level_name, "%s", name);
}
