/* Sets up small games by hand, for tests of one rule each. */
#ifndef TESTS_UNIT_GAME_SCENE_H
#define TESTS_UNIT_GAME_SCENE_H

#include "check.h"

#include "game/food.h"
#include "game/game.h"

static struct game game;
static struct level level;
static struct error error;
static struct snake *const snake = &game.snakes[0];

static inline void start_with(struct game_setup setup)
{
    if (!game_init(&game, &setup, &error))
        fail_msg("%s", error.text);
}

static inline void start(int mode, int width, int height, uint64_t seed)
{
    start_with(
        (struct game_setup){.mode = &modes[mode], .width = width, .height = height, .seed = seed});
}

static inline void parse_level(const char *text)
{
    if (!level_parse(&level, NULL, text, strlen(text), "maze.nsnake", &error))
        fail_msg("%s", error.text);
}

static inline void start_in_level(int mode, uint64_t seed)
{
    start_with((struct game_setup){.mode = &modes[mode], .level = &level, .seed = seed});
}

static inline int at(int x, int y)
{
    return y * game.board.width + x;
}

static inline int head(int player)
{
    return snake_cell(&game.snakes[player], 0);
}

static inline void put(enum thing thing, int x, int y)
{
    game.things[at(x, y)] = (uint8_t)thing;
}

static inline void clear_food(void)
{
    for (int cell = 0; cell < board_cells(&game.board); cell++)
        if (game.things[cell] != THING_SNAKE)
            game.things[cell] = THING_NONE;
}

/* A game without food, whose snake has its head at (width / 4, height / 2), or at least x = 2. */
static inline void start_bare(int mode, int width, int height)
{
    start(mode, width, height, 1);
    clear_food();
}

static inline enum direction direction_of(char letter)
{
    static const char letters[] = "urdl";
    return (enum direction)(strchr(letters, letter) - letters);
}

/* Lays a snake anew: its tail at (x, y), and then a cell for each of the letters u, r, d and l. */
static inline void lay_snake(int player, int x, int y, const char *path)
{
    struct snake *laid = &game.snakes[player];
    while (laid->length)
        game.things[snake_cell(laid, --laid->length)] = THING_NONE;
    game_extend_snake(&game, laid, at(x, y));
    for (; *path; path++) {
        laid->heading = direction_of(*path);
        game_extend_snake(&game, laid, board_neighbour(&game.board, head(player), laid->heading));
    }
}

/* Presses each key for the first snake, and makes a move after each. */
static inline void play(const char *keys)
{
    for (; *keys; keys++) {
        game_turn(&game, 0, direction_of(*keys));
        game_move(&game);
    }
}

/* Puts the thing before the first snake, and moves onto it. */
static inline void feed(enum thing thing)
{
    game.things[board_neighbour(&game.board, head(0), snake->heading)] = (uint8_t)thing;
    game_move(&game);
}

#endif
