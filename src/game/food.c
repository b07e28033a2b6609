#include "game/food.h"

#include "base/macros.h"
#include "game/wild.h"

#include <string.h>

enum { PAIR_ONE_IN = 5, FIRST_LEAVES = 4 };

typedef bool cell_test(const struct game *game, int cell);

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

static bool is_free(const struct game *game, int cell)
{
    return cell != NO_CELL && game->board.ground[cell] == GROUND_OPEN &&
           game->things[cell] == THING_NONE;
}

/* Free on every side, so that a head can come out here on any heading. */
static bool is_roomy(const struct game *game, int cell)
{
    bool roomy = is_free(game, cell);
    for (enum direction way = 0; roomy && way < DIRECTION_COUNT; way++)
        roomy = is_free(game, board_neighbour(&game->board, cell, way));
    return roomy;
}

/*
 * Poison touches neither the edge nor other poison, even at a corner, so it can never seal off a
 * cell or make a dead end. None lies in the row that the snake starts along.
 */
static bool suits_poison(const struct game *game, int cell)
{
    int width = game->board.width, x = cell % width, y = cell / width;
    if (x == 0 || x == width - 1 || y == 0 || y == game->board.height - 1 ||
        y == game->starts[0].head / width)
        return false;
    for (int near = 0; near < 9; near++)
        if (game->things[cell + (near / 3 - 1) * width + near % 3 - 1] == THING_POISON)
            return false;
    return is_free(game, cell);
}

/* Drops the thing on an even draw from the cells that pass. NO_CELL if none does. */
static int drop(struct game *game, enum thing thing, cell_test *passes)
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

static void plant_garden(struct game *game)
{
    /* One poison rules out at most nine of the cells that suit poison, so this many always fit. */
    int room = (game->board.width - 2) * (game->board.height - 3) / 9, leaves = FIRST_LEAVES;
    for (int stage = 1; stage < game->stage && leaves < room; stage++)
        leaves = MIN(2 * leaves, room);
    for (int i = 0; i < leaves; i++)
        drop(game, THING_POISON, suits_poison);
    for (int i = 0; i < leaves; i++)
        drop(game, THING_LEAF, is_free);
}

static bool suits_twins(const struct game *game, int cell)
{
    return is_free(game, cell) && is_free(game, board_mirror(&game->board, cell));
}

/* A lone apple favours one snake, so it falls only where no two free cells mirror each other. */
static bool drop_twins(struct game *game)
{
    int cell = drop(game, THING_APPLE, suits_twins);
    if (cell == NO_CELL)
        return drop(game, THING_APPLE, is_free) != NO_CELL;
    game->things[board_mirror(&game->board, cell)] = THING_APPLE;
    return true;
}

static bool drop_pair(struct game *game)
{
    int first = drop(game, THING_PAIR, is_roomy);
    if (first != NO_CELL && drop(game, THING_PAIR, is_roomy) != NO_CELL)
        return true;
    if (first != NO_CELL)
        game->things[first] = THING_NONE;
    return false;
}

static bool drop_wild(struct game *game)
{
    bool dropped = (rng_below(&game->rng, PAIR_ONE_IN) == 0 && drop_pair(game)) ||
                   drop(game, THING_APPLE, is_free) != NO_CELL;
    if (!dropped && game->wild.bonus_moves) { /* The bonus has the last free cell. */
        game->things[food_find(game, THING_BONUS)] = THING_APPLE;
        game->wild.bonus_moves = 0;
        return true;
    }
    if (wild_bonus_is_due(game) && drop(game, THING_BONUS, is_free) != NO_CELL)
        wild_start_bonus(game);
    return dropped;
}

void food_lay_out(struct game *game)
{
    if (game->mode->food == FOOD_LEAVES)
        plant_garden(game);
    else if (game->mode->food == FOOD_TWINS)
        drop_twins(game);
    else
        drop(game, THING_APPLE, is_free);
}

int food_eat(struct game *game, struct snake *snake, int cell)
{
    enum thing thing = game->things[cell];
    game->things[cell] = THING_NONE;
    if (thing == THING_BONUS) {
        snake->score += wild_bonus_worth(game);
        game->wild.bonus_moves = 0;
    } else if (food_lengthens(thing)) {
        snake->score++;
        game->bites++;
    }
    return thing == THING_PAIR ? food_find(game, THING_PAIR) : cell;
}

void food_replenish(struct game *game)
{
    switch (game->mode->food) {
    case FOOD_APPLE:
        if (drop(game, THING_APPLE, is_free) == NO_CELL)
            game->status = GAME_WON;
        break;
    case FOOD_WILD:
        if (!drop_wild(game))
            game->status = GAME_WON;
        break;
    case FOOD_LEAVES:
        if (food_find(game, THING_LEAF) == NO_CELL)
            game->status = GAME_STAGE_OVER;
        break;
    case FOOD_TWINS:
        if (food_find(game, THING_APPLE) == NO_CELL && !drop_twins(game))
            game->status = GAME_STAGE_OVER;
        break;
    }
}
