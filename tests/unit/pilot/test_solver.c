/* The solver, and what it shows about the built-in puzzles. */
#include "check.h"

#include "pilot/solver.h"

#include <search.h>
#include <stdlib.h>

enum { NONE = -1, MOST = 100000 };

static const int pars[PUZZLE_CHAPTERS][CHAPTER_PUZZLES] = {
    {12, 21, 30, 20, 40, 47}, {13, 19, 23, 38, 32, 39}, {9, 11, 21, 22, 31, 44},
    {9, 21, 27, 23, 43, 63},  {10, 28, 27, 40, 33, 67},
};

static struct puzzle puzzle;

/* Loads a built-in puzzle with one sign in its grid changed to another. */
static void load(int index, char from, char to)
{
    struct error error;
    char *text = strdup(puzzle_files[index].text);
    for (char *sign = strstr(text, "\n#"); sign < strstr(text, "#\nend"); sign++)
        if (*sign == from || (from == TILE_DOOR && *sign == TILE_PLATE))
            *sign = (char)(*sign == from ? to : TILE_FLOOR);
    if (!puzzle_parse(&puzzle, text, strlen(text), puzzle_files[index].name, &error))
        fail_msg("%s", error.text);
    free(text);
}

static int solve(void)
{
    struct buffer moves = {0};
    struct position at = puzzle.start;
    enum solver_result result = solver_solve(&puzzle, at, &moves);
    int length = (int)moves.length;
    assert_int_not_equal(result, SOLVER_PAST_BOUND);
    for (int i = 0; i < length; i++)
        assert_true(puzzle_move(&puzzle, &at, moves.data[i]));
    assert_int_equal(puzzle_is_solved(&puzzle, &at), result == SOLVER_SOLVED);
    buffer_close(&moves);
    return result == SOLVER_SOLVED ? length : NONE;
}

static int compare(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct position));
}

/* A second search, which shares nothing with the solver. */
struct walk {
    struct position *seen; /* by distance */
    int first, count;      /* those from `first` on are the farthest */
    int moves;
};

/* Goes on until the exit is reached or, if `to_bite`, something is eaten. False if it never is. */
static bool walk_from(struct walk *walk, struct position from, bool grows, bool to_bite)
{
    void *tree = NULL;
    bool found = false;
    *walk = (struct walk){calloc(MOST, sizeof from), .count = 1};
    walk->seen[0] = from;
    tsearch(walk->seen, &tree, compare);
    for (; !found && walk->first < walk->count; walk->moves++) {
        for (int end = walk->count; walk->first < end; walk->first++) {
            for (const char *move = PUZZLE_MOVES; *move; move++) {
                struct position *next = &walk->seen[walk->count];
                *next = walk->seen[walk->first];
                if (!puzzle_move(&puzzle, next, *move))
                    continue;
                if (!grows && next->length > from.length)
                    next->snake[--next->length] = 0;
                found |= puzzle_is_solved(&puzzle, next) || (to_bite && next->food != from.food);
                walk->count += *(struct position **)tsearch(next, &tree, compare) == next;
                assert_true(walk->count < MOST);
            }
        }
    }
    for (int i = 0; i < walk->count; i++)
        tdelete(&walk->seen[i], &tree, compare);
    return found;
}

static int least_moves(bool grows)
{
    struct walk walk;
    bool found = walk_from(&walk, puzzle.start, grows, false);
    free(walk.seen);
    return found ? walk.moves : NONE;
}

/* Whether always taking a shortest way to the nearest food can solve it, however ties fall. */
static bool greed_solves(void)
{
    static struct position bites[MOST];
    bool solves = false;
    bites[0] = puzzle.start;
    for (int count = 1; count && !solves;) {
        struct position from = bites[--count];
        struct walk walk;
        walk_from(&walk, from, true, true);
        for (int i = walk.first; i < walk.count; i++) {
            solves |= puzzle_is_solved(&puzzle, &walk.seen[i]);
            if (walk.seen[i].food != from.food)
                bites[count++] = walk.seen[i];
        }
        free(walk.seen);
    }
    return solves;
}

static void each_par_is_the_least(void **state)
{
    (void)state;
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        load(i, 0, 0);
        assert_int_equal(strtol(puzzle.level.name, NULL, 10), i + 1);
        assert_int_equal(solve(), pars[i / CHAPTER_PUZZLES][i % CHAPTER_PUZZLES]);
        assert_int_equal(least_moves(true), solve());
    }
    assert_null(puzzle_files[PUZZLE_COUNT].name);
}

/* There is no solution if the pair is only apples, or if crates, doors or water are walls. */
static void each_puzzle_needs_the_piece_of_its_chapter(void **state)
{
    (void)state;
    const char pieces[PUZZLE_CHAPTERS] = {0, TILE_PAIR, TILE_CRATE, TILE_DOOR, TILE_WATER};
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        char piece = pieces[i / CHAPTER_PUZZLES];
        load(i, piece, piece == TILE_PAIR ? TILE_APPLE : TILE_WALL);
        if (piece)
            assert_int_equal(solve(), NONE);
        else /* A snake that does not grow has a shorter way. */
            assert_in_range(least_moves(false), 1, pars[0][i] - 1);
    }
}

static void no_piece_comes_before_its_chapter(void **state)
{
    (void)state;
    const char *later[PUZZLE_CHAPTERS] = {"pcd~", "cd~", "d~", "~", ""};
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        load(i, 0, 0);
        assert_null(strpbrk(puzzle.tiles, later[i / CHAPTER_PUZZLES]));
    }
}

static void greed_solves_only_the_first_of_a_chapter(void **state)
{
    (void)state;
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        load(i, 0, 0);
        if (i == 0)
            assert_true(greed_solves());
        else if (i % CHAPTER_PUZZLES && greed_solves())
            fail_msg("greed solves %s", puzzle.level.name);
    }
}

static void a_search_too_big_stops_at_the_bound(void **state)
{
    (void)state;
    const char *text = "start\n##############\n#>>>>>>>@..#e#\n#..c..c..a.###\n#.a..........#\n"
                       "#..c...a..c..#\n#............#\n##############\nend\n";
    struct buffer moves = {0};
    assert_true(puzzle_parse(&puzzle, text, strlen(text), "big", &(struct error){""}));
    assert_int_equal(solver_solve(&puzzle, puzzle.start, &moves), SOLVER_PAST_BOUND);
    assert_int_equal(moves.length, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_par_is_the_least),
        cmocka_unit_test(each_puzzle_needs_the_piece_of_its_chapter),
        cmocka_unit_test(no_piece_comes_before_its_chapter),
        cmocka_unit_test(greed_solves_only_the_first_of_a_chapter),
        cmocka_unit_test(a_search_too_big_stops_at_the_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
