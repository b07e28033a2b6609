/* The ground that snakes move over, and where they start. A cell is numbered y * width + x. */
#ifndef GAME_BOARD_H
#define GAME_BOARD_H

#include <stdbool.h>
#include <stdint.h>

enum {
    BOARD_MIN_WIDTH = 4,
    BOARD_MIN_HEIGHT = 2,
    BOARD_MAX_WIDTH = 200,
    BOARD_MAX_HEIGHT = 100,
    BOARD_MAX_CELLS = BOARD_MAX_WIDTH * BOARD_MAX_HEIGHT,
    NO_CELL = -1,
    BOARD_WALL = BOARD_MAX_CELLS, /* in a table of neighbours, a cell that stands for every wall */
    SNAKE_START_LENGTH = 3,
};

/* Clockwise. */
enum direction { DIRECTION_UP, DIRECTION_RIGHT, DIRECTION_DOWN, DIRECTION_LEFT, DIRECTION_COUNT };

/* "up", and so on. Stored games hold them. */
extern const char *const direction_names[DIRECTION_COUNT];

enum ground {
    GROUND_OPEN,
    GROUND_BARREN, /* can be entered, but bears no food: a dead end or a sealed room */
    GROUND_WALL,
};

struct board {
    int width, height;
    bool wraps;
    uint8_t ground[BOARD_MAX_CELLS]; /* enum ground */
};

/* Turns clockwise by 0 to 3 quarters: 2 reverses, 3 is a left turn. */
static inline enum direction direction_turn(enum direction direction, int quarters)
{
    return (enum direction)(((int)direction + quarters) % DIRECTION_COUNT);
}

static inline int board_cells(const struct board *board)
{
    return board->width * board->height;
}

/* The next cell that way, wall or not. NO_CELL past an edge that does not wrap. */
int board_neighbour(const struct board *board, int cell, enum direction direction);

/* False for a wall and for NO_CELL. */
bool board_can_enter(const struct board *board, int cell);

/* Fills a table with each cell's neighbours, and BOARD_WALL for those that cannot be entered. */
void board_list_neighbours(const struct board *board, uint16_t neighbours[][DIRECTION_COUNT]);

/* The cell's image after a half turn of the board. */
int board_mirror(const struct board *board, int cell);

/* Makes barren every cell that a snake at `start` cannot both reach and leave again. */
void board_mark_barren(struct board *board, int start);

struct start {
    int head;
    enum direction heading;
};

/* The cell so far behind a starting head, or NO_CELL if the edge is in the way. */
int start_cell(const struct board *board, struct start start, int behind);

void start_on_open_board(const struct board *board, int snakes, struct start starts[2]);

/* Starts as near `wanted` as is safe, and marks the barren ground. False if there is no room. */
bool start_in_maze(struct board *board, int wanted, int snakes, struct start starts[2]);

#endif
