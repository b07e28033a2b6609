/* What lies over a board, and is no part of the game: effects, and the card that sums it up. */
#ifndef DRAW_OVERLAY_H
#define DRAW_OVERLAY_H

#include "draw/paint.h"

/* Large lettering, as near the middle as it can be without hiding a head. Nothing if too wide. */
void effect_banner(const struct painter *painter, const struct game *game, const char *text,
                   uint32_t colour, bool plate);

/* Sparks that fly from a bite, 0 or 1 moves after it. Draw them under the pieces. */
void effect_bite(const struct painter *painter, int cell, int age);

/* A flush that runs down each dead snake, and falling confetti; each so far through its beats. */
void effect_death(const struct painter *painter, const struct game *game, int beat, int beats);
void effect_confetti(const struct painter *painter, uint64_t seed, int beat, int beats);

/* Fills a box of the frame, and takes away the mark if that lies in it. */
void overlay_box(struct frame *frame, int left, int top, int width, int height, uint32_t colour);

enum { CARD_MAX_FACTS = 5 };

struct card {
    char title[32];
    uint32_t colour; /* of the title */
    struct fact {
        const char *name;
        char value[24];
    } facts[CARD_MAX_FACTS];
    int count;
    const char *note;   /* a line below the facts, or "" */
    const char *footer; /* the keys, or "" */
};

void card_add(struct card *card, const char *name, const char *format, ...) PRINTF_LIKE(3);

/* Draws it clear of the heads. Nothing if the canvas is too small. */
void card_draw(const struct card *card, const struct painter *painter, const struct game *game);

#endif
