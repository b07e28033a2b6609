#include "app/options.h"

#include "base/flags.h"
#include "base/text.h"
#include "display/nest.h"

#include <regex.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define TMUX_PREFIX "@snakemux-"
#define SEPARATOR "|snakemux|"

enum { FOR_TMUX = 1 << 15 };

static bool set_size(struct flag_use use)
{
    return settings_set_size(use.field, use.value);
}

static bool set_level(struct flag_use use)
{
    const char *kept = strcasecmp(use.value, "none") == 0 ? "" : use.value;
    return *use.value && snprintf(use.field, LEVEL_FILE_SIZE, "%s", kept) < LEVEL_FILE_SIZE;
}

static bool set_terminal(struct flag_use use)
{
    struct terminal_size *size = use.field;
    return text_to_size(use.value, &size->columns, &size->rows);
}

static bool set_seed(struct flag_use use)
{
    struct game_spec *game = use.field;
    return game->seeded = text_to_u64(use.value, &game->seed);
}

/* Only a flag may name a program: not a tmux option, nor a remembered choice. Else null. */
static const struct pilot_kind *name_program(struct flag_use use, int place, const char *path,
                                             int length)
{
    struct options *options = use.field;
    struct named_program *named = &options->programs[place];
    if (strcmp(use.prefix, "--") != 0 || !length ||
        !snake_program_name(&named->program, path, length))
        return NULL;
    named->kind =
        (struct pilot_kind){named->program.name, "Your program", .program = &named->program};
    return &named->kind;
}

static bool set_pilot(struct flag_use use)
{
    struct options *options = use.field;
    options->pilot = name_program(use, GAME_MAX_SNAKES, use.value, (int)strlen(use.value));
    return options->pilot != NULL;
}

static bool set_rivals(struct flag_use use)
{
    const struct pilot_kind **rivals = ((struct options *)use.field)->rivals;
    for (int i = 0; i < GAME_MAX_SNAKES; i++)
        rivals[i] = NULL;
    if (strcasecmp(use.value, "none") == 0)
        return true;
    const char *at = use.value;
    for (int i = 0; i < GAME_MAX_SNAKES; i++) {
        const char *start = at + strspn(at, " "), *end = at + strcspn(at, ",");
        int length = (int)(end - start);
        while (length && start[length - 1] == ' ')
            length--;
        struct string name = text_printf("%.*s", length, start);
        rivals[i] = memchr(start, '/', (size_t)length) ? name_program(use, i, start, length)
                                                       : table_find(use.flag->choices, name.text);
        if (!rivals[i] || !*end)
            return rivals[i] != NULL;
        at = end + 1;
    }
    return false;
}

static bool set_name(struct flag_use use)
{
    text_copy_printable(use.field, SNAKE_NAME_SIZE, use.value);
    size_t length = strlen(use.value);
    return length && strcmp(use.field, use.value) == 0 && *use.value != ' ' &&
           use.value[length - 1] != ' ';
}

static bool set_keys(struct flag_use use)
{
    struct extra_keys *keys = use.field;
    snprintf(keys->origin, sizeof keys->origin, "%s%s", use.prefix, use.flag->name);
    return snprintf(keys->names, sizeof keys->names, "%s", use.value) < (int)sizeof keys->names;
}

