#include "game/arena.h"

#include "game/food.h"

#include <stdio.h>
#include <stdlib.h>

/* A start is the best of so many drawn. Room beyond these distances makes it no better. */
enum { START_DRAWS = 48, ENOUGH_AHEAD = 12, ENOUGH_APART = 8, ENOUGH_INSIDE = 3 };

/* The snakes cover at most one cell in so many. A large board has an apple in so many. */
enum { CELLS_PER_SEGMENT = 6, CELLS_PER_APPLE = 130, LEAST_FULL_LENGTH = 6 };

const char *const arena_names[GAME_MAX_SNAKES] = {"Viper", "Adder", "Boa",   "Cobra",
                                                  "Krait", "Mamba", "Racer", "Taipan"};

int arena_moves_left(const struct game *game)
{
    return arena_moves(game, ARENA_ROUND_MS) - game->moves;
}

bool arena_is_finishing(const struct game *game)
{
    return arena_moves_left(game) <= arena_moves(game, ARENA_FINISH_MS);
}

int arena_full_length(const struct game *game)
{
    int share = board_cells(&game->board) / (CELLS_PER_SEGMENT * game_snakes(game));
    return MAX(share, LEAST_FULL_LENGTH);
}

int arena_distance(const struct game *game, int from, int to)
{
    int width = game->board.width, height = game->board.height;
    int across = abs(from % width - to % width), down = abs(from / width - to / width);
    return MIN(across, width - across) + MIN(down, height - down);
}

int arena_place(const struct game *game, int player)
{
    int place = 1;
    for (int other = 0; other < game_snakes(game); other++)
        place += game->snakes[other].score > game->snakes[player].score;
    return place;
}

void arena_rank(const struct game *game, int order[GAME_MAX_SNAKES])
{
    for (int player = 0; player < game_snakes(game); player++) {
        int at = player;
        for (; at > 0 && game->snakes[order[at - 1]].score < game->snakes[player].score; at--)
            order[at] = order[at - 1];
        order[at] = player;
    }
}

int arena_leader(const struct game *game)
{
    int order[GAME_MAX_SNAKES] = {0};
    arena_rank(game, order);
    return arena_place(game, order[1]) > 1 ? order[0] : GAME_NOBODY;
}

int arena_latest_death(const struct game *game)
{
    int latest = GAME_NOBODY, longest = 0;
    for (int player = 0; player < game_snakes(game); player++) {
        const struct snake *snake = &game->snakes[player];
        if (snake->fate != FATE_ALIVE && snake->away_moves > longest) {
            longest = snake->away_moves;
            latest = player;
        }
    }
    return latest;
}

static void score(const struct game *game, struct snake *snake, int points)
{
    snake->score += arena_is_finishing(game) ? 2 * points : points;
}

static void extend(struct game *game, struct snake *snake, int cell)
{
    enum thing thing = game->things[cell];
    game_extend_snake(game, snake, cell);
    if (snake->harmless_moves)
        game->things[cell] = (uint8_t)thing;
}

/* Takes the snake off the board, to come back after so many moves. */
static void lift(struct game *game, struct snake *snake, int moves)
{
    for (int behind = 0; snake_is_solid(snake) && behind < snake->length; behind++)
        game->things[snake_cell(snake, behind)] = THING_NONE;
    snake->length = snake->harmless_moves = 0;
    snake->away_moves = moves;
}

void arena_hand_over(struct game *game, int player, const struct holder *holder)
{
    struct snake *snake = &game->snakes[player];
    snprintf(snake->name, sizeof snake->name, "%s", holder->name);
    snake->score = holder->score;
    snake->kills = holder->kills;
    if (holder->anew && game->moves > 0) {
        lift(game, snake, 1);
        snake->fate = FATE_ALIVE;
    }
}

/* From a cell to the nearest head but that snake's. */
static int distance_to_heads(const struct game *game, const struct snake *own, int cell)
{
    int least = ENOUGH_APART;
    for (const struct snake *snake = game->snakes; snake < game->snakes + game_snakes(game);
         snake++)
        if (snake != own && snake->length)
            least = MIN(least, arena_distance(game, snake_cell(snake, 0), cell));
    return least;
}

