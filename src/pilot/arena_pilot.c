/*
 * Each rival rates its three ways by the moves to the nearest prize, and adds for danger. What
 * makes them beatable is what makes a person so: they miss turns, and are slow to see a snake that
 * has just crossed their path. They keep no memory, and draw their whims from what is on the board.
 */
#include "pilot/arena_pilot.h"

#include "game/arena.h"

#include <string.h>

/* A search looks at so many cells at most, whatever the board. */
enum { MOST_CELLS = 600 };

/* A snake is cut off by reaching the cell so far ahead of it, from no farther than this. */
enum { CUT_AHEAD = 2, CUT_RANGE = 4 };

/* Costs, in moves. */
enum { COST_CONTESTED = 100, COST_SHUT_IN = 1000, COST_FATAL = 10000 };

/* Its chances are in a hundred moves. */
struct temper {
    int sight;     /* the moves within which it notices a prize */
    int dawdles;   /* the chance that it misses a turn which only leads to a prize */
    int lapses;    /* the chance that it overlooks the other heads, and the cell behind each */
    bool plans;    /* it wants room for its length */
    bool hunts;    /* it cuts off the leader */
    bool ruthless; /* it cuts off anyone, and leaves food that another will reach first */
};

/* tests/unit/pilot/test_arena_pilot.c plays these against a model of a person. */
const struct temper temper_easy = {.sight = 3, .dawdles = 65, .lapses = 75};
const struct temper temper_normal = {
    .sight = 6, .dawdles = 52, .lapses = 55, .plans = true, .hunts = true};
const struct temper temper_hard = {
    .sight = 14, .dawdles = 38, .lapses = 40, .plans = true, .hunts = true, .ruthless = true};

enum sight { SEEN_OPEN, SEEN_PRIZE, SEEN_CONTESTED, SEEN_BLOCKED };

struct view {
    const struct game *game;
    const struct temper *temper;
    const struct snake *own;
    uint8_t cells[BOARD_MAX_CELLS]; /* enum sight */
};

static bool is_other(const struct view *view, const struct snake *snake)
{
    return snake != view->own && snake_is_solid(snake);
}

static bool is_lost_to_another(const struct view *view, int cell)
{
    const struct game *game = view->game;
    int own = arena_distance(game, snake_cell(view->own, 0), cell);
    for (const struct snake *snake = game->snakes; snake < game->snakes + game_snakes(game);
         snake++)
        if (is_other(view, snake) && arena_distance(game, snake_cell(snake, 0), cell) + 1 < own)
            return true;
    return false;
}

static void mark(struct view *view, int cell, enum sight sight)
{
    if (cell != NO_CELL)
        view->cells[cell] = (uint8_t)MAX(view->cells[cell], sight);
}

/* Where its head may be next is dangerous, unless ours is longer. Beyond that it can be cut off. */
static void watch(struct view *view, const struct snake *other, bool is_prey)
{
    const struct board *board = &view->game->board;
    int head = snake_cell(other, 0), ahead = head;
    for (enum direction way = 0; way < DIRECTION_COUNT; way++)
        if (other->length >= view->own->length)
            mark(view, board_neighbour(board, head, way), SEEN_CONTESTED);
    for (int moves = 0; moves < CUT_AHEAD && ahead != NO_CELL; moves++)
        ahead = board_neighbour(board, ahead, other->heading);
    if (is_prey && ahead != NO_CELL && snake_is_solid(view->own) &&
        arena_distance(view->game, snake_cell(view->own, 0), ahead) <= CUT_RANGE)
        mark(view, ahead, SEEN_PRIZE);
}

static void look(struct view *view, bool lapses)
{
    const struct game *game = view->game;
    const struct temper *temper = view->temper;
    for (int cell = 0, cells = board_cells(&game->board); cell < cells; cell++) {
        bool blocked = game->things[cell] == THING_SNAKE || game->board.ground[cell] == GROUND_WALL;
        view->cells[cell] = blocked ? SEEN_BLOCKED : SEEN_OPEN;
        if (game->things[cell] == THING_APPLE &&
            !(temper->ruthless && is_lost_to_another(view, cell)))
            view->cells[cell] = SEEN_PRIZE;
    }
    for (int player = 0, leader = arena_leader(game); player < game_snakes(game); player++) {
        const struct snake *other = &game->snakes[player];
        if (is_other(view, other) && lapses)
            view->cells[snake_cell(other, 0)] = view->cells[snake_cell(other, 1)] = SEEN_OPEN;
        else if (is_other(view, other))
            watch(view, other, temper->ruthless || (temper->hunts && player == leader));
    }
}

static bool is_open(const struct view *view, int cell)
{
    return cell != NO_CELL && view->cells[cell] != SEEN_BLOCKED;
}

static int cost_of(const struct view *view, enum direction way)
{
    const struct board *board = &view->game->board;
    int start = board_neighbour(board, snake_cell(view->own, 0), way);
    if (!is_open(view, start))
        return COST_FATAL;
    struct {
        int cell, moves;
    } queue[MOST_CELLS + DIRECTION_COUNT];
    bool queued[BOARD_MAX_CELLS];
    memset(queued, false, (size_t)board_cells(board));
    queue[0].cell = start;
    queue[0].moves = 0;
    queued[start] = true;
    int room = view->temper->plans ? MIN(view->own->length, MOST_CELLS) : 0;
    int count = 1, nearest = view->temper->sight;
    for (int done = 0; done < count && count < MOST_CELLS; done++) {
        if (view->cells[queue[done].cell] == SEEN_PRIZE)
            nearest = MIN(nearest, queue[done].moves);
        if (queue[done].moves >= nearest && count >= room)
            break;
        for (enum direction onward = 0; onward < DIRECTION_COUNT; onward++) {
            int next = board_neighbour(board, queue[done].cell, onward);
            if (!is_open(view, next) || queued[next])
                continue;
            queued[next] = true;
            queue[count].cell = next;
            queue[count++].moves = queue[done].moves + 1;
        }
    }
    if (count < room)
        return COST_SHUT_IN + room - count;
    return nearest + (view->cells[start] == SEEN_CONTESTED ? COST_CONTESTED : 0);
}

enum direction arena_pilot_choose(const struct game *game, int snake, const struct temper *temper)
{
    enum { WANDERS = 6 }; /* the chance of a turn for no reason, so that it roams the board */
    struct view view;
    view.game = game;
    view.temper = temper;
    view.own = &game->snakes[snake];
    struct rng whim = {(uint64_t)game->moves * BOARD_MAX_CELLS + (uint64_t)snake_cell(view.own, 0)};
    look(&view, rng_below(&whim, 100) < temper->lapses);

    enum direction best = view.own->heading;
    int least = cost_of(&view, best);
    if (least < COST_CONTESTED && rng_below(&whim, 100) < temper->dawdles)
        return best;
    least += least == temper->sight && rng_below(&whim, 100) < WANDERS;
    enum direction side = direction_turn(best, 1 + 2 * rng_below(&whim, 2));
    for (int sides = 0; sides < 2; sides++, side = direction_turn(side, 2)) {
        int cost = cost_of(&view, side);
        if (cost < least) {
            least = cost;
            best = side;
        }
    }
    return best;
}
