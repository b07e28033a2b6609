#include "app/commands.h"

#include "app/loop.h"
#include "base/clock.h"
#include "display/viewer.h"
#include "ui/title.h"

#include <stdio.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

enum { SIGNAL_STATUS = 128 };

static uint64_t entropy(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return ((uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec) ^ (uint64_t)getpid() << 44;
}

static struct ui *new_ui(const struct invocation *invocation, struct error *error)
{
    int columns, rows;
    if (!viewer_measure(&columns, &rows, error))
        return NULL;
    if (columns < UI_MIN_COLUMNS || rows < UI_MIN_ROWS) {
        error_set(error, "this terminal of %dx%d is too small; enlarge it to at least %dx%d",
                  columns, rows, UI_MIN_COLUMNS, UI_MIN_ROWS);
        return NULL;
    }
    struct ui *ui = ui_new(&invocation->options.settings, columns, rows, entropy());
    ui->now_ms = clock_now_ms();
    return ui;
}

/* Runs the ui if its first scene has started, and frees it, if there is one. */
static int run(struct invocation *invocation, struct ui *ui, bool started, struct clip *clip,
               struct error *error)
{
    int end = started ? loop_run(ui, clip, &invocation->outer, &invocation->options, error) : -1;
    if (ui && ui->notice.text[0])
        fprintf(stderr, "snakemux: %s\n", ui->notice.text);
    if (ui)
        ui_free(ui);
    return end > 0 ? SIGNAL_STATUS + end : end;
}

int command_title(struct invocation *invocation, struct error *error)
{
    struct ui *ui = new_ui(invocation, error);
    if (ui)
        title_open(ui);
    return run(invocation, ui, ui != NULL, NULL, error);
}

int command_play(struct invocation *invocation, struct error *error)
{
    struct ui *ui = new_ui(invocation, error);
    return run(invocation, ui, ui && play_start(ui, PLAY_AS_SET, error), NULL, error);
}

int command_demo(struct invocation *invocation, struct error *error)
{
    const struct options *options = &invocation->options;
    const struct demo *const *demo = demos;
    if (options->operand_count == 0) {
        for (; *demo; demo++)
            printf("%-6s %-8s %s\n", (*demo)->name, (*demo)->takes_words ? "\"WORDS\"" : "",
                   (*demo)->summary);
        return 0;
    }
    while (*demo && strcasecmp((*demo)->name, options->operands[0]) != 0)
        demo++;
    const char *words = options->operand_count > 1 ? options->operands[1] : NULL;
    if (!*demo)
        error_set(error, "no demo is named '%s'; snakemux demo lists them", options->operands[0]);
    else if (words && !(*demo)->takes_words)
        error_set(error, "unexpected '%s'; the demo %s takes no words", words, (*demo)->name);
    struct ui *ui = *demo && (!words || (*demo)->takes_words) ? new_ui(invocation, error) : NULL;
    return run(invocation, ui, ui && show_start(ui, *demo, words, error), NULL, error);
}

int command_show(struct invocation *invocation, struct error *error)
{
    const struct options *options = &invocation->options;
    const char *name = options->operands[0];
    struct clip *clip = clip_new(name, options->fps, options->loop, error);
    struct ui *ui = clip ? new_ui(invocation, error) : NULL;
    int status = run(invocation, ui, ui && show_start(ui, &demo_picture, clip_name(clip), error),
                     clip, error);
    clip_free(clip);
    return status;
}
