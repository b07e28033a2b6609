#include "game/game.h"

#include "game/food.h"
#include "game/wild.h"

#include <assert.h>
#include <string.h>

const char *fate_describe(enum fate fate)
{
    static const char *const words[FATE_COUNT] = {
        [FATE_ALIVE] = "lives",
        [FATE_WALL] = "hit a wall",
        [FATE_SELF] = "bit itself",
        [FATE_POISON] = "ate poison",
        [FATE_GLUTTED] = "ate while glutted",
        [FATE_RIVAL] = "hit its rival",
        [FATE_HEAD_ON] = "met head on",
    };
    return words[fate];
}

void game_extend_snake(struct game *game, struct snake *snake, int cell)
{
    snake->ring[++snake->steps % BOARD_MAX_CELLS] = (uint16_t)cell;
    snake->length++;
    game->things[cell] = THING_SNAKE;
}

void game_next_stage(struct game *game)
{
    memset(game->things, THING_NONE, sizeof game->things);
    for (int player = 0; player < game->mode->snakes && !game->mode->arena; player++) {
        struct snake *snake = &game->snakes[player];
        snake->steps = snake->length = snake->turn_count = 0;
        snake->heading = game->starts[player].heading;
        snake->fate = FATE_ALIVE;
        for (int behind = SNAKE_START_LENGTH - 1; behind >= 0; behind--)
            game_extend_snake(game, snake, start_cell(&game->board, game->starts[player], behind));
    }
    game->stage++;
    game->status = GAME_PLAYING;
    game->still = true;
    game->mode->rules->lay_out(game);
}

static bool open_arena(struct game *game, const struct game_setup *setup, struct error *error)
{
    const struct speed *speed = setup->speed ? setup->speed : &speeds[SPEED_NORMAL];
    game->arena =
        (struct arena){setup->snakes ? setup->snakes : game->mode->snakes, speed->move_ms};
    if (setup->level)
        board_mark_barren(&game->board, setup->level->start);
    game_next_stage(game);
    for (int player = 0; player < game->arena.snakes; player++)
        if (!game->snakes[player].length)
            return FAIL(error, "this board has no room for %d snakes; try fewer, with --snakes",
                        game->arena.snakes);
    return true;
}

bool game_init(struct game *game, const struct game_setup *setup, struct error *error)
{
    const struct mode *mode = setup->mode;
    const struct level *level = setup->level;
    int width = level ? level->board.width : setup->width;
    int height = level ? level->board.height : setup->height;
    if (level && !mode->takes_levels)
        return FAIL(error, "%s has no mazes; choose another mode", mode->name);
    if (level && (width < mode->min_width || height < mode->min_height))
        return FAIL(error, "%s:%d: the board is %dx%d, and %s needs at least %dx%d", level->file,
                    level->start_line, width, height, mode->name, mode->min_width,
                    mode->min_height);
    if (width < mode->min_width || height < mode->min_height || width > BOARD_MAX_WIDTH ||
        height > BOARD_MAX_HEIGHT)
        return FAIL(error, "a board of %dx%d is out of range; %s takes %dx%d to %dx%d", width,
                    height, mode->name, mode->min_width, mode->min_height, BOARD_MAX_WIDTH,
                    BOARD_MAX_HEIGHT);

    memset(game, 0, sizeof *game);
    game->mode = mode;
    game->rng.state = setup->seed;
    game->wild.brief = setup->brief && mode->rules->surprises;
    if (level) {
        game->board = level->board;
        memcpy(game->level_name, level->name, sizeof game->level_name);
    }
    game->board.width = width;
    game->board.height = height;
    game->board.wraps = mode->wraps && !setup->walled;
    if (mode->arena)
        return open_arena(game, setup, error);
    if (!level)
        start_on_open_board(&game->board, mode->snakes, game->starts);
    else if (!start_in_maze(&game->board, level->start, mode->snakes, game->starts))
        return FAIL(error, "%s:%d: no room for %s to start and turn round in %s; try another mode",
                    level->file, level->start_line, mode->snakes > 1 ? "two snakes" : "the snake",
                    mode->name);
    game_next_stage(game);
    return true;
}

void game_turn(struct game *game, int player, enum direction direction)
{
    struct snake *snake = &game->snakes[player];
    enum direction gaze = snake_gaze(snake);
    if (direction == gaze || direction == direction_turn(gaze, 2) ||
        snake->turn_count == SNAKE_MAX_TURNS)
        return;
    if (wild_surprise(game) == SURPRISE_DEVIL)
        direction = direction_turn(direction, 2);
    snake->turns[snake->turn_count++] = direction;
}

bool game_may_set_off(const struct game *game, enum direction direction)
{
    if (!game->mode->rules->surprises || game->moves == 0)
        return true;
    enum direction back = direction_turn(game->snakes[0].heading, 2);
    bool trapped = true;
    for (enum direction way = 0; way < DIRECTION_COUNT; way++)
        trapped &= way == back || game_foresee(game, 0, way) != FATE_ALIVE;
    return trapped || (direction != back && game_foresee(game, 0, direction) == FATE_ALIVE);
}

void game_take_turn(struct snake *snake)
{
    if (snake->turn_count == 0)
        return;
    snake->heading = snake->turns[0];
    memmove(snake->turns, snake->turns + 1, (size_t)--snake->turn_count * sizeof *snake->turns);
}

