/*
 * Plans a route, follows it, and turns its moves into keys. On an empty board the tour plans it.
 * In mazes, gardens and surprises the snake roams: it eats only if its tail will stay within reach,
 * and otherwise takes the long way round to its tail and looks again. It swaps its keys for Devil,
 * avoids food from the Glutted warning on, and plans a series of Charged dashes to end in the open.
 */
#include "pilot/autopilot.h"

#include "game/food.h"
#include "game/wild.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

enum {
    /* A snake's prospects, from worst to best. Those below ESCAPES count the cells it can reach. */
    DEAD = -1,
    ESCAPES = BOARD_MAX_CELLS, /* some part of the body will be gone when the head gets there */
    SAFE = ESCAPES + 1,        /* the tail is within reach; plus the moves to it */

    WHIM_ONE_IN = 8, /* of stalling moves is any safe one, so that no loop lasts */
};

/* An imagined snake, whose head is the trail's. */
struct dummy {
    int tail; /* a place on the trail */
    enum direction heading;
    bool pair_eaten;
};

enum quest {
    QUEST_FOOD,
    QUEST_TAIL, /* the body stays put, as it would if every move brought a bite */
    QUEST_BODY, /* any part, as soon as it has been left */
};

void trail_init(struct trail *trail, const struct board *board)
{
    trail->cell_count = board_cells(board);
    trail->head = TRAIL_NOWHERE;
    trail->places[BOARD_WALL] = INT_MAX; /* as if by a snake that never leaves */
    for (int cell = 0; cell < trail->cell_count; cell++)
        trail->places[cell] = TRAIL_NOWHERE;
    board_list_neighbours(board, trail->neighbours);
}

void trail_load(struct trail *trail, const struct snake *snake)
{
    trail_rewind(trail, TRAIL_NOWHERE);
    for (int behind = snake->length - 1; behind >= 0; behind--)
        trail_push(trail, snake_cell(snake, behind));
}

static bool looms(const struct game *game, enum surprise surprise)
{
    return wild_surprise(game) == surprise || wild_warning(game) == surprise;
}

/* True while a surprise, in force or announced, makes it unwise to go for food. */
static bool must_fast(const struct game *game)
{
    return looms(game, SURPRISE_GLUTTED) || wild_surprise(game) == SURPRISE_CHARGED;
}

/* What lies on a cell, leaving out the snake itself and whatever the dummy has eaten. */
static enum thing thing_at(const struct autopilot *self, const struct game *game,
                           struct dummy dummy, int cell)
{
    enum thing thing = game->things[cell];
    bool gone =
        self->trail.places[cell] != TRAIL_NOWHERE || (thing == THING_PAIR && dummy.pair_eaten);
    return gone ? THING_NONE : thing;
}

static int other_of_pair(const struct game *game, int cell)
{
    int other = food_find(game, THING_PAIR);
    while (other == cell || game->things[other] != THING_PAIR)
        other++;
    return other;
}

/* Moves the dummy one cell. False, with nothing changed, if the way is blocked. */
static bool step(struct autopilot *self, const struct game *game, struct dummy *dummy,
                 enum direction way)
{
    struct trail *trail = &self->trail;
    int cell = trail->neighbours[trail->cells[trail->head]][way];
    if (trail->places[cell] > dummy->tail)
        return false;
    dummy->heading = way;
    enum thing thing = thing_at(self, game, *dummy, cell);
    dummy->tail += !food_lengthens(thing);
    if (thing == THING_PAIR) {
        dummy->pair_eaten = true;
        cell = other_of_pair(game, cell);
    }
    trail_push(trail, cell);
    return true;
}

