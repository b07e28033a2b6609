/* snakemux: finds the command, gathers its options and reports its failure. */
#include "app/commands.h"

#include "media/draw_protocol.h"
#include "store/choices.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static const struct command {
    const char *name;
    const char *operands;
    const char *help;
    int kind; /* which flags it takes */
    int min_operands, max_operands;
    enum destination_kind opens; /* with the operand as its text, if `run` is null */
    command_function *run;
} commands[] = {
    {"", "", "the title and its menu", FOR_TITLE, 0, 0, .opens = GO_TITLE},
    {"play", "", "go straight to the board", FOR_PLAY, 0, 0, .run = command_play},
    {"puzzle", "[N|DATE|FILE]", "the puzzles or one of them; try puzzle today", FOR_DEMO, 0, 1,
     .run = command_puzzle},
    {"daily", "[DATE]", "today's challenge, or a past day's", FOR_DEMO, 0, 1, .run = command_daily},
    {"replay", "[FILE|-]", "watch the last game, or another", FOR_DEMO | FOR_REPLAY, 0, 1,
     .run = command_replay},
    {"race", "FILE|-", "play against a replay's ghost", FOR_DEMO, 1, 1, .opens = GO_RACE},
    {"scores", "", "list the high scores", 0, 0, 0, .run = command_scores},
    {"status", "", "the streak and what is left today, for status-right", 0, 0, 0,
     .run = command_status},
    {"invite", "NAME KEYFILE|-", "let a friend join your matches over ssh", FOR_INVITE, 2, 2,
     .run = command_invite},
    {"join", "[N]", "play or watch a game from another terminal", 0, 0, 1, .run = command_join},
    {"show", "FILE|-...", "show pictures, videos or a folder of them", FOR_SHOW, 1,
     OPTIONS_MAX_OPERANDS, .run = command_show},
    {"run", "PROGRAM [ARG]...", "be a program's screen and keyboard", FOR_RUN, 1,
     OPTIONS_MAX_OPERANDS, .run = command_run},
    {"demo", "[NAME [WORDS]]", "list the demos, or run one", FOR_DEMO, 0, 2, .run = command_demo},
    {"tmux", "[N] COMMAND...", "run a tmux command on a running game's grid", FOR_GRID, 1,
     OPTIONS_MAX_OPERANDS, .run = command_tmux},
    {"level", "[NAME|FILE]", "list the mazes, or print one as understood", 0, 0, 1,
     .run = command_level},
    {"solve", "N|DATE|FILE", "find a puzzle's shortest solution", 0, 1, 1, .run = command_solve},
    {"sim", "", "let rivals, programs or the autopilot play, unseen", FOR_SIM, 0, 0,
     .run = command_sim},
    {"guest", "NAME ...", NULL, FOR_GRID, 1, 4, .run = command_guest}, /* what an invitation runs */
};

static void print_help(const struct command *asked)
{
    if (asked->kind == FOR_RUN) {
        fputs(draw_protocol_help, stdout);
        return;
    }
    struct buffer help = {0};
    buffer_add_text(&help,
                    "Usage: snakemux [COMMAND] [OPTION]...\nSnake on a grid of tmux windows.\n\n"
                    "Keys: arrows, WASD or hjkl steer; p or Space pauses; Esc opens the menu;\n"
                    "x shows the windows behind the picture; ? explains the mode; q or Ctrl-C "
                    "quits.\n\nCommands:\n");
    for (const struct command *command = commands; command < commands + COUNT(commands); command++)
        if (command->help)
            buffer_printf(&help, "  %-6s %-17s%s\n", command->name[0] ? command->name : "(none)",
                          command->operands, command->help);
    buffer_add_text(&help, "  --help, --version\n\n");
    options_describe(&help);
    fputs(help.data, stdout);
    buffer_close(&help);
}

/* The menus' last choices. Only the theme reaches past the title: `play` always means one game. */
static void recall(struct options *options, const struct command *command)
{
    struct choices choices;
    choices_read(&choices, &(struct error){""}); /* The interface reports a damaged file. */
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if ((command->kind == FOR_TITLE || setting == SETTING_THEME) && *choices.names[setting])
            options_suggest(options, setting_keys[setting], choices.names[setting]);
}

