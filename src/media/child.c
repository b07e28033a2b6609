#include "media/child.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/last_words.h"
#include "media/draw_protocol.h"

#include <signal.h>
#include <stdlib.h>

enum { MAX_UNREAD = 1024 * 1024 };

/* No pipe tells of its exit: it may close them early, or leave them to a child. */
enum { LOOK_EVERY_MS = 100, LOOK_SOON_MS = 5 };
enum { FRAME_MS = 16, READING_MS = 2, GRACE_MS = 300, RESTLESS_FRAMES = 8 };

struct child {
    struct source source;
    const char *const *argv;
    struct process process; /* none until it is started */
    struct buffer unread;   /* by it */
    struct last_words errors;
    struct draw_protocol protocol;
    int64_t frame_ms; /* when the next frame may be taken */
    int busy_frames;  /* in a row */
    bool exited;
    int status;
};

static void resize(struct source *source, int width, int height)
{
    struct child *child = (struct child *)source;
    draw_protocol_resize(&child->protocol, width, height);
    buffer_printf(&child->unread, "size %d %d\n", width, height);
}

static bool tell(struct source *source, const char *line)
{
    struct child *child = (struct child *)source;
    if (child->unread.length < MAX_UNREAD)
        buffer_printf(&child->unread, "%s\n", line);
    return true;
}

/* However fast it writes, the loop soon has its turn again. */
static bool read_output(struct child *child, struct error *error)
{
    uint8_t bytes[2048];
    int64_t until_ms = clock_now_ms() + READING_MS;
    for (size_t count;
         (count = process_read(&child->process, STREAM_OUTPUT, bytes, sizeof bytes));) {
        if (!draw_protocol_feed(&child->protocol, bytes, count, error))
            return false;
        if (clock_now_ms() >= until_ms)
            return true;
    }
    child->source.ended = child->exited; /* The pipe is empty, though a stray child may hold it. */
    /* A program that was killed is likely to have stopped in the middle of a line. */
    return !child->exited || child->status != 0 || draw_protocol_finish(&child->protocol, error);
}

/* Its children go with it, or they could keep its pipes full for ever. */
static void look_for_exit(struct child *child)
{
    siginfo_t end;
    if (child->exited || !process_has_exited(&child->process, false, &end))
        return;
    keeper_close(&child->process.keeper);
    child->exited = true;
    child->status = end.si_status + (end.si_code == CLD_EXITED ? 0 : SIGNAL_STATUS);
}

static int64_t prepare(struct source *source, struct pollfd *fds)
{
    struct child *child = (struct child *)source;
    if (!child->process.pid)
        return 0;
    process_write(&child->process, &child->unread);
    const int *pipes = child->process.fds;
    fds[STREAM_INPUT] =
        (struct pollfd){child->unread.length ? pipes[STREAM_INPUT] : -1, POLLOUT, 0};
    fds[STREAM_OUTPUT] = (struct pollfd){pipes[STREAM_OUTPUT], POLLIN, 0};
    fds[STREAM_ERRORS] = (struct pollfd){pipes[STREAM_ERRORS], POLLIN, 0};
    int64_t now_ms = clock_now_ms();
    /* A frame that is overdue waits for the display, which will wake the loop. */
    return child->protocol.fresh && child->frame_ms >= now_ms ? child->frame_ms
                                                              : now_ms + LOOK_EVERY_MS;
}

static bool service(struct source *source, const struct pollfd *fds, struct error *error)
{
    struct child *child = (struct child *)source;
    struct process_plan plan = {
        child->argv, {PROCESS_PIPE, PROCESS_PIPE, PROCESS_PIPE}, .fd_count = 3};
    if (!child->process.pid)
        return process_start(&child->process, &plan, error);
    look_for_exit(child);
    if (fds[STREAM_ERRORS].revents)
        last_words_read(&child->errors, &child->process);
    child->protocol.zoom = source->zoom;
    if ((fds[STREAM_OUTPUT].revents || child->exited) && !read_output(child, error))
        return FAIL(error, "%s: %s", child->argv[0], error->text);
    source->hears_mouse = child->protocol.hears_mouse;
    source->hears_away = child->protocol.hears_away;
    return true;
}

static bool changes_most_rows(const struct canvas *before, const struct canvas *after)
{
    int rows = 0;
    for (int y = 0; before->width == after->width && y < MIN(before->height, after->height); y++) {
        int x = 0;
        while (x < after->width &&
               canvas_at(before, x, y)->colour == canvas_at(after, x, y)->colour)
            x++;
        rows += x < after->width;
    }
    return 4 * rows > 3 * after->height;
}

static bool take(struct source *source)
{
    struct child *child = (struct child *)source;
    const struct drawing *shown = &child->protocol.shown;
    if (!child->protocol.fresh || clock_now_ms() < child->frame_ms)
        return false;
    child->protocol.fresh = false;
    child->frame_ms = clock_now_ms() + FRAME_MS;
    /* Once it is restless it stays so, or the grid would be rebuilt again and again. */
    if (!source->restless && changes_most_rows(&source->drawing.canvas, &shown->canvas))
        source->restless = ++child->busy_frames == RESTLESS_FRAMES;
    else
        child->busy_frames = 0;
    drawing_copy(&source->drawing, shown);
    return true;
}

struct source *child_new(const char *const *argv)
{
    static const struct source_kind kind = {prepare, service, resize, tell, take};
    struct child *child = alloc_zeroed(1, sizeof *child);
    *child = (struct child){{&kind, .interactive = true}, .argv = argv};
    child->protocol.shown = (struct drawing){.text = "Nothing shown yet: print show, and flush"};
    return &child->source;
}

/* Its output is still read, so that it neither blocks nor complains of a broken pipe. */
static bool await_exit(struct child *child)
{
    for (int64_t until_ms = clock_now_ms() + GRACE_MS; clock_now_ms() < until_ms;) {
        uint8_t bytes[64 * 1024];
        look_for_exit(child);
        last_words_read(&child->errors, &child->process);
        if (child->exited)
            return true;
        if (!process_read(&child->process, STREAM_OUTPUT, bytes, sizeof bytes))
            poll(NULL, 0, LOOK_SOON_MS);
    }
    return false;
}

/* First its input ends, then it is asked to go, and then it is killed. True if it went unasked. */
static bool stop(struct child *child)
{
    static const int signals[] = {SIGTERM, SIGKILL};
    int sent = 0;
    process_close_pipe(&child->process, STREAM_INPUT);
    while (!await_exit(child) && sent < COUNT(signals))
        kill(-child->process.pid, signals[sent++]);
    return sent == 0;
}

int child_end(struct source *source)
{
    struct child *child = (struct child *)source;
    int status = child->process.pid && stop(child) ? child->status : 0;
    last_words_print(&child->errors, "its errors");
    if (child->exited) /* Else it is not ours to kill, as under sudo. */
        process_end(&child->process, false);
    buffer_close(&child->unread);
    draw_protocol_close(&child->protocol);
    drawing_close(&source->drawing);
    free(child);
    return status;
}
