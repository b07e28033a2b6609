/* How much of a moving picture to draw. See `struct quality` in video.h. */
#include "display/video.h"

#include "base/clock.h"

#include <stdlib.h>
#include <string.h>

enum { REST_MS = 250, FIRST_REST_MS = 100, EXACT_MS = 1000, CLIMB_FRAMES = 40 };
enum { CHANNELS = 3, UNSEEN_CHANGE = 2 };

/* From the finest. */
static const struct grade {
    int grain;      /* squares with this side are averaged */
    int spread;     /* then those along a row that lie within this, in every channel of 255 */
    int slowest_ms; /* it is kept while a frame takes no longer than this, or is in time */
} grades[] = {
    {1, 0, 0}, {1, 4, 0}, {1, 8, 0}, {1, 14, 36}, {1, 22, 55}, {2, 8, 42}, {2, 20, 125}, {4, 16, 0},
};

static int channel(uint32_t colour, int index)
{
    return (int)(colour >> 8 * index & 255);
}

/* Takes the pixels of `from`, unless they differ too little to see. */
static void follow(struct canvas *canvas, const struct canvas *from)
{
    for (int i = 0; i < from->width * from->height; i++) {
        uint32_t old = canvas->pixels[i].colour, next = from->pixels[i].colour;
        bool near = old & next & COLOUR_RGB;
        for (int c = 0; c < CHANNELS; c++)
            near &= abs(channel(old, c) - channel(next, c)) <= UNSEEN_CHANGE;
        if (!near)
            canvas->pixels[i] = from->pixels[i];
    }
}

/* Some colours, to be drawn as their mean. A zeroed one is empty. */
struct blend {
    int count, sum[CHANNELS], low[CHANNELS], high[CHANNELS];
};

/* False, adding nothing, if they would then lie further apart than `spread`. */
static bool blend_add(struct blend *blend, uint32_t colour, int spread)
{
    struct blend more = {.count = blend->count + 1};
    for (int c = 0; c < CHANNELS; c++) {
        int value = channel(colour, c);
        more.sum[c] = blend->sum[c] + value;
        more.low[c] = blend->count ? MIN(blend->low[c], value) : value;
        more.high[c] = MAX(blend->high[c], value);
        if (more.high[c] - more.low[c] > spread)
            return false;
    }
    *blend = more;
    return true;
}

static uint32_t blend_mean(const struct blend *blend)
{
    uint32_t colour = COLOUR_RGB;
    for (int c = 0; c < CHANNELS; c++)
        colour |= (uint32_t)((blend->sum[c] + blend->count / 2) / MAX(blend->count, 1)) << 8 * c;
    return colour;
}

static uint32_t square_mean(const struct canvas *canvas, int left, int top, int side)
{
    struct blend blend = {0};
    for (int y = top; y < MIN(top + side, canvas->height); y++)
        for (int x = left; x < MIN(left + side, canvas->width); x++)
            blend_add(&blend, canvas_at(canvas, x, y)->colour, 255);
    return blend_mean(&blend);
}

/* Copies a canvas of RGB colours at a grade, and returns how many stretches that makes. */
static int roughen(struct canvas *to, const struct canvas *from, const struct grade *grade)
{
    canvas_copy(to, from);
    int grain = grade->grain, stretches = 0;
    for (int y = 0; y < from->height; y += grain) {
        for (int x = 0, end = 0; x < from->width; x = end, stretches++) {
            struct blend blend = {0};
            while (end < from->width &&
                   blend_add(&blend, square_mean(from, end, y, grain), grade->spread))
                end += grain;
            canvas_box(to, x, y, end - x, grain, blend_mean(&blend));
        }
    }
    return stretches;
}

/*
 * Draws the finest grade that there is time for. Going back to a finer one takes time to spare. But
 * coarse pictures overstate what fine ones cost, so the climb from the first one may overshoot.
 */
