#include "game/food.h"

#include <string.h>

bool food_lengthens(enum thing thing)
{
    return thing == THING_APPLE || thing == THING_LEAF || thing == THING_PAIR;
}

int food_find(const struct game *game, enum thing thing)
{
    const uint8_t *found = memchr(game->things, (int)thing, (size_t)board_cells(&game->board));
    return found ? (int)(found - game->things) : NO_CELL;
}

int food_count(const struct game *game, enum thing thing)
{
    int count = 0;
    for (int cell = 0; cell < board_cells(&game->board); cell++)
        count += game->things[cell] == thing;
    return count;
}

bool food_fits(const struct game *game, int cell)
{
    return cell != NO_CELL && game->board.ground[cell] == GROUND_OPEN &&
           game->things[cell] == THING_NONE;
}

int food_drop(struct game *game, enum thing thing, bool (*passes)(const struct game *, int))
{
    /* Guessing is as even as counting, and far quicker until the board is nearly full. */
    enum { GUESSES = 16 };
    int cells = board_cells(&game->board), found = NO_CELL;
    for (int guess = 0; guess < GUESSES && found == NO_CELL; guess++) {
        int cell = rng_below(&game->rng, cells);
        found = passes(game, cell) ? cell : NO_CELL;
    }
    if (found == NO_CELL)
        for (int cell = 0, passed = 0; cell < cells; cell++)
            if (passes(game, cell) && rng_below(&game->rng, ++passed) == 0)
                found = cell;
    if (found != NO_CELL)
        game->things[found] = (uint8_t)thing;
    return found;
}

int food_eat(struct game *game, struct snake *snake, int cell)
{
    enum thing thing = game->things[cell];
    if (food_lengthens(thing)) {
        snake->score++;
        game->bites++;
    }
    game->things[cell] = THING_NONE;
    return thing == THING_PAIR ? food_find(game, THING_PAIR) : cell;
}

/* The rules of wrap and walls: one apple at a time, until the board is full. */
static void drop_apple(struct game *game)
{
    if (food_drop(game, THING_APPLE, food_fits) == NO_CELL)
        game->status = GAME_WON;
}

const struct rules apple_rules = {
    .lay_out = drop_apple, .eat = food_eat, .replenish = drop_apple, .food = 1 << THING_APPLE};
