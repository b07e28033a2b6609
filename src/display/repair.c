#include "display/repair.h"

#include "base/clock.h"

enum { REST_MS = 300, CUT_MS = 100, MAX_TRIES = 20 };

int64_t repair_rows(struct repair *repair, struct nest *nest, struct screen *screen, int64_t now_ms)
{
    if (!nest_is_idle(nest) || !link_is_idle(&screen->link))
        return CLOCK_NEVER;
    /* tmux redraws before it replies, so a late reply means that the rows may have been cut. */
    if (repair->asked_ms && now_ms - repair->asked_ms >= CUT_MS && repair->tries < MAX_TRIES)
        *repair = (struct repair){now_ms, .done = repair->done, .tries = repair->tries + 1};
    else if (repair->asked_ms)
        *repair = (struct repair){.done = repair->done + 1};
    if (now_ms < repair->drawn_ms + REST_MS)
        return repair->drawn_ms + REST_MS;
    /* From the bottom, as a client puts off its own redraw while it has rows to pass on. */
    int stack = nest->bands[0].stack;
    int left = (nest->drawn.height + stack - 1) / stack - repair->done;
    if (left > 0)
        nest_redraw_row(nest, (left - 1) * stack);
    else if (left == 0)
        screen_redraw_line(screen);
    repair->asked_ms = left >= 0 ? now_ms : 0;
    return CLOCK_NEVER;
}
