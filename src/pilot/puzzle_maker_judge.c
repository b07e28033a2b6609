/*
 * Lists every position of a room, and judges it from that graph. A room is fit if:
 * - it needs each piece, as `swaps` defines that;
 * - always taking a shortest way to the nearest food fails, however ties fall;
 * - it has no dead floor: in some solution, the snake or a crate comes to each cell;
 * - at least half of all openings of one, of two and of three moves leave it solvable.
 * Its merit is a model's estimate of how good a puzzle it is, and not from trials with people.
 */
#include "pilot/puzzle_maker_judge.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { NO_SOLUTION = -1, TOO_BIG = -2, OPENING_MOVES = 3, LOAD_WORK = 150 };

/* What each thing adds to a room's merit, or takes from it. */
enum {
    FOR_WISHED_IDEA = 30,
    FOR_OTHER_IDEA = 6,
    FOR_TRAP = 8,
    FOR_NEW_PUSH = 2,
    FOR_EARLY_DOOR = 5, /* passed with food left, and so not a mere lock on the exit */
    AGAINST_MOVE_OFF_PAR = 4,
    AGAINST_IDLE_MOVE = 2,
    AGAINST_FORCED_MOVE = 2,
    AGAINST_DEAD_CELL = 4,
    AGAINST_LONE_WALL = 2,
    AGAINST_CORNER = 1,
    AGAINST_CHECKER = 6,
    POSITIONS_A_POINT = 70,
    FREE_IDLE_MOVES = 6,
};

struct draft_box {
    int left, top, right, bottom;
};

/* The smallest box that holds all of the room but its walls. */
static struct draft_box floor_box(const struct room_draft *room)
{
    struct draft_box box = {DRAFT_WIDTH, DRAFT_HEIGHT, 0, 0};
    for (int cell = 0; cell < DRAFT_CELLS; cell++) {
        int x = cell % DRAFT_WIDTH, y = cell / DRAFT_WIDTH;
        if (room->signs[cell] != TILE_WALL)
            box = (struct draft_box){MIN(box.left, x), MIN(box.top, y), MAX(box.right, x), y};
    }
    return box;
}

static void load_box(const struct room_draft *room, struct draft_box box, const char *name,
                     struct puzzle *puzzle)
{
    struct buffer text = {0};
    buffer_add_text(&text, "start\n");
    for (int y = box.top - 1; y <= MAX(box.bottom + 1, box.top + BOARD_MIN_HEIGHT); y++) {
        for (int x = box.left - 1; x <= MAX(box.right + 1, box.left + BOARD_MIN_WIDTH); x++) {
            bool inside = x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
            buffer_add(&text, inside ? &room->signs[y * DRAFT_WIDTH + x] : "#", 1);
        }
        buffer_add_text(&text, "\n");
    }
    buffer_add_text(&text, "end\n");
    bool parsed = puzzle_parse(puzzle, text.data, text.length, name, &(struct error){""});
    assert(parsed);
    buffer_close(&text);
}

void draft_load(const struct room_draft *room, const char *name, struct puzzle *puzzle)
{
    load_box(room, floor_box(room), name, puzzle);
}

/* The node of a position, which is added if it is new. The hash only decides where it is filed. */
static int16_t find_node(struct judge *judge, const struct position *position, int parent)
{
    uint64_t words[sizeof *position / sizeof(uint64_t)], hash = 0;
    memcpy(words, position, sizeof words);
    for (int i = 0; i < COUNT(words); i++)
        hash = (hash ^ hash >> 32 ^ words[i]) * 0x9e3779b97f4a7c15U;
    size_t slot = (hash >> 40) % COUNT(judge->slots);
    for (int seen; (seen = judge->slots[slot]); slot = (slot + 1) % COUNT(judge->slots))
        if (memcmp(&judge->nodes[seen - 1].position, position, sizeof *position) == 0)
            return (int16_t)(seen - 1);
    const struct judged_position *from = &judge->nodes[parent];
    bool eventful = position->food != from->position.food ||
                    memcmp(position->crates, from->position.crates, PUZZLE_MAX_CRATES) != 0 ||
                    judge->puzzle->tiles[position->snake[0]] == TILE_DOOR;
    judge->nodes[judge->count] = (struct judged_position){
        .position = *position,
        .parent = (int16_t)parent,
        .depth = (int16_t)(judge->count ? from->depth + 1 : 0),
        .idle = (int16_t)(judge->count && !eventful ? from->idle + 1 : 0),
    };
    judge->slots[slot] = (int16_t)++judge->count;
    return (int16_t)(judge->count - 1);
}

