#include "game/audit.h"

#include "game/food.h"
#include "game/start.h"
#include "game/wild.h"

#include <stddef.h>

static bool ground_suits_mode(const struct game *game)
{
    int open = 0, cells = board_cells(&game->board);
    for (int cell = 0; cell < cells; cell++)
        open += game->board.ground[cell] == GROUND_OPEN;
    return game->mode->takes_levels ? open > game->mode->snakes * SNAKE_START_LENGTH
                                    : open == cells;
}

static bool starts_are_clear(const struct game *game)
{
    int cells[GAME_MAX_SNAKES * SNAKE_START_LENGTH];
    for (int i = 0; i < game->mode->snakes * SNAKE_START_LENGTH; i++) {
        cells[i] =
            start_cell(&game->board, game->starts[i / SNAKE_START_LENGTH], i % SNAKE_START_LENGTH);
        if (!board_can_enter(&game->board, cells[i]))
            return false;
        for (int earlier = 0; earlier < i; earlier++)
            if (cells[earlier] == cells[i])
                return false;
    }
    return true;
}

static bool food_suits_mode(const struct game *game)
{
    int apples = food_count(game, THING_APPLE), leaves = food_count(game, THING_LEAF);
    int pairs = food_count(game, THING_PAIR), bonuses = food_count(game, THING_BONUS);
    enum food_plan plan = game->mode->food;
    if (game->status == GAME_PLAYING && apples + leaves + pairs == 0)
        return false;
    if (bonuses != (game->wild.bonus_moves > 0) || (pairs && (pairs != 2 || plan != FOOD_WILD)))
        return false;
    if (plan == FOOD_LEAVES)
        return apples == 0;
    return leaves + food_count(game, THING_POISON) == 0 &&
           apples + pairs / 2 <= (plan == FOOD_TWINS ? 2 : 1);
}

static bool status_suits_snakes(const struct game *game)
{
    bool rivals = game->mode->snakes > 1, dead = false, champion = false;
    for (int player = 0; player < game->mode->snakes; player++) {
        dead |= game->snakes[player].fate != FATE_ALIVE;
        champion |= game->snakes[player].rounds_won == GAME_ROUNDS_TO_WIN;
    }
    if (game->status == GAME_OVER)
        return dead && champion == rivals;
    if (game->status == GAME_STAGE_OVER)
        return !champion && (rivals || (game->mode->food == FOOD_LEAVES && !dead));
    return !dead && !champion;
}

const char *audit_game(const struct game *game)
{
    if (!ground_suits_mode(game))
        return "the walls do not suit the mode";
    if (!starts_are_clear(game))
        return "a snake has no room to start";
    if (!food_suits_mode(game))
        return "the food does not suit the mode";
    if (!status_suits_snakes(game))
        return "the status does not suit the snakes";
    if (game->wild.dash_steps &&
        (game->status != GAME_PLAYING || wild_surprise(game) != SURPRISE_CHARGED))
        return "a snake dashes that is not charged";
    return NULL;
}
