/* The scene of a match. Those that set up a board are null if it cannot fit. */
#ifndef SCENES_PLAY_H
#define SCENES_PLAY_H

#include "scenes/scene.h"

/* A game as the settings say, in `level` if that is not null. */
struct scene *play_new(struct context *context, const struct level *level, struct error *error);

/* The autopilot fills the board, and starts again. */
struct scene *play_new_screensaver(struct context *context, struct error *error);

/* These take over the attempts. `ghost` is the replay of the day's best try, or null. */
struct scene *play_new_daily(struct context *context, int day, struct attempt *ghost,
                             struct error *error);
struct scene *play_continue(struct context *context, struct attempt *attempt,
                            struct attempt *ghost);
struct scene *play_watch(struct context *context, struct attempt *replay);
struct scene *play_race(struct context *context, struct attempt *ghost, struct error *error);

/* What a match looks like in each phase; in play_view.c. With `bare`, a pause has no lettering. */
void play_draw(const struct match *match, bool bare, const struct context *context,
               struct frame *frame);

#endif
