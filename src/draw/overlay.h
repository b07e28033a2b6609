/* What lies over a board, and is no part of the game: effects, and the card that sums it up. */
#ifndef DRAW_OVERLAY_H
#define DRAW_OVERLAY_H

#include "draw/moment.h"

/* Large lettering, as near the middle as it can be without hiding a head. Nothing if too wide. */
void effect_banner(const struct painter *painter, const struct game *game, const char *text,
                   uint32_t colour, bool plate);

/* Sparks that fly from a bite, 0 or 1 moves after it. Draw them under the pieces. */
void effect_bite(const struct painter *painter, int cell, int age);

/* A flush that runs down the snake, so far through its beats. With two tones it is a gap. */
void effect_flush(const struct painter *painter, const struct snake *snake, uint32_t colour,
                  int beat, int beats);

/* The head pushes a little way into the next cell, which has stopped it. */
void effect_bump(const struct painter *painter, int head, enum direction way);

/* Gives what is at the cell that colour or, with two tones, swaps them. */
void effect_light(const struct painter *painter, int cell, uint32_t colour);

/* Fills a box of the frame, and takes away the mark if that lies in it. */
void overlay_box(struct frame *frame, int left, int top, int width, int height, uint32_t colour);

/* A card with a row of stars needs so many terminal cells. */
enum { CARD_MAX_FACTS = 5, CARD_COLUMNS = 32, CARD_ROWS = 9 };

struct card {
    char title[32];
    uint32_t colour;      /* of the title, unless it has a prize's */
    struct moment moment; /* whose prize, if any, it leads with */
    struct fact {
        const char *name;
        char value[24];
    } facts[CARD_MAX_FACTS]; /* From the second on, they give way to a prize. */
    int count;
    const char *note;   /* below the facts, or ""; it wraps, if it can after a comma */
    const char *footer; /* the keys, or "" */
};

void card_add(struct card *card, const char *name, const char *format, ...) PRINTF_LIKE(3);

/* Draws it clear of the heads of the game, which may be null; or, with no room, not at all. */
void card_draw(const struct card *card, const struct painter *painter, const struct game *game);

#endif
