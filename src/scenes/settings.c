#include "scenes/settings.h"

#include "base/table.h"
#include "base/text.h"

#include <stdio.h>
#include <strings.h>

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