/* Searches breadth first from the head. Returns the cell sought, or NO_CELL. */
static int flood(struct autopilot *self, const struct game *game, struct dummy dummy,
                 enum quest quest, int *reached)
{
    const struct trail *trail = &self->trail;
    bool fasting = looms(game, SURPRISE_GLUTTED);
    int first_way = rng_below(&self->rng, DIRECTION_COUNT), count = 0;
    memset(self->moves, 0, (size_t)trail->cell_count * sizeof *self->moves);
    self->queue[count++] = trail->cells[trail->head];
    self->moves[self->queue[0]] = 1;
    for (int done = 0; done < count; done++) {
        int cell = self->queue[done], moves = self->moves[cell];
        int vacated = dummy.tail + (quest == QUEST_TAIL ? 0 : moves - 1);
        for (int turn = 0; turn < DIRECTION_COUNT; turn++) {
            enum direction way = direction_turn((enum direction)first_way, turn);
            int next = trail->neighbours[cell][way];
            if (self->moves[next] || trail->places[next] > vacated ||
                (done == 0 && way == direction_turn(dummy.heading, 2)))
                continue;
            enum thing thing = thing_at(self, game, dummy, next);
            if (thing == THING_POISON || (thing != THING_NONE && fasting) ||
                (thing == THING_PAIR && quest != QUEST_FOOD))
                continue;
            self->moves[next] = (uint16_t)(moves + 1);
            self->sources[next] = (uint16_t)cell;
            self->queue[count++] = (uint16_t)next;
            if (quest == QUEST_FOOD ? thing != THING_NONE : trail->places[next] >= dummy.tail) {
                *reached = moves;
                return next;
            }
        }
    }
    *reached = count - 1;
    return NO_CELL;
}

static int prospect(struct autopilot *self, const struct game *game, struct dummy dummy)
{
    int reached;
    if (flood(self, game, dummy, QUEST_TAIL, &reached) != NO_CELL)
        return SAFE + reached;
    return flood(self, game, dummy, QUEST_BODY, &reached) != NO_CELL ? ESCAPES : reached;
}

/* The shortest route to the nearest food. False, leaving `route` empty, if it is not safe. */
static bool roam_plan(struct autopilot *self, const struct game *game, struct route *route)
{
    struct trail *trail = &self->trail;
    struct dummy dummy = {.heading = game->snakes[0].heading};
    int head = trail->head, length;
    route->length = 0;
    int cell = must_fast(game) ? NO_CELL : flood(self, game, dummy, QUEST_FOOD, &length);
    if (cell == NO_CELL)
        return false;
    for (int index = length - 1; index >= 0; index--, cell = self->sources[cell])
        route->cells[index] = (uint16_t)cell;
    for (int index = 0; index < length; index++) {
        enum direction way = 0;
        while (trail->neighbours[trail->cells[trail->head]][way] != route->cells[index])
            way++;
        step(self, game, &dummy, way);
    }
    if (prospect(self, game, dummy) >= SAFE)
        route->length = length;
    trail_rewind(trail, head);
    return route->length > 0;
}

/* Makes one move, which takes a charged snake as far as it can go. */
static void move(struct autopilot *self, const struct game *game, struct dummy *dummy,
                 enum direction way, bool charged)
{
    bool across = way == DIRECTION_LEFT || way == DIRECTION_RIGHT;
    int steps = charged ? (across ? game->board.width : game->board.height) - 1 : 1;
    while (steps > 0 && step(self, game, dummy, way))
        steps--;
}

/*
 * The prospect after a move. A dash never kills, so only the end of a charged snake's last one
 * matters: this tries the series that start that way, as numbers in base 3, until one ends safely.
 */
static int judge(struct autopilot *self, const struct game *game, enum direction way)
{
    static const int quarters[] = {0, 1, 3};
    bool charged = wild_surprise(game) == SURPRISE_CHARGED;
    if (!charged && game_foresee(game, 0, way) != FATE_ALIVE)
        return DEAD;
    int later = charged ? game->wild.surprise_moves - 1 : 0, series_count = 1;
    for (int i = 0; i < later; i++)
        series_count *= COUNT(quarters);
    int head = self->trail.head, best = DEAD;
    for (int series = 0; series < series_count && best < SAFE; series++) {
        struct dummy dummy = {.heading = game->snakes[0].heading};
        move(self, game, &dummy, way, charged);
        for (int i = 0, rest = series; i < later; i++, rest /= COUNT(quarters))
            move(self, game, &dummy,
                 direction_turn(dummy.heading, quarters[rest % COUNT(quarters)]), charged);
        int found = prospect(self, game, dummy);
        best = MAX(best, found);
        trail_rewind(&self->trail, head);
    }
    return best;
}

