/*
 * The date picks a theme: some pieces, and an idea for the solution to hinge on. The search draws
 * symmetric rooms with those pieces, takes the best, and then changes one thing at a time, keeping
 * each change that puzzle_maker_judge.c finds no worse. It stops after a counted amount of work.
 *
 * Any change here, in the judge or in the rules changes every day's puzzle. All sums are in
 * integers, and no expression draws two numbers: C leaves their order open.
 */
#include "pilot/puzzle_maker.h"

#include "base/alloc.h"
#include "game/daily.h"
#include "pilot/puzzle_maker_judge.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_PIECES = 12, MOST_START_LENGTH = 5, WORST_MERIT = INT_MIN / 2 };
enum { DAY_WORK = 2000000, FIRST_ROOMS_WORK = 150000, PATIENCE = 300000, RESCUE_WORK = 100000 };
enum { SLACK = 3 };

struct puzzle_theme {
    const char *pieces; /* their signs; apples may come and go */
    unsigned ideas;
};

/* Each list's length is prime to the number of days that draw on it, so a weekday gets them all. */
static const struct puzzle_theme easy_themes[] = {
    {"~aa", IDEA_BRIDGE | IDEA_REACH}, {"caa", IDEA_SHUTTLE}, {"d_aa", IDEA_WEIGHT | IDEA_REACH},
    {"ppaa", IDEA_BACKWARDS},          {"~ca", IDEA_SINK},    {"d_ca", IDEA_PAPERWEIGHT},
    {"caa", IDEA_SLIPSTREAM},
};
static const struct puzzle_theme middle_themes[] = {
    {"~aaa", IDEA_BRIDGE | IDEA_REACH},
    {"d_caa", IDEA_PAPERWEIGHT},
    {"ppcaa", IDEA_BACKWARDS},
    {"~d_aa", IDEA_BRIDGE | IDEA_WEIGHT},
    {"ccaa", IDEA_SHUTTLE},
    {"ppd_aa", IDEA_SPLIT},
    {"~caa", IDEA_SINK},
    {"d_aaa", IDEA_WEIGHT | IDEA_REACH},
    {"~ppaa", IDEA_SPLIT},
    {"d_caa", IDEA_DOORSTOP},
};
static const struct puzzle_theme hard_themes[] = {
    {"d_caaa", IDEA_PAPERWEIGHT | IDEA_SHUTTLE},
    {"~ppaaa", IDEA_BRIDGE | IDEA_BACKWARDS},
    {"~caaa", IDEA_SINK},
    {"ppd_aaa", IDEA_WEIGHT | IDEA_SPLIT},
    {"ppcaaa", IDEA_BACKWARDS | IDEA_SHUTTLE},
    {"~d_aaa", IDEA_BRIDGE | IDEA_WEIGHT},
    {"d_caaa", IDEA_WEIGHT | IDEA_SHUTTLE},
};

/* If the day's theme has given no fit room when the work is done, this one soon does. */
static const struct puzzle_theme rescue_theme = {"aaa", 0};

static const struct puzzle_weekday {
    const struct puzzle_theme *themes;
    int theme_count;
    int days, turn; /* how many days of a week draw on those themes, and which of them this is */
    int par, traps;
    int area, apples; /* about that many cells, and at most that many apples */
} week[] = {
    {easy_themes, COUNT(easy_themes), 2, 0, 16, 2, 20, 2}, /* Monday */
    {easy_themes, COUNT(easy_themes), 2, 1, 22, 3, 24, 3},
    {middle_themes, COUNT(middle_themes), 3, 0, 27, 4, 26, 3},
    {middle_themes, COUNT(middle_themes), 3, 1, 33, 5, 28, 4},
    {hard_themes, COUNT(hard_themes), 2, 0, 40, 6, 30, 4},
    {hard_themes, COUNT(hard_themes), 2, 1, 52, 8, 32, 5},
    {middle_themes, COUNT(middle_themes), 3, 2, 30, 5, 28, 4},
};

/* What the search changes. */
struct room_plan {
    int width, height;
    bool flips_x, flips_y; /* what takes a wall to its image */
    struct room_draft walls;
    struct pool {
        int left, top, width, height;
    } pool; /* it lies under the walls and pieces */
    char pieces[MOST_PIECES + 1];
    int cells[MOST_PIECES];
    int snake[MOST_START_LENGTH], length; /* from the head on */
};

struct maker {
    struct rng rng;
    const struct puzzle_weekday *weekday;
    const struct puzzle_theme *theme;
    struct judge judge;
    struct room_draft best; /* of the fit rooms */
    int best_merit;
};