/* Lists positions breadth first. Returns par, TOO_BIG, or NO_SOLUTION if none has `most` moves. */
static int explore(struct judge *judge, const struct room_draft *room, int most)
{
    struct puzzle *puzzle = judge->puzzle;
    load_box(room, (struct draft_box){0, 0, DRAFT_WIDTH - 1, DRAFT_HEIGHT - 1}, "draft", puzzle);
    memset(judge->slots, 0, sizeof judge->slots);
    judge->work += LOAD_WORK;
    judge->count = 0;
    find_node(judge, &puzzle->start, 0);
    for (int at = 0; at < judge->count && judge->nodes[at].depth < most; at++) {
        struct judged_position *node = &judge->nodes[at];
        if (judge->count > JUDGE_MAX_POSITIONS)
            return TOO_BIG;
        for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
            /* A move is slow, so those into a wall or the body are not even tried. */
            int to = node->position.snake[0] + draft_steps[way];
            if (room->signs[to] == TILE_WALL ||
                memchr(node->position.snake, to, node->position.length - 1U))
                continue;
            struct position next = node->position;
            judge->work++;
            if (!puzzle_move(puzzle, &next, PUZZLE_MOVES[way]))
                continue;
            if (puzzle_is_solved(puzzle, &next))
                return node->depth + 1;
            node->next[way] = (int16_t)(find_node(judge, &next, at) + 1);
        }
    }
    return NO_SOLUTION;
}

/* The cell that the last move would enter that way, if there can be such a move; or NO_CELL. */
static int exit_from(const struct position *position, enum direction way)
{
    bool can = !position->food && direction_turn(way, 2) != position->heading;
    return can ? position->snake[0] + draft_steps[way] : NO_CELL;
}

/*
 * An exit is a wall until the last move, so one graph serves for an exit in any wall. This takes
 * the one that brings par nearest to the wish without a long walk at the end, and returns the node
 * from which a shortest solution enters it, or 0.
 */
static int choose_exit(const struct judge *judge, const struct room_draft *room, int par, int *exit)
{
    bool seen[DRAFT_CELLS] = {false};
    int last = 0, least = INT_MAX;
    for (int at = 0; at < judge->count; at++) {
        const struct judged_position *node = &judge->nodes[at];
        for (enum direction way = 0; way < DIRECTION_COUNT && !node->position.food; way++) {
            int cell = exit_from(&node->position, way);
            if (cell == NO_CELL || room->signs[cell] != TILE_WALL || seen[cell])
                continue;
            seen[cell] = true;
            int cost = 2 * abs(node->depth + 1 - par) + 3 * MAX(node->idle - 3, 0);
            if (cost < least) {
                least = cost;
                last = at;
                *exit = cell;
            }
        }
    }
    return last;
}

/* Sets each node's `left`, which is 0 where the puzzle can still be solved. */
static void look_ahead(struct judge *judge, int exit)
{
    for (int at = 0; at < judge->count; at++) {
        struct judged_position *node = &judge->nodes[at];
        node->left = (int16_t)(1 + __builtin_popcount(node->position.food));
        for (enum direction way = 0; way < DIRECTION_COUNT; way++)
            if (exit_from(&node->position, way) == exit)
                node->left = 0;
    }
    for (bool changed = true; changed; judge->work += judge->count / 16) {
        changed = false;
        for (int at = judge->count - 1; at >= 0; at--) {
            struct judged_position *node = &judge->nodes[at];
            for (int way = 0; way < DIRECTION_COUNT && node->left; way++) {
                if (node->next[way] && judge->nodes[node->next[way] - 1].left < node->left) {
                    node->left = judge->nodes[node->next[way] - 1].left;
                    changed = true;
                }
            }
        }
    }
}

