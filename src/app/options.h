/* Flags and tmux options. One table drives both, and the help. */
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "base/buffer.h"
#include "media/clip.h"
#include "ui/ui.h"

/* The commands that an option is for. */
enum {
    FOR_TITLE = 1 << 0,
    FOR_PLAY = 1 << 1,
    FOR_DEMO = 1 << 2,
    FOR_SHOW = 1 << 3,
    FOR_SIM = 1 << 4,
    FOR_RUN = 1 << 5,
    FOR_GRID = 1 << 6,   /* `tmux`, which has no flags */
    FOR_REPLAY = 1 << 7, /* with FOR_DEMO */
    FOR_INVITE = 1 << 8,
    FOR_GAMES = FOR_TITLE | FOR_PLAY,
    FOR_ACTIONS = FOR_GAMES | FOR_DEMO | FOR_SHOW, /* those whose keys are ours */
    FOR_SCREENS = FOR_ACTIONS | FOR_RUN,
};

enum { OPTIONS_MAX_OPERANDS = 10000, OPTIONS_KEYS_SIZE = 128 };

struct options {
    struct settings settings;
    const struct pilot_kind *rivals[GAME_MAX_SNAKES]; /* as named, and then null */
    const struct pilot_kind *pilot;                   /* the program for the first snake, or null */
    struct named_program {
        struct pilot_kind kind;
        struct snake_program program;
    } programs[GAME_MAX_SNAKES + 1]; /* that those two point to: a rival's place, and the pilot */
    bool autopilot, with_friend;     /* in the game that `play` opens */
    struct extra_keys {
        char names[OPTIONS_KEYS_SIZE]; /* separated by spaces */
        char origin[32];               /* the flag or option that gave them */
    } keys[ACTION_COUNT];
    const char *trace_path; /* or null */
    int servers;            /* or 0 */
    int stack;              /* or 0 */
    struct clip_plan clips;
    const char *export_path; /* or null */
    struct terminal_size {
        int columns, rows;
    } terminal; /* that an export is made for */
    int games;
    bool print, dots;
    bool add, remove; /* an invitation */
    bool help, version;
    uint64_t given; /* which options have been set: the first source of each wins */
    const char *operands[OPTIONS_MAX_OPERANDS + 1]; /* and a null */
    int operand_count;
};

/* Sets the defaults. */
void options_init(struct options *options);

/* Reads the arguments after argv[0], the command's name. `options` borrows them. */
bool options_read_flags(struct options *options, int command, int argc, char *const *argv,
                        struct error *error);

/* Adds a tmux format that expands to the values of all the @snakemux options. */
void options_tmux_format(struct buffer *format);

/* Reads what that format expanded to. */
bool options_read_tmux(struct options *options, const char *expanded, struct error *error);

bool options_given(const struct options *options, const char *name);

/* Sets the option of that name, unless it has been set or the value is bad. */
void options_suggest(struct options *options, const char *name, const char *value);

/* The game that the flags ask for. With `unmanned`, no seat is left for a person. */
struct game_spec options_game(const struct options *options, const struct mode *mode,
                              bool unmanned);

/* Fails if a program that the flags name cannot be run. */
bool options_check_programs(const struct options *options, struct error *error);

/* Prints what the programs' logs hold, and empties them. False if that is nothing. */
bool options_print_logs(struct options *options);

/* Adds the help for every flag and option. */
void options_describe(struct buffer *help);

#endif