/* Higher for a safer one, and 0 if the snake cannot start there. */
static int rate_start(const struct game *game, const struct snake *snake, struct start start)
{
    for (int behind = 0; behind < SNAKE_START_LENGTH; behind++)
        if (!food_fits(game, start_cell(&game->board, start, behind)))
            return 0;
    /* A snake that lay across an edge, or soon went over one, would be hard to find. */
    int x = start.head % game->board.width, y = start.head / game->board.width;
    int inside = MIN(MIN(x, game->board.width - 1 - x), MIN(y, game->board.height - 1 - y));
    int ahead = 0;
    for (int cell = start.head; ahead < ENOUGH_AHEAD; ahead++) {
        cell = board_neighbour(&game->board, cell, start.heading);
        if (!board_can_enter(&game->board, cell) || game->things[cell] == THING_SNAKE)
            break;
    }
    return ahead * distance_to_heads(game, snake, start.head) * (1 + MIN(inside, ENOUGH_INSIDE));
}

/* Where there is no room, the snake stays away for another move. */
static void bring_back(struct game *game, struct snake *snake, int harmless_moves, int draws)
{
    struct start best = {0};
    int best_rating = 0;
    while (draws--) {
        struct start start = {.head = rng_below(&game->rng, board_cells(&game->board))};
        start.heading = (enum direction)rng_below(&game->rng, DIRECTION_COUNT);
        int rating = rate_start(game, snake, start);
        if (rating > best_rating) {
            best_rating = rating;
            best = start;
        }
    }
    snake->away_moves = best_rating ? 0 : 1;
    if (!best_rating)
        return;
    snake->fate = FATE_ALIVE;
    snake->heading = best.heading;
    snake->turn_count = 0;
    snake->harmless_moves = harmless_moves;
    for (int behind = SNAKE_START_LENGTH - 1; behind >= 0; behind--)
        extend(game, snake, start_cell(&game->board, best, behind));
}

/* There is always an apple for each snake, and more on a large board. */
static void drop_apples(struct game *game)
{
    int wanted = MAX(game_snakes(game), board_cells(&game->board) / CELLS_PER_APPLE);
    for (int apples = food_count(game, THING_APPLE); apples < wanted; apples++)
        food_drop(game, THING_APPLE, food_fits);
}

static void lay_out(struct game *game)
{
    for (int player = 0; player < game_snakes(game); player++) {
        snprintf(game->snakes[player].name, SNAKE_NAME_SIZE, "%s", arena_names[player]);
        bring_back(game, &game->snakes[player], 0, board_cells(&game->board));
    }
    drop_apples(game);
}

/* The solid snake that lies on a cell, and how far behind its head. */
static int find_owner(const struct game *game, int cell, int *behind)
{
    for (int player = 0;; player++) {
        const struct snake *snake = &game->snakes[player];
        for (*behind = 0; snake_is_solid(snake) && *behind < snake->length; ++*behind)
            if (snake_cell(snake, *behind) == cell)
                return player;
    }
}

static bool grows(const struct game *game, const struct snake *snake, int to)
{
    return board_can_enter(&game->board, to) && food_lengthens(game->things[to]) &&
           snake->length < arena_full_length(game);
}

/* Gives a solid snake its fate and its killer. `to` has the cell that each head is making for. */
static void judge(struct game *game, int player, const int *to)
{
    struct snake *snake = &game->snakes[player];
    int cell = to[player], head = snake_cell(snake, 0), met = GAME_NOBODY;
    snake->killer = player;
    if (!board_can_enter(&game->board, cell)) {
        snake->fate = FATE_WALL;
        return;
    }
    for (int other = 0; other < game_snakes(game); other++) {
        const struct snake *rival = &game->snakes[other];
        bool swaps = to[other] == head && cell == snake_cell(rival, 0);
        if (other == player || !snake_is_solid(rival) || (to[other] != cell && !swaps))
            continue;
        met = swaps ? other : met;
        if (rival->length >= snake->length)
            snake->fate = FATE_HEAD_ON;
        if (rival->length > game->snakes[snake->killer].length)
            snake->killer = other;
    }
    if (snake->fate != FATE_ALIVE || met != GAME_NOBODY || game->things[cell] != THING_SNAKE)
        return;
    int behind, owner = find_owner(game, cell, &behind);
    const struct snake *hit = &game->snakes[owner];
    if (behind < hit->length - 1 || grows(game, hit, to[owner])) { /* Else that tail is leaving. */
        snake->fate = owner == player ? FATE_SELF : FATE_RIVAL;
        snake->killer = owner;
    }
}