static bool check_seats(const struct command *command, const struct options *flags,
                        struct error *error)
{
    const struct game_spec *game = &flags->settings.game;
    bool unmanned = flags->autopilot || command->kind == FOR_SIM, arena = game->mode->arena;
    int named = 0, seats = !arena ? 2 : game->snakes ? game->snakes : GAME_MAX_SNAKES;
    while (named < GAME_MAX_SNAKES && flags->rivals[named])
        named++;
    if (game->snakes && !arena && command->kind != FOR_TITLE)
        return FAIL(error, "--snakes is for the arena; add --mode arena");
    if (named > seats)
        return FAIL(error, "%d rivals are named for %d seats; see --mode arena and --snakes", named,
                    seats);
    if (flags->pilot && flags->autopilot)
        return FAIL(error, "--pilot and --auto each take your snake; drop one");
    if (named == seats && flags->pilot)
        return FAIL(error, "the rivals leave no snake for --pilot; name one fewer");
    if (flags->with_friend && flags->pilot && !arena)
        return FAIL(error, "a friend and a program meet only in the arena; add --mode arena");
    if (named == seats && !unmanned)
        return FAIL(error, "%s rivals leave you no snake; name %s, or watch with play --auto",
                    arena ? "so many" : "two", arena ? "fewer" : "one");
    if (flags->with_friend && !arena &&
        (named || flags->autopilot || (options_given(flags, "mode") && game->mode->snakes == 1)))
        return FAIL(
            error,
            "--friend is for the arena, or two people in versus; drop --rival, --auto or --mode");
    return true;
}

static bool check_usage(const struct command *command, const struct options *flags,
                        struct error *error)
{
    if (flags->operand_count > command->max_operands)
        return FAIL(error, "%s '%s'; %s", command->name[0] ? "unexpected" : "unknown command",
                    flags->operands[command->max_operands],
                    command->max_operands > 1 ? "put text with spaces in quotes"
                                              : "see snakemux --help");
    if (flags->remove)
        return (flags->operand_count == 1 && !flags->add) ||
               FAIL(error, "--remove takes a friend's name and nothing else");
    if (flags->operand_count < command->min_operands)
        return FAIL(error, "%s needs %s", command->name, command->operands);
    if (flags->settings.game.level_name[0] && !flags->settings.game.mode->takes_levels)
        return FAIL(error, "%s has no mazes; drop --level or choose another mode",
                    flags->settings.game.mode->name);
    if (flags->rivals[0] && options_given(flags, "mode") && flags->settings.game.mode->snakes == 1)
        return FAIL(error, "%s has no rival; drop --rival or choose versus",
                    flags->settings.game.mode->name);
    if (!check_seats(command, flags, error))
        return false;
    if (options_given(flags, "terminal") && !flags->export_path)
        return FAIL(error, "--terminal is for --export");
    if (flags->print && flags->export_path)
        return FAIL(error, "--print and --export each write the replay; drop one");
    if (flags->dots && flags->settings.game.width)
        return FAIL(error, "--dots follows the terminal's size; drop --size");
    return options_check_programs(flags, error);
}

/* The flags win over tmux's options, and those over the menus' last choices. */
static int run(const struct command *command, struct invocation *invocation, struct error *error)
{
    struct options *options = &invocation->options;
    struct game_spec *game = &options->settings.game;
    const struct game_spec flags = *game;
    bool names_rival = options->rivals[0] != NULL;
    if (command->kind & FOR_SCREENS) {
        if (!outer_init(&invocation->outer, options, error))
            return -1;
        recall(options, command);
        options_suggest(options, "size", board_sizes[SIZE_MEDIUM].name);
    }
    if (command->kind == FOR_RUN) { /* The size of the game's board is not meant for it. */
        game->width = flags.width;
        game->height = flags.height;
    }
    if (flags.level_name[0] && !game->mode->takes_levels)
        game->mode = flags.mode;
    if (names_rival && game->mode->snakes == 1)
        game->mode = &modes[MODE_VERSUS];
    game->pilots[1] = options->rivals[0];
    if (names_rival) /* One that is only remembered is for versus. */
        memcpy(options->settings.arena_rivals, options->rivals, sizeof options->rivals);
    struct destination first = {command->opens, .text = options->operands[0]};
    int status =
        command->run ? command->run(invocation, error) : command_open(invocation, first, error);
    outer_close(&invocation->outer);
    return status;
}

static int report(const struct error *error, int status)
{
    fprintf(stderr, "snakemux: %s\n", error->text);
    return status;
}

int main(int argc, char **argv)
{
    const struct command *named = argc > 1 && *argv[1] ? TABLE_FIND(commands, argv[1]) : NULL;
    const struct command *command = named ? named : commands;
    struct invocation invocation = {.program = argv[0]};
    struct options *options = &invocation.options;
    struct error error;
    int status = EXIT_SUCCESS, skipped = named != NULL;
    options_init(options);
    bool good = options_read_flags(options, command->kind, argc - skipped, argv + skipped, &error);
    if (options->help)
        print_help(command);
    else if (options->version)
        puts("snakemux " SNAKEMUX_VERSION);
    else if (!good || !check_usage(command, options, &error))
        return report(&error, EXIT_USAGE);
    else
        status = run(command, &invocation, &error);
    if (fflush(stdout) != 0 && status == EXIT_SUCCESS)
        status = FAIL_WITH(-1, &error, "cannot write the output: %s", strerror(errno));
    return status < 0 ? report(&error, EXIT_FAILURE) : status;
}