static bool is_part_of(const struct snake *snake, int cell)
{
    for (int behind = 0; behind < snake->length; behind++)
        if (snake_cell(snake, behind) == cell)
            return true;
    return false;
}

static int cell_ahead(const struct game *game, const struct snake *snake)
{
    return board_neighbour(&game->board, snake_cell(snake, 0), snake->heading);
}

/* A tail leaves its cell in the same step, unless its snake is about to grow. */
static bool is_leaving_tail(const struct game *game, int player, int cell)
{
    for (int owner = 0; owner < game->mode->snakes; owner++) {
        const struct snake *snake = &game->snakes[owner];
        if (snake_cell(snake, snake->length - 1) != cell)
            continue;
        int ahead = cell_ahead(game, snake);
        return owner == player || ahead == NO_CELL || !food_lengthens(game->things[ahead]);
    }
    return false;
}

enum fate game_foresee(const struct game *game, int player, enum direction direction)
{
    const struct snake *snake = &game->snakes[player];
    int cell = board_neighbour(&game->board, snake_cell(snake, 0), direction);
    if (!board_can_enter(&game->board, cell))
        return FATE_WALL;
    switch (game->things[cell]) {
    case THING_NONE:
        return FATE_ALIVE;
    case THING_POISON:
        return FATE_POISON;
    case THING_SNAKE:
        if (is_leaving_tail(game, player, cell))
            return FATE_ALIVE;
        return is_part_of(snake, cell) ? FATE_SELF : FATE_RIVAL;
    default:
        return wild_surprise(game) == SURPRISE_GLUTTED ? FATE_GLUTTED : FATE_ALIVE;
    }
}

static bool heads_collide(const struct game *game)
{
    const struct snake *first = &game->snakes[0], *second = &game->snakes[1];
    int first_to = cell_ahead(game, first), second_to = cell_ahead(game, second);
    return (first_to == second_to && board_can_enter(&game->board, first_to)) ||
           (first_to == snake_cell(second, 0) && second_to == snake_cell(first, 0));
}

/* Gives each snake its fate for this step. True if all live. */
static bool judge(struct game *game)
{
    bool head_on = game->mode->snakes > 1 && heads_collide(game), all_live = true;
    for (int player = 0; player < game->mode->snakes; player++) {
        struct snake *snake = &game->snakes[player];
        snake->fate = head_on ? FATE_HEAD_ON : game_foresee(game, player, snake->heading);
        all_live &= snake->fate == FATE_ALIVE;
    }
    return all_live;
}

/* All tails move before any head, and new food falls last, so the snakes' order cannot matter. */
static void advance(struct game *game)
{
    int heads[GAME_MAX_SNAKES], snakes = game->mode->snakes;
    bool bitten = false;
    for (int player = 0; player < snakes; player++) {
        struct snake *snake = &game->snakes[player];
        heads[player] = cell_ahead(game, snake);
        if (food_lengthens(game->things[heads[player]]))
            bitten = true;
        else
            game->things[snake_cell(snake, --snake->length)] = THING_NONE;
    }
    for (int player = 0; player < snakes; player++) {
        struct snake *snake = &game->snakes[player];
        game_extend_snake(game, snake, game->mode->rules->eat(game, snake, heads[player]));
    }
    if (bitten && game->mode->rules->replenish)
        game->mode->rules->replenish(game);
}

static void end_move(struct game *game)
{
    game->moves++;
    if (game->mode->rules->end_move)
        game->mode->rules->end_move(game);
}

/* A dash goes on until the way is blocked or, where nothing blocks it, for one lap. */
static void step_dash(struct game *game)
{
    struct snake *snake = &game->snakes[0];
    enum direction before = snake->heading;
    if (game->wild.dash_steps == 0)
        game_take_turn(snake);
    bool across = snake->heading == DIRECTION_LEFT || snake->heading == DIRECTION_RIGHT;
    int lap = across ? game->board.width : game->board.height;
    bool blocked = game_foresee(game, 0, snake->heading) != FATE_ALIVE;
    if (blocked) /* Undo the turn, or the next one could lead the snake into its neck. */
        snake->heading = before;
    else
        advance(game);
    if (!blocked && game->status == GAME_PLAYING && ++game->wild.dash_steps < lap - 1 &&
        game_foresee(game, 0, snake->heading) == FATE_ALIVE)
        return;
    game->wild.dash_steps = snake->turn_count = 0;
    game->still = true;
    end_move(game);
}

void game_step(struct game *game)
{
    assert(game->status == GAME_PLAYING);
    game->still = false;
    if (game->mode->rules->step) {
        game->mode->rules->step(game);
        return;
    }
    if (wild_surprise(game) == SURPRISE_CHARGED) {
        step_dash(game);
        return;
    }
    for (int player = 0; player < game->mode->snakes; player++)
        game_take_turn(&game->snakes[player]);
    if (judge(game)) {
        advance(game);
    } else {
        game->status = GAME_OVER;
        game->snakes[0].turn_count = game->snakes[1].turn_count = 0;
    }
    end_move(game);
}

void game_move(struct game *game)
{
    do
        game_step(game);
    while (game->wild.dash_steps);
}
