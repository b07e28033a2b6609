/* --export: steps through a replay or a clip, and saves its frames as a tmux config. */
#include "app/commands.h"

#include "display/export_writer.h"
#include "display/quality.h"
#include "media/playlist.h"
#include "store/file.h"

#include <errno.h>
#include <fnmatch.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FIRST_WORDS "# Made by snakemux."

enum { MOST_MIB = 32, PROGRESS_MS = 250 };
enum { FIRST_MOVE_MS = 500, LAST_CARD_MS = 3000 };

/*
 * A clip's frames are at least so far apart, and tmux is taken to draw so many stretches of one
 * colour a ms. So a larger terminal gains detail only in calm or still pictures.
 */
enum { FRAME_MS = 66, STRETCHES_A_MS = 40 };

struct export_job {
    struct ui *ui;
    struct frame frame;
    struct export_writer writer;
    size_t bytes;
    int64_t report_ms; /* when to show progress next */
};

/* Shows progress, and refuses what has grown too large. */
static bool go_on(struct export_job *job, int64_t at_ms, const char *advice, struct error *error)
{
    double mib = (double)job->bytes / (1 << 20);
    if (clock_now_ms() >= job->report_ms) {
        fprintf(stderr, "\rExporting: %d s, %.1f of at most %d MiB", (int)(at_ms / 1000), mib,
                MOST_MIB);
        job->report_ms = clock_now_ms() + PROGRESS_MS;
    }
    return job->bytes <= (size_t)MOST_MIB << 20 ||
           FAIL(error, "an export holds at most %d MiB, which is the first %d s of this one; %s",
                MOST_MIB, (int)(at_ms / 1000), advice);
}

static bool add_replay(struct export_job *job, struct error *error)
{
    ui_draw(job->ui, &job->frame);
    if (ui_due_ms(job->ui) == CLOCK_NEVER) /* It has paused, and its text line says why. */
        return FAIL(error, "the replay does not fit (%.*s); give a larger --terminal",
                    (int)strcspn(job->frame.status, ":"), job->frame.status);
    export_writer_add(&job->writer, &job->frame, 0);
    int64_t start_ms = ui_due_ms(job->ui) - FIRST_MOVE_MS, at_ms = 0;
    while (ui_due_ms(job->ui) != CLOCK_NEVER) {
        at_ms = ui_due_ms(job->ui) - start_ms;
        ui_hear(job->ui, &(struct ui_event){.kind = UI_TIME}, start_ms + at_ms);
        ui_draw(job->ui, &job->frame);
        job->bytes = export_writer_add(&job->writer, &job->frame, at_ms);
        if (!go_on(job, at_ms, "choose a shorter game, or a smaller --terminal", error))
            return false;
    }
    export_writer_end(&job->writer, at_ms + LAST_CARD_MS);
    return true;
}

/* Adds the source's picture, as fine as tmux has time for: exact if it is the first, or rests. */
static void add_picture(struct export_job *job, struct quality *quality, int64_t at_ms,
                        int lasts_ms)
{
    ui_hear(job->ui, &(struct ui_event){.kind = UI_FRAME}, at_ms);
    ui_draw(job->ui, &job->frame);
    bool moving = at_ms > 0 && lasts_ms <= QUALITY_REST_MS;
    struct budget budget = {INT64_MAX, moving ? MAX(lasts_ms, FRAME_MS) : 0,
                            1 / (double)STRETCHES_A_MS};
    const struct frame *frame = quality_choose(quality, &job->frame, budget);
    job->bytes = export_writer_add(&job->writer, frame, at_ms);
}

static bool add_clips(struct export_job *job, struct source *source, struct error *error)
{
    struct quality quality = {0};
    int64_t at_ms = 0, free_ms = 0; /* when the frame is due, and when there is room for one */
    int lasts_ms = 0;
    bool good = true;
    for (; good && (lasts_ms = playlist_step(source)) > 0; at_ms += lasts_ms) {
        if (at_ms + lasts_ms * 2 / 3 >= free_ms) {
            source->kind->take(source);
            add_picture(job, &quality, MAX(at_ms, free_ms), lasts_ms);
            free_ms = MAX(at_ms, free_ms) + FRAME_MS;
        }
        good = go_on(job, at_ms, "cut the clip, or give a smaller --terminal", error);
    }
    quality_close(&quality);
    if (!good || lasts_ms < 0)
        return good && FAIL(error, "nothing was exported");
    export_writer_end(&job->writer, MAX(at_ms, free_ms));
    return true;
}

