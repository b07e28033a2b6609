#include "game/attempt.h"

#include "base/alloc.h"
#include "game/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct attempt *attempt_new(void)
{
    return alloc_zeroed(1, sizeof(struct attempt));
}

struct attempt *attempt_copy(const struct attempt *attempt)
{
    struct attempt *copy = attempt_new();
    *copy = *attempt;
    recording_copy(&copy->recording, &attempt->recording);
    return copy;
}

void attempt_free(struct attempt *attempt)
{
    if (attempt)
        recording_close(&attempt->recording);
    free(attempt);
}

bool attempt_is_over(const struct attempt *attempt)
{
    return attempt->game.status == GAME_OVER || attempt->game.status == GAME_WON;
}

int attempt_pace_ms(const struct attempt *attempt)
{
    const struct game *game = &attempt->game;
    return attempt->tick_ms ? attempt->tick_ms
                            : mode_pace_ms(game->mode, attempt->speed, game->bites);
}

int attempt_step_ms(const struct attempt *attempt)
{
    enum { DASH_SPEEDUP = 5 };
    int move_ms = attempt_pace_ms(attempt);
    return attempt->game.wild.dash_steps ? MAX(move_ms / DASH_SPEEDUP, 1) : move_ms;
}

struct summary attempt_summary(const struct attempt *attempt)
{
    const struct game *game = &attempt->game;
    const struct snake *snakes = game->snakes;
    struct summary summary = {
        .id = attempt->id, .moves = game->moves, .over = attempt_is_over(attempt)};
    for (int player = 0; player < (mode_is_versus(game->mode) ? 2 : 1); player++)
        summary.worth += snakes[player].score + snakes[player].rounds_won;
    for (int player = 1; player < game->arena.snakes; player++) /* guests, by their names */
        if (attempt->lineup[player] != ATTEMPT_PROGRAM && snakes[player].name[0] &&
            strcmp(snakes[player].name, arena_names[player]) != 0)
            summary.worth += snakes[player].score;
    snprintf(summary.score, sizeof summary.score, "%d", snakes[0].score);
    if (mode_is_versus(game->mode))
        snprintf(summary.score, sizeof summary.score, "%d:%d", snakes[0].rounds_won,
                 snakes[1].rounds_won);
    snprintf(summary.name, sizeof summary.name, "%s%s%s", game->mode->name,
             game->level_name[0] ? " in " : "", game->level_name);
    if (attempt->day)
        snprintf(summary.name, sizeof summary.name, "%s", game->level_name);
    return summary;
}
