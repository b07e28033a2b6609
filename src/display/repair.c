#include "display/repair.h"

#include "base/clock.h"
#include "display/screen.h"

enum { REST_MS = 300, CUT_MS = 100, MAX_TRIES = 20 };

int64_t repair_tend(struct repair *repair, struct nest *nest, struct link *screen)
{
    int64_t now_ms = clock_now_ms();
    if (!nest_is_idle(nest) || !link_is_idle(screen))
        return CLOCK_NEVER;
    /* tmux redraws before it writes the reply. */
    if (repair->asked_ms && now_ms - repair->asked_ms >= CUT_MS && repair->tries < MAX_TRIES)
        *repair = (struct repair){now_ms, .done = repair->done, .tries = repair->tries + 1};
    else if (repair->asked_ms)
        *repair = (struct repair){.done = repair->done + 1};
    if (now_ms < repair->drawn_ms + REST_MS)
        return repair->drawn_ms + REST_MS;
    /* From the bottom, as a client puts off its own redraw while it has rows to pass on. */
    int stack = nest->bands[0].stack,
        left = (nest->drawn.height + stack - 1) / stack - repair->done;
    if (left > 0)
        nest_redraw_row(nest, (left - 1) * stack);
    else if (left == 0)
        screen_redraw_line(screen);
    repair->asked_ms = left >= 0 ? now_ms : 0;
    return CLOCK_NEVER;
}
