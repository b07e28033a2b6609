/*
 * The hard rival: ever deeper alpha-beta search, as if the other snake saw each move coming. It
 * stops after about 50 judged positions, and takes a draw only to escape a loss. A position is
 * worth its share of the cells that it can reach first, counting on both tails to move; much more
 * if the other's share is too small to lie in, and much less if its own is; and a little for each
 * move towards an apple that it can reach first.
 */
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

struct lookahead {
    struct duel *duel;
    int snake;
    const uint16_t *distances; /* to the apple that it is after, or null */
    int start;                 /* its distance now */
    int step_worth;            /* of a move towards it */
    int work_left;
};

/* Both snakes' moves, and what it takes to undo them. */
struct clash {
    int cells[DUEL_SIDES];
    bool dead[DUEL_SIDES];
    struct runner runners[DUEL_SIDES];
    struct claim claims[DUEL_SIDES];
    int apples[DUEL_SIDES];
};

static struct clash advance(struct duel *duel, const enum direction ways[DUEL_SIDES])
{
    struct clash clash = {.runners = {duel->runners[0], duel->runners[1]},
                          .apples = {duel->apples[0], duel->apples[1]}};
    for (int i = 0; i < DUEL_SIDES; i++) {
        int cell = clash.cells[i] = duel->neighbours[duel->runners[i].head][ways[i]];
        clash.claims[i] = duel->claims[cell];
        duel->runners[i].tail_place += cell != clash.apples[0] && cell != clash.apples[1];
    }
    for (int i = 0; i < DUEL_SIDES; i++)
        clash.dead[i] = !duel_is_free(duel, clash.cells[i], 0) || clash.cells[0] == clash.cells[1];
    for (int i = 0; i < DUEL_SIDES; i++) {
        struct runner *runner = &duel->runners[i];
        runner->head = clash.cells[i];
        runner->heading = ways[i];
        duel->claims[runner->head] = (struct claim){(uint16_t)i, (int16_t)++runner->head_place};
        if (duel->apples[i] == clash.cells[0] || duel->apples[i] == clash.cells[1])
            duel->apples[i] = NO_CELL;
    }
    return clash;
}

static void take_back(struct duel *duel, const struct clash *clash)
{
    for (int i = 0; i < DUEL_SIDES; i++) {
        duel->runners[i] = clash->runners[i];
        duel->claims[clash->cells[i]] = clash->claims[i];
        duel->apples[i] = clash->apples[i];
    }
}

/* This snake's share of the board, less the other's. A share too small for a body costs more. */
static int judge(struct lookahead *search)
{
    struct duel *duel = search->duel;
    int shares[DUEL_SIDES], worth = 0;
    duel_divide(duel, MOST_DIVIDED, shares);
    search->work_left -= JUDGE_WORK;
    for (int i = 0; i < DUEL_SIDES; i++) {
        int need = MIN(duel_length(&duel->runners[i]), MOST_DIVIDED / 10) + 2;
        int part = SPACE_WORTH * shares[i] / (shares[0] + shares[1]) -
                   CRAMP_WORTH * MAX(need - shares[i], 0) / need;
        worth += i == search->snake ? part : -part;
    }
    return worth;
}

/*
 * The worth of a way, against the worst that the other can do and with the best moves after it,
 * kept between `low` and `high`. `food` is how many moves the snake is ahead of its apple: less
 * than 0 until it has eaten.
 */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MOST_DEPTH */
static int try_way(struct lookahead *search, int index, int depth, int food, int low, int high)
{
    struct duel *duel = search->duel;
    int own = search->snake;
    enum direction ways[DUEL_SIDES];
    ways[own] = duel_way(&duel->runners[own], index);
    if (search->distances && food <= 0) {
        int distance = search->distances[duel->neighbours[duel->runners[own].head][ways[own]]];
        food = distance ? -MIN(distance, search->start + 2 * MOST_DEPTH) : depth + BITE_STEPS;
    }
    for (int reply = 0; reply < DUEL_WAYS && low < high && search->work_left > 0; reply++) {
        ways[!own] = duel_way(&duel->runners[!own], reply);
        struct clash clash = advance(duel, ways);
        int worth = low;
        search->work_left--;
        if (clash.dead[own])
            worth = (clash.dead[!own] ? DRAW : -WIN) - depth;
        else if (clash.dead[!own])
            worth = WIN + depth;
        else if (depth == 1)
            worth = judge(search) + (food + search->start) * search->step_worth;
        else
            for (int next = 0; next < DUEL_WAYS && worth < high; next++)
                worth = try_way(search, next, depth - 1, food, worth, high);
        take_back(duel, &clash);
        high = MIN(high, worth);
    }
    return MAX(low, high);
}

/* The nearest apple that it can reach first. */
static void pick_apple(struct lookahead *search)
{
    const struct duel *duel = search->duel;
    for (int i = 0; i < DUEL_SIDES; i++) {
        const uint16_t *distances = duel->distances[i];
        int own = distances[duel->runners[search->snake].head];
        if (own < distances[duel->runners[!search->snake].head] &&
            (!search->distances || own < search->start)) {
            search->distances = distances;
            search->start = own;
        }
    }
}

enum direction rival_choose_hard(struct duel *duel, int snake)
{
    const struct runner *runner = &duel->runners[snake];
    bool leads = duel_length(runner) > duel_length(&duel->runners[!snake]);
    struct lookahead search = {duel, snake, .step_worth = leads ? STEP_WORTH / 2 : STEP_WORTH,
                               .work_left = MOST_WORK};
    pick_apple(&search);
    int chosen = 0;
    /* Each depth costs several times the last, so one that starts late would not be finished. */
    for (int depth = 1; depth <= MOST_DEPTH && search.work_left > MOST_WORK * 2 / 3; depth++) {
        int best = -2 * WIN, found = chosen;
        for (int i = 0; i < DUEL_WAYS; i++) {
            int index = (chosen + i) % DUEL_WAYS, whim = rng_below(&duel->rng, MOST_WHIM);
            int worth = whim + try_way(&search, index, depth, 0, best - whim, 2 * WIN);
            if (worth > best) {
                best = worth;
                found = index;
            }
        }
        /* If every way loses at this depth, keep the last depth's choice: the other may err. */
        if (search.work_left <= 0 || (depth > 1 && best < -WIN / 2))
            break;
        chosen = found;
    }
    return duel_way(runner, chosen);
}
