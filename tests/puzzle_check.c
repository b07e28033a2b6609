#include "puzzle_check.h"

#include "base/alloc.h"
#include "pilot/solver.h"

#include <assert.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLACES = 100000, OPENING_MOVES = 3 };

/* A position, and where each move leads from it. */
struct place {
    struct position position;
    struct place *next[DIRECTION_COUNT];
    bool solvable, by_greed;
    int distance;
};

struct map {
    struct puzzle *puzzle;
    struct place *places; /* the start comes first */
    int count;
};

static int compare_positions(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct position));
}

static void list_places(struct map *map)
{
    void *tree = NULL;
    map->places = alloc_zeroed(MOST_PLACES, sizeof *map->places);
    map->places[map->count++].position = map->puzzle->start;
    tsearch(map->places, &tree, compare_positions);
    for (struct place *from = map->places; from < map->places + map->count; from++) {
        for (int way = 0; way < DIRECTION_COUNT; way++) {
            struct place *fresh = &map->places[map->count];
            fresh->position = from->position;
            if (!puzzle_move(map->puzzle, &fresh->position, PUZZLE_MOVES[way]))
                continue;
            from->next[way] = *(struct place **)tsearch(fresh, &tree, compare_positions);
            map->count += from->next[way] == fresh;
            assert(map->count < MOST_PLACES);
        }
    }
    for (int i = 0; i < map->count; i++)
        tdelete(&map->places[i], &tree, compare_positions);
}

static void mark_solvable(struct map *map)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = map->count - 1; i >= 0; i--) {
            struct place *place = &map->places[i];
            bool solvable = puzzle_is_solved(map->puzzle, &place->position);
            for (int way = 0; way < DIRECTION_COUNT; way++)
                solvable |= place->next[way] && place->next[way]->solvable;
            changed |= solvable != place->solvable;
            place->solvable = solvable;
        }
    }
}

/* Marks `by_greed` each place where a shortest way from `from` to food ends. */
static void mark_nearest_bites(struct map *map, struct place *from)
{
    for (int i = 0; i < map->count; i++)
        map->places[i].distance = -1;
    from->distance = 0;
    bool moved = true, bitten = false;
    for (int distance = 0; moved && !bitten; distance++) {
        moved = false;
        for (struct place *place = map->places; place < map->places + map->count; place++) {
            for (int way = 0; way < DIRECTION_COUNT && place->distance == distance; way++) {
                struct place *next = place->next[way];
                if (!next || next->distance >= 0)
                    continue;
                next->distance = distance + 1;
                moved = true;
                if (next->position.food != from->position.food)
                    bitten = next->by_greed = true;
            }
        }
    }
}

static bool greed_solves(struct map *map)
{
    map->places[0].by_greed = true;
    for (int food = map->puzzle->food_count; food >= 0; food--) {
        for (struct place *place = map->places; place < map->places + map->count; place++) {
            if (!place->by_greed || __builtin_popcount(place->position.food) != food)
                continue;
            if (!food && place->solvable)
                return true;
            mark_nearest_bites(map, place);
        }
    }
    return false;
}

/* The head goes into one of the pair without ever resting there, so food counts as used. */
static bool has_dead_floor(const struct map *map)
{
    const struct puzzle *puzzle = map->puzzle;
    for (int cell = 0; cell < board_cells(&puzzle->level.board); cell++) {
        bool used = puzzle->tiles[cell] == TILE_WALL || puzzle->tiles[cell] == TILE_PAIR;
        for (int i = 0; i < map->count && !used; i++) {
            const struct position *at = &map->places[i].position;
            used =
                map->places[i].solvable && (memchr(at->snake, cell, at->length) ||
                                            memchr(at->crates, cell, (size_t)puzzle->crate_count));
        }
        if (!used)
            return true;
    }
    return false;
}

static bool most_openings_lose(const struct map *map)
{
    for (int moves = 1; moves <= OPENING_MOVES; moves++) {
        int lost = 0, kept = 0;
        for (int ways = 0; ways < 1 << 2 * moves; ways++) {
            const struct place *place = map->places;
            for (int i = 0; i < moves && place; i++)
                place = place->next[ways >> 2 * i & 3];
            lost += place && !place->solvable;
            kept += place && place->solvable;
        }
        if (lost > kept)
            return true;
    }
    return false;
}

int puzzle_least_moves(struct puzzle *puzzle)
{
    struct buffer moves = {0};
    enum solver_result result = solver_solve(puzzle, puzzle->start, &moves);
    assert(result != SOLVER_PAST_BOUND);
    int par = (int)moves.length;
    buffer_close(&moves);
    return par;
}