/* Walls up the cells that no solution uses, which leaves every solution. Returns how many. */
static int wall_up_dead_floor(const struct judge *judge, struct room_draft *room)
{
    bool used[DRAFT_CELLS] = {false};
    int dead = 0;
    for (int at = 0; at < judge->count; at++) {
        const struct judged_position *node = &judge->nodes[at];
        used[node->position.snake[0]] |= !node->left;
        for (int i = 0; i < judge->puzzle->crate_count; i++)
            used[node->position.crates[i]] |= !node->left;
    }
    for (int cell = 0; cell < DRAFT_CELLS; cell++) {
        if (!used[cell] && (room->signs[cell] == TILE_FLOOR || room->signs[cell] == TILE_WATER)) {
            room->signs[cell] = TILE_WALL;
            dead++;
        }
    }
    return dead;
}

/* Fills `bites` with the nodes where a shortest way to food ends, and returns how many. */
static int list_nearest_bites(const struct judge *judge, int from, int16_t *bites)
{
    bool seen[COUNT(judge->nodes)] = {false};
    int16_t queue[COUNT(judge->nodes)];
    int done = 0, count = 1, found = 0;
    queue[0] = (int16_t)from;
    seen[from] = true;
    while (!found && done < count) {
        for (int end = count; done < end; done++) {
            for (int way = 0; way < DIRECTION_COUNT; way++) {
                int next = judge->nodes[queue[done]].next[way] - 1;
                if (next < 0 || seen[next])
                    continue;
                seen[next] = true;
                queue[count++] = (int16_t)next;
                if (judge->nodes[next].position.food != judge->nodes[from].position.food)
                    bites[found++] = (int16_t)next;
            }
        }
    }
    return found;
}

static bool greed_solves(const struct judge *judge)
{
    bool seen[COUNT(judge->nodes)] = {false};
    int16_t stack[COUNT(judge->nodes)], bites[COUNT(judge->nodes)];
    stack[0] = 0;
    for (int count = 1; count;) {
        int from = stack[--count];
        if (!judge->nodes[from].position.food)
            return true;
        for (int i = list_nearest_bites(judge, from, bites) - 1; i >= 0; i--) {
            if (!seen[bites[i]] && !judge->nodes[bites[i]].left)
                stack[count++] = bites[i];
            seen[bites[i]] = true;
        }
    }
    return false;
}

/* 0 if the nearest food is safe to eat; 1 if that loses; 2 if it loses only after more bites. */
static int trap_at(const struct judge *judge, int from)
{
    int16_t bites[COUNT(judge->nodes)];
    int trap = 0;
    for (int i = list_nearest_bites(judge, from, bites) - 1; i >= 0; i--) {
        const struct judged_position *bite = &judge->nodes[bites[i]];
        if (!bite->left)
            return 0;
        trap = MAX(trap, bite->left <= __builtin_popcount(bite->position.food) ? 2 : 1);
    }
    return trap;
}

static bool most_openings_lose(const struct judge *judge)
{
    int ends[1 + 4 + 16 + 64] = {0}, done = 0, count = 1;
    for (int moves = 0; moves < OPENING_MOVES; moves++) {
        int lost = 0;
        for (int end = count; done < end; done++) {
            for (int way = 0; way < DIRECTION_COUNT; way++) {
                int next = judge->nodes[ends[done]].next[way] - 1;
                if (next >= 0) {
                    ends[count++] = next;
                    lost += judge->nodes[next].left > 0;
                }
            }
        }
        if (2 * lost > count - done)
            return true;
    }
    return false;
}

/* The ideas of a snake that is held by its tail. */
static unsigned at_full_stretch(const struct puzzle *puzzle, const struct position *position)
{
    unsigned ideas = position->length > puzzle->start.length ? IDEA_REACH : 0;
    for (int behind = 1; behind < position->length; behind++) {
        int gap = abs(position->snake[behind] - position->snake[behind - 1]);
        if (gap != 1 && gap != DRAFT_WIDTH)
            ideas |= IDEA_SPLIT;
    }
    return ideas;
}

