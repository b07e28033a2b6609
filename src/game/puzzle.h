/*
 * Puzzles: rooms in which the snake waits for each move. It moves by game_step, and the exit,
 * crates, doors and water only refuse some moves. docs/puzzles.md has the rules.
 */
#ifndef GAME_PUZZLE_H
#define GAME_PUZZLE_H

#include "game/game.h"

/* The largest room fits a terminal of 50x14, and its cells' numbers fit a byte. */
enum { PUZZLE_MAX_WIDTH = 23, PUZZLE_MAX_HEIGHT = 11 };
enum { PUZZLE_MAX_CELLS = PUZZLE_MAX_WIDTH * PUZZLE_MAX_HEIGHT };
enum { PUZZLE_MAX_LENGTH = 28, PUZZLE_MAX_CRATES = 6, PUZZLE_STARS = 3 };
enum { PUZZLE_CHAPTERS = 5, CHAPTER_PUZZLES = 6, PUZZLE_COUNT = PUZZLE_CHAPTERS * CHAPTER_PUZZLES };

/* A move is written as a letter, by its direction. */
#define PUZZLE_MOVES "urdl"

/* In a record, this takes one move back. A run of them is one step for undo, as a move is. */
#define PUZZLE_BACK "<"

/* The signs of a puzzle's grid, but for the snake's. */
enum tile {
    TILE_FLOOR = '.',
    TILE_WALL = '#',
    TILE_EXIT = 'e',
    TILE_APPLE = 'a',
    TILE_PAIR = 'p',
    TILE_CRATE = 'c',
    TILE_PLATE = '_',
    TILE_DOOR = 'd',
    TILE_WATER = '~',
};

/* All that moves can change. Equal positions have equal bytes. */
struct position {
    uint32_t food;                     /* a bit for each of the puzzle's `food` that is left */
    uint8_t snake[PUZZLE_MAX_LENGTH];  /* its cells from the head on, and then zeros */
    uint8_t crates[PUZZLE_MAX_CRATES]; /* their cells in rising order, sunken ones too */
    uint8_t length;
    uint8_t heading; /* enum direction */
};

/* It owns no memory, and is too big for a stack. */
struct puzzle {
    struct level level;
    int number;                   /* of a built-in one, from 1; or 0 */
    uint64_t id;                  /* a hash of the grid, under which progress is stored */
    char tiles[PUZZLE_MAX_CELLS]; /* enum tile, as at the start */
    uint8_t food[PUZZLE_MAX_CELLS], plates[PUZZLE_MAX_CELLS]; /* their cells */
    int food_count, plate_count, crate_count;
    struct position start;
    struct game game; /* where moves are worked out */
};

/* What a player has done in one puzzle. */
struct puzzle_record {
    uint64_t id;
    int day;             /* whose puzzle it is, or 0 */
    int stars;           /* the most so far; but a day's are in the calendar */
    int hints;           /* in the try under way */
    struct buffer moves; /* of that try, with PUZZLE_BACK */
    int recency;         /* higher for a puzzle that was played later, and 0 if it never was */
};

/* The files in conf/puzzles, in order; and the mode of a puzzle's `game`. */
extern const struct embedded puzzle_files[];
extern const struct mode puzzle_mode;

/* Fails with "FILE:LINE: cause". These two are in puzzle_text.c. */
bool puzzle_parse(struct puzzle *puzzle, const char *text, size_t length, const char *file_name,
                  struct error *error);
void puzzle_built_in(struct puzzle *puzzle, int number);

/* The position's snake and food as a game, which lasts until the next call with this puzzle. */
struct game *puzzle_game(struct puzzle *puzzle, const struct position *position);

/* What is at the cell, apart from snake and food. Water that a crate has filled is floor. */
enum tile puzzle_tile(const struct puzzle *puzzle, const struct position *position, int cell);

/* True for the exit and for a door, while they let nothing in. */
bool puzzle_is_shut(const struct puzzle *puzzle, const struct position *position, int cell);

bool puzzle_is_solved(const struct puzzle *puzzle, const struct position *position);

/* Makes a move, which must be one of PUZZLE_MOVES. One that is refused changes nothing. */
bool puzzle_move(struct puzzle *puzzle, struct position *position, char letter);

/* What a solution in so many moves earns. */
int puzzle_stars(int moves, int par, bool hinted);

/* So many stars out of three. */
static inline const char *puzzle_star_row(int stars)
{
    static const char *const rows[PUZZLE_STARS + 1] = {"☆☆☆", "★☆☆", "★★☆", "★★★"};
    return rows[stars];
}

#endif