static int between(struct maker *maker, int low, int high)
{
    return low + rng_below(&maker->rng, high - low + 1);
}

static int cell_at(int x, int y)
{
    return (y + 1) * DRAFT_WIDTH + x + 1;
}

static int any_cell(struct maker *maker, const struct room_plan *plan)
{
    int i = rng_below(&maker->rng, plan->width * plan->height);
    return cell_at(i % plan->width, i / plan->width);
}

static bool is_inside(const struct room_plan *plan, int cell)
{
    int x = cell % DRAFT_WIDTH, y = cell / DRAFT_WIDTH;
    return x >= 1 && x <= plan->width && y >= 1 && y <= plan->height;
}

/* Builds or clears a wall of one or two cells, and its image. */
static void change_wall(struct maker *maker, struct room_plan *plan)
{
    int cell = any_cell(maker, plan), step = draft_steps[between(maker, 0, DIRECTION_COUNT - 1)];
    char sign = plan->walls.signs[cell] == TILE_WALL ? TILE_FLOOR : TILE_WALL;
    for (int n = between(maker, 1, 2); n > 0 && is_inside(plan, cell); n--, cell += step) {
        int x = cell % DRAFT_WIDTH - 1, y = cell / DRAFT_WIDTH - 1;
        int image = cell_at(plan->flips_x ? plan->width - 1 - x : x,
                            plan->flips_y ? plan->height - 1 - y : y);
        plan->walls.signs[cell] = plan->walls.signs[image] = sign;
    }
}

static void place_pool(struct maker *maker, struct room_plan *plan)
{
    struct pool *pool = &plan->pool;
    pool->width = between(maker, 2, plan->width - 1);
    pool->height = between(maker, 2, plan->height);
    pool->left = between(maker, 0, plan->width - pool->width);
    pool->top = between(maker, 0, plan->height - pool->height);
}

/* A door stands between two walls, and may be let into one. Anything else needs floor. */
static bool can_stand(const struct room_plan *plan, char piece, int cell)
{
    const char *at = plan->walls.signs + cell;
    if (piece != TILE_DOOR)
        return *at != TILE_WALL;
    bool across = at[-1] == TILE_WALL && at[1] == TILE_WALL;
    bool upright = at[-DRAFT_WIDTH] == TILE_WALL && at[DRAFT_WIDTH] == TILE_WALL;
    return across != upright;
}

static void place_piece(struct maker *maker, struct room_plan *plan, int i)
{
    enum { TRIES = 12 };
    for (int try = 0; try < TRIES; try++) {
        plan->cells[i] = any_cell(maker, plan);
        if (can_stand(plan, plan->pieces[i], plan->cells[i]))
            break;
    }
}

static void place_snake(struct maker *maker, struct room_plan *plan)
{
    int length = between(maker, 3, MOST_START_LENGTH), way = between(maker, 0, DIRECTION_COUNT - 1);
    plan->snake[0] = any_cell(maker, plan);
    plan->length = 1;
    for (int turns = 0; plan->length < length && turns < DIRECTION_COUNT;) {
        int cell = plan->snake[plan->length - 1] + draft_steps[way];
        if (plan->walls.signs[cell] != TILE_WALL) {
            plan->snake[plan->length++] = cell;
        } else {
            way = (way + 2 * between(maker, 0, 1) + 1) % DIRECTION_COUNT;
            turns++;
        }
    }
}

/* False if things are in each other's way. */
static bool draw(const struct room_plan *plan, struct room_draft *room)
{
    const struct pool *pool = &plan->pool;
    *room = plan->walls;
    for (int i = 0; i < pool->width * pool->height; i++) {
        char *sign =
            &room->signs[cell_at(pool->left + i % pool->width, pool->top + i / pool->width)];
        if (*sign == TILE_FLOOR)
            *sign = TILE_WATER;
    }
    for (int i = 0; plan->pieces[i]; i++) {
        char *sign = &room->signs[plan->cells[i]];
        if (!can_stand(plan, plan->pieces[i], plan->cells[i]) || !strchr("#.~", *sign))
            return false;
        *sign = plan->pieces[i];
    }
    for (int behind = 0; behind < plan->length; behind++) {
        int cell = plan->snake[behind];
        if (room->signs[cell] != TILE_FLOOR)
            return false;
        room->signs[cell] = '@';
        for (int way = 0; way < DIRECTION_COUNT && behind; way++)
            if (cell + draft_steps[way] == plan->snake[behind - 1])
                room->signs[cell] = "^>v<"[way];
    }
    return plan->length > 1;
}