/* Par once the piece at a cell is `stand_in`: all of it, if it is water or the pair. */
static int par_with(const struct puzzle *puzzle, int cell, char stand_in)
{
    static struct puzzle changed;
    struct buffer text = {0};
    changed = *puzzle;
    char piece = puzzle->tiles[cell], *tiles = changed.tiles;
    for (int i = 0; tiles[i]; i++)
        if (i == cell || (tiles[i] == piece && (piece == TILE_WATER || piece == TILE_PAIR)))
            tiles[i] = stand_in;
    if (!strchr(tiles, TILE_DOOR) || !strchr(tiles, TILE_PLATE))
        for (char *found; (found = strpbrk(tiles, (char[]){TILE_DOOR, TILE_PLATE, '\0'}));)
            *found = TILE_FLOOR;
    puzzle_print(&changed, &text);
    bool parsed = puzzle_parse(&changed, text.data, text.length, "changed", &(struct error){""});
    assert(parsed);
    buffer_close(&text);
    return puzzle_least_moves(&changed);
}

/*
 * With floor in a piece's place, par must change. There must be no solution if a crate, a door or
 * the water is wall, or if the pair is two apples.
 */
static bool has_spare_piece(struct puzzle *puzzle)
{
    int par = puzzle_least_moves(puzzle);
    for (int cell = 0; cell < board_cells(&puzzle->level.board); cell++) {
        char piece = puzzle->tiles[cell];
        bool again = strchr("~p", piece) && memchr(puzzle->tiles, piece, (size_t)cell);
        if (again || strchr("#.e", piece))
            continue;
        if (par_with(puzzle, cell, TILE_FLOOR) == par ||
            (strchr("cd~", piece) && par_with(puzzle, cell, TILE_WALL)) ||
            (piece == TILE_PAIR && par_with(puzzle, cell, TILE_APPLE)))
            return true;
    }
    return false;
}

unsigned puzzle_flaws(struct puzzle *puzzle)
{
    struct map map = {.puzzle = puzzle};
    unsigned flaws = FLAW_NO_SOLUTION;
    list_places(&map);
    mark_solvable(&map);
    if (map.places[0].solvable)
        flaws = (has_spare_piece(puzzle) ? FLAW_SPARE_PIECE : 0U) |
                (greed_solves(&map) ? FLAW_GREED_SOLVES : 0U) |
                (has_dead_floor(&map) ? FLAW_DEAD_FLOOR : 0U) |
                (most_openings_lose(&map) ? FLAW_OPENINGS_LOSE : 0U);
    free(map.places);
    return flaws;
}

static char sign_at(const struct puzzle *puzzle, int cell)
{
    const uint8_t *snake = puzzle->start.snake, *part = memchr(snake, cell, puzzle->start.length);
    if (part == snake)
        return '@';
    for (enum direction way = 0; part && way < DIRECTION_COUNT; way++)
        if (board_neighbour(&puzzle->level.board, cell, way) == part[-1])
            return "^>v<"[way];
    return puzzle->tiles[cell];
}

void puzzle_print(const struct puzzle *puzzle, struct buffer *text)
{
    const struct board *board = &puzzle->level.board;
    buffer_printf(text, "name = %s\nstart\n", puzzle->level.name);
    for (int y = -1; y <= board->height; y++) {
        for (int x = -1; x <= board->width; x++) {
            bool inside = x >= 0 && x < board->width && y >= 0 && y < board->height;
            buffer_printf(text, "%c", inside ? sign_at(puzzle, y * board->width + x) : TILE_WALL);
        }
        buffer_add_text(text, "\n");
    }
    buffer_add_text(text, "end\n");
}

uint64_t puzzle_likeness(const struct puzzle *puzzle)
{
    const struct board *board = &puzzle->level.board;
    uint64_t least = UINT64_MAX;
    for (int image = 0; image < 8; image++) {
        uint64_t hash = 0;
        for (int cell = 0; cell < board_cells(board); cell++) {
            int x = cell % board->width, y = cell / board->width;
            x = image & 1 ? board->width - 1 - x : x;
            y = image & 2 ? board->height - 1 - y : y;
            int place = image & 4 ? x << 8 | y : y << 8 | x;
            hash += rng_next(&(struct rng){(uint64_t)(place << 8 | puzzle->tiles[cell])});
        }
        least = MIN(least, hash);
    }
    return least;
}
