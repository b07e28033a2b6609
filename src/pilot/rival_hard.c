/* The hard rival: ever deeper alpha-beta search, as if the other snake saw each move coming. */
#include "pilot/rival.h"

enum {
    /* The search is bounded by a count of its work, so that it is the same on every machine. */
    MOST_WORK = 2500,
    JUDGE_WORK = 48, /* where imagining one move of both snakes is 1 */
    MOST_DEPTH = 12,
    MOST_DIVIDED = 1500, /* cells, which keeps judging short on a large board */

    /* What things are worth to it. */
    SPACE_WORTH = 1000, /* all of the board */
    CRAMP_WORTH = 3000, /* leaving the other no room at all to lie in */
    STEP_WORTH = 60,    /* a move towards an apple; half that to the longer snake */
    BITE_STEPS = 2,
    MOST_WHIM = 8, /* random worth, or two hard rivals would mirror each other for ever */
    DRAW = -100000,
    WIN = 1000000,
};

struct duel {
    struct arena *arena;
    int snake;
    const uint16_t *distances; /* to the apple that it is after, or null */
    int start;                 /* its distance now */
    int step_worth;            /* of a move towards it */
    int work_left;
};

/* Both snakes' moves, and what it takes to undo them. */
struct clash {
    int cells[GAME_MAX_SNAKES];
    bool dead[GAME_MAX_SNAKES];
    struct runner runners[GAME_MAX_SNAKES];
    struct claim claims[GAME_MAX_SNAKES];
    int apples[GAME_MAX_SNAKES];
};

static struct clash advance(struct arena *arena, const enum direction ways[GAME_MAX_SNAKES])
{
    struct clash clash = {.runners = {arena->runners[0], arena->runners[1]},
                          .apples = {arena->apples[0], arena->apples[1]}};
    for (int i = 0; i < GAME_MAX_SNAKES; i++) {
        int cell = clash.cells[i] = arena->neighbours[arena->runners[i].head][ways[i]];
        clash.claims[i] = arena->claims[cell];
        arena->runners[i].tail_place += cell != clash.apples[0] && cell != clash.apples[1];
    }
    for (int i = 0; i < GAME_MAX_SNAKES; i++)
        clash.dead[i] =
            !arena_is_free(arena, clash.cells[i], 0) || clash.cells[0] == clash.cells[1];
    for (int i = 0; i < GAME_MAX_SNAKES; i++) {
        struct runner *runner = &arena->runners[i];
        runner->head = clash.cells[i];
        runner->heading = ways[i];
        arena->claims[runner->head] = (struct claim){(uint16_t)i, (int16_t)++runner->head_place};
        if (arena->apples[i] == clash.cells[0] || arena->apples[i] == clash.cells[1])
            arena->apples[i] = NO_CELL;
    }
    return clash;
}

static void take_back(struct arena *arena, const struct clash *clash)
{
    for (int i = 0; i < GAME_MAX_SNAKES; i++) {
        arena->runners[i] = clash->runners[i];
        arena->claims[clash->cells[i]] = clash->claims[i];
        arena->apples[i] = clash->apples[i];
    }
}

/* This snake's share of the board, less the other's. A share too small for a body costs more. */
static int judge(struct duel *duel)
{
    struct arena *arena = duel->arena;
    int shares[GAME_MAX_SNAKES], worth = 0;
    arena_divide(arena, MOST_DIVIDED, shares);
    duel->work_left -= JUDGE_WORK;
    for (int i = 0; i < GAME_MAX_SNAKES; i++) {
        int need = MIN(arena_length(&arena->runners[i]), MOST_DIVIDED / 10) + 2;
        int part = SPACE_WORTH * shares[i] / (shares[0] + shares[1]) -
                   CRAMP_WORTH * MAX(need - shares[i], 0) / need;
        worth += i == duel->snake ? part : -part;
    }
    return worth;
}

/*
 * The worth of a way, against the worst that the other can do and with the best moves after it,
 * kept between `low` and `high`. `food` is how many moves the snake is ahead of its apple: less
 * than 0 until it has eaten.
 */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MOST_DEPTH */
static int try_way(struct duel *duel, int index, int depth, int food, int low, int high)
{
    struct arena *arena = duel->arena;
    int own = duel->snake;
    enum direction ways[GAME_MAX_SNAKES];
    ways[own] = arena_way(&arena->runners[own], index);
    if (duel->distances && food <= 0) {
        int distance = duel->distances[arena->neighbours[arena->runners[own].head][ways[own]]];
        food = distance ? -MIN(distance, duel->start + 2 * MOST_DEPTH) : depth + BITE_STEPS;
    }
    for (int reply = 0; reply < ARENA_WAYS && low < high && duel->work_left > 0; reply++) {
        ways[!own] = arena_way(&arena->runners[!own], reply);
        struct clash clash = advance(arena, ways);
        int worth = low;
        duel->work_left--;
        if (clash.dead[own])
            worth = (clash.dead[!own] ? DRAW : -WIN) - depth;
        else if (clash.dead[!own])
            worth = WIN + depth;
        else if (depth == 1)
            worth = judge(duel) + (food + duel->start) * duel->step_worth;
        else
            for (int next = 0; next < ARENA_WAYS && worth < high; next++)
                worth = try_way(duel, next, depth - 1, food, worth, high);
        take_back(arena, &clash);
        high = MIN(high, worth);
    }
    return MAX(low, high);
}

/* The nearest apple that it can reach first. */
static void pick_apple(struct duel *duel)
{
    const struct arena *arena = duel->arena;
    for (int i = 0; i < GAME_MAX_SNAKES; i++) {
        const uint16_t *distances = arena->distances[i];
        int own = distances[arena->runners[duel->snake].head];
        if (own < distances[arena->runners[!duel->snake].head] &&
            (!duel->distances || own < duel->start)) {
            duel->distances = distances;
            duel->start = own;
        }
    }
}

enum direction rival_choose_hard(struct arena *arena, int snake)
{
    const struct runner *runner = &arena->runners[snake];
    bool leads = arena_length(runner) > arena_length(&arena->runners[!snake]);
    struct duel duel = {arena, snake, .step_worth = leads ? STEP_WORTH / 2 : STEP_WORTH,
                        .work_left = MOST_WORK};
    pick_apple(&duel);
    int chosen = 0;
    /* Each depth costs several times the last, so one that starts late would not be finished. */
    for (int depth = 1; depth <= MOST_DEPTH && duel.work_left > MOST_WORK * 2 / 3; depth++) {
        int best = -2 * WIN, found = chosen;
        for (int i = 0; i < ARENA_WAYS; i++) {
            int index = (chosen + i) % ARENA_WAYS, whim = rng_below(&arena->rng, MOST_WHIM);
            int worth = whim + try_way(&duel, index, depth, 0, best - whim, 2 * WIN);
            if (worth > best) {
                best = worth;
                found = index;
            }
        }
        /* If every way loses at this depth, keep the last depth's choice: the other may err. */
        if (duel.work_left <= 0 || (depth > 1 && best < -WIN / 2))
            break;
        chosen = found;
    }
    return arena_way(runner, chosen);
}
