#include "game/wild.h"

#include "game/food.h"

enum { WARNING_MOVES = 15, BONUS_LEAST = 2, BONUS_MOST = 10, PAIR_ONE_IN = 5 };

const struct surprise_kind surprise_kinds[SURPRISE_COUNT] = {
    [SURPRISE_NONE] = {.name = "", .effect = ""},
    [SURPRISE_DEVIL] = {.name = "Devil", .effect = "left and right turns swap", .moves = 35},
    [SURPRISE_GLUTTED] = {.name = "Glutted", .effect = "eating kills", .moves = 30},
    [SURPRISE_CHARGED] = {.name = "Charged", .effect = "dashes until blocked", .moves = 4},
};

static int draw_between(struct game *game, int low, int high)
{
    return low + rng_below(&game->rng, high - low + 1);
}

static void plan_surprise(struct game *game)
{
    struct wild *wild = &game->wild;
    wild->surprise = (enum surprise)draw_between(game, SURPRISE_NONE + 1, SURPRISE_COUNT - 1);
    wild->wait_moves = wild->brief ? draw_between(game, 4, 10) : draw_between(game, 70, 140);
    wild->surprise_moves = wild->brief ? 1 : surprise_kinds[wild->surprise].moves;
}

static void plan_bonus(struct game *game)
{
    game->wild.bonus_bites = draw_between(game, 4, 6);
}

enum surprise wild_surprise(const struct game *game)
{
    return game->wild.wait_moves == 0 ? game->wild.surprise : SURPRISE_NONE;
}

enum surprise wild_warning(const struct game *game)
{
    const struct wild *wild = &game->wild;
    bool near = !wild->brief && wild->wait_moves > 0 && wild->wait_moves <= WARNING_MOVES;
    return near ? wild->surprise : SURPRISE_NONE;
}

/* Long enough to cross the board from corner to corner. */
static int bonus_life_moves(const struct game *game)
{
    return game->board.width + game->board.height;
}

int wild_bonus_worth(const struct game *game)
{
    int left = game->wild.bonus_moves, grades = BONUS_MOST - BONUS_LEAST + 1;
    return left ? BONUS_LEAST + (left * grades - 1) / bonus_life_moves(game) : 0;
}

static void begin(struct game *game)
{
    plan_surprise(game);
    plan_bonus(game);
    food_drop(game, THING_APPLE, food_fits);
}

static int eat(struct game *game, struct snake *snake, int cell)
{
    if (game->things[cell] == THING_BONUS) {
        snake->score += wild_bonus_worth(game);
        game->wild.bonus_moves = 0;
    }
    return food_eat(game, snake, cell);
}

/* Free on every side, so that a head can come out here on any heading. */
static bool is_roomy(const struct game *game, int cell)
{
    bool roomy = food_fits(game, cell);
    for (enum direction way = 0; roomy && way < DIRECTION_COUNT; way++)
        roomy = food_fits(game, board_neighbour(&game->board, cell, way));
    return roomy;
}

static bool drop_pair(struct game *game)
{
    int first = food_drop(game, THING_PAIR, is_roomy);
    if (first != NO_CELL && food_drop(game, THING_PAIR, is_roomy) != NO_CELL)
        return true;
    if (first != NO_CELL)
        game->things[first] = THING_NONE;
    return false;
}

static void replenish(struct game *game)
{
    struct wild *wild = &game->wild;
    bool dropped = (rng_below(&game->rng, PAIR_ONE_IN) == 0 && drop_pair(game)) ||
                   food_drop(game, THING_APPLE, food_fits) != NO_CELL;
    if (!dropped && wild->bonus_moves) { /* The bonus has the last free cell. */
        game->things[food_find(game, THING_BONUS)] = THING_APPLE;
        wild->bonus_moves = 0;
        return;
    }
    if (!dropped)
        game->status = GAME_WON;
    wild->bonus_bites = MAX(wild->bonus_bites - 1, 0);
    if (!wild->bonus_bites && !wild->bonus_moves &&
        food_drop(game, THING_BONUS, food_fits) != NO_CELL) {
        wild->bonus_moves = bonus_life_moves(game);
        plan_bonus(game);
    }
}

static void end_move(struct game *game)
{
    struct wild *wild = &game->wild;
    if (game->status != GAME_PLAYING)
        return;
    if (wild->bonus_moves && --wild->bonus_moves == 0)
        game->things[food_find(game, THING_BONUS)] = THING_NONE;
    if (wild->wait_moves)
        wild->wait_moves--;
    else if (--wild->surprise_moves == 0)
        plan_surprise(game);
}

const struct rules wild_rules = {.lay_out = begin,
                                 .eat = eat,
                                 .replenish = replenish,
                                 .end_move = end_move,
                                 .food = 1 << THING_APPLE | 1 << THING_PAIR | 1 << THING_BONUS,
                                 .surprises = true,
                                 .changes_fruit = true};
