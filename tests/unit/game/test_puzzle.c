#include "check.h"

#include "game/puzzle.h"

#include <stdio.h>

static struct puzzle puzzle;
static struct position at;
static struct error error;

/* Rows are separated by '|', and get a frame. The first of them is on line 3. */
static bool parse(const char *rows)
{
    struct buffer text = {0};
    int width = (int)strcspn(rows, "|") + 2;
    const char *wall = "##############################";
    buffer_printf(&text, "start\n%.*s\n#", width, wall);
    for (; *rows; rows++)
        buffer_printf(&text, *rows == '|' ? "#\n#" : "%c", *rows);
    buffer_printf(&text, "#\n%.*s\nend\n", width, wall);
    bool parsed = puzzle_parse(&puzzle, text.data, text.length, "mine", &error);
    buffer_close(&text);
    at = puzzle.start;
    return parsed;
}

static void room(const char *rows)
{
    if (!parse(rows))
        fail_msg("%s", error.text);
}

static void play(const char *moves)
{
    for (const char *move = moves; *move; move++)
        if (!puzzle_move(&puzzle, &at, *move))
            fail_msg("move %d of %s was refused", (int)(move - moves) + 1, moves);
}

static void assert_refused(const char *moves)
{
    struct position before = at;
    for (; *moves; moves++) {
        assert_false(puzzle_move(&puzzle, &at, *moves));
        assert_memory_equal(&at, &before, sizeof at);
    }
}

static int cell(int x, int y)
{
    return y * puzzle.level.board.width + x;
}

static void what_would_kill_is_refused(void **state)
{
    (void)state;
    room(">>>v.|.#@<.|....e");
    assert_refused("ulr");
    play("d");
    assert_refused("du");
}

static void the_head_follows_the_tail_but_never_turns_back(void **state)
{
    (void)state;
    room(">v..|@<.e");
    play("urdlurdl");
    room(">@..|...e");
    assert_refused("l");
}

static void the_exit_opens_when_all_is_eaten_and_ends_the_puzzle(void **state)
{
    (void)state;
    room(">@e.|.a..");
    assert_refused("r");
    play("d");
    assert_int_equal(at.length, 3);
    play("r");
    assert_false(puzzle_is_solved(&puzzle, &at));
    play("u");
    assert_true(puzzle_is_solved(&puzzle, &at));
    assert_refused("urdl");
}

static void the_pair_is_one_bite_and_keeps_the_heading(void **state)
{
    (void)state;
    room(">@p#.p.|...#..e");
    play("r");
    assert_int_equal(at.snake[0], cell(5, 0));
    assert_int_equal(at.snake[1], cell(1, 0));
    assert_int_equal(at.length, 3);
    assert_int_equal(at.food, 0);
    assert_refused("l");
    play("rd");
}

static void a_crate_needs_room_behind_it(void **state)
{
    (void)state;
    const char *blocked[] = {">@c#|...e",   "..>@c|....e",   ">@cc.|....e", ">@ca.|....e",
                             ">@ce.|.....", ">@cp.p|.....e", ">@cd.|_...e", ">@cv|^<<<|...e"};
    for (int i = 0; i < COUNT(blocked); i++) {
        room(blocked[i]);
        assert_int_equal(puzzle_move(&puzzle, &at, 'r'), i == COUNT(blocked) - 1); /* the tail */
    }
    room(">@cv<|^<<<.|....e");
    assert_refused("r");
    room(">@c..|....e");
    play("rr");
    assert_int_equal(puzzle_tile(&puzzle, &at, cell(4, 0)), TILE_CRATE);
    assert_int_equal(puzzle_tile(&puzzle, &at, cell(2, 0)), TILE_FLOOR);
}

static void a_door_needs_every_plate_and_closes_on_nothing(void **state)
{
    (void)state;
    room(">@_.d..|####e##");
    play("rrr");
    play("r");
    assert_false(puzzle_is_shut(&puzzle, &at, cell(4, 0)));
    play("r");
    assert_true(puzzle_is_shut(&puzzle, &at, cell(4, 0)));
    room(">@_..d|#####e");
    play("rrr");
    assert_refused("r");
    room(">@__d|####e");
    play("rrr");
    room(">@._d|_###e");
    play("rr");
    assert_refused("r");
    room(">@c_#|##...|####d|####e");
    play("rdrrdd");
}

static void water_is_crossed_while_a_part_is_on_land(void **state)
{
    (void)state;
    room(">>@~~e|######");
    play("rrr");
    room(">>@~~~e|#######");
    play("rr");
    assert_refused("r");
}

