/*
 * A moment marks a feat: a prize lands, a glint crosses it, and confetti may fly. Its looks depend
 * only on how many of its beats have passed, so it holds up nothing: a scene counts them, and takes
 * keys as it always does.
 */
#ifndef DRAW_MOMENT_H
#define DRAW_MOMENT_H

#include "draw/paint.h"

enum { MOMENT_BEAT_MS = 70, MOMENT_BEATS = 13 };

enum prize {
    PRIZE_NONE,
    PRIZE_STARS, /* `amount` of three, which land one by one */
    PRIZE_MEDAL, /* the same, from bronze to gold */
    PRIZE_SCORE, /* `amount`, in large figures that count up */
    PRIZE_CUP,
    PRIZE_FLAG,
    PRIZE_CROWN,
};

struct moment {
    enum prize prize;
    int amount;
    int beat; /* from MOMENT_BEATS on, it is at rest */
};

/* The room that its prize takes at scale 1, in terminal cells. */
int moment_rows(const struct moment *moment);
int moment_columns(const struct moment *moment);

/* The prize's colour, as it shows on a card; and that of stars and cups. */
uint32_t moment_colour(const struct moment *moment, const struct theme *theme);
uint32_t moment_gold(const struct theme *theme);

/* Draws the prize on a card, from that terminal cell on. */
void moment_draw_prize(const struct moment *moment, const struct painter *painter, int column,
                       int row, int scale);

/* A burst from the middle of the canvas. Draw it under the card. */
void moment_draw_confetti(const struct painter *painter, int beat);

#endif
