/* A maze, in nSnake's .nsnake format. */
#ifndef GAME_LEVEL_H
#define GAME_LEVEL_H

#include "game/board.h"

enum { LEVEL_TEXT_SIZE = 128 };

struct level {
    /* Printable UTF-8. `name` is never empty: scores are kept under it. */
    char name[LEVEL_TEXT_SIZE], author[LEVEL_TEXT_SIZE], date[LEVEL_TEXT_SIZE];
    char comment[LEVEL_TEXT_SIZE];
    struct board board; /* without the frame; open or wall only; `wraps` is the mode's to set */
    int start;          /* the cell of the '@' */
};

#endif