/* The ideas in one move, but for IDEA_SHUTTLE. */
static unsigned ideas_in(const struct puzzle *puzzle, const struct position *before,
                         const struct position *after)
{
    const char *tiles = puzzle->tiles;
    int head = after->snake[0], step = draft_steps[after->heading];
    int tail = before->snake[before->length - 1], afloat = 0, ashore = 0, ways = 0;
    unsigned ideas = 0;
    for (int behind = 0; behind < before->length; behind++) {
        afloat += puzzle_tile(puzzle, before, before->snake[behind]) == TILE_WATER;
        ashore += tiles[before->snake[behind]] != TILE_WATER;
    }
    if (afloat == before->length - 1 && puzzle_tile(puzzle, before, tail) != TILE_WATER)
        ideas |= IDEA_BRIDGE | at_full_stretch(puzzle, before);
    if (!ashore)
        ideas |= IDEA_SINK;
    if (tiles[head] == TILE_DOOR && tiles[tail] == TILE_PLATE)
        ideas |= IDEA_WEIGHT | at_full_stretch(puzzle, before);
    for (int i = 0; i < puzzle->crate_count; i++)
        if (tiles[head] == TILE_DOOR && tiles[before->crates[i]] == TILE_PLATE)
            ideas |= IDEA_PAPERWEIGHT;
    if (puzzle_tile(puzzle, before, head) == TILE_CRATE)
        ideas |= (tiles[head + step] == TILE_DOOR ? IDEA_DOORSTOP : 0U) |
                 (head + step == tail ? IDEA_SLIPSTREAM : 0U);
    for (int way = 0; way < DIRECTION_COUNT; way++)
        ways += tiles[head + draft_steps[way]] != TILE_WALL;
    if (head != before->snake[0] + step && ways == 1 && after->food)
        ideas |= IDEA_BACKWARDS;
    return ideas;
}

/* Judges the shortest solution that ends at the node `last`. */
static struct finding judge_solution(const struct judge *judge, int last, struct wish wish)
{
    int par = judge->nodes[last].depth + 1, merit = -AGAINST_MOVE_OFF_PAR * abs(par - wish.par);
    int traps = trap_at(judge, 0), later_push = -1, forced = 0;
    unsigned ideas = 0, pushes = 0;
    for (int at = last; at; at = judge->nodes[at].parent) {
        const struct judged_position *node = &judge->nodes[at], *from = &judge->nodes[node->parent];
        int moves = 0, way = node->position.heading;
        for (int i = 0; i < DIRECTION_COUNT; i++)
            moves += from->next[i] > 0;
        forced += moves == 1;
        merit -= AGAINST_IDLE_MOVE * (node->idle > FREE_IDLE_MOVES);
        ideas |= ideas_in(judge->puzzle, &from->position, &node->position);
        if (node->position.food && judge->puzzle->tiles[node->position.snake[0]] == TILE_DOOR)
            merit += FOR_EARLY_DOOR;
        if (node->position.food && node->position.food != from->position.food)
            traps += trap_at(judge, at);
        if (memcmp(node->position.crates, from->position.crates, PUZZLE_MAX_CRATES) != 0) {
            merit += FOR_NEW_PUSH * (way != later_push);
            later_push = way;
            pushes |= 1U << way;
        }
    }
    merit -= AGAINST_FORCED_MOVE * forced;
    if (pushes & pushes >> 2)
        ideas |= IDEA_SHUTTLE;
    merit += FOR_TRAP * MIN(traps, wish.traps) +
             FOR_WISHED_IDEA * __builtin_popcount(ideas & wish.ideas) +
             FOR_OTHER_IDEA * __builtin_popcount(ideas & ~wish.ideas);
    return (struct finding){.par = par,
                            .traps = traps,
                            .merit = merit,
                            .forced = forced,
                            .ideas = ideas,
                            .blamed = NO_CELL};
}

/* Walls and water look like noise where they have many corners, or touch only at one. */
static int untidiness(const struct room_draft *room, char sign)
{
    int sum = 0;
    for (int cell = 0; cell < DRAFT_CELLS - DRAFT_WIDTH - 1; cell++) {
        const char *box = room->signs + cell;
        bool a = box[0] == sign, b = box[1] == sign;
        bool c = box[DRAFT_WIDTH] == sign, d = box[DRAFT_WIDTH + 1] == sign;
        sum +=
            AGAINST_CORNER * ((a + b + c + d) % 2) + AGAINST_CHECKER * (a == d && b == c && a != b);
    }
    return sum;
}

