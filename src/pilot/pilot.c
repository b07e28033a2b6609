#include "pilot/pilot.h"

#include "base/alloc.h"
#include "pilot/arena.h"
#include "pilot/autopilot.h"
#include "pilot/rival.h"

#include <assert.h>
#include <stdlib.h>

const struct pilot_kind pilot_kinds[PILOT_COUNT] = {
    [PILOT_EASY] = {"easy", "Goes for food, and makes mistakes", arena_new, free,
                    rival_choose_easy},
    [PILOT_NORMAL] = {"normal", "Avoids traps and head-on draws", arena_new, free,
                      rival_choose_normal},
    [PILOT_HARD] = {"hard", "Fights for space, and cuts you off", arena_new, free,
                    rival_choose_hard},
    [PILOT_AUTO] = {"autopilot", "Fills the board", autopilot_new, autopilot_free,
                    autopilot_choose},
};

const struct pilot_kind *pilot_find_rival(const char *name)
{
    return table_find((struct table){pilot_kinds, sizeof *pilot_kinds, RIVAL_COUNT}, name);
}

struct pilot {
    const struct pilot_kind *kind;
    void *mind;
    int snake;
};

struct pilot *pilot_new(const struct pilot_kind *kind, int snake)
{
    struct pilot *pilot = alloc_zeroed(1, sizeof *pilot);
    *pilot = (struct pilot){kind, kind->new_mind(), snake};
    return pilot;
}

void pilot_free(struct pilot *pilot)
{
    if (pilot)
        pilot->kind->free_mind(pilot->mind);
    free(pilot);
}

enum direction pilot_choose(struct pilot *pilot, const struct game *game)
{
    assert(game->status == GAME_PLAYING && pilot->snake < game->mode->snakes);
    return pilot->kind->choose(pilot->mind, game, pilot->snake);
}
