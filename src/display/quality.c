#include "display/quality.h"

#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 3, UNSEEN_CHANGE = 2 };

/*
 * From the finest. The first two are the exact picture, in block elements and in dots; the rest are
 * made of the steady one. Those past the quickest save tmux little, but a slow link much. A stack
 * that has moved has no grade yet.
 */
enum { SHARP, EXACT, STEADY, QUICKEST = 9, MOVED = -1 };
static const struct grade {
    int grain;      /* squares with this side are averaged */
    int spread;     /* then neighbours that lie within this, in every channel of 255 */
    int slowest_ms; /* it is kept while a frame takes no longer than this, or is in time */
} grades[] = {
    {1, 0, 0},   {1, 0, 0},    {1, 0, 0},  {1, 4, 0},  {1, 8, 0},   {1, 11, 20}, {1, 14, 20},
    {1, 22, 55}, {2, 20, 125}, {4, 16, 0}, {8, 16, 0}, {16, 16, 0}, {32, 32, 0},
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

static bool is_near(struct pixel a, struct pixel b, int unseen)
{
    if (!(a.colour & b.colour & COLOUR_RGB) || a.pattern || b.pattern)
        return pixel_equal(a, b);
    for (int c = 0; c < CHANNELS; c++)
        if (abs(channel(a.colour, c) - channel(b.colour, c)) > unseen)
            return false;
    return true;
}

/* Takes the pixels that differ by more than `unseen`, and notes their stacks. */
static void follow(struct quality *quality, const struct canvas *from, int unseen)
{
    for (int i = 0; i < from->width * from->height; i++) {
        if (!is_near(quality->steady.pixels[i], from->pixels[i], unseen)) {
            quality->steady.pixels[i] = from->pixels[i];
            quality->stack_grades[i / (from->width * stack_rows(from))] = MOVED;
        }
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
    if (side == 1)
        return canvas_at(canvas, left, top)->colour;
    struct blend blend = {0};
    for (int y = top; y < MIN(top + side, canvas->height); y++)
        for (int x = left; x < MIN(left + side, canvas->width); x++)
            blend_add(&blend, canvas_at(canvas, x, y)->colour, 255);
    return blend_mean(&blend);
}

/*
 * True for a cell's lower dot that can do with the colour which the upper has been given. The cell
 * is then a blank, and tmux passes on a row of those much quicker than one of half blocks.
 */
static bool joins_upper(const struct canvas *to, const struct canvas *from, int x, int y,
                        const struct grade *grade)
{
    return from->zoom == ZOOM_HALF && y % 2 && grade->grain == 1 &&
           is_near(*canvas_at(to, x, y - 1), *canvas_at(from, x, y), grade->spread);
}

/* Copies a canvas at a grade, and returns how many stretches that makes. */
static int roughen(struct canvas *to, const struct canvas *from, const struct grade *grade)
{
    canvas_copy(to, from);
    int grain = grade->grain, stretches = 0;
    for (int y = 0; y < from->height; y += grain) {
        for (int x = 0, end = 0; x < from->width; x = end) {
            struct blend blend = {0};
            while (end < from->width &&
                   (joins_upper(to, from, end, y, grade) ||
                    blend_add(&blend, square_mean(from, end, y, grain), grade->spread)))
                end += grain;
            canvas_box(to, x, y, end - x, grain, blend_mean(&blend));
            stretches += blend.count > 0;
        }
        for (int x = 0; x < from->width; x++)
            if (joins_upper(to, from, x, y, grade))
                *canvas_at(to, x, y) = *canvas_at(to, x, y - 1);
    }
    /* Words and the terminal's own colours are never approximated. */
    for (int i = 0; i < from->width * from->height; i++)
        if (from->pixels[i].pattern || !(from->pixels[i].colour & COLOUR_RGB))
            to->pixels[i] = from->pixels[i];
    return stretches;
}

/*
 * A fifth is kept to spare. When tmux sets the pace, a frame takes just its period, so any grade
 * would seem to be in time. And a finer grade needs as much again, lest two of them flicker.
 */
static bool is_in_time(int grade, bool finer, int stretches, struct budget budget)
{
    const double share = 0.8;
    double most_ms = MAX(grades[grade].slowest_ms, share * (double)budget.period_ms);
    return grade >= QUICKEST || stretches * budget.stretch_ms <= most_ms * (finer ? share : 1);
}

static int64_t weigh_moved(const struct quality *quality)
{
    int64_t bytes = 0;
    for (int top = 0, rows = stack_rows(&quality->rough); top < quality->rough.height; top += rows)
        if (quality->stack_grades[top / rows] == MOVED)
            bytes += canvas_weigh(&quality->rough, top, rows);
    return bytes;
}

/* Leaves `rough` at the finest grade that fits. Only runs are quicker to draw for being coarse. */
static void fit_grade(struct quality *quality, struct budget budget, bool sharp)
{
    bool moving = budget.period_ms && quality->frame.lossy, timed = moving && quality->frame.runs;
    const struct sharpener *sharpener = &quality->frame.sharpener;
    int last = quality->grade, finest = moving ? STEADY : EXACT;
    if (sharp && sharpener->sharpen)
        finest = SHARP;
    /* Each try takes time, so a video gets finer by one grade a frame. */
    for (int grade = timed ? MAX(last - 1, finest) : finest; grade < COUNT(grades); grade++) {
        const struct canvas *from = grade <= EXACT ? &quality->exact : &quality->steady;
        quality->grade = grade;
        quality->stretches = roughen(&quality->rough, from, &grades[grade]);
        if (grade == SHARP)
            sharpener->sharpen(sharpener->context, &quality->rough);
        quality->bytes = weigh_moved(quality);
        if (quality->bytes <= budget.bytes &&
            (!timed || is_in_time(grade, grade < last, quality->stretches, budget)))
            return;
    }
}

/* The stacks that have moved go at once. Coarser ones catch up in turn, while bytes are left. */
static const struct frame *show(struct quality *quality, struct budget budget, bool sharp)
{
    fit_grade(quality, budget, sharp);
    struct canvas *shown = &quality->shown;
    for (int top = 0, rows = stack_rows(shown); top < shown->height; top += rows) {
        int *grade = &quality->stack_grades[top / rows];
        if (*grade != MOVED && (*grade < quality->grade || quality->bytes >= budget.bytes))
            continue;
        if (canvas_take_rows(shown, &quality->rough, top, rows) && *grade != MOVED)
            quality->bytes += canvas_weigh(shown, top, rows);
        *grade = quality->grade;
    }
    const struct canvas *goal = sharp ? &quality->rough : &quality->exact;
    quality->unsettled = budget.period_ms > 0 || (!sharp && quality->frame.sharpener.sharpen) ||
                         memcmp(shown->pixels, goal->pixels, canvas_bytes(shown)) != 0;
    quality->frame.canvas = quality->exact; /* for its patterns */
    quality->frame.canvas.pixels = shown->pixels;
    return &quality->frame;
}

const struct frame *quality_choose(struct quality *quality, const struct frame *frame,
                                   struct budget budget)
{
    const struct canvas *canvas = &frame->canvas, *last = &quality->exact;
    bool follows = (quality->frame.lossy || quality->frame.restless) &&
                   canvas->width == last->width && canvas->height == last->height &&
                   canvas->zoom == last->zoom;
    quality->frame = *frame;
    if (!frame->lossy && !frame->restless) {
        quality->unsettled = false;
        quality->stretches = 0;
        return frame;
    }
    bool is_new = !follows || memcmp(canvas->pixels, last->pixels, canvas_bytes(canvas)) != 0;
    canvas_copy(&quality->exact, canvas);
    if (!follows) {
        canvas_copy(&quality->steady, canvas);
        canvas_copy(&quality->shown, canvas);
        for (int stack = 0; stack < COUNT(quality->stack_grades); stack++)
            quality->stack_grades[stack] = MOVED;
    }
    follow(quality, canvas, frame->lossy ? UNSEEN_CHANGE : 0);
    /* Lest a picture come later for being sharp, that waits for its rest, unless nothing does. */
    const struct frame *shown =
        show(quality, budget, !budget.period_ms && budget.bytes == INT64_MAX);
    quality->stretches = is_new ? quality->stretches : 0;
    return shown;
}

const struct frame *quality_rest(struct quality *quality, int64_t most_bytes)
{
    const struct frame *shown = show(quality, (struct budget){.bytes = most_bytes}, true);
    quality->stretches = 0;
    return shown;
}

void quality_close(struct quality *quality)
{
    canvas_close(&quality->exact);
    canvas_close(&quality->steady);
    canvas_close(&quality->rough);
    canvas_close(&quality->shown);
}
