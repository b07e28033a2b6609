/*
 * Fills an empty board. Any route along the lanes is safe; the search only makes it quick. For each
 * apple it starts from the shortest routes, counting on the tail to move, and anneals them. A try
 * leaves the route at one fork, may hug the body for a while, and finds its way back. A route costs
 * its own length, twice the mean distance from its end to where the next apple can fall, and a
 * little for each open side of the body.
 *
 * It follows only routes that end at the apple. While it has none it takes each junction's exits in
 * turn, and on a connected graph with as many entries as exits at each node, such a rotor walk
 * settles into a tour of every edge. Here the edges are the cells.
 *
 * On three rows the snake may start off the lanes. Two moves, away from the apple, put it on them.
 */
#include "pilot/autopilot.h"

#include "game/food.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TRIES = 140,
    MOST_WORK = 200000, /* cells walked and flooded, which bounds the time on a large board */
    MOST_DETOUR = 30,   /* moves that one try may add to the route */
    MOST_HUGS = 8,

    /* Costs, in hundredths of a move. */
    MOVE_COST = 100,
    NEXT_MOVE_COST = 200, /* to the next apple: dearer, as a cramped board stays cramped */
    OPEN_SIDE_COST = 30,
    FIRST_TOLERANCE = 300, /* by how much a try may be worse and still be built on */

    FAR = UINT16_MAX,
};

/* What a try does at a fork where both exits are as near the apple. */
enum habit { HABIT_HUG, HABIT_RANDOM, HABIT_ACROSS, HABIT_UPRIGHT, HABIT_COUNT };

struct trial {
    int branch; /* the step at which to leave the current route, or -1 to ignore that route */
    int hugs;   /* forks after it at which to keep to walls and body, wherever that leads */
    enum habit habit;
};

enum { MARK_QUEUED = 1, MARK_PASSED = 2 };

static const uint16_t *exits_after(const struct lanes *lanes, int cell)
{
    return lanes->junctions[lanes->after[cell]].exits;
}

/* How many of the cell's sides touch a wall or a snake whose tail is at that place. */
static int trail_contact(const struct trail *trail, int cell, int tail)
{
    const uint16_t *near = trail->neighbours[cell];
    return (trail->places[near[0]] >= tail) + (trail->places[near[1]] >= tail) +
           (trail->places[near[2]] >= tail) + (trail->places[near[3]] >= tail);
}

/* Queues a junction once. It has no branch, which would be mispredicted half the time. */
static inline int enqueue_if(struct tour *tour, int count, int junction, bool wanted)
{
    int fresh = wanted & !tour->marks[junction];
    tour->queue[count] = (uint16_t)junction;
    tour->marks[junction] |= (uint8_t)fresh;
    return count + fresh;
}

/*
 * Floods the lanes from the trail's head, one move at a time, as if the snake could wait anywhere
 * for its body to pass. Returns the moves to `goal` or, for NO_CELL, their sum over all free cells.
 */
static long long flood(struct tour *tour, int length, int goal)
{
    const struct lanes *lanes = &tour->lanes;
    const struct trail *trail = tour->trail;
    int tail = trail->head - length + 1, unreached = lanes->cell_count - length, done = 0;
    int last_junction = goal == NO_CELL ? -1 : lanes->before[goal];
    long long sum = 0;
    memset(tour->marks, 0, (size_t)lanes->junction_count);
    int count = enqueue_if(tour, 0, lanes->after[trail->cells[trail->head]], true);
    for (int moves = 1; unreached > 0; moves++) {
        int vacated = tail + moves - 1;
        sum += unreached;
        for (int end = count; done < end; done++) {
            int junction = tour->queue[done];
            if (junction == last_junction)
                return moves;
            tour->marks[junction] = MARK_PASSED;
            const uint16_t *exits = lanes->junctions[junction].exits;
            int first = exits[0], second = exits[1];
            int first_place = trail->places[first], second_place = trail->places[second];
            unreached -= (first_place < tail) + ((second_place < tail) & (first != second));
            count = enqueue_if(tour, count, lanes->after[first], first_place <= vacated);
            count = enqueue_if(tour, count, lanes->after[second], second_place <= vacated);
        }
        if (vacated <= trail->head) {
            int cell = trail->cells[vacated];
            bool awaited = tour->marks[lanes->before[cell]] == MARK_PASSED;
            count = enqueue_if(tour, count, lanes->after[cell], awaited);
        }
    }
    return sum;
}

/* Works back from the apple, through cells that are free in time for the earliest arrival. */
static void measure_distances(struct tour *tour)
{
    const struct lanes *lanes = &tour->lanes;
    int arrival = (int)flood(tour, tour->length, tour->apple), count = 0;
    memset(tour->distances, 0xff, (size_t)lanes->cell_count * sizeof *tour->distances);
    tour->distances[tour->apple] = 0;
    tour->queue[count++] = (uint16_t)tour->apple;
    for (int done = 0; done < count; done++) {
        int cell = tour->queue[done], distance = tour->distances[cell] + 1;
        for (int side = 0; side < 2; side++) {
            int entry = lanes->junctions[lanes->before[cell]].entries[side];
            if (tour->distances[entry] == FAR &&
                tour->trail->places[entry] < MAX(arrival - distance, 0)) {
                tour->distances[entry] = (uint16_t)distance;
                tour->queue[count++] = (uint16_t)entry;
            }
        }
    }
}