/* conf/snake.conf acts on the options that have a pattern; here they are only checked. */
static bool check_pattern(struct flag_use use)
{
    regex_t compiled;
    if (regcomp(&compiled, use.flag->pattern, REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0)
        return false;
    bool found = regexec(&compiled, use.value, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

#define SET(setter, member) .set = (setter), .field = offsetof(struct options, member)
#define NUMBER(member, from, to) SET(flag_set_number, member), .low = (from), .high = (to)
#define CHOICE(member, rows) SET(flag_set_choice, member), .choices = {TABLE_OF(rows)}
#define KEYS(name, action)                                                                \
    {                                                                                     \
        "keys-" name, "KEYS", "", FOR_ACTIONS | FOR_TMUX, SET(set_keys, keys[action]),    \
            .accepts = "tmux's names of keys, such as 'i F5 C-n', up to 127 bytes in all" \
    }

/* clang-format off */
static const struct flag table[] = {
    {"mode", "NAME", "", FOR_GAMES | FOR_SIM | FOR_TMUX, CHOICE(settings.game.mode, modes)},
    {"speed", "NAME", "", FOR_GAMES | FOR_TMUX, CHOICE(settings.game.speed, speeds)},
    {"theme", "NAME", "", FOR_SCREENS | FOR_TMUX, CHOICE(settings.theme, themes)},
    {"size", "NAME|WxH", "small, medium, large, fill, or so many pixels", FOR_GAMES | FOR_RUN | FOR_SIM | FOR_TMUX,
     SET(set_size, settings.game), .accepts = "small, medium, large, fill, or a size such as 30x20"},
    {"level", "NAME|FILE", "a maze; or none", FOR_GAMES | FOR_SIM | FOR_TMUX,
     SET(set_level, settings.game.level_name),
     .accepts = "a maze's name, a path of under 512 bytes, or none"},
    {"rival", "NAME,...", "easy, normal, hard, a program such as ./mine.py; or none",
     FOR_GAMES | FOR_SIM | FOR_TMUX, .set = set_rivals,
     .choices = {pilot_kinds, sizeof *pilot_kinds, RIVAL_COUNT},
     .accepts = "easy, normal or hard, several such as hard,easy, or none; "
                "and on the command line a program such as ./mine.py"},
    {"pilot", "FILE", "a program plays your snake; not ranked", FOR_PLAY | FOR_SIM, .set = set_pilot,
     .accepts = "a program's path, of under 900 bytes"},
    {"snakes", "N", "how many play in the arena (6)", FOR_GAMES | FOR_SIM | FOR_TMUX,
     NUMBER(settings.game.snakes, 2, GAME_MAX_SNAKES)},
    {"name", "NAME", "yours among guests in the arena", FOR_GAMES | FOR_TMUX, SET(set_name, settings.name),
     .accepts = "a name of up to 23 bytes"},
    {"friend", NULL, "let invited friends into versus or the arena", FOR_PLAY,
     SET(flag_set_switch, with_friend)},
    {"add", NULL, "invite: put it in ~/.ssh/authorized_keys", FOR_INVITE, SET(flag_set_switch, add)},
    {"remove", NULL, "invite: take NAME's invitation back", FOR_INVITE, SET(flag_set_switch, remove)},
    {"print", NULL, "replay: write it as text, to send", FOR_REPLAY, SET(flag_set_switch, print)},
    {"seed", "N", "the same apples for the same moves; not ranked", FOR_GAMES | FOR_SIM,
     SET(set_seed, settings.game), .accepts = "a whole number from 0 to 18446744073709551615"},
    {"tick", "MS", "a fixed time between moves; not ranked", FOR_GAMES,
     NUMBER(settings.game.tick_ms, 1, 60000)},
    {"auto", NULL, "the autopilot plays; not ranked", FOR_PLAY,
     SET(flag_set_switch, autopilot)},
    {"games", "N", "sim: how many games to play", FOR_SIM, NUMBER(games, 1, 1000000)},
    {"fps", "N", "show: frames a second", FOR_SHOW, NUMBER(clips.fps, 1, 1000)},
    {"loop", NULL, "show: start again at the end", FOR_SHOW, SET(flag_set_switch, clips.loop)},
    {"crop", NULL, "show: fill the terminal, and lose the edges", FOR_SHOW,
     SET(flag_set_switch, clips.crop)},
    {"pure", NULL, "show, demo: a window for each pixel, not for a run of dots", FOR_SHOW | FOR_DEMO,
     SET(flag_set_switch, settings.pure)},
    {"dots", NULL, "run: a dot for each column and half row", FOR_RUN, SET(flag_set_switch, dots)},
    {"export", "FILE", "replay, show: write a config that plays on tmux alone", FOR_REPLAY | FOR_SHOW,
     SET(flag_set_text, export_path), .accepts = "a file's name"},
    {"terminal", "COLSxROWS", "the terminal that an export is for (80x24)", FOR_REPLAY | FOR_SHOW,
     SET(set_terminal, terminal), .accepts = "a size such as 80x24"},
    {"trace", "FILE", "write every tmux command to FILE", FOR_SCREENS,
     SET(flag_set_text, trace_path), .accepts = "a file's name"},
    {"servers", "N", "spread the rows over N tmux servers", FOR_SCREENS,
     NUMBER(servers, 1, NEST_MAX_SERVERS)},
    {"stack", "N", "give each nested client N rows to draw", FOR_SCREENS,
     NUMBER(stack, 1, NEST_MAX_STACK)},
    KEYS("up", ACTION_UP),
    KEYS("down", ACTION_DOWN),
    KEYS("left", ACTION_LEFT),
    KEYS("right", ACTION_RIGHT),
    KEYS("pause", ACTION_PAUSE),
    KEYS("again", ACTION_CONFIRM),
    KEYS("menu", ACTION_MENU),
    KEYS("quit", ACTION_QUIT),
    KEYS("xray", ACTION_XRAY),
    KEYS("faster", ACTION_FASTER),
    KEYS("slower", ACTION_SLOWER),
    KEYS("help", ACTION_HELP),
    KEYS("step", ACTION_STEP),
    KEYS("replay", ACTION_REPLAY),
    {"help", SET(flag_set_switch, help), .letter = 'h'},
    {"version", SET(flag_set_switch, version), .letter = 'V'},
    {"popup", "on|SIZE", "open in a popup, such as 60% or 100x30", FOR_TMUX, .set = check_pattern,
     .pattern = "^(on|off|[1-9][0-9]%|100%|[1-9][0-9][0-9]?x[1-9][0-9][0-9]?)$",
     .accepts = "on, off, or a size such as 60% or 100x30, with sides from 10"},
    {"split", "SIDE", "open beside the current pane: right or below", FOR_TMUX, .set = check_pattern,
     .pattern = "^(right|below|off)$", .accepts = "right, below or off"},
    {"wait", "on|off", "pause when the command that you left has ended", FOR_TMUX, .set = check_pattern,
     .pattern = "^(on|off)$", .accepts = "on or off"},
    {"key", "KEY", "the plugin's key, after the prefix (S)", FOR_TMUX, .set = NULL},
};
/* clang-format on */

void options_init(struct options *options)
{
    *options = (struct options){
        .settings = {.game = {.mode = &modes[MODE_WRAP], .speed = &speeds[SPEED_NORMAL]},
                     .theme = themes},
        .terminal = {80, 24},
        .games = 1};
}

bool options_read_flags(struct options *options, int command, int argc, char *const *argv,
                        struct error *error)
{
    struct flags flags = {table,
                          COUNT(table),
                          "snakemux",
                          .verbatim = command & (FOR_RUN | FOR_GRID),
                          .use = command,
                          .operands = options->operands,
                          .max_operands = COUNT(options->operands)};
    while (table[flags.count - 1].uses == FOR_TMUX)
        flags.count--;
    bool good = flags_read(&flags, options, argc, argv, error);
    options->given = flags.given;
    options->operand_count = flags.operand_count;
    return good && (options->operand_count <= OPTIONS_MAX_OPERANDS ||
                    FAIL(error, "too many arguments; give at most %d", OPTIONS_MAX_OPERANDS));
}

/* A value that comes too late is still checked. */
static bool offer(struct options *options, const struct flag *flag, const char *value,
                  struct error *error)
{
    struct options spare;
    uint64_t bit = (uint64_t)1 << (flag - table);
    bool late = options->given & bit;
    options->given |= bit;
    return flag_apply(flag, late ? &spare : options, TMUX_PREFIX, value, false, error);
}

bool options_given(const struct options *options, const char *name)
{
    const struct flag *flag = TABLE_FIND(table, name);
    return options->given >> (flag - table) & 1;
}

void options_suggest(struct options *options, const char *name, const char *value)
{
    offer(options, TABLE_FIND(table, name), value, &(struct error){""});
}

/* A config saved with CRLF leaves a CR, which tmux 3.4 and 3.5 would print as two characters. */
void options_tmux_format(struct buffer *format)
{
    for (const struct flag *option = table; option < table + COUNT(table); option++)
        if (option->uses & FOR_TMUX && option->set)
            buffer_printf(format, "#{s/\r$//:" TMUX_PREFIX "%s}" SEPARATOR, option->name);
}

bool options_read_tmux(struct options *options, const char *expanded, struct error *error)
{
    bool good = true;
    for (const struct flag *option = table; good && option < table + COUNT(table); option++) {
        if (!(option->uses & FOR_TMUX) || !option->set)
            continue;
        const char *end = strstr(expanded, SEPARATOR);
        if (!end) /* A value that is far too long has cut the answer short. */
            return !*expanded || offer(options, option, expanded, error);
        /* There may be spaces inside the quotes, and a CR before them. */
        const char *first = expanded + strspn(expanded, " "), *last = end;
        while (last > first && (last[-1] == ' ' || last[-1] == '\r'))
            last--;
        good = last == first ||
               offer(options, option, text_printf("%.*s", (int)(last - first), first).text, error);
        expanded = end + strlen(SEPARATOR);
    }
    return good;
}

struct game_spec options_game(const struct options *options, const struct mode *mode, bool unmanned)
{
    const struct pilot_kind *const *rivals = options->rivals, *hard = &pilot_kinds[PILOT_HARD];
    struct game_spec game = settings_game(&options->settings, mode, unmanned && !options->pilot);
    const struct pilot_kind *first = rivals[0] ? rivals[0] : hard;
    game.invites = options->with_friend;
    if (options->pilot)
        game.pilots[0] = options->pilot;
    if (!mode_is_versus(mode))
        return game;
    if (options->with_friend) {
        game.pilots[1] = NULL;
    } else if (options->pilot) {
        game.pilots[1] = first;
    } else if (unmanned) {
        game.pilots[0] = first;
        game.pilots[1] = rivals[1] ? rivals[1] : first;
    }
    return game;
}

bool options_check_programs(const struct options *options, struct error *error)
{
    for (int i = 0; i < COUNT(options->programs); i++) {
        const struct pilot_kind *kind = i < GAME_MAX_SNAKES ? options->rivals[i] : options->pilot;
        if (kind && kind->program && !snake_program_check(kind->program, error))
            return false;
    }
    return true;
}

bool options_print_logs(struct options *options)
{
    bool any = false;
    for (int i = 0; i < COUNT(options->programs); i++)
        any |= last_words_print(
            &options->programs[i].program.log,
            text_printf("the errors of %s", options->programs[i].program.name).text);
    return any;
}

static void describe(struct buffer *help, const struct flag *option, const char *prefix)
{
    struct string usage =
        text_printf("%s%s %s", prefix, option->name, option->value ? option->value : "");
    buffer_printf(help, "%c %-24s%s\n", option->uses > FOR_TMUX ? '*' : ' ', usage.text,
                  *option->help ? option->help : flag_describe_values(option).text);
}

void options_describe(struct buffer *help)
{
    buffer_add_text(help, "Options:\n");
    for (const struct flag *option = table; option < table + COUNT(table); option++)
        if (option->uses & ~FOR_TMUX && option->set != set_keys)
            describe(help, option, "--");
    buffer_printf(help, "* %-24smore keys, such as 'i F5 C-p', for one of these:\n   ",
                  "--keys-ACTION KEYS");
    for (const struct flag *option = table; option < table + COUNT(table); option++)
        if (option->set == set_keys)
            buffer_printf(help, " %s", text_after(option->name, "keys-"));
    buffer_add_text(help, "\n\nThose with * are also tmux options, as in `set -g " TMUX_PREFIX
                          "mode walls`. Flags win.\nOnly in tmux:\n");
    for (const struct flag *option = table; option < table + COUNT(table); option++)
        if (option->uses == FOR_TMUX)
            describe(help, option, TMUX_PREFIX);
}
