#include "pilot/pilot.h"

#include "base/alloc.h"
#include "pilot/arena_pilot.h"
#include "pilot/autopilot.h"
#include "pilot/rival.h"

#include <assert.h>
#include <stdlib.h>

const struct pilot_kind pilot_kinds[PILOT_COUNT] = {
    [PILOT_EASY] = {"easy", "Goes for food, and makes mistakes", rival_choose_easy},
    [PILOT_NORMAL] = {"normal", "Avoids traps and head-on draws", rival_choose_normal},
    [PILOT_HARD] = {"hard", "Fights for space, and cuts you off", rival_choose_hard},
    [PILOT_AUTO] = {"autopilot", "Fills the board", NULL},
};

const struct pilot_kind *pilot_find_rival(const char *name)
{
    return table_find((struct table){pilot_kinds, sizeof *pilot_kinds, RIVAL_COUNT}, name);
}

const struct pilot_kind *pilot_by_initial(char initial)
{
    for (const struct pilot_kind *kind = pilot_kinds; kind < pilot_kinds + RIVAL_COUNT; kind++)
        if (kind->name[0] == initial)
            return kind;
    return &pilot_kinds[PILOT_NORMAL];
}

struct pilot {
    const struct pilot_kind *kind;
    int snake;
    struct duel duel; /* of a rival */
    struct autopilot autopilot;
};

struct pilot *pilot_new(const struct pilot_kind *kind, int snake)
{
    struct pilot *pilot = alloc_zeroed(1, sizeof *pilot);
    pilot->kind = kind;
    pilot->snake = snake;
    return pilot;
}

void pilot_free(struct pilot *pilot)
{
    free(pilot);
}

enum direction pilot_choose(struct pilot *pilot, const struct game *game)
{
    assert(game->status == GAME_PLAYING && pilot->snake < game_snakes(game));
    if (!game->snakes[pilot->snake].length)
        return game->snakes[pilot->snake].heading;
    if (game->mode->arena)
        return arena_pilot_choose(game, pilot->snake, (int)(pilot->kind - pilot_kinds));
    if (!pilot->kind->choose)
        return autopilot_choose(&pilot->autopilot, game);
    duel_load(&pilot->duel, game, pilot->snake);
    return pilot->kind->choose(&pilot->duel, pilot->snake);
}
