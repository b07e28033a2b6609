/* How much of a moving picture to draw. See `struct quality` in video.h. */
#include "display/video.h"

#include "base/clock.h"

#include <stdlib.h>
#include <string.h>

enum { REST_MS = 250, FIRST_REST_MS = 100, CLIMB_FRAMES = 40 };
enum { CHANNELS = 3, UNSEEN_CHANGE = 2 };

/* From the finest. Those past the quickest save tmux little, but a slow link much. */
enum { QUICKEST_GRADE = 7 };
static const struct grade {
    int grain;      /* squares with this side are averaged */
    int spread;     /* then those along a row that lie within this, in every channel of 255 */
    int slowest_ms; /* it is kept while a frame takes no longer than this, or is in time */
} grades[] = {
    {1, 0, 0},    {1, 4, 0},  {1, 8, 0},  {1, 14, 36}, {1, 22, 55}, {2, 8, 42},
    {2, 20, 125}, {4, 16, 0}, {8, 16, 0}, {16, 16, 0}, {32, 32, 0},
};

static int channel(uint32_t colour, int index)
{
    return (int)(colour >> 8 * index & 255);
}

/* tmux passes on a stack of rows whole, so that is the part in which a picture is rationed. */
static int stack_rows(const struct canvas *canvas)
{
    return NEST_MAX_STACK * (canvas->zoom == ZOOM_HALF ? 2 : 1);
}

/* Takes the pixels that differ by more than `unseen`. Returns a bit for each stack with any. */
static uint64_t follow(struct canvas *canvas, const struct canvas *from, int unseen)
{
    uint64_t moved = 0;
    for (int i = 0; i < from->width * from->height; i++) {
        struct pixel old = canvas->pixels[i], next = from->pixels[i];
        bool near = old.colour & next.colour & COLOUR_RGB && !old.pattern && !next.pattern;
        for (int c = 0; c < CHANNELS; c++)
            near &= abs(channel(old.colour, c) - channel(next.colour, c)) <= unseen;
        if (!near && !pixel_equal(old, next)) {
            canvas->pixels[i] = next;
            moved |= UINT64_C(1) << i / (from->width * stack_rows(from));
        }
    }
    return moved;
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

/* Copies a canvas at a grade, and returns how many stretches that makes. */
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
    /* Words and the terminal's own colours are never approximated. */
    for (int i = 0; i < from->width * from->height; i++)
        if (from->pixels[i].pattern || !(from->pixels[i].colour & COLOUR_RGB))
            to->pixels[i] = from->pixels[i];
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
    for (int grade = MAX(quality->grade - 1, 0);; grade++) {
        const struct grade *row = &grades[grade];
        quality->stretches = roughen(&quality->rough, &quality->steady, row);
        double allowed_ms = MAX(row->slowest_ms, 0.8 * (double)period_ms);
        if (grade == QUICKEST_GRADE ||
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

/* A game's pictures are light enough, and never approximated. */
static bool is_rationed(const struct frame *frame)
{
    return frame->lossy || frame->restless;
}

static int64_t weigh_stacks(const struct canvas *canvas, uint64_t stacks)
{
    int64_t bytes = 0;
    for (int top = 0; top < canvas->height; top += stack_rows(canvas), stacks >>= 1)
        bytes += stacks & 1 ? canvas_weigh(canvas, top, stack_rows(canvas)) : 0;
    return bytes;
}

/*
 * Brings `shown` to `rough`, which has that `grade`, as far as `most_bytes` allows. The stacks that
 * have `moved` go at once, however coarse. The others catch up in turn. True if any falls short.
 */
static bool ration(struct quality *quality, uint64_t moved, int grade, int64_t most_bytes)
{
    const struct canvas *rough = &quality->rough, *from = rough;
    int64_t bytes;
    while ((bytes = weigh_stacks(from, moved)) > most_bytes && ++grade < COUNT(grades)) {
        roughen(&quality->coarse, &quality->steady, &grades[grade]);
        from = &quality->coarse;
    }
    int64_t spare_bytes = moved ? most_bytes / 2 : most_bytes; /* One more stack may pass this. */
    bool short_of = from != rough;
    for (int top = 0, rows = stack_rows(rough); top < rough->height; top += rows, moved >>= 1) {
        if (moved & 1) {
            canvas_take_rows(&quality->shown, from, top, rows);
        } else if (bytes > spare_bytes) {
            short_of = true;
        } else if (canvas_take_rows(&quality->shown, rough, top, rows)) {
            bytes += canvas_weigh(rough, top, rows);
        }
    }
    return short_of;
}

/* Takes a picture that differs from the last. One that `follows` has that one's shape. */
static void take_picture(struct quality *quality, const struct frame *frame, bool follows,
                         int64_t most_bytes, int64_t now_ms)
{
    const struct canvas *canvas = &frame->canvas;
    bool moving = follows && now_ms < quality->landed_ms + REST_MS;
    bool fresh = !follows || !quality->frame.lossy;
    if (!follows) {
        canvas_copy(&quality->steady, canvas);
        canvas_copy(&quality->shown, canvas);
    }
    int unseen = frame->lossy && moving ? UNSEEN_CHANGE : 0;
    uint64_t moved = follows ? follow(&quality->steady, canvas, unseen) : UINT64_MAX;
    bool graded = frame->lossy && frame->runs && (moving || fresh);
    quality->stretches = 0;
    if (!graded) {
        canvas_copy(&quality->rough, &quality->steady);
    } else if (!fresh) {
        fit_grade(quality, MIN(now_ms - quality->sent_ms, REST_MS));
    } else { /* tmux may be slow, so begin with the quickest. */
        quality->climbing = CLIMB_FRAMES;
        quality->grade = QUICKEST_GRADE;
        roughen(&quality->rough, canvas, &grades[quality->grade]);
    }
    quality->inexact =
        ration(quality, moved, graded ? quality->grade : 0, most_bytes) || moving || graded;
    quality->sent_ms = now_ms;
    quality->landed_ms = 0;
}

const struct frame *quality_choose(struct quality *quality, const struct frame *frame,
                                   int64_t most_bytes, int64_t now_ms)
{
    const struct canvas *canvas = &frame->canvas, *last = &quality->exact;
    bool follows = is_rationed(&quality->frame) && canvas->width == last->width &&
                   canvas->height == last->height && canvas->zoom == last->zoom;
    quality_land(quality, now_ms);
    quality->inexact &= is_rationed(frame);
    if (is_rationed(frame) && (!follows || frame->lossy < quality->frame.lossy ||
                               memcmp(canvas->pixels, last->pixels, canvas_bytes(canvas)) != 0))
        take_picture(quality, frame, follows, most_bytes, now_ms);
    if (is_rationed(frame))
        canvas_copy(&quality->exact, canvas);
    quality->frame = *frame;
    quality->frame.canvas = quality->exact; /* for its patterns */
    quality->frame.canvas.pixels = quality->shown.pixels;
    return quality->inexact ? &quality->frame : frame;
}

const struct frame *quality_rest(struct quality *quality, int64_t most_bytes)
{
    canvas_copy(&quality->steady, &quality->exact);
    canvas_copy(&quality->rough, &quality->exact);
    quality->inexact = ration(quality, 0, 0, most_bytes);
    return &quality->frame;
}

void quality_close(struct quality *quality)
{
    canvas_close(&quality->exact);
    canvas_close(&quality->steady);
    canvas_close(&quality->rough);
    canvas_close(&quality->coarse);
    canvas_close(&quality->shown);
}
