/* The arena, and the easy and normal rivals, which look one move ahead on it. */
#include "pilot/rival.h"

#include <limits.h>
#include <string.h>

enum { NEITHER = GAME_MAX_SNAKES };
enum { MARK_FIRST = 1, MARK_SECOND = 2, MARK_BOTH = 3, MARK_SETTLED = 4 };

enum {
    LATE_ONE_IN = 8,   /* of easy's moves go straight on, if that is safe */
    BLIND_ONE_IN = 12, /* of easy's moves go straight on, even into a crash */
    SPARE_ROOM = 8,    /* cells that normal wants, beyond twice its length */
    MOST_ROOM = 1000,
};

/* Finds each cell's moves to the apple. Paths end at a body's cell, and do not pass through it. */
static void measure(struct arena *arena, int apple, uint16_t *distances)
{
    memset(distances, 0xff, (size_t)arena->cell_count * sizeof *distances);
    distances[BOARD_WALL] = ARENA_FAR;
    if (apple == NO_CELL)
        return;
    int count = 0;
    distances[apple] = 0;
    arena->queue[count++] = (uint16_t)apple;
    for (int done = 0; done < count; done++) {
        int cell = arena->queue[done];
        for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
            int next = arena->neighbours[cell][way];
            if (next == BOARD_WALL || distances[next] != ARENA_FAR)
                continue;
            distances[next] = (uint16_t)(distances[cell] + 1);
            if (arena_is_free(arena, next, 1))
                arena->queue[count++] = (uint16_t)next;
        }
    }
}

void arena_load(struct arena *arena, const struct game *game, int snake)
{
    if (!arena->cell_count)
        board_list_neighbours(&game->board, arena->neighbours);
    arena->cell_count = board_cells(&game->board);
    arena->claims[BOARD_WALL] = (struct claim){NEITHER, INT16_MAX};
    int apples = 0;
    arena->apples[0] = arena->apples[1] = NO_CELL;
    for (int cell = 0; cell < arena->cell_count; cell++) {
        arena->claims[cell] = (struct claim){NEITHER, -1};
        if (game->things[cell] == THING_APPLE && apples < GAME_MAX_SNAKES)
            arena->apples[apples++] = cell;
    }
    arena->rng.state = (uint64_t)game->moves * GAME_MAX_SNAKES + (uint64_t)snake;
    for (int i = 0; i < GAME_MAX_SNAKES; i++) {
        const struct snake *body = &game->snakes[i];
        int head = snake_cell(body, 0), last = body->length - 1;
        arena->runners[i] = (struct runner){head, last, 0, body->heading};
        for (int place = 0; place <= last; place++)
            arena->claims[snake_cell(body, last - place)] =
                (struct claim){(uint16_t)i, (int16_t)place};
        arena->rng.state =
            rng_next(&arena->rng) + (uint64_t)(arena->apples[i] * BOARD_MAX_CELLS + head);
    }
    for (int i = 0; i < GAME_MAX_SNAKES; i++)
        measure(arena, arena->apples[i], arena->distances[i]);
}

/*
 * Spreads the marks of the queue's `count` cells a move at a time, and adds up the cells that get
 * each. A cell that two marks reach with the same move gets both. The inner loop has no branch,
 * which would be mispredicted half the time.
 */
static void flood(struct arena *arena, int count, int moves, int most, int totals[MARK_BOTH + 1])
{
    uint8_t *marks = arena->marks;
    for (int done = 0; done < count && count < most; moves++) {
        int end = count;
        for (int i = done; i < end; i++)
            marks[arena->queue[i]] |= MARK_SETTLED;
        for (; done < end; done++) {
            int cell = arena->queue[done], mark = marks[cell] & MARK_BOTH;
            for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
                int next = arena->neighbours[cell][way], before = marks[next];
                int open = (before < MARK_SETTLED) & arena_is_free(arena, next, moves);
                arena->queue[count] = (uint16_t)next;
                count += open & !before;
                marks[next] = (uint8_t)(before | open * mark);
            }
        }
    }
    for (int i = 0; i < count; i++) {
        totals[marks[arena->queue[i]] & MARK_BOTH]++;
        marks[arena->queue[i]] = 0;
    }
}

void arena_divide(struct arena *arena, int most, int shares[GAME_MAX_SNAKES])
{
    int totals[MARK_BOTH + 1] = {0};
    for (int i = 0; i < GAME_MAX_SNAKES; i++) {
        arena->queue[i] = (uint16_t)arena->runners[i].head;
        arena->marks[arena->queue[i]] = i ? MARK_SECOND : MARK_FIRST;
    }
    flood(arena, GAME_MAX_SNAKES, 1, most, totals);
    shares[0] = totals[MARK_FIRST];
    shares[1] = totals[MARK_SECOND];
}

/* The moves from a cell to the nearest apple, round the bodies as they lay at the load. */
static int arena_hunger(const struct arena *arena, int cell)
{
    return MIN(arena->distances[0][cell], arena->distances[1][cell]);
}

/* True if the other snake's head may enter the cell too, or its tail stay there as it eats. */
static bool is_contested(const struct arena *arena, int other, int cell)
{
    int head = arena->runners[other].head;
    for (enum direction way = 0; way < DIRECTION_COUNT; way++)
        if (arena->neighbours[head][way] == cell)
            return true;
    return arena->claims[cell].owner == other && arena_hunger(arena, head) == 1;
}

/* Of entering a free cell next. Room to go on counts first, then keeping clear of the other. */
static int safety(struct arena *arena, int snake, int cell)
{
    int enough = MIN(2 * arena_length(&arena->runners[snake]) + SPARE_ROOM, MOST_ROOM);
    int totals[MARK_BOTH + 1] = {0};
    arena->queue[0] = (uint16_t)cell;
    arena->marks[cell] = MARK_FIRST;
    flood(arena, 1, 2, enough, totals);
    return 2 * MIN(totals[MARK_FIRST], enough) + !is_contested(arena, !snake, cell);
}

/* The free way that is nearest to food, though a wary snake puts any gain in safety first. */
static enum direction choose_best(struct arena *arena, int snake, bool wary)
{
    const struct runner *runner = &arena->runners[snake];
    enum direction chosen = runner->heading;
    int best = INT_MIN;
    for (int i = 0; i < ARENA_WAYS; i++) {
        int cell = arena->neighbours[runner->head][arena_way(runner, i)];
        if (!arena_is_free(arena, cell, 1))
            continue;
        int safe = wary ? safety(arena, snake, cell) * (ARENA_FAR + 1) : 0;
        /* Between cells of equal worth it mostly keeps straight on, as a person does. */
        int worth = 8 * (safe - arena_hunger(arena, cell)) + rng_below(&arena->rng, i ? 3 : 8);
        if (worth > best) {
            best = worth;
            chosen = arena_way(runner, i);
        }
    }
    return chosen;
}

enum direction rival_choose_easy(struct arena *arena, int snake)
{
    const struct runner *runner = &arena->runners[snake];
    bool safe = arena_is_free(arena, arena->neighbours[runner->head][runner->heading], 1);
    if (rng_below(&arena->rng, safe ? LATE_ONE_IN : BLIND_ONE_IN) == 0)
        return runner->heading;
    return choose_best(arena, snake, false);
}

enum direction rival_choose_normal(struct arena *arena, int snake)
{
    return choose_best(arena, snake, true);
}