static void fit_grade(struct quality *quality, int64_t period_ms)
{
    double share = quality->climbing ? 1.5 : 1, finer_share = quality->climbing ? 1.5 : 0.75;
    quality->climbing -= quality->climbing > 0;
    for (int grade = MAX(quality->grade - !quality->queued, 0);; grade++) {
        const struct grade *row = &grades[grade];
        quality->stretches = roughen(&quality->rough, &quality->steady, row);
        double allowed_ms = MAX(row->slowest_ms, 0.8 * (double)period_ms);
        if (grade == COUNT(grades) - 1 ||
            quality->stretches * quality->stretch_ms <=
                allowed_ms * (grade < quality->grade ? finer_share : share)) {
            quality->grade = grade;
            return;
        }
    }
}

int64_t quality_land(struct quality *quality, int64_t now_ms)
{
    if (!quality->landed_ms && quality->stretches) {
        /* One slow frame, as when the terminal was hidden, must not count for much. */
        double cost_ms = (double)(now_ms - quality->sent_ms) / quality->stretches;
        double old_ms = quality->stretch_ms > 0 ? quality->stretch_ms : cost_ms;
        quality->stretch_ms = (7 * old_ms + MIN(cost_ms, 3 * old_ms)) / 8;
    }
    if (!quality->landed_ms)
        quality->landed_ms = now_ms;
    int rest_ms = quality->stretch_ms > 0 ? REST_MS : FIRST_REST_MS;
    return quality->inexact ? quality->landed_ms + rest_ms : CLOCK_NEVER;
}

/* Takes a picture that differs from the last. One that `follows` is lossy and of the same shape. */
static void take_picture(struct quality *quality, const struct frame *frame, bool follows,
                         int64_t now_ms)
{
    const struct canvas *canvas = &frame->canvas;
    /* Another picture would wait behind an exact one, for seconds on a slow link. */
    bool slow =
        frame->runs && quality->stretch_ms * canvas->width * canvas->height > (double)EXACT_MS;
    quality->inexact = follows && (slow || now_ms < quality->landed_ms + REST_MS);
    if (!frame->lossy)
        return;
    canvas_copy(&quality->exact, canvas);
    quality->stretches = 0;
    if (quality->inexact)
        follow(&quality->steady, canvas);
    else
        canvas_copy(&quality->steady, canvas);
    if (!follows && frame->runs) { /* The terminal may be a slow one, so begin with the coarsest. */
        quality->inexact = true;
        quality->climbing = CLIMB_FRAMES;
        quality->grade = COUNT(grades) - 1;
        roughen(&quality->rough, canvas, &grades[quality->grade]);
    } else if (quality->inexact && frame->runs) {
        fit_grade(quality, MIN(now_ms - quality->sent_ms, REST_MS));
    } else if (quality->inexact) {
        canvas_copy(&quality->rough, &quality->steady);
    }
    quality->sent_ms = now_ms;
    quality->landed_ms = 0;
}

const struct frame *quality_choose(struct quality *quality, const struct frame *frame,
                                   int64_t now_ms)
{
    const struct canvas *canvas = &frame->canvas, *last = &quality->exact;
    bool follows = frame->lossy && quality->frame.lossy && canvas->width == last->width &&
                   canvas->height == last->height && canvas->zoom == last->zoom;
    quality_land(quality, now_ms);
    if (!follows || memcmp(canvas->pixels, last->pixels, canvas_bytes(canvas)) != 0)
        take_picture(quality, frame, follows, now_ms);
    quality->frame = *frame;
    quality->frame.canvas = quality->exact; /* for its patterns */
    quality->frame.canvas.pixels = quality->rough.pixels;
    /* Words and the terminal's own colours are never approximated. */
    for (int i = 0; quality->inexact && i < canvas->width * canvas->height; i++)
        if (canvas->pixels[i].pattern || !(canvas->pixels[i].colour & COLOUR_RGB))
            quality->rough.pixels[i] = canvas->pixels[i];
    return quality->inexact ? &quality->frame : frame;
}

const struct frame *quality_rest(struct quality *quality)
{
    quality->inexact = false;
    canvas_copy(&quality->steady, &quality->exact);
    quality->frame.canvas = quality->exact;
    return &quality->frame;
}

void quality_close(struct quality *quality)
{
    canvas_close(&quality->exact);
    canvas_close(&quality->steady);
    canvas_close(&quality->rough);
}
