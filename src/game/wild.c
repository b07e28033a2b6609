#include "game/wild.h"

#include "game/food.h"

enum { WARNING_MOVES = 15, BONUS_LEAST = 2, BONUS_MOST = 10 };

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

void wild_init(struct game *game, bool brief)
{
    game->wild.brief = brief;
    plan_surprise(game);
    plan_bonus(game);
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

bool wild_bonus_is_due(struct game *game)
{
    if (game->wild.bonus_bites > 0)
        game->wild.bonus_bites--;
    return game->wild.bonus_bites == 0 && game->wild.bonus_moves == 0;
}

void wild_start_bonus(struct game *game)
{
    game->wild.bonus_moves = bonus_life_moves(game);
    plan_bonus(game);
}

void wild_end_move(struct game *game)
{
    struct wild *wild = &game->wild;
    if (wild->bonus_moves && --wild->bonus_moves == 0)
        game->things[food_find(game, THING_BONUS)] = THING_NONE;
    if (wild->wait_moves)
        wild->wait_moves--;
    else if (--wild->surprise_moves == 0)
        plan_surprise(game);
}
