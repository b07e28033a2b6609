/* The scene of a match. */
#ifndef SCENES_PLAY_H
#define SCENES_PLAY_H

#include "scenes/scene.h"

/*
 * For a destination from GO_GAME to GO_RACE, which may refer to the scene `on_screen`. Null if a
 * file cannot be read, or a new board cannot fit.
 */
struct scene *play_new(struct context *context, const struct destination *to,
                       const struct scene *on_screen, struct error *error);

/* The autopilot fills the board, and starts again. */
struct scene *play_new_screensaver(struct context *context, struct error *error);

/* What a match looks like in each phase; in play_view.c. With `bare`, a pause has no lettering. */
void play_draw(const struct match *match, bool bare, const struct context *context,
               struct frame *frame);

#endif
