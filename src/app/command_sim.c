#include "app/commands.h"

#include "base/text.h"
#include "pilot/sim.h"
#include "store/file.h"
#include "store/level_search.h"
#include "store/replays.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIM_SIDE = 30, SIM_MATCH_HEIGHT = 16 };

static struct game_setup setup_of(const struct game_spec *game)
{
    const struct mode *mode = game->mode;
    struct game_setup setup = {mode, game->width, game->height, .seed = game->seed,
                               .snakes = game->snakes};
    if (mode->arena && (game->size || !game->width)) {
        const struct board_size *size =
            mode_size(mode, game->size ? game->size : &board_sizes[SIZE_MEDIUM]);
        setup.width = size->width;
        setup.height = size->height;
    } else if (!game->width) {
        setup.width = SIM_SIDE;
        setup.height = mode->snakes > 1 ? SIM_MATCH_HEIGHT : SIM_SIDE;
    }
    return setup;
}

static const char *name_of(const struct pilot_kind *kind)
{
    return kind->program ? kind->program->path : kind->name;
}

/* Wins and losses are the first pilot's. */
static void print_summary(const struct sim_result *result, const struct mode *mode)
{
    int won = result->tallies[0].wins;
    printf("games %d won %d ", result->games, won);
    if (mode->snakes > 1)
        printf("lost %d drawn %d ", result->games - won - result->drawn, result->drawn);
    printf("mean %lld moves\n", (result->moves + result->games / 2) / result->games);
}

static void print_table(const struct sim_result *result, const struct pilot_kind *const *kinds)
{
    int width = (int)strlen("Snake");
    for (int i = 0; i < result->seats; i++)
        width = MAX(width, text_columns(name_of(kinds[i])));
    printf("\n%-*s  Wins  Points  Wall  Self  Rival  Head-on  Poison  Late  ms/move\n", width,
           "Snake");
    for (int i = 0; i < result->seats; i++) {
        const struct sim_tally *tally = &result->tallies[i];
        const long long *deaths = tally->deaths;
        const char *name = name_of(kinds[i]);
        printf("%s%*s %5d %7.1f %5lld %5lld %6lld %8lld %7lld %5d %8.3f\n", name,
               width - text_columns(name), "", tally->wins, (double)tally->points / result->games,
               deaths[FATE_WALL], deaths[FATE_SELF], deaths[FATE_RIVAL], deaths[FATE_HEAD_ON],
               deaths[FATE_POISON] + deaths[FATE_GLUTTED], tally->late_answers,
               (double)tally->thinking_ns / 1e6 / (double)MAX(tally->choices, 1));
    }
    if (result->seats == 1 && result->drawn)
        printf("\nGames that were stopped with the snake alive: %d\n", result->drawn);
}

static void print_for_shell(const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    fputs(quote, stdout);
    for (; *word; word++)
        fputs(*word == '\'' ? "'\\''" : (char[]){*word, '\0'}, stdout);
    fputs(quote, stdout);
}

static bool offer_replay(const struct sim_result *result, const struct pilot_kind *kind,
                         const char *snakemux, struct error *error)
{
    if (!replays_keep(REPLAYS_SIM, result->lost, error))
        return false;
    printf("\n%s %s game %d", name_of(kind),
           result->lost_game == result->games ? "did not finish" : "first lost",
           result->lost_game + 1);
    if (mode_is_versus(result->lost->game.mode))
        printf(", starting on the %s", result->lost_snake ? "right" : "left");
    printf(". To watch it (p pauses, and . steps):\n  ");
    print_for_shell(snakemux);
    printf(" replay ");
    print_for_shell(file_data_path(REPLAYS_SIM).text);
    printf("\n");
    return true;
}

int command_sim(struct invocation *invocation, struct error *error)
{
    struct options *options = &invocation->options;
    const struct mode *mode = options->settings.game.mode;
    if (mode_is_versus(mode) && !options->rivals[0] && !options->pilot)
        return FAIL_WITH(-1, error, "%s needs two players; name them, as in --rival hard,normal",
                         mode->name);
    struct game_spec game = options_game(options, mode, true);
    struct game_setup setup = setup_of(&game);
    struct level level;
    struct sim_result result;
    setup.level = game.level_name[0] ? &level : NULL;
    if ((setup.level && !level_search_load(&level, game.level_name, error)) ||
        !sim_run(&setup, game.pilots, options->games, &result, error))
        return -1;
    int program = pilot_find_program(game.pilots, result.seats);
    if (result.games)
        print_summary(&result, mode);
    if (result.games && (mode->arena || program >= 0))
        print_table(&result, game.pilots);
    bool offered =
        !result.lost || offer_replay(&result, game.pilots[program], invocation->program, error);
    attempt_free(result.lost);
    fflush(stdout);
    options_print_logs(options);
    return !offered ? -1 : result.faulted ? EXIT_FAILURE : EXIT_SUCCESS;
}