static void drop_tail(struct game *game, struct snake *snake, int to)
{
    if (grows(game, snake, to))
        return;
    snake->length--;
    if (snake_is_solid(snake))
        game->things[snake_cell(snake, snake->length)] = THING_NONE;
}

static void move_head(struct game *game, struct snake *snake, int to)
{
    if (food_lengthens(game->things[to])) {
        score(game, snake, 1);
        game->bites++;
        game->things[to] = THING_NONE;
    }
    extend(game, snake, to);
}

/* It must not become an obstacle where another head has no time to turn. */
static bool may_turn_solid(const struct game *game, const struct snake *snake)
{
    for (int behind = 0; behind < snake->length; behind++) {
        int cell = snake_cell(snake, behind);
        if (game->things[cell] == THING_SNAKE || distance_to_heads(game, snake, cell) <= 2)
            return false;
        for (int ahead = 0; ahead < behind; ahead++)
            if (snake_cell(snake, ahead) == cell)
                return false;
    }
    return true;
}

/* A harmless snake passes through all others, and waits in front of a wall. */
static void drift(struct game *game, struct snake *snake, enum direction before, int to)
{
    if (board_can_enter(&game->board, to)) {
        drop_tail(game, snake, to);
        move_head(game, snake, to);
    } else {
        snake->heading = before;
        snake->turn_count = 0;
    }
    if (snake->harmless_moves > 1 || may_turn_solid(game, snake))
        snake->harmless_moves--;
    for (int behind = 0; !snake->harmless_moves && behind < snake->length; behind++)
        game->things[snake_cell(snake, behind)] = THING_SNAKE;
}

/* Every other cell of its body, as it was that long, turns into food. */
static void leave_remains(struct game *game, const struct snake *snake, int length)
{
    for (int behind = 1; behind < length; behind += 2)
        if (food_fits(game, snake_cell(snake, behind)))
            game->things[snake_cell(snake, behind)] = THING_APPLE;
}

/* The dead are lifted first, and all tails move before any head, so their order cannot matter. */
static void move_solid_snakes(struct game *game, const int *to)
{
    struct snake *snakes = game->snakes;
    int count = game_snakes(game), leader = arena_leader(game), remains[GAME_MAX_SNAKES] = {0};
    for (int player = 0; player < count; player++)
        if (snake_is_solid(&snakes[player]))
            judge(game, player, to);
    for (int player = 0; player < count; player++) {
        struct snake *snake = &snakes[player], *killer = &snakes[snake->killer];
        if (!snake_is_solid(snake) || snake->fate == FATE_ALIVE)
            continue;
        if (killer != snake) {
            killer->kills++;
            score(game, killer, player == leader ? ARENA_LEADER_POINTS : ARENA_KILL_POINTS);
        }
        remains[player] = snake->length;
        lift(game, snake, arena_moves(game, ARENA_AWAY_MS) + 1);
    }
    for (int player = 0; player < count; player++)
        if (snake_is_solid(&snakes[player]))
            drop_tail(game, &snakes[player], to[player]);
    for (int player = 0; player < count; player++)
        if (snake_is_solid(&snakes[player]))
            move_head(game, &snakes[player], to[player]);
    for (int player = 0; player < count; player++)
        leave_remains(game, &snakes[player], remains[player]);
}

static void step(struct game *game)
{
    int to[GAME_MAX_SNAKES] = {0};
    enum direction before[GAME_MAX_SNAKES] = {0};
    for (int player = 0; player < game_snakes(game); player++) {
        struct snake *snake = &game->snakes[player];
        before[player] = snake->heading;
        game_take_turn(snake);
        to[player] = board_neighbour(&game->board, snake_cell(snake, 0), snake->heading);
    }
    move_solid_snakes(game, to);
    for (int player = 0; player < game_snakes(game); player++) {
        struct snake *snake = &game->snakes[player];
        if (snake->harmless_moves)
            drift(game, snake, before[player], to[player]);
        else if (snake->away_moves && --snake->away_moves == 0)
            bring_back(game, snake, arena_moves(game, ARENA_HARMLESS_MS), START_DRAWS);
    }
    drop_apples(game);
    if (++game->moves == arena_moves(game, ARENA_ROUND_MS))
        game->status = GAME_OVER;
}

const struct rules arena_rules = {.lay_out = lay_out, .step = step, .food = 1 << THING_APPLE};