static int choose_by_habit(struct tour *tour, enum habit habit, const uint16_t exits[2])
{
    const struct trail *trail = tour->trail;
    if (habit == HABIT_HUG) {
        int tail = trail->head + 2 - tour->length;
        int lead = trail_contact(trail, exits[1], tail) - trail_contact(trail, exits[0], tail);
        if (lead)
            return exits[lead > 0];
    } else if (habit != HABIT_RANDOM) {
        bool first_is_across = abs(exits[0] - trail->cells[trail->head]) == 1;
        return exits[first_is_across != (habit == HABIT_ACROSS)];
    }
    return exits[rng_next(&tour->rng) & 1];
}

static int choose_at_fork(struct tour *tour, struct trial *trial, const uint16_t exits[2])
{
    const struct trail *trail = tour->trail;
    int step = trail->head + 1 - tour->length, first = exits[0], second = exits[1];
    if (step == trial->branch)
        return tour->current.cells[step] == first ? second : first;
    if (trial->hugs > 0) {
        trial->hugs--;
        return choose_by_habit(tour, HABIT_HUG, exits);
    }
    int rejoined = tour->leaving_steps[trail->cells[trail->head]];
    if (trial->branch >= 0 && rejoined > trial->branch)
        return tour->current.cells[rejoined];
    if (tour->distances[first] != tour->distances[second])
        return exits[tour->distances[second] < tour->distances[first]];
    if (tour->distances[first] == FAR && trail->places[first] != trail->places[second])
        return exits[trail->places[second] < trail->places[first]];
    return choose_by_habit(tour, trial->habit, exits);
}

/* Lays a route on the trail. False if it does not end at the apple within so many moves. */
static bool walk(struct tour *tour, struct trial trial, int most_moves)
{
    const struct lanes *lanes = &tour->lanes;
    struct trail *trail = tour->trail;
    trail_rewind(trail, tour->length - 1);
    int step = 0;
    for (; step < trial.branch; step++)
        trail_push(trail, tour->current.cells[step]);
    for (; step < most_moves; step++) { /* The tail is at the place `step`. */
        const uint16_t *exits = exits_after(lanes, trail->cells[trail->head]);
        int next;
        if (exits[0] == exits[1] || trail->places[exits[1]] > step)
            next = exits[0];
        else if (trail->places[exits[0]] > step)
            next = exits[1];
        else
            next = choose_at_fork(tour, &trial, exits);
        trail_push(trail, next);
        if (next == tour->apple) {
            int twin = lanes_twin(lanes, next);
            return twin == NO_CELL || trail->places[twin] < step ||
                   tour->length + 1 == lanes->cell_count;
        }
        if (tour->distances[next] != FAR && step + tour->distances[next] >= most_moves)
            return false;
    }
    return false;
}

/* True the first time that it is asked about the route on the trail, and seldom again. */
static bool is_new(struct tour *tour, uint64_t salt)
{
    uint64_t hash = salt;
    for (int place = tour->length; place <= tour->trail->head; place++)
        hash = (hash + tour->trail->cells[place]) * 0x9e3779b97f4a7c15U;
    uint64_t *slot = &tour->priced[hash >> (64 - TOUR_MEMORY_BITS)];
    bool fresh = *slot != hash;
    *slot = hash;
    return fresh;
}

/* The route's cost. Open sides of the body split the free space, those near the head longest. */
static long long price(struct tour *tour)
{
    const struct trail *trail = tour->trail;
    int length = tour->length + 1, tail = trail->head - tour->length;
    long long open_sides = 0;
    for (int ahead = 1; ahead < length; ahead++)
        open_sides +=
            ahead * (DIRECTION_COUNT - trail_contact(trail, trail->cells[tail + ahead], tail));
    return MOVE_COST * (tail + 1) + OPEN_SIDE_COST * open_sides / length +
           NEXT_MOVE_COST * flood(tour, length, NO_CELL) / MAX(trail->cell_count - length, 1);
}

static void copy_route(const struct tour *tour, struct route *route)
{
    route->length = tour->trail->head + 1 - tour->length;
    memcpy(route->cells, tour->trail->cells + tour->length,
           (size_t)route->length * sizeof *route->cells);
}

/* Makes the route on the trail the current one. */
static void adopt(struct tour *tour)
{
    struct trail *trail = tour->trail;
    struct route *current = &tour->current;
    for (int step = 0; step < current->length; step++)
        tour->leaving_steps[current->cells[step]] = -1;
    copy_route(tour, current);
    trail_rewind(trail, tour->length - 1);
    tour->fork_count = 0;
    for (int step = 0; step < current->length; step++) {
        int cell = trail->cells[trail->head];
        const uint16_t *exits = exits_after(&tour->lanes, cell);
        if (exits[0] != exits[1] && MAX(trail->places[exits[0]], trail->places[exits[1]]) <= step)
            tour->forks[tour->fork_count++] = (uint16_t)step;
        tour->leaving_steps[cell] = step;
        trail_push(trail, current->cells[step]);
    }
}

