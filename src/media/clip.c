#include "media/clip.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "media/ffmpeg.h"
#include "media/pnm.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DEFAULT_FPS = 25,
    MOST_MINUTES = 5,        /* of a stepped clip */
    STILL_MS = 3000,         /* that clip_step adds for a picture */
    STARVED_MS = 1000,       /* a frame that comes later than this restarts the clock */
    LOOK_MS = 250,           /* between looks for an end that poll may not report */
    FASTEST_FRAME_MS = 8,    /* of a live producer */
    PROOF_FRAMES = 8,        /* the credit that makes one live, and so the burst that it may send */
    GLANCE_MS = 20,          /* between looks at a producer that is not known to be live */
    ROOM_FRAMES = 128,       /* to read ahead, within the next two limits in bytes */
    LEAST_ROOM = 256 * 1024, /* more than a pipe holds */
    MOST_ROOM = 8 * 1024 * 1024,
};

struct clip {
    struct clip_plan plan;
    struct ffmpeg_plan input; /* the file or pipe, whether or not it needs ffmpeg */
    enum { FORMAT_UNKNOWN, FORMAT_PNM, FORMAT_FFMPEG } format; /* told by the input's head */
    struct ffmpeg ffmpeg;
    bool at_end; /* of the bytes */

    /*
     * A live producer sets its own rate; any other writes frames as fast as they are taken. To tell
     * them apart we read ahead: only the second fills that room, or sends more than a screen shows.
     */
    struct producer {
        bool live;
        bool judged;         /* it has proved to be of one kind or the other */
        int64_t frame_bytes; /* of its latest frame */
        int64_t credit; /* bytes that it might have sent at the fastest live rate, and did not */
        int64_t heard_ms;
    } producer;

    struct buffer bytes;
    size_t parsed;     /* of those bytes */
    size_t next_bytes; /* that the next frame has taken so far */
    struct pnm reader;
    bool next_is_whole; /* the next frame waits in the reader for its time */
    bool ended;
    int64_t look_ms;
    int64_t frames_this_pass;

    struct image due;
    bool drawn;
    uint32_t backdrop;        /* chosen once, so that it cannot flicker; or 0 */
    int64_t epoch_ms, frames; /* frame n is due n / fps after the epoch */
};

static size_t waiting(const struct clip *clip)
{
    return clip->bytes.length - clip->parsed;
}

/* What comes by way of ffmpeg carries its own clock. */
static bool may_be_live(const struct clip *clip)
{
    return !clip->plan.fps && !clip->plan.stepped && clip_is_pipe(clip) &&
           clip->format == FORMAT_PNM && clip->producer.frame_bytes && !clip->at_end &&
           !clip->ended;
}

static bool has_room(const struct clip *clip)
{
    return (int64_t)waiting(clip) <
           MIN(MAX(ROOM_FRAMES * clip->producer.frame_bytes, LEAST_ROOM), MOST_ROOM);
}

static void judge_producer(struct producer *producer, size_t arrived, bool full, int64_t now_ms)
{
    int64_t proof = PROOF_FRAMES * producer->frame_bytes;
    /* Time in which we were too busy to look proves nothing about the producer. */
    int64_t longest_ms = producer->live ? PROOF_FRAMES * FASTEST_FRAME_MS : GLANCE_MS;
    int64_t gain =
        MIN(now_ms - producer->heard_ms, longest_ms) * producer->frame_bytes / FASTEST_FRAME_MS;
    producer->heard_ms = now_ms;
    if (producer->live)
        gain = MIN(gain, MAX(proof - producer->credit, 0));
    producer->credit += gain - (int64_t)arrived;
    producer->live = producer->credit >= (producer->live ? 0 : proof) && !full;
    if (producer->live || full)
        producer->judged = true;
    if (full || producer->credit < 0)
        producer->credit = 0;
}

static int64_t next_frame_ms(const struct clip *clip)
{
    int own_fps = clip->format == FORMAT_FFMPEG ? FFMPEG_FPS : DEFAULT_FPS;
    return clip->epoch_ms + clip->frames * 1000 / (clip->plan.fps ? clip->plan.fps : own_fps);
}

/* On macOS, poll never reports the end of a named pipe, so we look for it with select. */
static int64_t next_look_ms(const struct clip *clip)
{
    int fd = clip_fd(clip);
    bool may_miss_end = clip_is_pipe(clip) && fd == clip->input.fd && clip->input.head.length;
    return may_miss_end && fd < FD_SETSIZE ? clip->look_ms : CLOCK_NEVER;
}

static bool is_readable(int fd)
{
    fd_set set;
    FD_ZERO(&set);
    FD_SET(fd, &set);
    return select(fd + 1, &set, NULL, NULL, &(struct timeval){0}) > 0;
}

static int bytes_fd(const struct clip *clip)
{
    return clip->format == FORMAT_FFMPEG ? process_fd(&clip->ffmpeg.decoder) : clip->input.fd;
}

