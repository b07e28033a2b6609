/* All that a game is. It owns no memory, so assignment copies one; it is too big for a stack. */
#ifndef GAME_STATE_H
#define GAME_STATE_H

#include "base/rng.h"
#include "game/level.h"

enum { GAME_MAX_SNAKES = 8, GAME_NOBODY = -1, SNAKE_MAX_TURNS = 3, SNAKE_NAME_SIZE = 24 };
enum { GAME_ROUNDS_TO_WIN = 3, GAME_MOST_ROUNDS = 9, GAME_ROUND_CROSSINGS = 20 };

/* What lies on a cell's ground. */
enum thing {
    THING_NONE,
    THING_SNAKE,
    THING_APPLE,
    THING_LEAF,
    THING_POISON,
    THING_PAIR, /* one of two green apples */
    THING_BONUS,
    THING_COUNT,
};

enum fate {
    FATE_ALIVE,
    FATE_WALL,
    FATE_SELF,
    FATE_POISON,
    FATE_GLUTTED,
    FATE_RIVAL,   /* ran into another snake */
    FATE_HEAD_ON, /* the heads met or swapped cells */
    FATE_COUNT,
};

enum surprise { SURPRISE_NONE, SURPRISE_DEVIL, SURPRISE_GLUTTED, SURPRISE_CHARGED, SURPRISE_COUNT };

enum game_status {
    GAME_PLAYING,
    GAME_STAGE_OVER, /* a garden is cleared or a round decided: call game_next_stage */
    GAME_OVER,       /* the snake is dead, or the match is decided */
    GAME_WON,        /* the board is full */
};

struct snake {
    uint16_t ring[BOARD_MAX_CELLS]; /* read with snake_cell */
    int steps;                      /* cells that the head has entered: its place in the ring */
    int length;
    enum direction heading; /* of the last step */
    enum direction turns[SNAKE_MAX_TURNS];
    int turn_count;
    int score;
    int rounds_won;
    enum fate fate; /* a dead snake stays where it was, heading for what it hit */

    /* In the arena, where a dead snake has no length, and keeps only the cell of its head. */
    char name[SNAKE_NAME_SIZE];
    int kills;
    int killer;         /* of a dead one; itself, if no other is to blame */
    int away_moves;     /* until it is back on the board */
    int harmless_moves; /* after that; meanwhile it is not among the game's `things` */
};

/* The state of the rules with surprises. All its times are in moves. */
struct wild {
    bool brief;             /* see game_setup */
    enum surprise surprise; /* in force or, while `wait_moves` lasts, the next */
    int wait_moves;
    int surprise_moves;
    int dash_steps;  /* taken in the dash under way, or 0 */
    int bonus_moves; /* until the bonus vanishes, or 0 if there is none */
    int bonus_bites; /* until the next bonus */
};

struct game {
    const struct mode *mode;
    char level_name[LEVEL_TEXT_SIZE]; /* empty on an open board */
    struct board board;
    uint8_t things[BOARD_MAX_CELLS]; /* enum thing */
    struct snake snakes[GAME_MAX_SNAKES];
    struct start starts[GAME_MAX_SNAKES];
    struct wild wild;
    struct arena {
        int snakes;  /* or 0 in any other mode */
        int move_ms; /* by which its times are counted in moves */
    } arena;
    struct rng rng;
    enum game_status status;
    bool still; /* at the start of a stage or the end of a dash, until the next step */
    int stage;  /* the garden's level or the match's round, from 1 */
    int bites;
    int moves;
};

/* What a mode adds to the rules of movement. Each has a file. */
struct rules {
    void (*lay_out)(struct game *game); /* a stage's first food */
    /* Eats whatever is at `cell`, and returns where the head comes out. */
    int (*eat)(struct game *game, struct snake *snake, int cell);
    void (*replenish)(struct game *game); /* after a bite: new food, or the stage's end; or null */
    void (*end_move)(struct game *game);  /* or null */
    void (*step)(struct game *game); /* in place of the usual movement and those three; or null */
    unsigned food;                   /* 1 << thing, for each that can lie on the board */
    const char *stage_name;          /* for one snake with many stages; or null */
    bool surprises;                  /* `wild` is part of the state */
    bool changes_fruit;              /* the apple looks different after each bite */
};

enum { MODE_HELP_LINES = 3 };

struct mode {
    const char *name;
    const char *summary;               /* one line for the player */
    const char *help[MODE_HELP_LINES]; /* its rules, in lines of up to 40 columns */
    const struct rules *rules;
    int snakes; /* in the arena, unless another number is asked for */
    int min_width, min_height;
    bool wraps;
    bool quickens;
    bool takes_levels;
    bool arena;
};

static inline bool mode_is_versus(const struct mode *mode)
{
    return mode->snakes > 1 && !mode->arena;
}

static inline int game_snakes(const struct game *game)
{
    return game->mode->arena ? game->arena.snakes : game->mode->snakes;
}

/* False for a snake of the arena that is away or harmless. */
static inline bool snake_is_solid(const struct snake *snake)
{
    return snake->length && !snake->harmless_moves;
}

/* The snake's cell so far behind its head, which is 0. */
static inline int snake_cell(const struct snake *snake, int behind)
{
    return snake->ring[(snake->steps - behind) % BOARD_MAX_CELLS];
}

/* Where the eyes look: along the last turn queued. */
static inline enum direction snake_gaze(const struct snake *snake)
{
    return snake->turn_count ? snake->turns[snake->turn_count - 1] : snake->heading;
}

/* In a match, the moves until the round is stopped: so many times from corner to corner. */
static inline int game_moves_left(const struct game *game)
{
    int moves = game->snakes[0].steps - SNAKE_START_LENGTH;
    return MAX(GAME_ROUND_CROSSINGS * (game->board.width + game->board.height) - moves, 0);
}

/* Of a round that has ended: the snake that lives or, if both do, the longer. Or GAME_NOBODY. */
static inline int game_round_winner(const struct game *game)
{
    int first = game->snakes[0].fate == FATE_ALIVE ? game->snakes[0].length : 0;
    int second = game->snakes[1].fate == FATE_ALIVE ? game->snakes[1].length : 0;
    return first == second ? GAME_NOBODY : second > first;
}

/* Of a match that is over: the snake that won more rounds, or GAME_NOBODY. */
static inline int game_match_winner(const struct game *game)
{
    int first = game->snakes[0].rounds_won, second = game->snakes[1].rounds_won;
    return first == second ? GAME_NOBODY : second > first;
}

#endif
