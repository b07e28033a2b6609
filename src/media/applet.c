#include "media/applet.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/process.h"
#include "media/sketchpad.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { INPUT, OUTPUT, ERRORS };
enum { MAX_UNREAD = 1024 * 1024, MAX_ERRORS = 64 * 1024, SIGNAL_STATUS = 128 };

/* No pipe tells of its exit: it may close them early, or leave them to a child. */
enum { LOOK_EVERY_MS = 100, LOOK_SOON_MS = 5 };
enum { FRAME_MS = 16, READING_MS = 2, GRACE_MS = 300 };

struct applet {
    const char *const *argv;
    pid_t pid; /* and its process group; 0 until it is started */
    struct keeper keeper;
    int fds[APPLET_POLL_FDS]; /* our ends, or -1 once closed */
    struct buffer unread;     /* by it */
    struct buffer errors;
    bool errors_cut;
    struct sketchpad pad;
    int64_t frame_ms; /* when the next frame may be taken */
    bool exited;
    int status;
};

struct applet *applet_new(const char *const *argv)
{
    struct applet *applet = alloc_zeroed(1, sizeof *applet);
    *applet = (struct applet){argv, .fds = {-1, -1, -1}};
    return applet;
}

bool applet_start(struct applet *applet, struct error *error)
{
    int input[2], errors[2] = {-1, -1};
    struct process process = {0};
    bool started =
        process_pipe(input, error) && process_pipe(errors, error) &&
        process_start(&process,
                      &(struct process_plan){
                          applet->argv, {input[0], PROCESS_OUTPUT, errors[1]}, .fd_count = 3},
                      error);
    const int ours[] = {input[1], process_fd(&process), errors[0]}, its[] = {input[0], errors[1]};
    for (int i = 0; i < COUNT(ours); i++)
        if ((applet->fds[i] = ours[i]) >= 0)
            fcntl(ours[i], F_SETFL, O_NONBLOCK);
    for (int i = 0; i < COUNT(its); i++)
        if (its[i] >= 0)
            close(its[i]);
    applet->pid = process.pid;
    applet->keeper = process.keeper;
    return started;
}

void applet_resize(struct applet *applet, int width, int height)
{
    const struct canvas *canvas = &applet->pad.draft.canvas;
    if (width == canvas->width && height == canvas->height)
        return;
    sketchpad_resize(&applet->pad, width, height);
    buffer_printf(&applet->unread, "size %d %d\n", width, height);
}

void applet_press(struct applet *applet, const char *key)
{
    if (applet->unread.length < MAX_UNREAD)
        buffer_printf(&applet->unread, "key %s\n", key);
}

static void close_pipe(struct applet *applet, int which)
{
    if (applet->fds[which] >= 0)
        close(applet->fds[which]);
    applet->fds[which] = -1;
}

static void write_input(struct applet *applet)
{
    struct buffer *unread = &applet->unread;
    if (applet->fds[INPUT] < 0 || unread->length == 0)
        return;
    ssize_t count = write(applet->fds[INPUT], unread->data, unread->length);
    if (count > 0)
        buffer_drop(unread, (size_t)count);
    else if (errno == EPIPE)
        close_pipe(applet, INPUT);
}

/* Returns how much there was. Once it has exited, an empty pipe is at its end. */
static size_t read_pipe(struct applet *applet, int which, uint8_t *bytes, size_t size)
{
    ssize_t count = applet->fds[which] < 0 ? 0 : read(applet->fds[which], bytes, size);
    if (count == 0 || (count < 0 && applet->exited))
        close_pipe(applet, which);
    return (size_t)MAX(count, 0);
}

/* It is the last words that matter. */
static void read_errors(struct applet *applet)
{
    uint8_t bytes[MAX_ERRORS];
    buffer_add(&applet->errors, bytes, read_pipe(applet, ERRORS, bytes, sizeof bytes));
    if (applet->errors.length > MAX_ERRORS) {
        buffer_drop(&applet->errors, applet->errors.length - MAX_ERRORS);
        applet->errors_cut = true;
    }
}