/* PPM and PGM are read as they are, and any other format by way of ffmpeg. */
static bool read_bytes(struct clip *clip, struct error *error)
{
    if (clip->format == FORMAT_FFMPEG && !clip->ffmpeg.settled)
        return ffmpeg_review(&clip->ffmpeg, error);
    char chunk[256 * 1024];
    struct buffer *head = &clip->input.head;
    bool known = clip->format != FORMAT_UNKNOWN;
    ssize_t count =
        read(bytes_fd(clip), chunk, known ? sizeof chunk : FFMPEG_HEAD_SIZE - head->length);
    if (count < 0)
        return errno == EAGAIN || errno == EINTR || FAIL(error, "%s", strerror(errno));
    clip->at_end = count == 0;
    buffer_add(known ? &clip->bytes : head, chunk, (size_t)count);
    if (known || head->length == 0)
        return true;
    if (pnm_begins(head->data)) {
        clip->format = FORMAT_PNM;
        buffer_add(&clip->bytes, head->data, head->length);
    } else if (head->length == FFMPEG_HEAD_SIZE || clip->at_end) {
        clip->format = FORMAT_FFMPEG;
        clip->at_end = false;
        return ffmpeg_start(&clip->ffmpeg, &clip->input, error);
    }
    return true;
}

/* At the end of the bytes: starts the file again if it loops and is more than one picture. */
static bool end_pass(struct clip *clip, struct error *error)
{
    bool pictured = clip->frames_this_pass > 0;
    if (clip->format == FORMAT_FFMPEG && !ffmpeg_finish(&clip->ffmpeg, pictured, error))
        return false;
    clip->ended = !clip->plan.loop || clip->frames_this_pass <= 1;
    if (clip->ended)
        return pictured || FAIL(error, "it is empty");
    ffmpeg_close(&clip->ffmpeg);
    buffer_clear(&clip->input.head);
    lseek(clip->input.fd, 0, SEEK_SET);
    clip->format = FORMAT_UNKNOWN;
    clip->at_end = false;
    clip->frames_this_pass = 0;
    return true;
}

static void restart_clock(struct clip *clip, int64_t now_ms)
{
    clip->epoch_ms = now_ms;
    clip->frames = 0;
}

static void pass_frame(struct clip *clip, int64_t now_ms)
{
    if (!clip->due.samples || now_ms - next_frame_ms(clip) > STARVED_MS)
        restart_clock(clip, now_ms);
    struct image spent = clip->due;
    clip->due = clip->reader.image;
    clip->reader.image = spent;
    clip->producer.frame_bytes = (int64_t)clip->next_bytes;
    clip->next_bytes = 0;
    clip->next_is_whole = clip->drawn = false;
    clip->frames++;
    clip->frames_this_pass++;
}

static enum pnm_result parse(struct clip *clip, struct error *error)
{
    size_t used;
    enum pnm_result result =
        pnm_feed(&clip->reader, (const uint8_t *)clip->bytes.data + clip->parsed, waiting(clip),
                 &used, error);
    clip->next_bytes += used;
    clip->parsed += used;
    if (clip->parsed >= waiting(clip)) {
        buffer_drop(&clip->bytes, clip->parsed);
        clip->parsed = 0;
    }
    return result;
}

static bool advance(struct clip *clip, bool readable, int64_t now_ms, struct error *error)
{
    size_t before = waiting(clip);
    if (next_look_ms(clip) <= now_ms) {
        readable = readable || is_readable(clip->input.fd);
        clip->look_ms = now_ms + LOOK_MS;
    }
    if (readable && !read_bytes(clip, error))
        return false;
    if (clip->producer.live) /* If it stops being live, its frames are timed from now. */
        restart_clock(clip, now_ms);
    if (may_be_live(clip))
        judge_producer(&clip->producer, waiting(clip) - before, !has_room(clip), now_ms);
    for (;;) {
        if (clip->next_is_whole && (clip->producer.live || next_frame_ms(clip) <= now_ms))
            pass_frame(clip, now_ms);
        bool dry = waiting(clip) == 0;
        if (clip->next_is_whole || (dry && !clip->at_end))
            return true;
        enum pnm_result result = dry ? pnm_finish(&clip->reader, error) : parse(clip, error);
        if (result == PNM_FAILED)
            return false;
        if (dry && result == PNM_MORE)
            return end_pass(clip, error);
        clip->next_is_whole = result == PNM_IMAGE;
    }
}

bool clip_advance(struct clip *clip, bool readable, int64_t now_ms, struct error *error)
{
    if (clip->ended || advance(clip, readable, now_ms, error))
        return true;
    clip->ended = true;
    clip->next_is_whole = false;
    return false;
}

/* By what ffmpeg has said of a file, which spares decoding it up to the limit. */
static bool says_too_long(const struct clip *clip)
{
    const char *said = strstr(buffer_text(&clip->ffmpeg.log), "]   Duration: ");
    if (!said || !clip->input.is_file || clip->plan.fps || clip->frames < 2)
        return false;
    char *end;
    long hours = strtol(strchr(said, ':') + 1, &end, 10);
    return *end == ':' && (hours > 0 || strtol(end + 1, NULL, 10) > MOST_MINUTES);
}