static void invent(struct maker *maker, struct room_plan *plan)
{
    const char *pieces = maker->theme->pieces;
    bool wet = *pieces == TILE_WATER;
    int symmetry = between(maker, 1, 3), area = maker->weekday->area + 4 * wet;
    *plan = (struct room_plan){.flips_x = symmetry & 1, .flips_y = symmetry & 2};
    plan->height = between(maker, 3 + (area > 24), 4 + (area > 24));
    plan->width = MIN(area / plan->height + between(maker, 0, 1), DRAFT_WIDTH - 2);
    for (int cell = 0; cell < DRAFT_CELLS; cell++)
        plan->walls.signs[cell] = is_inside(plan, cell) ? TILE_FLOOR : TILE_WALL;
    for (int n = between(maker, area / 12, area / 6); n > 0; n--)
        change_wall(maker, plan);
    if (wet)
        place_pool(maker, plan);
    snprintf(plan->pieces, sizeof plan->pieces, "%s", pieces + wet);
    for (int i = 0; plan->pieces[i]; i++)
        place_piece(maker, plan, i);
    place_snake(maker, plan);
}

/* Changes one thing, which is often the one at the cell that the judge has blamed. */
static void vary(struct maker *maker, struct room_plan *plan, int blamed)
{
    int count = (int)strlen(plan->pieces), i = between(maker, 0, count - 1), apples = 0;
    int kind = between(maker, 0, 11);
    for (int j = 0; j < count; j++) {
        apples += plan->pieces[j] == TILE_APPLE;
        if (plan->cells[j] == blamed && between(maker, 0, 1))
            i = j;
    }
    if (kind < 3) {
        change_wall(maker, plan);
    } else if (kind < 5) {
        place_snake(maker, plan);
    } else if (kind == 5 && plan->pool.width) {
        place_pool(maker, plan);
    } else if (kind == 6 && apples < maker->weekday->apples) {
        plan->pieces[count] = TILE_APPLE;
        place_piece(maker, plan, count);
    } else if (kind == 7 && apples > 1 && plan->pieces[i] == TILE_APPLE) {
        plan->cells[i] = plan->cells[count - 1];
        plan->pieces[count - 1] = '\0';
    } else {
        place_piece(maker, plan, i);
    }
}

/* Starts from the best of some new rooms, and goes on until that much work or until it is stuck. */
static void climb(struct maker *maker, int end)
{
    struct judge *judge = &maker->judge;
    struct wish wish = {maker->weekday->par, maker->weekday->traps, maker->theme->ideas};
    struct finding held = {.merit = WORST_MERIT}, finding;
    struct room_plan plan = {0};
    int settled = judge->work + MIN(FIRST_ROOMS_WORK, (end - judge->work) / 4);
    for (int peak = WORST_MERIT, risen = settled; judge->work < MIN(end, risen + PATIENCE);) {
        struct room_plan next = plan;
        struct room_draft room;
        if (judge->work < settled || !plan.length)
            invent(maker, &next);
        else
            vary(maker, &next, held.blamed);
        judge->work += 3;
        if (!draw(&next, &room) || !judge_room(judge, &room, wish, held.merit - SLACK, &finding))
            continue;
        plan = next;
        held = finding;
        if (held.merit > peak) {
            peak = held.merit;
            risen = judge->work;
        }
        if (!held.faults && held.merit > maker->best_merit) {
            maker->best = room;
            maker->best_merit = held.merit;
        }
    }
}

void puzzle_make_daily(struct puzzle *puzzle, int day)
{
    int since_monday = day + 3; /* day 0 was a Thursday */
    const struct puzzle_weekday *weekday = &week[since_monday % COUNT(week)];
    int turn = since_monday / COUNT(week) * weekday->days + weekday->turn;
    struct maker *maker = alloc_zeroed(1, sizeof *maker);
    maker->rng.state = ~rng_next(&(struct rng){(uint64_t)day});
    maker->weekday = weekday;
    maker->theme = &weekday->themes[turn % weekday->theme_count];
    maker->judge.puzzle = puzzle;
    maker->best_merit = WORST_MERIT;
    while (maker->judge.work < DAY_WORK)
        climb(maker, DAY_WORK);
    maker->theme = &rescue_theme;
    while (maker->best_merit == WORST_MERIT)
        climb(maker, maker->judge.work + RESCUE_WORK);

    char name[sizeof "Puzzle " + DAILY_DATE_SIZE];
    time_t midnight = (time_t)day * 24 * 60 * 60;
    strftime(name, sizeof name, "Puzzle %Y-%m-%d", gmtime_r(&midnight, &(struct tm){0}));
    draft_load(&maker->best, true, name, puzzle);
    free(maker);
}
