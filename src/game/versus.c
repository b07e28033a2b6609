/* The rules of versus: two apples that mirror each other, so that neither snake is favoured. */
#include "game/food.h"

static bool suits_two_apples(const struct game *game, int cell)
{
    return food_fits(game, cell) && food_fits(game, board_mirror(&game->board, cell));
}

/* A lone apple favours one snake, so it falls only where no two free cells mirror each other. */
static void drop_apples(struct game *game)
{
    if (food_find(game, THING_APPLE) != NO_CELL)
        return;
    int cell = food_drop(game, THING_APPLE, suits_two_apples);
    if (cell != NO_CELL)
        game->things[board_mirror(&game->board, cell)] = THING_APPLE;
    else if (food_drop(game, THING_APPLE, food_fits) == NO_CELL)
        game->status = GAME_STAGE_OVER;
}

/* A death, a full board or the clock ends a round. Enough wins, or rounds, end the match. */
static void referee(struct game *game)
{
    if (game->status == GAME_PLAYING && game_moves_left(game) > 0)
        return;
    int winner = game_round_winner(game);
    bool won = winner != GAME_NOBODY && ++game->snakes[winner].rounds_won == GAME_ROUNDS_TO_WIN;
    game->status = won || game->stage >= GAME_MOST_ROUNDS ? GAME_OVER : GAME_STAGE_OVER;
}

const struct rules versus_rules = {.lay_out = drop_apples,
                                   .eat = food_eat,
                                   .replenish = drop_apples,
                                   .end_move = referee,
                                   .food = 1 << THING_APPLE};
