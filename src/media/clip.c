#include "media/clip.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "media/ground.h"
#include "media/pace.h"
#include "media/pnm.h"
#include "media/stream.h"

#include <stdlib.h>

enum {
    DEFAULT_FPS = 25,
    STARVED_MS = 1000, /* a frame that comes later than this restarts the clock */
    LOOK_MS = 250,     /* between looks for an end that poll may not report */
};

struct clip {
    struct clip_plan plan;
    struct stream stream;
    struct pace pace;

    struct buffer bytes;
    size_t parsed;     /* of those */
    size_t next_bytes; /* that have gone into the reader's frame */
    struct pnm reader;
    bool next_is_whole; /* and waits in the reader for its time */
    bool ended;
    int64_t look_ms;
    int64_t frames_this_pass;

    struct image due;
    bool drawn;
    uint32_t ground;          /* chosen once, so that it cannot flicker; or 0 */
    int64_t epoch_ms, frames; /* frame n is due n / fps after the epoch */
};

static size_t waiting(const struct clip *clip)
{
    return clip->bytes.length - clip->parsed;
}

/* What comes by way of ffmpeg carries its own clock. */
static bool may_be_live(const struct clip *clip)
{
    return !clip->plan.fps && clip_is_pipe(clip) && clip->stream.kind == STREAM_PNM &&
           clip->pace.frame_bytes && !clip->stream.at_end && !clip->ended;
}

static int64_t next_frame_ms(const struct clip *clip)
{
    int own_fps = clip->stream.kind == STREAM_FFMPEG ? FFMPEG_FPS : DEFAULT_FPS;
    return clip->epoch_ms + clip->frames * 1000 / (clip->plan.fps ? clip->plan.fps : own_fps);
}

static int64_t next_look_ms(const struct clip *clip)
{
    return clip_fd(clip) >= 0 && stream_may_end_unheard(&clip->stream) ? clip->look_ms
                                                                       : CLOCK_NEVER;
}

static void end(struct clip *clip)
{
    clip->ended = true;
    clip->next_is_whole = false;
}

static bool end_pass(struct clip *clip, struct error *error)
{
    if (!stream_finish(&clip->stream, clip->frames_this_pass > 0, error))
        return false;
    if (clip->plan.loop && clip->frames_this_pass > 1)
        stream_rewind(&clip->stream);
    else
        end(clip);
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
    clip->pace.frame_bytes = (int64_t)clip->next_bytes;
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
        readable |= stream_is_readable(&clip->stream);
        clip->look_ms = now_ms + LOOK_MS;
    }
    if (readable && !stream_read(&clip->stream, &clip->bytes, error))
        return false;
    if (clip->pace.live) /* It may be about to need the clock. */
        restart_clock(clip, now_ms);
    if (may_be_live(clip))
        pace_hear(&clip->pace, waiting(clip) - before, waiting(clip), now_ms);
    for (;;) {
        if (clip->next_is_whole && (clip->pace.live || next_frame_ms(clip) <= now_ms))
            pass_frame(clip, now_ms);
        bool dry = waiting(clip) == 0;
        if (clip->next_is_whole || (dry && !clip->stream.at_end))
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
    end(clip);
    return false;
}

struct clip *clip_new(const char *name, struct clip_plan plan, struct error *error)
{
    struct clip *clip = alloc_zeroed(1, sizeof *clip);
    clip->plan = plan;
    if (stream_init(&clip->stream, name, plan.fps != 0, error) &&
        (!plan.loop || !clip_is_pipe(clip) ||
         FAIL(error, "--loop cannot rewind a pipe; give it a file")))
        return clip;
    clip_free(clip);
    return NULL;
}

void clip_free(struct clip *clip)
{
    if (!clip)
        return;
    stream_close(&clip->stream);
    buffer_close(&clip->bytes);
    pnm_close(&clip->reader);
    image_close(&clip->due);
    free(clip);
}

bool clip_has_picture(const struct clip *clip)
{
    return clip->due.samples != NULL;
}

bool clip_is_pipe(const struct clip *clip)
{
    return !clip->stream.is_file;
}

bool clip_has_begun(const struct clip *clip)
{
    return clip_has_picture(clip) && (!may_be_live(clip) || clip->pace.judged);
}

int clip_fd(const struct clip *clip)
{
    bool room =
        may_be_live(clip) ? pace_has_room(&clip->pace, waiting(clip)) : !clip->next_is_whole;
    return room && !clip->ended && !clip->stream.at_end ? stream_fd(&clip->stream) : -1;
}

int64_t clip_due_ms(const struct clip *clip)
{
    return MIN(clip->next_is_whole ? next_frame_ms(clip) : next_look_ms(clip),
               may_be_live(clip) ? pace_due_ms(&clip->pace, waiting(clip)) : CLOCK_NEVER);
}

void clip_delay(struct clip *clip, int64_t delay_ms)
{
    clip->epoch_ms += delay_ms;
    pace_excuse(&clip->pace, delay_ms);
}

bool clip_draw(struct clip *clip, struct canvas *canvas, bool blank)
{
    if (!clip_has_picture(clip) || (clip->drawn && !blank))
        return false;
    if (clip->due.channels == 4) {
        if (!clip->ground)
            clip->ground = ground_choose(&clip->due);
        ground_lay(&clip->due, clip->ground);
    }
    image_draw(&clip->due, canvas, (struct image_style){clip->plan.crop, clip->ground});
    clip->drawn = true;
    return true;
}
