/* A maze, in nSnake's .nsnake format. */
#ifndef GAME_LEVEL_H
#define GAME_LEVEL_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/table.h"
#include "game/board.h"

enum { LEVEL_TEXT_SIZE = 128, LEVEL_FILE_SIZE = 512, LEVEL_MAX_BYTES = 128 * 1024 };

#define LEVEL_SUFFIX ".nsnake"

struct level {
    /* Printable UTF-8. `name` is never empty: scores are kept under it. */
    char name[LEVEL_TEXT_SIZE], author[LEVEL_TEXT_SIZE], date[LEVEL_TEXT_SIZE];
    char comment[LEVEL_TEXT_SIZE];
    struct board board; /* without the frame; open or wall only; `wraps` is the mode's to set */
    int start;          /* the cell of the '@' */
    /* Where it came from, for messages of the form "FILE:LINE: cause". */
    char file[LEVEL_FILE_SIZE];
    int start_line; /* of the word `start` */
};

/* The levels in conf/levels. */
extern const struct embedded level_files[];

/* What is written inside the frame, for a reader to whom more than '#' and '@' has a meaning. */
struct level_grid {
    char signs[BOARD_MAX_CELLS]; /* the first byte of each cell's character */
    int lines[BOARD_MAX_HEIGHT]; /* where each row is in the file */
};

/*
 * Reads a level, whose name defaults to the base name of `file_name`. Fails with "FILE:LINE: cause"
 * if the text is malformed, is longer than LEVEL_MAX_BYTES or leaves a snake no room in any mode.
 * If `grid` is not null it fills that, and leaves it to the caller whether the snake has room.
 * A byte-order mark is passed over, and a no-break space counts as a space.
 */
bool level_parse(struct level *level, struct level_grid *grid, const char *text, size_t length,
                 const char *file_name, struct error *error);

/* Adds the level to `text`, as a file that level_parse reads as the same level. */
void level_print(const struct level *level, struct buffer *text);

/* The length of a file's name without its LEVEL_SUFFIX, in any letter case, if it has one. */
size_t level_stem_length(const char *file_name);

#endif