/* Tries each habit; then, until a route is found, more and more hugs; then changes to it. */
static struct trial invent(struct tour *tour, int tried)
{
    struct rng *rng = &tour->rng;
    struct trial trial = {.branch = -1, .habit = (enum habit)(tried % HABIT_COUNT)};
    if (tried < HABIT_COUNT)
        return trial;
    if (tour->fork_count)
        trial.branch = tour->forks[rng_below(rng, tour->fork_count)];
    trial.hugs = rng_below(rng, tour->fork_count ? MOST_HUGS + 1 : tried);
    return trial;
}

/*
 * Looks for a route to the apple that is short and leaves the next apple close, wherever it falls,
 * by simulated annealing: each try leaves the current route at one fork and finds its way back.
 * The trail holds just the body, before and after. False, with an empty route, if work runs out.
 */
static bool search_route(struct tour *tour, int apple, struct route *route)
{
    int cells = tour->lanes.cell_count;
    tour->apple = apple;
    tour->length = tour->trail->head + 1;
    tour->current.length = tour->fork_count = route->length = 0;
    memset(tour->leaving_steps, 0xff, (size_t)cells * sizeof *tour->leaving_steps);
    measure_distances(tour);

    uint64_t salt = rng_next(&tour->rng);
    long long current_cost = INT_MAX, least_cost = INT_MAX;
    int tries = MIN(MOST_TRIES, cells), work = 0;
    for (int tried = 0; tried < tries && work < MOST_WORK; tried++) {
        int most_moves = route->length ? MIN(tour->current.length + MOST_DETOUR, cells) : cells;
        bool arrived = walk(tour, invent(tour, tried), most_moves);
        work += tour->trail->head + 1 - tour->length;
        if (!arrived || !is_new(tour, salt))
            continue;
        work += cells;
        long long cost = price(tour);
        if (cost < least_cost) {
            least_cost = cost;
            copy_route(tour, route);
        }
        if (cost < current_cost + FIRST_TOLERANCE * (tries - tried) / tries) {
            current_cost = cost;
            adopt(tour);
        }
    }
    trail_rewind(tour->trail, tour->length - 1);
    return route->length > 0;
}

/* Reverses the lanes if the snake lies along them backwards. False if it does neither. */
static bool align_lanes(struct tour *tour)
{
    const struct trail *trail = tour->trail;
    bool forwards = true, backwards = true;
    for (int place = 0; place < trail->head && (forwards || backwards); place++) {
        forwards &= lanes_lead(&tour->lanes, trail->cells[place], trail->cells[place + 1]);
        backwards &= lanes_lead(&tour->lanes, trail->cells[place + 1], trail->cells[place]);
    }
    if (backwards && !forwards)
        lanes_reverse(&tour->lanes);
    return forwards || backwards;
}

/*
 * Two moves without a bite put a new snake on the lanes. Of the open boards, only those of three
 * rows need them, and there the apple cannot block both the top row and the bottom one.
 */
static bool join_lanes(struct tour *tour, const struct game *game, struct route *route)
{
    if (game->snakes[0].length != SNAKE_START_LENGTH)
        return false;
    for (int reversals = 0; reversals < 2; reversals++) {
        for (int sides = 0; sides < 4; sides++) {
            uint16_t first = exits_after(&tour->lanes, snake_cell(&game->snakes[0], 0))[sides / 2];
            uint16_t second = exits_after(&tour->lanes, first)[sides % 2];
            if (game->things[first] == THING_NONE && game->things[second] == THING_NONE) {
                route->cells[0] = first;
                route->cells[1] = second;
                route->length = 2;
                return true;
            }
        }
        lanes_reverse(&tour->lanes);
    }
    return false;
}

static bool can_enter(const struct tour *tour, int cell, int apple)
{
    const struct trail *trail = tour->trail;
    int twin = lanes_twin(&tour->lanes, cell);
    if (cell == apple && twin != NO_CELL && trail->places[twin] != TRAIL_NOWHERE)
        return trail->head + 2 == trail->cell_count;
    return trail->places[cell] <= 0;
}

/* The body can block the exit whose turn it is only on the first visit to a junction. */
int tour_follow_rotor(struct tour *tour, int apple)
{
    int head = tour->trail->cells[tour->trail->head];
    const uint16_t *exits = exits_after(&tour->lanes, head);
    uint8_t *rotor = &tour->rotors[tour->lanes.after[head]];
    int side = exits[!*rotor] == apple ? !*rotor : *rotor;
    if (!can_enter(tour, exits[side], apple))
        side = !side;
    *rotor = !side;
    return exits[side];
}

bool tour_plan(struct tour *tour, const struct game *game, struct route *route)
{
    if (!align_lanes(tour))
        return join_lanes(tour, game, route);
    int apple = food_find(game, THING_APPLE);
    if (!search_route(tour, apple, route))
        route->cells[route->length++] = (uint16_t)tour_follow_rotor(tour, apple);
    return true;
}
