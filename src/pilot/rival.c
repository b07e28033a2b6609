/* The duel, and the easy and normal rivals, which look one move ahead on it. */
#include "pilot/rival.h"

#include <limits.h>
#include <string.h>

enum { NEITHER = DUEL_SIDES };
enum { MARK_FIRST = 1, MARK_SECOND = 2, MARK_BOTH = 3, MARK_SETTLED = 4 };

enum {
    LATE_ONE_IN = 8,   /* of easy's moves go straight on, if that is safe */
    BLIND_ONE_IN = 12, /* of easy's moves go straight on, even into a crash */
    SPARE_ROOM = 8,    /* cells that normal wants, beyond twice its length */
    MOST_ROOM = 1000,
};

/* Finds each cell's moves to the apple. Paths end at a body's cell, and do not pass through it. */
static void measure(struct duel *duel, int apple, uint16_t *distances)
{
    memset(distances, 0xff, (size_t)duel->cell_count * sizeof *distances);
    distances[BOARD_WALL] = DUEL_FAR;
    if (apple == NO_CELL)
        return;
    int count = 0;
    distances[apple] = 0;
    duel->queue[count++] = (uint16_t)apple;
    for (int done = 0; done < count; done++) {
        int cell = duel->queue[done];
        for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
            int next = duel->neighbours[cell][way];
            if (next == BOARD_WALL || distances[next] != DUEL_FAR)
                continue;
            distances[next] = (uint16_t)(distances[cell] + 1);
            if (duel_is_free(duel, next, 1))
                duel->queue[count++] = (uint16_t)next;
        }
    }
}

void duel_load(struct duel *duel, const struct game *game, int snake)
{
    if (!duel->cell_count)
        board_list_neighbours(&game->board, duel->neighbours);
    duel->cell_count = board_cells(&game->board);
    duel->claims[BOARD_WALL] = (struct claim){NEITHER, INT16_MAX};
    int apples = 0;
    duel->apples[0] = duel->apples[1] = NO_CELL;
    for (int cell = 0; cell < duel->cell_count; cell++) {
        duel->claims[cell] = (struct claim){NEITHER, -1};
        if (game->things[cell] == THING_APPLE && apples < DUEL_SIDES)
            duel->apples[apples++] = cell;
    }
    duel->rng.state = (uint64_t)game->moves * DUEL_SIDES + (uint64_t)snake;
    for (int i = 0; i < DUEL_SIDES; i++) {
        const struct snake *body = &game->snakes[i];
        int head = snake_cell(body, 0), last = body->length - 1;
        duel->runners[i] = (struct runner){head, last, 0, body->heading};
        for (int place = 0; place <= last; place++)
            duel->claims[snake_cell(body, last - place)] =
                (struct claim){(uint16_t)i, (int16_t)place};
        duel->rng.state =
            rng_next(&duel->rng) + (uint64_t)(duel->apples[i] * BOARD_MAX_CELLS + head);
    }
    for (int i = 0; i < DUEL_SIDES; i++)
        measure(duel, duel->apples[i], duel->distances[i]);
}

/*
 * Spreads the marks of the queue's `count` cells a move at a time, and adds up the cells that get
 * each. A cell that two marks reach with the same move gets both. The inner loop has no branch,
 * which would be mispredicted half the time.
 */
static void flood(struct duel *duel, int count, int moves, int most, int totals[MARK_BOTH + 1])
{
    uint8_t *marks = duel->marks;
    for (int done = 0; done < count && count < most; moves++) {
        int end = count;
        for (int i = done; i < end; i++)
            marks[duel->queue[i]] |= MARK_SETTLED;
        for (; done < end; done++) {
            int cell = duel->queue[done], mark = marks[cell] & MARK_BOTH;
            for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
                int next = duel->neighbours[cell][way], before = marks[next];
                int open = (before < MARK_SETTLED) & duel_is_free(duel, next, moves);
                duel->queue[count] = (uint16_t)next;
                count += open & !before;
                marks[next] = (uint8_t)(before | open * mark);
            }
        }
    }
    for (int i = 0; i < count; i++) {
        totals[marks[duel->queue[i]] & MARK_BOTH]++;
        marks[duel->queue[i]] = 0;
    }
}

void duel_divide(struct duel *duel, int most, int shares[DUEL_SIDES])
{
    int totals[MARK_BOTH + 1] = {0};
    for (int i = 0; i < DUEL_SIDES; i++) {
        duel->queue[i] = (uint16_t)duel->runners[i].head;
        duel->marks[duel->queue[i]] = i ? MARK_SECOND : MARK_FIRST;
    }
    flood(duel, DUEL_SIDES, 1, most, totals);
    shares[0] = totals[MARK_FIRST];
    shares[1] = totals[MARK_SECOND];
}

/* The moves from a cell to the nearest apple, round the bodies as they lay at the load. */
static int duel_hunger(const struct duel *duel, int cell)
{
    return MIN(duel->distances[0][cell], duel->distances[1][cell]);
}

/* True if the other snake's head may enter the cell too, or its tail stay there as it eats. */
static bool is_contested(const struct duel *duel, int other, int cell)
{
    int head = duel->runners[other].head;
    for (enum direction way = 0; way < DIRECTION_COUNT; way++)
        if (duel->neighbours[head][way] == cell)
            return true;
    return duel->claims[cell].owner == other && duel_hunger(duel, head) == 1;
}

/* Of entering a free cell next. Room to go on counts first, then keeping clear of the other. */
static int safety(struct duel *duel, int snake, int cell)
{
    int enough = MIN(2 * duel_length(&duel->runners[snake]) + SPARE_ROOM, MOST_ROOM);
    int totals[MARK_BOTH + 1] = {0};
    duel->queue[0] = (uint16_t)cell;
    duel->marks[cell] = MARK_FIRST;
    flood(duel, 1, 2, enough, totals);
    return 2 * MIN(totals[MARK_FIRST], enough) + !is_contested(duel, !snake, cell);
}

/* The free way that is nearest to food, though a wary snake puts any gain in safety first. */
static enum direction choose_best(struct duel *duel, int snake, bool wary)
{
    const struct runner *runner = &duel->runners[snake];
    enum direction chosen = runner->heading;
    int best = INT_MIN;
    for (int i = 0; i < DUEL_WAYS; i++) {
        int cell = duel->neighbours[runner->head][duel_way(runner, i)];
        if (!duel_is_free(duel, cell, 1))
            continue;
        int safe = wary ? safety(duel, snake, cell) * (DUEL_FAR + 1) : 0;
        /* Between cells of equal worth it mostly keeps straight on, as a person does. */
        int worth = 8 * (safe - duel_hunger(duel, cell)) + rng_below(&duel->rng, i ? 3 : 8);
        if (worth > best) {
            best = worth;
            chosen = duel_way(runner, i);
        }
    }
    return chosen;
}

enum direction rival_choose_easy(struct duel *duel, int snake)
{
    const struct runner *runner = &duel->runners[snake];
    bool safe = duel_is_free(duel, duel->neighbours[runner->head][runner->heading], 1);
    if (rng_below(&duel->rng, safe ? LATE_ONE_IN : BLIND_ONE_IN) == 0)
        return runner->heading;
    return choose_best(duel, snake, false);
}

enum direction rival_choose_normal(struct duel *duel, int snake)
{
    return choose_best(duel, snake, true);
}
