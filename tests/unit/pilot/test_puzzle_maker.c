/* The day's puzzle. tests/check_daily_puzzles checks three years of them. */
#include "check.h"
#include "puzzle_check.h"

#include "game/daily.h"
#include "pilot/puzzle_maker.h"

enum { MONDAY = 20822, WEEK = 7 }; /* 2027-01-04 */

static struct puzzle puzzle;

static void load(const char *rows)
{
    struct buffer text = {0};
    struct error error;
    buffer_printf(&text, "start\n%s\nend\n", rows);
    if (!puzzle_parse(&puzzle, text.data, text.length, "room", &error))
        fail_msg("%s", error.text);
    buffer_close(&text);
}

/* Players have shared these and stored their ids, so none may ever change. */
static void a_date_keeps_its_puzzle(void **state)
{
    (void)state;
    static const struct {
        int day, par;
        const char *name;
        uint64_t id;
    } pins[] = {
        {1, 34, "Puzzle 1970-01-02", 0xff77f5525763989aU},
        {20823, 22, "Puzzle 2027-01-05", 0x6df13582453fe2dbU},
        {20827, 35, "Puzzle 2027-01-09", 0x566dc450be8ba782U},
        {21243, 22, "Puzzle 2028-02-29", 0xba0a372419bbaf88U},
        {DAILY_LAST_DAY, 37, "Puzzle 4707-11-29", 0x778538e1c5d3a768U},
    };
    for (int i = 0; i < COUNT(pins); i++) {
        puzzle_make_daily(&puzzle, pins[i].day);
        assert_string_equal(puzzle.level.name, pins[i].name);
        assert_int_equal(puzzle.id, pins[i].id);
        assert_int_equal(puzzle_least_moves(&puzzle), pins[i].par);
    }
}

static void it_is_the_puzzle_that_its_grid_would_be_in_a_file(void **state)
{
    (void)state;
    struct buffer text = {0};
    puzzle_built_in(&puzzle, 7);
    puzzle_make_daily(&puzzle, MONDAY);
    assert_int_equal(puzzle.number, 0);
    uint64_t id = puzzle.id;
    puzzle_print(&puzzle, &text);
    assert_true(puzzle_parse(&puzzle, text.data, text.length, "copy", &(struct error){""}));
    assert_int_equal(puzzle.id, id);
    buffer_close(&text);
}

static void two_weeks_have_no_flaw_and_no_repeat(void **state)
{
    (void)state;
    uint64_t likenesses[2 * WEEK];
    int pars[2 * WEEK];
    bool has[128] = {false};
    for (int i = 0; i < COUNT(pars); i++) {
        puzzle_make_daily(&puzzle, MONDAY + i);
        assert_int_equal(puzzle_flaws(&puzzle), 0);
        pars[i] = puzzle_least_moves(&puzzle);
        likenesses[i] = puzzle_likeness(&puzzle);
        for (int earlier = 0; earlier < i; earlier++)
            assert_int_not_equal(likenesses[earlier], likenesses[i]);
        for (const char *tile = puzzle.tiles; *tile; tile++)
            has[(int)*tile] = true;
    }
    for (int monday = 0; monday < COUNT(pars); monday += WEEK)
        assert_true(pars[monday + 5] >= 2 * pars[monday]);
    assert_true(has[TILE_PAIR] && has[TILE_CRATE] && has[TILE_DOOR] && has[TILE_WATER]);
}

/* The first room has none. Each of the others has at least the one that is named. */
static void the_checker_finds_each_flaw(void **state)
{
    (void)state;
    static const struct {
        unsigned flaws;
        const char *rows;
    } rooms[] = {
        {0, "#######\n####~a#\n###.~~#\n#e>@###\n#a.a###\n#...###\n#######"},
        {FLAW_NO_SOLUTION, "#######\n####~a#\n###.#~#\n#e>@###\n#a.a###\n#...###\n#######"},
        {FLAW_DEAD_FLOOR, "#######\n#.##~a#\n###.~~#\n#e>@###\n#a.a###\n#...###\n#######"},
        {FLAW_SPARE_PIECE, "#######\n####~a#\n###.~~#\n#e>@###\n#a.a###\n#..c###\n#######"},
        {FLAW_SPARE_PIECE, "#######\n####~a#\n###.~~#\n#e>@###\n#a.a###\n#d_.###\n#######"},
        {FLAW_GREED_SOLVES, "#######\n####~a#\n###.~~#\n#e>@###\n#..a###\n#...###\n#######"},
        {FLAW_OPENINGS_LOSE, "#######\n##.####\n#>@.ae#\n##.####\n#######"},
    };
    for (int i = 0; i < COUNT(rooms); i++) {
        load(rooms[i].rows);
        assert_int_equal(puzzle_flaws(&puzzle) & (i ? rooms[i].flaws : ~0U), rooms[i].flaws);
    }
}

static void the_checker_knows_a_room_in_a_mirror_or_on_its_side(void **state)
{
    (void)state;
    load("######\n#>@.a#\n#..#e#\n#.c..#\n#....#\n######");
    uint64_t likeness = puzzle_likeness(&puzzle);
    load("######\n#a.@<#\n#e#..#\n#..c.#\n#....#\n######");
    assert_int_equal(puzzle_likeness(&puzzle), likeness);
    load("######\n#v...#\n#@.c.#\n#.#..#\n#ae..#\n######");
    assert_int_equal(puzzle_likeness(&puzzle), likeness);
    load("######\n#>@.a#\n#..#e#\n#..c.#\n#....#\n######");
    assert_int_not_equal(puzzle_likeness(&puzzle), likeness);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_date_keeps_its_puzzle),
        cmocka_unit_test(it_is_the_puzzle_that_its_grid_would_be_in_a_file),
        cmocka_unit_test(two_weeks_have_no_flaw_and_no_repeat),
        cmocka_unit_test(the_checker_finds_each_flaw),
        cmocka_unit_test(the_checker_knows_a_room_in_a_mirror_or_on_its_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