/* How many walls lack an image, in the mirror or half turn that suits the room best. */
static int count_lone_walls(const struct room_draft *room)
{
    struct draft_box box = floor_box(room);
    int across = 0, down = 0, round = 0;
    for (int y = box.top; y <= box.bottom; y++) {
        const char *row = room->signs + y * DRAFT_WIDTH;
        const char *other = room->signs + (box.top + box.bottom - y) * DRAFT_WIDTH;
        for (int x = box.left, image = box.right; x <= box.right; x++, image--) {
            across += row[x] == TILE_WALL && row[image] != TILE_WALL;
            down += row[x] == TILE_WALL && other[x] != TILE_WALL;
            round += row[x] == TILE_WALL && other[image] != TILE_WALL;
        }
    }
    return MIN(MIN(across, down), round);
}

/*
 * A piece is needed if each of these swaps changes par or, where it `ruins`, leaves no solution.
 * The pair is one piece, and so is all the water. A door goes with its last plate.
 */
static const struct swap {
    char piece, stand_in;
    bool ruins;
} swaps[] = {
    {TILE_CRATE, TILE_WALL, true},   {TILE_DOOR, TILE_WALL, true},
    {TILE_WATER, TILE_WALL, true},   {TILE_PAIR, TILE_APPLE, true},
    {TILE_CRATE, TILE_FLOOR, false}, {TILE_PLATE, TILE_FLOOR, false},
    {TILE_WATER, TILE_FLOOR, false}, {TILE_PAIR, TILE_FLOOR, false},
    {TILE_APPLE, TILE_FLOOR, false},
};

static bool is_one_piece(char sign)
{
    return sign == TILE_WATER || sign == TILE_PAIR;
}

static void replace_all(struct room_draft *room, char sign, char stand_in)
{
    for (char *found; (found = memchr(room->signs, sign, DRAFT_CELLS));)
        *found = stand_in;
}

static bool swap_matters(struct judge *judge, struct room_draft room, int cell, struct swap swap,
                         int par)
{
    room.signs[cell] = swap.stand_in;
    if (is_one_piece(swap.piece))
        replace_all(&room, swap.piece, swap.stand_in);
    if (!memchr(room.signs, TILE_DOOR, DRAFT_CELLS))
        replace_all(&room, TILE_PLATE, TILE_FLOOR);
    if (!memchr(room.signs, TILE_PLATE, DRAFT_CELLS))
        replace_all(&room, TILE_DOOR, TILE_FLOOR);
    int other = explore(judge, &room, swap.ruins ? INT_MAX : par);
    return other == NO_SOLUTION || (!swap.ruins && other != TOO_BIG && other != par);
}

/* This is most of the work, so it comes last and stops as soon as it can. */
static void check_needs(struct judge *judge, const struct room_draft *room, struct wish wish,
                        int least, struct finding *finding)
{
    for (const struct swap *swap = swaps; swap < swaps + COUNT(swaps); swap++) {
        for (int cell = 0; cell < DRAFT_CELLS && finding_worth(*finding, wish) >= least; cell++) {
            if (room->signs[cell] != swap->piece)
                continue;
            if (!swap_matters(judge, *room, cell, *swap, finding->par)) {
                finding->faults++;
                finding->blamed = cell;
            }
            if (is_one_piece(swap->piece))
                break;
        }
    }
}

bool judge_room(struct judge *judge, struct room_draft *room, struct wish wish, int least,
                struct finding *finding)
{
    int exit = NO_CELL, last = 0, dead = 0;
    for (int walled = 1; walled; dead += walled) {
        struct room_draft shut = *room;
        shut.signs[0] = TILE_EXIT; /* out of reach, because a puzzle must have one */
        if (explore(judge, &shut, INT_MAX) == TOO_BIG)
            return false;
        last = choose_exit(judge, room, wish.par, &exit);
        if (!last)
            return false;
        look_ahead(judge, exit);
        walled = wall_up_dead_floor(judge, room);
        *finding = judge_solution(judge, last, wish);
        finding->merit -= untidiness(room, TILE_WALL) + untidiness(room, TILE_WATER) +
                          AGAINST_LONE_WALL * count_lone_walls(room) +
                          AGAINST_DEAD_CELL * (dead + walled) + judge->count / POSITIONS_A_POINT;
        finding->faults = greed_solves(judge) + most_openings_lose(judge);
        if (finding_worth(*finding, wish) < least)
            return false;
    }
    room->signs[exit] = TILE_EXIT;
    check_needs(judge, room, wish, least, finding);
    return finding_worth(*finding, wish) >= least;
}
