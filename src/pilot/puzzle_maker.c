/*
 * The date picks a theme: some pieces, and an idea for the solution to hinge on. The search draws
 * symmetric rooms with those pieces, takes the best, and then changes a thing or two at a time,
 * keeping each change that puzzle_maker_judge.c finds hardly worse. Its work is counted, not timed.
 * A room is fit if the judge finds no fault in it, and good if it is fit and not dull.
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

enum { MOST_PIECES = 12, MOST_START_LENGTH = 5, WORST_MERIT = INT_MIN / 2 };

/* In the judge's units, of which a million take about 0.1 s. */
enum { TRY_WORK = 1100000, DRAW_WORK = 3 };

/* In merit. */
enum { SLACK = 3, FIRST_FAULT_COST = 10, FAULT_COST_RISE = 160, AGAINST_DULL = 10000 };

struct puzzle_theme {
    const char *pieces; /* their signs, with water first and apples last; apples may come and go */
    unsigned ideas;
};

/* No list's length shares a factor with its number of days, so each of those gets every theme. */
static const struct puzzle_theme easy_themes[] = {
    {"~aa", IDEA_BRIDGE | IDEA_REACH}, {"caa", IDEA_SHUTTLE}, {"d_aa", IDEA_WEIGHT | IDEA_REACH},
    {"ppaa", IDEA_BACKWARDS},          {"~ca", IDEA_SINK},    {"d_ca", IDEA_PAPERWEIGHT},
    {"caa", IDEA_SLIPSTREAM},
};
static const struct puzzle_theme middle_themes[] = {
    {"~aa", IDEA_BRIDGE | IDEA_REACH},
    {"d_caa", IDEA_PAPERWEIGHT},
    {"ppcaa", IDEA_BACKWARDS},
    {"~d_aa", IDEA_BRIDGE | IDEA_WEIGHT},
    {"ccaa", IDEA_SHUTTLE},
    {"ppd_aa", IDEA_SPLIT},
    {"~caa", IDEA_SINK},
    {"d_aa", IDEA_WEIGHT | IDEA_REACH},
    {"~ppaa", IDEA_SPLIT},
    {"d_caa", IDEA_DOORSTOP},
};
static const struct puzzle_theme hard_themes[] = {
    {"d_caa", IDEA_PAPERWEIGHT | IDEA_SHUTTLE},
    {"~ppaa", IDEA_BRIDGE | IDEA_BACKWARDS},
    {"~caa", IDEA_SINK},
    {"ppd_aa", IDEA_WEIGHT | IDEA_SPLIT},
    {"ppcaa", IDEA_BACKWARDS | IDEA_SHUTTLE},
    {"~d_aa", IDEA_BRIDGE | IDEA_WEIGHT},
    {"d_caa", IDEA_WEIGHT | IDEA_SHUTTLE},
};

/* If two tries at the day's theme give no good room, this one has a try. */
static const struct puzzle_theme rescue_theme = {"d_aa", IDEA_WEIGHT | IDEA_REACH};

