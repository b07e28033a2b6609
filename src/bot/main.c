/* snakemux-bot's command line and dry run. It catches no signal: dying at any instant is safe. */
#include "bot/live.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/flags.h"
#include "base/lines.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "Usage: snakemux-bot --server URL [OPTION]...\n"
    "  or:  snakemux-bot --dry-run [OPTION]...\n"
    "Play Snake by Mastodon poll: post the board, and make the move that wins the vote.\n"
    "\n"
    "  --server URL       the account's server, such as https://example.org\n"
    "  --token-file FILE  read the access token from FILE, not from SNAKEMUX_TOKEN\n"
    "  --once             take one turn if one is due, then exit; for cron\n"
    "  --dry-run          print the posts and read the winning option's number from\n"
    "                     standard input; uses no account, network or state\n"
    "  --mode MODE        walls (default) or wild\n"
    "  --size WxH         the board (default 6x6)\n"
    "  --every TIME       how long a poll lasts: 300s, 30m (default), 2h, 1d\n"
    "  --visibility WHO   unlisted (default), public or private\n"
    "  --timeout TIME     the longest wait for a reply (default 30s)\n"
    "  --seed NUMBER      seed a dry run, or the games of a new state file\n"
    "  -h, --help         print this help and exit\n"
    "  -V, --version      print the version and exit\n"
    "\n"
    "The state is in $XDG_DATA_HOME/snakemux/bot, or ~/.local/share/snakemux/bot.\n"
    "Exit status: 0 done, 1 failed, 2 bad usage, 75 --once met a passing fault.\n";

enum { HOUR_S = 60 * 60, YEAR_S = 365 * 24 * HOUR_S };

/* The unit is required: a bare 30 could as well be meant as minutes as seconds. */
static bool set_time(struct flag_use use)
{
    static const char letters[] = "smhd";
    static const int units_s[] = {1, 60, HOUR_S, 24 * HOUR_S};
    char digits[10], letter[2], rest;
    int *seconds = use.field;
    if (sscanf(use.value, "%9[0-9]%1[smhd]%c", digits, letter, &rest) != 2)
        return false;
    int unit_s = units_s[strcspn(letters, letter)];
    return text_to_int(digits, 1, use.flag->high / unit_s, seconds) && (*seconds *= unit_s);
}

static bool set_mode(struct flag_use use)
{
    const struct mode **mode = use.field;
    *mode = TABLE_FIND(modes, use.value);
    return *mode == &modes[MODE_WALLS] || *mode == &modes[MODE_WILD];
}

static bool set_size(struct flag_use use)
{
    struct game_setup *rules = use.field;
    return text_to_size(use.value, &rules->width, &rules->height);
}

static bool set_seed(struct flag_use use)
{
    return text_to_u64(use.value, use.field);
}

static const char *const visibilities[] = {"unlisted", "public", "private"};

#define SET(setter, member) .set = (setter), .field = offsetof(struct bot_options, member)
#define TIME(most_s, most) \
    .high = (most_s), .accepts = "1s to " most " with a unit, as in 45s or 30m"

/* clang-format off */
static const struct flag table[] = {
    {"token", "", SET(flag_set_text, token_file)}, /* refused below, as bit 0 of `given` */
    {"server", "URL", SET(flag_set_text, server), .accepts = "a URL such as https://example.org"},
    {"token-file", "FILE", SET(flag_set_text, token_file), .accepts = "a file's name"},
    {"once", SET(flag_set_switch, once)},
    {"dry-run", SET(flag_set_switch, dry_run)},
    {"mode", "MODE", SET(set_mode, rules.mode), .accepts = "walls or wild"},
    {"size", "WxH", SET(set_size, rules), .accepts = "width and height, as in 6x6"},
    {"every", "TIME", SET(set_time, every_s), TIME(YEAR_S, "365d")},
    {"visibility", "WHO", SET(flag_set_choice, visibility), .choices = {TABLE_OF(visibilities)}},
    {"timeout", "TIME", SET(set_time, timeout_s), TIME(HOUR_S, "1h")},
    {"seed", "NUMBER", SET(set_seed, seed), .accepts = "a whole number, 0 or more"},
    {"help", SET(flag_set_switch, help), .letter = 'h'},
    {"version", SET(flag_set_switch, version), .letter = 'V'},
};
/* clang-format on */

