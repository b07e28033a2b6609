#include "app/commands.h"

#include "pilot/sim.h"
#include "pilot/solver.h"
#include "store/level_search.h"
#include "store/progress.h"
#include "store/puzzles.h"
#include "store/replays.h"
#include "store/scores.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIM_SIDE = 30, SIM_MATCH_HEIGHT = 16 };

static int print(struct buffer *text, bool good)
{
    fputs(buffer_text(text), stdout);
    buffer_close(text);
    return good ? 0 : -1;
}

int command_scores(struct invocation *invocation, struct error *error)
{
    (void)invocation;
    struct records records = {0};
    struct buffer text = {0};
    progress_load(&records, true, error); /* Of its files, only a damaged `scores` matters here. */
    bool loaded = records.ranking.count || scores_load(&records.ranking, error);
    if (loaded)
        ranking_print(&records.ranking, file_data_path(REPLAYS).text, &text);
    for (const struct rival_tally *tally = records.tallies; loaded && tally->rival[0]; tally++)
        buffer_printf(&text, "%s" TALLY_FORMAT "\n", tally == records.tallies ? "\n" : "",
                      tally->rival, tally->won, tally->lost, tally->drawn);
    records_close(&records);
    return print(&text, loaded);
}

static int list_levels(void)
{
    struct named_level *levels;
    for (int i = 0, count = level_search_list(&levels); i < count; i++)
        puts(levels[i].name);
    free(levels);
    return 0;
}

int command_level(struct invocation *invocation, struct error *error)
{
    if (invocation->options.operand_count == 0)
        return list_levels();
    struct level level;
    struct buffer text = {0};
    bool loaded = level_search_load(&level, invocation->options.operands[0], error);
    if (loaded)
        level_print(&level, &text);
    return print(&text, loaded);
}

int command_sim(struct invocation *invocation, struct error *error)
{
    const struct options *options = &invocation->options;
    const struct game_spec *game = &options->settings.game;
    const struct pilot_kind *rivals[] = {options->rivals[0],
                                         options->rivals[options->rivals[1] != NULL]};
    bool match = game->mode->snakes > 1;
    if (match && !rivals[0])
        return FAIL_WITH(-1, error, "%s needs two players; name them, as in --rival hard,normal",
                         game->mode->name);
    int height = match ? SIM_MATCH_HEIGHT : SIM_SIDE;
    struct level level;
    struct game_setup setup = {.mode = game->mode,
                               .width = game->width ? game->width : SIM_SIDE,
                               .height = game->height ? game->height : height,
                               .level = game->level_name[0] ? &level : NULL,
                               .seed = game->seed};
    struct sim_result result;
    if ((setup.level && !level_search_load(&level, game->level_name, error)) ||
        !sim_run(&setup, rivals, options->games, &result, error))
        return -1;
    printf("games %d won %d ", result.games, result.won);
    if (match)
        printf("lost %d drawn %d ", result.games - result.won - result.drawn, result.drawn);
    printf("mean %lld moves\n", (result.moves + result.games / 2) / result.games);
    return 0;
}

int command_solve(struct invocation *invocation, struct error *error)
{
    struct puzzle *puzzle = alloc_zeroed(1, sizeof *puzzle);
    if (!puzzles_load(puzzle, invocation->options.operands[0], error)) {
        free(puzzle);
        return -1;
    }
    struct buffer moves = {0};
    enum solver_result result = solver_solve(puzzle, puzzle->start, &moves);
    free(puzzle);
    if (result == SOLVER_SOLVED)
        printf("par %zu %s\n", moves.length, moves.data);
    else if (result == SOLVER_UNSOLVABLE)
        puts("no solution");
    else
        printf("unknown: the search passed its bound of %d positions\n", SOLVER_MAX_POSITIONS);
    buffer_close(&moves);
    return result == SOLVER_SOLVED ? EXIT_SUCCESS : EXIT_FAILURE;
}