/*
 * The safest way to spend one move, or one dash; never the reverse of the heading. Taking the
 * longest way to the tail packs the body, which opens up the rest of the board.
 */
static enum direction roam_stall(struct autopilot *self, const struct game *game)
{
    enum direction heading = game->snakes[0].heading, chosen = heading;
    bool whim = rng_below(&self->rng, WHIM_ONE_IN) == 0;
    int best = DEAD, first_way = rng_below(&self->rng, DIRECTION_COUNT);
    for (int turn = 0; turn < DIRECTION_COUNT && !(whim && best >= SAFE); turn++) {
        enum direction way = direction_turn((enum direction)first_way, turn);
        if (way == direction_turn(heading, 2))
            continue;
        int found = judge(self, game, way);
        if (found > best) {
            best = found;
            chosen = way;
        }
    }
    return chosen;
}

/* True for a game of plain apples with no walls inside the board. */
static bool tour_suits(const struct game *game)
{
    for (int cell = 0; cell < board_cells(&game->board); cell++)
        if (game->board.ground[cell] != GROUND_OPEN)
            return false;
    return game->mode->rules->food == 1 << THING_APPLE;
}

/* The route's next cell, or NO_CELL if it is finished or events have overtaken it. */
static int next_on_route(const struct autopilot *self, const struct game *game)
{
    const struct route *route = &self->route;
    int done = game->moves - self->moves_before;
    if (done < 0 || done >= route->length || must_fast(game) ||
        (done > 0 && snake_cell(&game->snakes[0], 0) != route->cells[done - 1]) ||
        (self->to_food && game->things[route->cells[route->length - 1]] == THING_NONE))
        return NO_CELL;
    return route->cells[done];
}

/* False unless a turn leads into that cell and the snake would live. */
static bool steer_into(const struct game *game, int cell, enum direction *way)
{
    const struct snake *snake = &game->snakes[0];
    for (*way = 0; cell != NO_CELL && *way < DIRECTION_COUNT; ++*way)
        if (board_neighbour(&game->board, snake_cell(snake, 0), *way) == cell &&
            *way != direction_turn(snake->heading, 2))
            return game_foresee(game, 0, *way) == FATE_ALIVE;
    return false;
}

static enum direction choose_way(struct autopilot *self, const struct game *game)
{
    struct route *route = &self->route;
    enum direction way;
    if (steer_into(game, next_on_route(self, game), &way))
        return way;

    trail_load(&self->trail, &game->snakes[0]);
    self->moves_before = game->moves;
    bool touring = self->tour.trail && tour_plan(&self->tour, game, route);
    self->to_food = !touring && roam_plan(self, game, route);
    if (steer_into(game, next_on_route(self, game), &way))
        return way;
    route->length = 0;
    return roam_stall(self, game);
}

enum direction autopilot_choose(struct autopilot *self, const struct game *game)
{
    assert(game->mode->snakes == 1);
    if (!self->trail.cell_count) {
        trail_init(&self->trail, &game->board);
        if (tour_suits(game)) {
            lanes_lay(&self->tour.lanes, &game->board);
            self->tour.trail = &self->trail;
        }
    }
    enum direction heading = game->snakes[0].heading;
    if (game->wild.dash_steps)
        return heading;
    enum direction way = choose_way(self, game);
    bool swapped = wild_surprise(game) == SURPRISE_DEVIL && way != heading;
    return swapped ? direction_turn(way, 2) : way;
}