static void a_crate_sinks_and_the_next_goes_over_it(void **state)
{
    (void)state;
    room("v..#####|@c~~~~.e|c.######");
    play("r");
    assert_int_equal(puzzle_tile(&puzzle, &at, cell(2, 1)), TILE_FLOOR);
    play("rr");
    assert_refused("r");
    room(">@.###|..c###|.c~...|..##.e");
    play("rd");
    assert_int_equal(puzzle_tile(&puzzle, &at, cell(2, 2)), TILE_FLOOR);
    play("lldr");
    assert_int_equal(puzzle_tile(&puzzle, &at, cell(2, 2)), TILE_CRATE);
    play("r");
    assert_int_equal(puzzle_tile(&puzzle, &at, cell(2, 2)), TILE_FLOOR);
    assert_int_equal(puzzle_tile(&puzzle, &at, cell(3, 2)), TILE_CRATE);
}

static void stars_go_by_par_and_a_hint_costs_the_third(void **state)
{
    (void)state;
    assert_int_equal(puzzle_stars(20, 20, false), 3);
    assert_int_equal(puzzle_stars(20, 20, true), 2);
    assert_int_equal(puzzle_stars(21, 20, false), 2);
    assert_int_equal(puzzle_stars(30, 20, true), 2);
    assert_int_equal(puzzle_stars(31, 20, false), 1);
}

static void a_bad_puzzle_gets_file_line_and_cause(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {".@..|...e", "mine:3: the snake has no body"},
        {".v..|>@.e", "mine:4: the snake forks"},
        {">@..|.>.e", "mine:4: the '>' in the grid's column 3 does not lead"},
        {">@..|.X.e", "mine:4: the 'X' in the grid's column 3 is none of"},
        {">@..|.é.e", "mine:4: the '?' in the grid's column 3 is none of"},
        {">@..|....", "mine:1: there is no exit"},
        {">@p.|...e", "mine:1: a pair is two 'p', and the grid has 1"},
        {">@d.|...e", "mine:1: a door 'd' and a plate '_' need each other"},
        {">@_.|...e", "mine:1: a door 'd' and a plate '_' need each other"},
        {">@cccc|ccc..e", "mine:4: there are more than 6 crates"},
        {">@aaaaaaaaaaaaa|aaaaaaaaaaaaaae", "mine:1: the snake would grow to 29 cells"},
        {">>>>>>>>>>>>>>v|e@<<<<<<<<<<<<<", "mine:3: the snake is longer than 28"},
        {">@......................|.......................e", "mine:1: the room is 24x2"},
        {">@..|...e|..", "mine:5: ragged row"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        assert_false(parse(cases[i][0]));
        assert_contains(error.text, cases[i][1]);
    }
    room(">@aaaaaaaaaaaaa|aaaaaaaaaaaappe");
}

static void a_file_as_people_save_it_is_the_same_puzzle(void **state)
{
    (void)state;
    room("v.ac|>@.e");
    uint64_t id = puzzle.id;
    const char *text = "\xef\xbb\xbfName = Other\r\n\r\n  START\r\n  +----+ \r\n  |V AC|\r\n\r\n"
                       "  |>@\u00a0E|\r\n  +----+\r\n  END\r\n";
    assert_true(puzzle_parse(&puzzle, text, strlen(text), "mine", &error));
    assert_int_equal(puzzle.id, id);
    assert_memory_equal(&puzzle.start, &at, sizeof at);
    room("v.ca|>@.e");
    assert_int_not_equal(puzzle.id, id);
}

static void in_a_maze_the_letters_are_still_free_cells(void **state)
{
    (void)state;
    static struct level level;
    const char *text = "start\n########\n#>>@acd#\n#e_~pXv#\n########\nend\n";
    assert_true(level_parse(&level, NULL, text, strlen(text), "maze", &error));
    for (int i = 0; i < board_cells(&level.board); i++)
        assert_int_equal(level.board.ground[i], GROUND_OPEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_would_kill_is_refused),
        cmocka_unit_test(the_head_follows_the_tail_but_never_turns_back),
        cmocka_unit_test(the_exit_opens_when_all_is_eaten_and_ends_the_puzzle),
        cmocka_unit_test(the_pair_is_one_bite_and_keeps_the_heading),
        cmocka_unit_test(a_crate_needs_room_behind_it),
        cmocka_unit_test(a_door_needs_every_plate_and_closes_on_nothing),
        cmocka_unit_test(water_is_crossed_while_a_part_is_on_land),
        cmocka_unit_test(a_crate_sinks_and_the_next_goes_over_it),
        cmocka_unit_test(stars_go_by_par_and_a_hint_costs_the_third),
        cmocka_unit_test(a_bad_puzzle_gets_file_line_and_cause),
        cmocka_unit_test(a_file_as_people_save_it_is_the_same_puzzle),
        cmocka_unit_test(in_a_maze_the_letters_are_still_free_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