static const struct puzzle_weekday {
    const struct puzzle_theme *themes;
    int theme_count;
    int days, turn;   /* how many days of a week draw on those themes, and which of them this is */
    int par, traps;   /* to aim at */
    int area, apples; /* about that many cells, and at most that many apples */
    int tries;        /* the work to spend once a good room is found, in TRY_WORK */
} week[] = {
    {easy_themes, COUNT(easy_themes), 2, 0, 16, 2, 24, 3, 2}, /* Monday */
    {easy_themes, COUNT(easy_themes), 2, 1, 22, 3, 28, 3, 2},
    {middle_themes, COUNT(middle_themes), 3, 0, 27, 4, 30, 3, 2},
    {middle_themes, COUNT(middle_themes), 3, 1, 33, 5, 32, 4, 2},
    {hard_themes, COUNT(hard_themes), 2, 0, 38, 6, 34, 5, 2},
    {hard_themes, COUNT(hard_themes), 2, 1, 50, 9, 36, 6, 3},
    {middle_themes, COUNT(middle_themes), 3, 2, 30, 5, 32, 4, 2},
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

static int any_step(struct maker *maker)
{
    return draft_steps[rng_below(&maker->rng, DIRECTION_COUNT)];
}

static bool is_inside(const struct room_plan *plan, int cell)
{
    int x = cell % DRAFT_WIDTH, y = cell / DRAFT_WIDTH;
    return x >= 1 && x <= plan->width && y >= 1 && y <= plan->height;
}

/* Builds or clears a wall of one or two cells. */
static void change_wall(struct maker *maker, struct room_plan *plan, bool with_image)
{
    int cell = any_cell(maker, plan), step = any_step(maker);
    char sign = plan->walls.signs[cell] == TILE_WALL ? TILE_FLOOR : TILE_WALL;
    for (int n = between(maker, 1, 2); n > 0 && is_inside(plan, cell); n--, cell += step) {
        int x = cell % DRAFT_WIDTH - 1, y = cell / DRAFT_WIDTH - 1;
        int image = cell_at(plan->flips_x ? plan->width - 1 - x : x,
                            plan->flips_y ? plan->height - 1 - y : y);
        plan->walls.signs[cell] = plan->walls.signs[with_image ? image : cell] = sign;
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
    int length = between(maker, 3, MOST_START_LENGTH) - (plan->pool.width > 0),
        way = between(maker, 0, DIRECTION_COUNT - 1);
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
    for (int n = between(maker, area / 12, area / 6) + 5; n > 0; n--)
        change_wall(maker, plan, true);
    if (wet)
        place_pool(maker, plan);
    snprintf(plan->pieces, sizeof plan->pieces, "%s", pieces + wet);
    for (int i = 0; plan->pieces[i]; i++)
        place_piece(maker, plan, i);
    place_snake(maker, plan);
}

/* Changes one thing, which is often the piece at the cell that the judge has blamed. */
static void vary(struct maker *maker, struct room_plan *plan, int blamed)
{
    enum plan_change { WALL, SNAKE, POOL, ADD_APPLE, DROP_APPLE, NUDGE, MOVE };
    static const enum plan_change changes[] = {
        WALL,  WALL,  WALL,  WALL, WALL, WALL, SNAKE,     SNAKE,     POOL,
        NUDGE, NUDGE, NUDGE, MOVE, MOVE, MOVE, ADD_APPLE, ADD_APPLE, DROP_APPLE,
    };
    enum plan_change change = changes[between(maker, 0, COUNT(changes) - 1)];
    int count = (int)strlen(plan->pieces), i = between(maker, 0, count - 1), apples = 0;
    for (int j = 0; j < count; j++) {
        apples += plan->pieces[j] == TILE_APPLE;
        if (plan->cells[j] == blamed && between(maker, 0, 1))
            i = j;
    }
    if (change == WALL) {
        change_wall(maker, plan, between(maker, 0, 1));
    } else if (change == SNAKE) {
        place_snake(maker, plan);
    } else if (change == POOL && plan->pool.width) {
        place_pool(maker, plan);
    } else if (change == ADD_APPLE && apples < maker->weekday->apples) {
        plan->pieces[count] = TILE_APPLE;
        place_piece(maker, plan, count);
    } else if (change == DROP_APPLE && apples > 1 && plan->pieces[i] == TILE_APPLE) {
        plan->cells[i] = plan->cells[count - 1]; /* the apples come last */
        plan->pieces[count - 1] = '\0';
    } else if (change == NUDGE) {
        int cell = plan->cells[i] + any_step(maker);
        plan->cells[i] = is_inside(plan, cell) ? cell : plan->cells[i];
    } else {
        place_piece(maker, plan, i);
    }
}

static bool has_good_room(const struct maker *maker)
{
    return maker->best_merit > -AGAINST_DULL / 2;
}

/*
 * A fit room is dull if its solution has no idea in it or few traps, if its par is far from the
 * day's, or if it is a corridor, where three moves in five are forced.
 */
static void keep_if_best(struct maker *maker, const struct room_draft *room, struct finding finding)
{
    int par = maker->weekday->par;
    bool dull = !finding.ideas || finding.traps < maker->weekday->traps / 4 ||
                10 * abs(finding.par - par) > 3 * par || 5 * finding.forced >= 3 * finding.par;
    int merit = finding.merit - AGAINST_DULL * dull;
    if (!finding.faults && merit > maker->best_merit) {
        maker->best = *room;
        maker->best_merit = merit;
    }
}

/*
 * Spends a sixth of the work on new rooms, and then varies the best, keeping each change that
 * leaves it hardly worse. A fault costs little at first, so that the search can pass through flawed
 * rooms, and then ever more.
 */
static void climb(struct maker *maker)
{
    struct judge *judge = &maker->judge;
    struct wish wish = {maker->weekday->par, maker->weekday->traps, maker->theme->ideas, 0};
    struct finding held = {.merit = WORST_MERIT}, finding;
    struct room_plan plan = {0};
    int start = judge->work, end = maker->weekday->tries * TRY_WORK;
    while (judge->work < start + TRY_WORK || (has_good_room(maker) && judge->work < end)) {
        struct room_plan next = plan;
        struct room_draft room;
        if (judge->work < start + TRY_WORK / 6 || !plan.length) {
            invent(maker, &next);
        } else {
            vary(maker, &next, held.blamed);
            if (between(maker, 0, 3) == 0)
                vary(maker, &next, held.blamed);
        }
        judge->work += DRAW_WORK;
        wish.fault_cost = FIRST_FAULT_COST + FAULT_COST_RISE * (judge->work - start) / TRY_WORK;
        if (!draw(&next, &room) ||
            !judge_room(judge, &room, wish, finding_worth(held, wish) - SLACK, &finding))
            continue;
        plan = next;
        held = finding;
        keep_if_best(maker, &room, finding);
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
    while (maker->judge.work < 2 * TRY_WORK)
        climb(maker);
    maker->theme = &rescue_theme;
    if (!has_good_room(maker))
        climb(maker);
    while (maker->best_merit == WORST_MERIT) /* A dull room will do now, but never a flawed one. */
        climb(maker);

    draft_load(&maker->best, text_printf("Puzzle %s", daily_date(day).text).text, puzzle);
    free(maker);
}