/* An error never quotes what could be a token given in the wrong place. */
static bool parse_options(struct bot_options *options, int argc, char **argv, struct error *error)
{
    *options = (struct bot_options){.visibility = visibilities,
                                    .rules = {.mode = &modes[MODE_WALLS], .width = 6, .height = 6},
                                    .timeout_s = 30,
                                    .seed = (uint64_t)clock_wall_ms() ^ (uint64_t)getpid() << 42};
    const char *operand = NULL;
    struct flags flags = {table,
                          COUNT(table),
                          "snakemux-bot",
                          .discreet = true,
                          .operands = &operand,
                          .max_operands = 1};
    bool good = flags_read(&flags, options, argc, argv, error);
    if (options->help || options->version)
        return true;
    if (flags.given & 1)
        return FAIL(error, "other users can see an argument; put the token in SNAKEMUX_TOKEN, or "
                           "in a file for --token-file");
    if (!good)
        return false;
    for (int i = 1; i < argc; i++)
        if (argv[i] == operand)
            return FAIL(error, "argument %d is not an option; see --help", i);
    const struct game_setup *rules = &options->rules;
    if (rules->width < rules->mode->min_width || rules->width > BOARD_MAX_WIDTH ||
        rules->height < rules->mode->min_height || rules->height > BOARD_MAX_HEIGHT)
        return FAIL(error, "--size cannot be %dx%d; choose from %dx%d to %dx%d", rules->width,
                    rules->height, rules->mode->min_width, rules->mode->min_height, BOARD_MAX_WIDTH,
                    BOARD_MAX_HEIGHT);
    return options->server || options->dry_run ||
           FAIL(error, "no server is named; give --server URL, or try --dry-run");
}

static void print_post(const struct series *series)
{
    struct buffer text = {0};
    post_write(series, "", &text);
    puts(text.data);
    for (int i = 0; i < SERIES_OPTIONS && series_game_is_on(series); i++)
        printf("%d. %s\n", i + 1, post_option_title(series, i));
    putchar('\n');
    fflush(stdout);
    buffer_close(&text);
}

/* An empty line, or 0, is a poll with no votes. */
static bool parse_votes(const char *line, int64_t votes[SERIES_OPTIONS], struct error *error)
{
    struct lines lines;
    int number = 0;
    lines_init(&lines, line, strlen(line));
    char *first = lines_next(&lines);
    const char *word = first ? lines_trim(first) : "";
    bool parsed = !*word || text_to_int(word, 0, SERIES_OPTIONS, &number) ||
                  FAIL(error, "'%.40s' is not an option; give 1, 2 or 3, or 0 for no votes", word);
    if (number)
        votes[number - 1] = 1;
    lines_close(&lines);
    return parsed;
}

/* Posts until there is a poll, starting a game if none is on. */
static bool ask(struct series *series, const struct game_setup *rules, struct error *error)
{
    print_post(series);
    if (series_game_is_on(series))
        return true;
    if (!series_start_game(series, rules, error))
        return false;
    print_post(series);
    return true;
}

/* Plays with votes from standard input, to its end. Fails on a bad line, unless it was typed. */
static bool dry_run(const struct bot_options *options, struct error *error)
{
    const struct game_setup *rules = &options->rules;
    struct series *series = alloc_zeroed(1, sizeof *series);
    char *line = NULL;
    size_t size = 0;
    series->dice.state = options->seed;
    bool going = series_start_game(series, rules, error) && ask(series, rules, error);
    while (going && getline(&line, &size, stdin) >= 0) {
        int64_t votes[SERIES_OPTIONS] = {0};
        if (parse_votes(line, votes, error)) {
            series_play(series, votes);
            going = ask(series, rules, error);
        } else if (isatty(STDIN_FILENO)) {
            LOG_FAULT("%s", error->text);
        } else {
            going = false;
        }
    }
    if (ferror(stdin))
        going = FAIL(error, "cannot read standard input: %s", strerror(errno));
    free(line);
    free(series);
    return going;
}

static int run(int argc, char **argv, struct error *error)
{
    struct bot_options options;
    if (!parse_options(&options, argc, argv, error))
        return EXIT_USAGE;
    if (!options.help && !options.version && !options.dry_run)
        return live_run(&options, error);
    if (options.help)
        fputs(help, stdout);
    else if (options.version)
        puts("snakemux-bot " SNAKEMUX_VERSION);
    else if (!dry_run(&options, error))
        return EXIT_FAILURE;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_SUCCESS;
    return FAIL_WITH(EXIT_FAILURE, error, "cannot write to standard output");
}

int main(int argc, char **argv)
{
    struct error error;
    int status = run(argc, argv, &error);
    if (status != EXIT_SUCCESS)
        LOG_FAULT("%s", error.text);
    return status;
}