int clip_step(struct clip *clip, struct error *error)
{
    int64_t frames = clip->frames, due_ms = next_frame_ms(clip);
    if (clip->ended)
        return 0;
    if (due_ms > MOST_MINUTES * INT64_C(60000) || says_too_long(clip))
        return FAIL_WITH(-1, error, "an export holds at most %d minutes; cut the clip",
                         MOST_MINUTES);
    while (clip->frames == frames && !clip->ended) {
        struct pollfd input = {clip_fd(clip), POLLIN, 0};
        poll(&input, 1, input.fd < 0 ? 0 : LOOK_MS);
        clip->look_ms = 0;
        if (!clip_advance(clip, input.revents, due_ms, error))
            return -1;
    }
    return (int)(next_frame_ms(clip) - due_ms) + (clip->ended && clip->frames == 1 ? STILL_MS : 0);
}

static bool open_input(struct clip *clip, const char *name, struct error *error)
{
    const char *path = strcmp(name, "-") == 0 ? NULL : name;
    /* Without O_NONBLOCK, opening a named pipe waits for its writer. */
    int fd = path ? open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK)
                  : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    clip->input = (struct ffmpeg_plan){.fd = fd, .path = path, .every_frame = clip->plan.fps != 0};
    clip->input.once = clip->plan.stepped;
    struct stat file;
    if (fd < 0 || fstat(fd, &file) != 0 || (path && fcntl(fd, F_SETFL, 0) != 0))
        return FAIL(error, "%s", strerror(errno));
    if (S_ISDIR(file.st_mode))
        return FAIL(error, "it is a folder with no pictures or video in it");
    if (isatty(fd))
        return FAIL(error, "it is a terminal; pipe a picture or a video to it");
    clip->input.is_file = S_ISREG(file.st_mode);
    if (!clip->input.is_file)
        return !clip->plan.loop || FAIL(error, "--loop cannot rewind a pipe; give it a file");
    lseek(fd, 0, SEEK_SET);
    return true;
}

struct clip *clip_new(const char *name, struct clip_plan plan, struct error *error)
{
    struct clip *clip = alloc_zeroed(1, sizeof *clip);
    clip->plan = plan;
    clip->plan.loop = plan.loop && !plan.stepped;
    if (open_input(clip, name, error))
        return clip;
    clip_free(clip);
    return NULL;
}

void clip_free(struct clip *clip)
{
    if (!clip)
        return;
    ffmpeg_close(&clip->ffmpeg);
    if (clip->input.fd >= 0)
        close(clip->input.fd);
    buffer_close(&clip->input.head);
    buffer_close(&clip->bytes);
    image_close(&clip->reader.image);
    image_close(&clip->due);
    free(clip);
}

bool clip_has_ended(const struct clip *clip)
{
    return clip->ended;
}

bool clip_has_picture(const struct clip *clip)
{
    return clip->due.samples != NULL;
}

bool clip_is_pipe(const struct clip *clip)
{
    return !clip->input.is_file;
}

bool clip_has_begun(const struct clip *clip)
{
    if (clip->format == FORMAT_FFMPEG && clip->input.is_file && !clip->plan.stepped)
        return true; /* ffmpeg and the grid take about as long to start, so let them overlap. */
    return clip_has_picture(clip) && (!may_be_live(clip) || clip->producer.judged);
}

int clip_fd(const struct clip *clip)
{
    bool room = may_be_live(clip) ? has_room(clip) : !clip->next_is_whole;
    return room && !clip->ended && !clip->at_end ? bytes_fd(clip) : -1;
}

int64_t clip_due_ms(const struct clip *clip)
{
    bool watching = may_be_live(clip) && !clip->producer.live && has_room(clip);
    return MIN(clip->next_is_whole ? next_frame_ms(clip) : next_look_ms(clip),
               watching ? clip->producer.heard_ms + GLANCE_MS : CLOCK_NEVER);
}

void clip_delay(struct clip *clip, int64_t delay_ms)
{
    clip->epoch_ms += delay_ms;
    if (clip->producer.live) /* Nobody read for that long, so it has frames to catch up on. */
        clip->producer.credit += delay_ms * clip->producer.frame_bytes / FASTEST_FRAME_MS;
}

bool clip_draw(struct clip *clip, struct canvas *canvas, bool blank)
{
    if (!clip_has_picture(clip) || (clip->drawn && !blank))
        return false;
    if (clip->due.channels == 4) {
        if (!clip->backdrop)
            clip->backdrop = image_choose_backdrop(&clip->due);
        image_flatten(&clip->due, clip->backdrop);
    }
    image_draw(&clip->due, canvas, clip->plan.crop, clip->backdrop);
    clip->drawn = true;
    return true;
}

void clip_sharpen(const struct clip *clip, struct canvas *canvas)
{
    if (clip->drawn)
        image_sharpen(&clip->due, canvas, clip->plan.crop);
}
