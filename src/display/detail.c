#include "display/detail.h"

#include "base/clock.h"
#include "base/macros.h"
#include "gfx/rough.h"

#include <string.h>

enum { REST_MS = 250, FIRST_REST_MS = 100, EXACT_MS = 1000, CLIMB_FRAMES = 40 };

/* From the finest. Each is kept while a frame takes no longer than `slowest_ms`, or is in time. */
static const struct grade {
    struct roughness roughness;
    int slowest_ms;
} grades[] = {
    {{1, 0}, 0},   {{1, 4}, 0},  {{1, 8}, 0},    {{1, 14}, 36},
    {{1, 22}, 55}, {{2, 8}, 42}, {{2, 20}, 125}, {{4, 16}, 0},
};

void detail_close(struct detail *detail)
{
    canvas_close(&detail->exact.canvas);
    canvas_close(&detail->steady);
    canvas_close(&detail->rough.canvas);
}

/* Copies all but the canvas. */
static void take_trimmings(struct frame *to, const struct frame *from)
{
    struct canvas kept = to->canvas;
    *to = *from;
    to->canvas = kept;
}

/*
 * Draws the finest grade that there is time for. Going back to a finer one takes time to spare. But
 * coarse pictures overstate what fine ones cost, so the climb from the first one may overshoot.
 */
static void roughen(struct detail *detail, int64_t period_ms)
{
    double share = detail->climbing ? 1.5 : 1, finer_share = detail->climbing ? 1.5 : 0.75;
    detail->climbing -= detail->climbing > 0;
    for (int grade = MAX(detail->grade - 1, 0);; grade++) {
        const struct grade *row = &grades[grade];
        detail->stretches = rough_copy(&detail->rough.canvas, &detail->steady, row->roughness);
        double allowed_ms = MAX(row->slowest_ms, 0.8 * (double)period_ms);
        if (grade == COUNT(grades) - 1 ||
            detail->stretches * detail->stretch_ms <=
                allowed_ms * (grade < detail->grade ? finer_share : share)) {
            detail->grade = grade;
            return;
        }
    }
}

static void land(struct detail *detail, int64_t now_ms)
{
    if (detail->landed_ms)
        return;
    detail->landed_ms = now_ms;
    if (!detail->stretches)
        return;
    /* One slow frame, as when the terminal was hidden, must not count for much. */
    double cost_ms = (double)(now_ms - detail->sent_ms) / detail->stretches;
    double old_ms = detail->stretch_ms > 0 ? detail->stretch_ms : cost_ms;
    detail->stretch_ms = (7 * old_ms + MIN(cost_ms, 3 * old_ms)) / 8;
}

const struct frame *detail_choose(struct detail *detail, const struct frame *frame, int64_t now_ms)
{
    const struct canvas *canvas = &frame->canvas, *last = &detail->exact.canvas;
    bool follows = frame->lossy && detail->exact.lossy && canvas->width == last->width &&
                   canvas->height == last->height && canvas->zoom == last->zoom;
    take_trimmings(&detail->exact, frame);
    take_trimmings(&detail->rough, frame);
    land(detail, now_ms);
    if (follows && memcmp(canvas->pixels, last->pixels, canvas_bytes(canvas)) == 0)
        return detail->owed ? &detail->rough : frame;
    /* Another picture would wait behind an exact one, for seconds on a slow link. */
    bool slow = frame->runs && detail->stretch_ms * canvas->width * canvas->height > EXACT_MS;
    detail->owed = follows && (slow || now_ms < detail->landed_ms + REST_MS);
    if (!frame->lossy)
        return frame;

    canvas_copy(&detail->exact.canvas, canvas);
    detail->stretches = 0;
    if (!follows && frame->runs) { /* What it costs is not known yet. */
        detail_rest(detail);
        detail->owed = true;
        detail->climbing = CLIMB_FRAMES;
        detail->grade = COUNT(grades) - 1;
        rough_copy(&detail->rough.canvas, canvas, grades[detail->grade].roughness);
    } else if (!detail->owed) {
        detail_rest(detail);
    } else {
        rough_follow(&detail->steady, canvas);
        canvas_copy(&detail->rough.canvas, &detail->steady);
        if (frame->runs)
            roughen(detail, MIN(now_ms - detail->sent_ms, REST_MS));
    }
    detail->sent_ms = now_ms;
    detail->landed_ms = 0;
    return detail->owed ? &detail->rough : frame;
}

int64_t detail_land(struct detail *detail, int64_t now_ms)
{
    land(detail, now_ms);
    int rest_ms = detail->stretch_ms > 0 ? REST_MS : FIRST_REST_MS;
    return detail->owed ? detail->landed_ms + rest_ms : CLOCK_NEVER;
}

const struct frame *detail_rest(struct detail *detail)
{
    detail->owed = false;
    canvas_copy(&detail->steady, &detail->exact.canvas);
    return &detail->exact;
}