/* Where the text goes. */
struct export_target {
    char path[PATH_MAX]; /* of the file itself, not of a link to it */
    bool is_output, is_stream;
    mode_t mode;
};

/* One that has been added to, at either end, holds somebody's work. */
static bool is_export(const char *name)
{
    struct buffer text = {0};
    bool ours =
        file_read(name, (size_t)2 * MOST_MIB << 20, &text, &(struct error){""}) == FILE_OK &&
        text_after(buffer_text(&text), FIRST_WORDS) && text.length > strlen(EXPORT_LAST_LINE) &&
        strcmp(text.data + text.length - strlen(EXPORT_LAST_LINE), EXPORT_LAST_LINE) == 0;
    buffer_close(&text);
    return ours;
}

static bool find_target(struct export_target *target, const char *name, struct error *error)
{
    struct stat file;
    bool exists = stat(name, &file) == 0;
    mode_t mask = umask(0);
    umask(mask);
    *target = (struct export_target){.is_output = strcmp(name, "-") == 0 || file_is_output(name),
                                     .is_stream = exists && !S_ISREG(file.st_mode),
                                     .mode = exists ? file.st_mode & 0777 : 0666 & ~mask};
    if (target->is_output)
        return true;
    if (exists && S_ISDIR(file.st_mode))
        return FAIL(error, "%s is a folder; give --export a file's name", name);
    if (exists && !target->is_stream && file.st_size > 0 && !is_export(name))
        return FAIL(error, "%s exists and is no export; give --export another name", name);
    if (!exists && lstat(name, &file) == 0)
        return FAIL(error, "%s is a link that leads nowhere; give --export another name", name);
    if (target->is_stream || !realpath(name, target->path))
        snprintf(target->path, sizeof target->path, "%s", name);
    struct export_target copy = *target;
    return access(exists ? name : dirname(copy.path), W_OK) == 0 ||
           FAIL(error, "cannot write %s: %s", name, strerror(errno));
}

/* A file is written under another name and then renamed, with no signal let in between. */
static bool save(const struct export_target *target, const struct buffer *text)
{
    if (target->is_output)
        return fputs(text->data, stdout) >= 0;
    if (target->is_stream)
        return freopen(target->path, "w", stdout) && fputs(text->data, stdout) >= 0;
    struct string draft = text_printf("%s.XXXXXX", target->path);
    sigset_t all, before;
    sigfillset(&all);
    signal(SIGXFSZ, SIG_IGN);
    sigprocmask(SIG_BLOCK, &all, &before);
    int fd = mkstemp(draft.text);
    bool saved = fd >= 0 && fchmod(fd, target->mode) == 0 && dprintf(fd, "%s", text->data) >= 0 &&
                 fsync(fd) == 0 && rename(draft.text, target->path) == 0;
    if (fd >= 0)
        close(fd);
    if (fd >= 0 && !saved)
        unlink(draft.text);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return saved;
}

int export_run(struct ui *ui, struct source *source, const struct options *options,
               struct error *error)
{
    struct export_target target;
    if (!find_target(&target, options->export_path, error))
        return -1;
    bool watched = isatty(STDERR_FILENO);
    struct export_job job = {ui, .report_ms = watched ? clock_now_ms() + PROGRESS_MS : CLOCK_NEVER};
    /* Only a name that is plain to the shell and to tmux goes into the file's first lines. */
    const char *path = options->export_path, *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    if (target.is_output || target.is_stream || fnmatch("*[!-_.[:alnum:]]*", name, 0) == 0)
        name = "FILE";
    buffer_printf(&job.writer.text,
                  FIRST_WORDS " Outside tmux:  tmux -L clip -f %s\n"
                              "#                    Inside tmux:  tmux source-file %s\n",
                  name, name);
    bool good = source ? add_clips(&job, source, error) : add_replay(&job, error);
    fputs(watched ? "\r\033[K" : "", stderr);
    /* The target is judged again, as a file may have been saved there meanwhile. */
    good = good && find_target(&target, path, error) &&
           (save(&target, &job.writer.text) ||
            FAIL(error, "cannot write %s: %s", path, strerror(errno)));
    export_writer_close(&job.writer);
    canvas_close(&job.frame.canvas);
    return good ? 0 : -1;
}
