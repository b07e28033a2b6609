#include "app/commands.h"

#include "base/text.h"
#include "display/terminal.h"
#include "media/child.h"
#include "media/playlist.h"
#include "scenes/demo.h"
#include "store/attempt_text.h"
#include "store/days.h"
#include "store/file.h"
#include "store/level_search.h"
#include "store/progress.h"
#include "store/puzzles.h"
#include "store/replays.h"
#include "store/saved.h"

#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Prints the lines to share of the dailies that were opened. False if neither has been done. */
static bool print_dailies(const struct outcome *outcome)
{
    struct calendar calendar = {0};
    if (outcome->day || outcome->puzzle_day)
        days_load(&calendar, &(struct error){""});
    const struct string lines[] = {calendar_share(&calendar, outcome->day),
                                   calendar_share_solved(&calendar, outcome->puzzle_day)};
    calendar_close(&calendar);
    bool printed = false;
    for (int i = 0; i < COUNT(lines); i++)
        printed |= lines[i].text[0] && puts(lines[i].text) >= 0;
    return printed;
}

/*
 * Prints the last lines. In a pane of conf/launch, which closes as we end, it lets them be read;
 * but a line to share does not keep one who is `called_back` by a finished command.
 */
static void take_leave(const struct outcome *outcome, bool has_logs, bool attended,
                       bool called_back)
{
    enum { GLANCE_MS = 700 };
    const char *farewell = outcome->farewell.text, *trouble = outcome->trouble.text;
    if (*trouble)
        fprintf(stderr, "snakemux: %s\n", trouble);
    if (*farewell)
        puts(farewell);
    bool matters = (print_dailies(outcome) && !called_back) || *trouble || has_logs;
    if (!attended || !getenv("SNAKEMUX_OWN_PANE") || !(matters || *farewell))
        return;
    printf("%s", matters ? "\nPress Enter to close. " : "");
    fflush(stdout);
    signal(SIGWINCH, SIG_IGN); /* A resize would end the wait. */
    poll(&(struct pollfd){STDOUT_FILENO, POLLIN, 0}, 1, matters ? -1 : GLANCE_MS);
}

int command_open(struct invocation *invocation, struct destination first, struct error *error)
{
    struct options *options = &invocation->options;
    struct context context = {options->settings, .columns = options->terminal.columns,
                              .rows = options->terminal.rows, .now_ms = clock_now_ms(),
                              .rng = {(uint64_t)clock_wall_ms() ^ (uint64_t)getpid() << 44}};
    const struct passwd *account = getpwuid(geteuid());
    if (!context.settings.name[0])
        text_copy_printable(context.settings.name, SNAKE_NAME_SIZE,
                            account ? account->pw_name : "Host");
    context.exporting = options->export_path != NULL;
    if (!context.exporting &&
        !terminal_measure(STDOUT_FILENO, &context.columns, &context.rows, error))
        return -1;
    struct string folder = file_data_path("");
    const struct storage storage = {
        progress_load,  level_search_load, replays_load,          replays_load_day,
        saved_open,     saved_release,     saved_discard,         puzzles_load,
        puzzles_recall, progress_write,    progress_finish_write, folder.text};
    context.storage = &storage;
    for (int i = 0; i < COUNT(options->programs); i++) /* They must not write on the picture. */
        options->programs[i].program.keeps_errors = isatty(STDERR_FILENO);
    struct ui *ui = ui_new(context, first);
    int end = ui_outcome(ui)->quit   ? 0
              : options->export_path ? export_run(ui, first.source, options, error)
                                     : loop_run(ui, first.source, invocation, error);
    const struct outcome outcome = *ui_outcome(ui);
    ui_free(ui);
    bool has_logs = options_print_logs(options);
    if (!outcome.failure.text[0]) {
        take_leave(&outcome, has_logs, end == 0, invocation->outer.finished);
    } else {
        if (end < 0)
            fprintf(stderr, "snakemux: %s\n", error->text);
        *error = outcome.failure;
        end = -1;
    }
    return end > 0 ? SIGNAL_STATUS + end : end;
}

int command_play(struct invocation *invocation, struct error *error)
{
    const struct options *options = &invocation->options;
    const struct mode *mode = options->settings.game.mode;
    if (options->with_friend && mode->snakes == 1)
        mode = &modes[MODE_VERSUS];
    struct game_spec game = options_game(options, mode, options->autopilot);
    return command_open(invocation, (struct destination){GO_GAME, .game = game}, error);
}

int command_daily(struct invocation *invocation, struct error *error)
{
    const char *date = invocation->options.operands[0];
    int day = 0;
    if (date && !(day = days_named(date, error)))
        return -1;
    return command_open(invocation, (struct destination){GO_DAILY, .day = day}, error);
}

int command_replay(struct invocation *invocation, struct error *error)
{
    const char *file = invocation->options.operands[0];
    if (!invocation->options.print)
        return command_open(invocation, (struct destination){GO_REPLAY, .text = file}, error);
    struct attempt *replay = replays_load(file, 0, error);
    if (!replay)
        return -1;
    struct buffer lines = {0};
    replay_text_write(replay, &lines);
    printf(STORED_FRAME, replay_text_format.name,
           attempt_text_format(replay_text_format, replay).version, lines.data);
    buffer_close(&lines);
    attempt_free(replay);
    return 0;
}

int command_demo(struct invocation *invocation, struct error *error)
{
    const struct options *options = &invocation->options;
    if (options->operand_count == 0) {
        for (const struct demo *demo = demos; demo < demos + DEMO_COUNT; demo++)
            printf("%-6s %-8s %s\n", demo->name, demo->takes_words ? "\"WORDS\"" : "",
                   demo->summary);
        return 0;
    }
    const char *name = options->operands[0], *words = options->operands[1];
    const struct demo *demo = TABLE_FIND(demos, name);
    if (!demo)
        return FAIL_WITH(-1, error, "no demo is named '%s'; snakemux demo lists them", name);
    if (words && !demo->takes_words)
        return FAIL_WITH(-1, error, "unexpected '%s'; the demo %s takes no words", words,
                         demo->name);
    return command_open(invocation, (struct destination){GO_DEMO, .demo = demo, .text = words},
                        error);
}

int command_show(struct invocation *invocation, struct error *error)
{
    struct options *options = &invocation->options;
    options->clips.stepped = options->export_path != NULL;
    struct source *files = playlist_new(options->operands, options->operand_count, options->clips);
    files->dots = !options->settings.pure;
    struct destination first = {GO_SOURCE, .source = files};
    int status = files->ended ? 0 : command_open(invocation, first, error);
    bool none_left = files->ended;
    return !playlist_end(files) && (status == 0 || none_left) ? EXIT_FAILURE : status;
}

int command_run(struct invocation *invocation, struct error *error)
{
    struct source *child = child_new(invocation->options.operands);
    child->dots = invocation->options.dots;
    child->width = invocation->options.settings.game.width;
    child->height = invocation->options.settings.game.height;
    int ours = command_open(invocation, (struct destination){GO_SOURCE, .source = child}, error);
    int its = child_end(child);
    return ours ? ours : its;
}
