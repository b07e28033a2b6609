#include "app/commands.h"

#include "app/loop.h"
#include "base/clock.h"
#include "display/terminal.h"
#include "store/days.h"
#include "store/progress.h"
#include "ui/demo.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { SIGNAL_STATUS = 128 };

static uint64_t entropy(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return ((uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec) ^ (uint64_t)getpid() << 44;
}

/* Prints the line to share of a day's challenge. False if that has not been played. */
static bool print_day(int day)
{
    struct calendar calendar;
    char date[DAILY_DATE_SIZE];
    days_load(&calendar, &(struct error){""});
    daily_date(day, date);
    int streak = calendar_streak(&calendar, day);
    if (streak)
        printf("snakemux daily %s: %d, %d day%s running\n", date,
               calendar_find(&calendar, day)->best, streak, streak == 1 ? "" : "s");
    calendar_close(&calendar);
    return streak > 0;
}

static bool record_owed_scores(struct error *error)
{
    struct summary *games;
    struct error cause;
    int count;
    bool recorded = progress_list(&games, &count, &cause);
    free(games);
    return recorded || FAIL(error, "%s. The score is kept until then", cause.text);
}

/* conf/launch sets this variable for a pane that closes, with these lines, when we end. */
static void take_leave(const struct requests *requests, bool troubled, bool attended)
{
    enum { GLANCE_MS = 700 };
    const char *farewell = requests->farewell.text;
    if (*farewell)
        puts(farewell);
    bool matters = (requests->day && print_day(requests->day)) || troubled || strstr(farewell, ": ");
    if (!attended || !getenv("SNAKEMUX_OWN_PANE") || !(matters || *farewell))
        return;
    printf("%s", matters ? "\nPress Enter to close. " : "");
    fflush(stdout);
    signal(SIGWINCH, SIG_IGN); /* A resize would end the wait. */
    poll(&(struct pollfd){STDOUT_FILENO, POLLIN, 0}, 1, matters ? -1 : GLANCE_MS);
}

/* `playlist` and `child` are for the scenes that need one. */
static int run_with(struct invocation *invocation, struct wish first, struct playlist *playlist,
                    struct child *child, struct error *error)
{
    int columns, rows, end = 0;
    if (!terminal_measure(STDOUT_FILENO, &columns, &rows, error))
        return -1;
    int64_t now_ms = clock_now_ms();
    struct projector projector = {.playlist = playlist, .last_ms = now_ms};
    struct requests requests = {.projector = &projector, .child = child};
    struct ui *ui = ui_new(&invocation->options.settings, first, columns, rows, entropy(), now_ms);
    requests_serve(&requests, ui);
    if (!requests.quit)
        end = child && !child_start(child, error)
                  ? -1
                  : loop_run(ui, &requests, &invocation->outer, &invocation->options, error);
    if (requests.lost_id && !requests.failed)
        requests.failed = !FAIL(&requests.farewell, "%s. A score is lost", ui_trouble(ui));
    if (requests.owes_score && !requests.failed)
        requests.failed = !record_owed_scores(&requests.farewell);

    if (*ui_trouble(ui) && !requests.failed)
        fprintf(stderr, "snakemux: %s\n", ui_trouble(ui));
    if (requests.failed && end < 0)
        fprintf(stderr, "snakemux: %s\n", error->text);
    if (requests.failed)
        *error = requests.farewell;
    else
        take_leave(&requests, *ui_trouble(ui), end == 0);
    ui_free(ui);
    projector_close(&projector);
    return requests.failed ? -1 : end > 0 ? SIGNAL_STATUS + end : end;
}

static int run(struct invocation *invocation, struct wish first, struct error *error)
{
    return run_with(invocation, first, NULL, NULL, error);
}

int command_title(struct invocation *invocation, struct error *error)
{
    return run(invocation, (struct wish){.kind = WISH_TITLE}, error);
}

int command_play(struct invocation *invocation, struct error *error)
{
    return run(invocation, (struct wish){.kind = WISH_GAME}, error);
}

int command_daily(struct invocation *invocation, struct error *error)
{
    return run(invocation, (struct wish){.kind = WISH_DAILY}, error);
}

int command_replay(struct invocation *invocation, struct error *error)
{
    const struct options *options = &invocation->options;
    const char *file = options->operand_count ? options->operands[0] : NULL;
    return run(invocation, (struct wish){.kind = WISH_REPLAY, .text = file}, error);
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
    const struct demo *demo = TABLE_FIND(demos, options->operands[0]);
    const char *words = options->operand_count > 1 ? options->operands[1] : NULL;
    if (!demo)
        error_set(error, "no demo is named '%s'; snakemux demo lists them", options->operands[0]);
    else if (words && !demo->takes_words)
        error_set(error, "unexpected '%s'; the demo %s takes no words", words, demo->name);
    else
        return run(invocation,
                   (struct wish){.kind = WISH_DEMO, .index = (int)(demo - demos), .text = words},
                   error);
    return -1;
}

int command_show(struct invocation *invocation, struct error *error)
{
    const struct options *options = &invocation->options;
    struct playlist *playlist = playlist_new(options->operands, options->operand_count, options->clips);
    int status = 0;
    if (playlist_has_any(playlist))
        status = run_with(invocation, (struct wish){.kind = WISH_PICTURES}, playlist, NULL, error);
    for (int i = 0; i < playlist_fault_count(playlist); i++)
        fprintf(stderr, "snakemux: %s\n", playlist_fault(playlist, i));
    if (!playlist_has_any(playlist) || (status == 0 && playlist_fault_count(playlist)))
        status = EXIT_FAILURE;
    playlist_free(playlist);
    return status;
}

int command_run(struct invocation *invocation, struct error *error)
{
    struct child *child = child_new(invocation->options.operands);
    int ours = run_with(invocation, (struct wish){.kind = WISH_DRAWINGS}, NULL, child, error);
    int its = child_end(child);
    return ours ? ours : its;
}
