/* A screensaver: the autopilot fills the board, and starts again. */
#include "ui/demo.h"
#include "ui/play.h"

static bool start(struct ui *ui, struct error *error)
{
    return play_start(ui, PLAY_SCREENSAVER, error);
}

const struct demo demo_auto = {.name = "auto", .summary = "The snake plays itself", .start = start};
