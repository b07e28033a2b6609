#include "game/audit.h"

#include "game/arena.h"
#include "game/food.h"
#include "game/wild.h"

#include <stddef.h>

static bool ground_suits_mode(const struct game *game)
{
    int open = 0, cells = board_cells(&game->board);
    for (int cell = 0; cell < cells; cell++)
        open += game->board.ground[cell] == GROUND_OPEN;
    if (game->board.wraps && !game->mode->wraps)
        return false;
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

/* A pair leaves a gap in the body, and the step that ends a stage may be a turn on the spot. */
static bool lies_true(const struct game *game, const struct snake *snake)
{
    enum direction before = snake->heading;
    for (int i = 0; i < snake->turn_count; before = snake->turns[i++])
        if (snake->turns[i] % 2 == before % 2)
            return false;
    if (game->mode->rules->food & 1 << THING_PAIR || game->status != GAME_PLAYING)
        return true;
    for (int behind = 1; behind < snake->length; behind++) {
        bool joined = false;
        for (enum direction way = 0; way < DIRECTION_COUNT; way++)
            joined |= (behind > 1 || way == snake->heading) &&
                      board_neighbour(&game->board, snake_cell(snake, behind), way) ==
                          snake_cell(snake, behind - 1);
        if (!joined)
            return false;
    }
    return true;
}

static bool food_suits_mode(const struct game *game)
{
    for (enum thing thing = THING_APPLE; thing < THING_COUNT; thing++)
        if (!(game->mode->rules->food & 1U << thing) && food_find(game, thing) != NO_CELL)
            return false;
    int apples = food_count(game, THING_APPLE), pairs = food_count(game, THING_PAIR);
    if (game->status == GAME_PLAYING && apples + pairs + food_count(game, THING_LEAF) == 0)
        return false;
    return food_count(game, THING_BONUS) == (game->wild.bonus_moves > 0) &&
           (pairs == 0 || pairs == 2) && apples + pairs / 2 <= game->mode->snakes;
}

static bool status_suits_snakes(const struct game *game)
{
    bool rivals = game->mode->snakes > 1, dead = false, champion = false;
    for (int player = 0; player < game->mode->snakes; player++) {
        dead |= game->snakes[player].fate != FATE_ALIVE;
        champion |= game->snakes[player].rounds_won == GAME_ROUNDS_TO_WIN;
    }
    if (game->status == GAME_OVER)
        return rivals ? champion || game->stage >= GAME_MOST_ROUNDS : dead && !champion;
    if (game->status == GAME_STAGE_OVER)
        return !champion && (rivals || (game->mode->rules->stage_name && !dead));
    return !dead && !champion && !(rivals && game->status == GAME_WON);
}

static const char *audit_arena(const struct game *game)
{
    for (const struct snake *snake = game->snakes; snake < game->snakes + game_snakes(game);
         snake++) {
        if ((snake->length == 0) != (snake->away_moves > 0) ||
            (snake->length ? snake->fate != FATE_ALIVE : snake->harmless_moves))
            return "a snake is neither on the board nor away";
        if (!lies_true(game, snake))
            return "a snake is twisted or in pieces";
    }
    for (enum thing thing = THING_APPLE + 1; thing < THING_COUNT; thing++)
        if (food_find(game, thing) != NO_CELL)
            return "the food does not suit the mode";
    bool suits = arena_moves_left(game) > 0 ? game->status == GAME_PLAYING
                                            : game->status == GAME_OVER && !arena_moves_left(game);
    return suits ? NULL : "the status does not suit the time";
}

const char *audit_game(const struct game *game)
{
    if (game->mode->arena)
        return audit_arena(game);
    if (!ground_suits_mode(game))
        return "the walls do not suit the mode";
    if (!starts_are_clear(game))
        return "a snake has no room to start";
    for (int player = 0; player < game->mode->snakes; player++)
        if (!lies_true(game, &game->snakes[player]))
            return "a snake is twisted or in pieces";
    if (!food_suits_mode(game))
        return "the food does not suit the mode";
    if (!status_suits_snakes(game))
        return "the status does not suit the snakes";
    if (game->wild.surprise_moves > surprise_kinds[game->wild.surprise].moves)
        return "there is no such surprise, or it lasts too long";
    if (game->wild.dash_steps &&
        (game->status != GAME_PLAYING || wild_surprise(game) != SURPRISE_CHARGED))
        return "a snake dashes that is not charged";
    return NULL;
}