/* However fast it writes, the loop soon has its turn again. */
static bool read_output(struct applet *applet, struct error *error)
{
    uint8_t bytes[2048];
    int64_t until_ms = clock_now_ms() + READING_MS;
    for (size_t count; (count = read_pipe(applet, OUTPUT, bytes, sizeof bytes));) {
        if (!sketchpad_feed(&applet->pad, bytes, count, error))
            return false;
        if (clock_now_ms() >= until_ms)
            return true;
    }
    /* A program that was killed is likely to have stopped in the middle of a line. */
    return applet->fds[OUTPUT] >= 0 || !applet->exited || applet->status != 0 ||
           sketchpad_finish(&applet->pad, error);
}

/* Its children go with it, or they could keep its pipes full for ever. */
static void look_for_exit(struct applet *applet)
{
    int status;
    if (applet->exited || waitpid(applet->pid, &status, WNOHANG) != applet->pid)
        return;
    keeper_close(&applet->keeper);
    applet->exited = true;
    applet->status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_STATUS + WTERMSIG(status);
}

int64_t applet_prepare(struct applet *applet, struct pollfd *fds)
{
    write_input(applet);
    fds[INPUT] = (struct pollfd){applet->unread.length ? applet->fds[INPUT] : -1, POLLOUT, 0};
    fds[OUTPUT] = (struct pollfd){applet->fds[OUTPUT], POLLIN, 0};
    fds[ERRORS] = (struct pollfd){applet->fds[ERRORS], POLLIN, 0};
    int64_t now_ms = clock_now_ms();
    /* A frame that is overdue waits for the display, which will wake the loop. */
    return applet->pad.fresh && applet->frame_ms >= now_ms ? applet->frame_ms
                                                           : now_ms + LOOK_EVERY_MS;
}

bool applet_service(struct applet *applet, const struct pollfd *fds, struct error *error)
{
    look_for_exit(applet);
    if (fds[ERRORS].revents)
        read_errors(applet);
    struct error cause;
    return !(fds[OUTPUT].revents || applet->exited) || read_output(applet, &cause) ||
           FAIL(error, "%s: %s", applet->argv[0], cause.text);
}

const struct drawing *applet_take(struct applet *applet)
{
    if (!applet->pad.fresh || clock_now_ms() < applet->frame_ms)
        return NULL;
    applet->pad.fresh = false;
    applet->frame_ms = clock_now_ms() + FRAME_MS;
    return &applet->pad.shown;
}

bool applet_has_ended(const struct applet *applet)
{
    return applet->exited && applet->fds[OUTPUT] < 0;
}

/* Its output is still read, so that it neither blocks nor complains of a broken pipe. */
static bool await_exit(struct applet *applet)
{
    for (int64_t until_ms = clock_now_ms() + GRACE_MS; clock_now_ms() < until_ms;) {
        uint8_t bytes[MAX_ERRORS];
        look_for_exit(applet);
        read_errors(applet);
        if (applet->exited)
            return true;
        if (!read_pipe(applet, OUTPUT, bytes, sizeof bytes))
            poll(NULL, 0, LOOK_SOON_MS);
    }
    return false;
}

/* First its input ends, then it is asked to go, and then it is killed. True if it went unasked. */
static bool stop(struct applet *applet)
{
    close_pipe(applet, INPUT);
    if (await_exit(applet))
        return true;
    kill(-applet->pid, SIGTERM);
    if (!await_exit(applet)) {
        kill(-applet->pid, SIGKILL);
        await_exit(applet);
    }
    return false;
}

int applet_end(struct applet *applet)
{
    int status = applet->pid && stop(applet) ? applet->status : 0;
    const struct buffer *errors = &applet->errors;
    if (applet->errors_cut)
        fprintf(stderr, "snakemux: only the last %d KiB of its errors follow\n", MAX_ERRORS / 1024);
    fwrite(buffer_text(errors), 1, errors->length, stderr);
    if (errors->length && errors->data[errors->length - 1] != '\n')
        fputc('\n', stderr);
    for (int i = 0; i < APPLET_POLL_FDS; i++)
        close_pipe(applet, i);
    buffer_close(&applet->unread);
    buffer_close(&applet->errors);
    sketchpad_close(&applet->pad);
    free(applet);
    return status;
}
