/* What the arena adds to a match's looks: the standings, names on the board, and the podium. */
#ifndef SCENES_ARENA_VIEW_H
#define SCENES_ARENA_VIEW_H

#include "draw/paint.h"
#include "scenes/scene.h"

/* A player's name and place, in their snake's colour. */
struct badge arena_badge(const struct game *game, int snake, const struct theme *theme);

/* Adds the clock and who got whom to the text line, and gives it the host's badge. */
void arena_describe(const struct match *match, const struct context *context, struct frame *frame);

/* Fills the rows above the board. */
void arena_draw_standings(const struct painter *painter, const struct game *game);

/* Names each person's snake that has just come onto the board. Draw them under the pieces. */
void arena_draw_tags(const struct painter *painter, const struct game *game);

/* The first three rise over the first `beat`s. */
void arena_draw_podium(const struct match *match, const struct context *context,
                       const struct painter *painter, int beat);

#endif
