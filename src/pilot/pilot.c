#include "pilot/pilot.h"

#include "base/alloc.h"
#include "game/attempt.h"
#include "game/wild.h"
#include "pilot/arena_pilot.h"
#include "pilot/autopilot.h"
#include "pilot/request.h"
#include "pilot/rival.h"

#include <assert.h>
#include <stdlib.h>

const struct pilot_kind pilot_kinds[PILOT_COUNT] = {
    [PILOT_EASY] = {"easy", "Goes for food, and makes mistakes", rival_choose_easy,
                    .temper = &temper_easy},
    [PILOT_NORMAL] = {"normal", "Avoids traps and head-on draws", rival_choose_normal,
                      .temper = &temper_normal},
    [PILOT_HARD] = {"hard", "Fights for space, and cuts you off", rival_choose_hard,
                    .temper = &temper_hard},
    [PILOT_AUTO] = {"autopilot", .summary = "Fills the board"},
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

char pilot_initial(const struct pilot_kind *kind)
{
    return (char)(!kind ? ATTEMPT_PERSON : kind->program ? ATTEMPT_PROGRAM : kind->name[0]);
}

int pilot_find_program(const struct pilot_kind *const *kinds, int count)
{
    for (int i = 0; i < count; i++)
        if (kinds[i] && kinds[i]->program)
            return i;
    return -1;
}

struct pilot {
    const struct pilot_kind *kind;
    int snake;

    /* What a built-in one remembers of a game, from its first choice. */
    struct duel *duel;
    struct autopilot *autopilot;

    /* For a program, to which each stage is a game of its own. */
    struct run *run;
    struct buffer line;
    int stages, stage, first_move;
    bool shown;
    int late_answers, timely_answers; /* in all, and since the last late one */
};

struct pilot *pilot_new(const struct pilot_kind *kind, int snake)
{
    struct pilot *pilot = alloc_zeroed(1, sizeof *pilot);
    pilot->kind = kind;
    pilot->snake = snake;
    pilot->run = kind->program ? run_start(kind->program) : NULL;
    return pilot;
}

void pilot_reseat(struct pilot *pilot, int snake)
{
    free(pilot->duel);
    free(pilot->autopilot);
    pilot->duel = NULL;
    pilot->autopilot = NULL;
    pilot->snake = snake;
    pilot->stage = 0;
}

void pilot_free(struct pilot *pilot)
{
    if (!pilot)
        return;
    run_end(pilot->run);
    buffer_close(&pilot->line);
    free(pilot->duel);
    free(pilot->autopilot);
    free(pilot);
}

void pilot_show(struct pilot *pilot, const struct game *game, int timeout_ms)
{
    bool can_steer =
        game->status == GAME_PLAYING && game->snakes[pilot->snake].length && !game->wild.dash_steps;
    if (!pilot->run || pilot->shown || !can_steer)
        return;
    if (pilot->stage != game->stage) {
        pilot->stages++;
        pilot->stage = game->stage;
        pilot->first_move = game->moves;
    }
    struct request request = {pilot->stages, game->moves - pilot->first_move, timeout_ms,
                              pilot->snake};
    buffer_clear(&pilot->line);
    request_write(game, request, &pilot->line);
    run_ask(pilot->run, &pilot->line);
    pilot->shown = true;
}

bool pilot_wait(struct pilot *pilot, int most_ms)
{
    return !pilot->run || run_wait(pilot->run, most_ms);
}

/* A program says where its snake is to go, and knows nothing of the Devil's swapped keys. */
static enum direction take_answer(struct pilot *pilot, const struct game *game)
{
    enum direction way;
    bool answered = run_take(pilot->run, &way);
    pilot->late_answers += pilot->shown && !answered;
    pilot->timely_answers = pilot->shown && !answered ? 0 : pilot->timely_answers + 1;
    pilot->shown = false;
    if (!answered)
        return game->snakes[pilot->snake].heading;
    return wild_surprise(game) == SURPRISE_DEVIL ? direction_turn(way, 2) : way;
}

enum direction pilot_choose(struct pilot *pilot, const struct game *game)
{
    const struct pilot_kind *kind = pilot->kind;
    assert(game->status == GAME_PLAYING && pilot->snake < game_snakes(game));
    if (pilot->run)
        return take_answer(pilot, game);
    if (!game->snakes[pilot->snake].length)
        return game->snakes[pilot->snake].heading;
    if (game->mode->arena)
        return arena_pilot_choose(game, pilot->snake, kind->temper);
    if (!pilot_is_rival(kind)) {
        if (!pilot->autopilot)
            pilot->autopilot = alloc_zeroed(1, sizeof *pilot->autopilot);
        return autopilot_choose(pilot->autopilot, game);
    }
    if (!pilot->duel)
        pilot->duel = alloc_zeroed(1, sizeof *pilot->duel);
    duel_load(pilot->duel, game, pilot->snake);
    return kind->choose(pilot->duel, pilot->snake);
}

int pilot_late_answers(const struct pilot *pilot)
{
    return pilot->late_answers;
}

const char *pilot_fault(const struct pilot *pilot)
{
    return pilot->run ? run_fault(pilot->run) : NULL;
}

const char *pilot_complaint(const struct pilot *pilot)
{
    enum { FORGIVEN = 3, TO_MAKE_UP = 40 };
    bool is_late = pilot->late_answers > FORGIVEN && pilot->timely_answers < TO_MAKE_UP;
    return pilot_fault(pilot) || !is_late ? pilot_fault(pilot)
                                          : "answers late, and then goes straight";
}
