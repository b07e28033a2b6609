/* Plays puzzles through the interface, with the real store under it. */
#include "unit/store/scratch.h"
#include "unit/ui/reading.h"

#include "pilot/solver.h"
#include "store/progress.h"
#include "store/puzzles.h"

#define PUZZLE_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_open, close_all)
#define FIRST_SOLUTION "rrruurrddlld"

static struct ui *ui;
static int columns = 80, rows = 24;

static void open_puzzle(const char *operand)
{
    static const struct storage storage = {.load_records = progress_load,
                                           .load_puzzle = puzzles_load,
                                           .recall_puzzles = puzzles_recall,
                                           .write = progress_write,
                                           .finish_write = progress_finish_write,
                                           .folder = "/nowhere/"};
    struct settings settings = {.game = {modes, .speed = speeds}, .theme = themes};
    if (ui)
        ui_free(ui);
    ui = ui_new((struct context){settings, &storage, .columns = columns, .rows = rows},
                (struct destination){GO_PUZZLE, .text = operand});
    ui_hear(ui, &(struct ui_event){.kind = UI_TIME}, 0);
    ui_draw(ui, &frame);
}

static int close_all(void **state)
{
    ui_free(ui);
    ui = NULL;
    canvas_close(&frame.canvas);
    columns = 80, rows = 24;
    return scratch_close(state);
}

static void send(enum action action, char letter)
{
    ui_hear(ui, &(struct ui_event){.kind = UI_KEY, .action = action, .letter = letter}, 0);
    ui_draw(ui, &frame);
}

static void press(enum action action)
{
    send(action, 0);
}

static void make_moves(const char *moves)
{
    for (; *moves; moves++)
        press((enum action)(strchr(PUZZLE_MOVES, *moves) - PUZZLE_MOVES));
}

static void every_puzzle_is_solved_at_par_in_50x14(void **state)
{
    (void)state;
    static struct puzzle puzzle;
    columns = 50, rows = 14;
    open_puzzle("1");
    for (int number = 1; number <= PUZZLE_COUNT; number++) {
        struct buffer moves = {0};
        puzzle_built_in(&puzzle, number);
        assert_contains(frame.status, puzzle.level.name);
        assert_contains(frame.hints, "u undo");
        assert_true(frame.canvas.zoom >= ZOOM_PLAIN && frame.mark != FRAME_NO_MARK);
        solver_solve(&puzzle, puzzle.start, &moves);
        make_moves(moves.data);
        assert_contains(frame.status, "Solved ***");
        press(ACTION_CONFIRM);
        buffer_close(&moves);
    }
    assert_contains(frame.status, "Stars 90 of 90");
    assert_contains(written(), "*** *** *** *** *** ***");
}

static void undo_and_restart_go_back_and_a_refused_move_does_not_count(void **state)
{
    (void)state;
    open_puzzle("1");
    int start = frame.mark;
    make_moves("rudlrrrr");
    assert_contains(frame.status, "Moves 5  par 12");
    for (int i = 0; i < 7; i++)
        send(ACTION_LETTER, 'u');
    assert_contains(frame.status, "Moves 0");
    assert_int_equal(frame.mark, start);
    make_moves("rrr");
    press(ACTION_REPLAY);
    assert_contains(frame.status, "Moves 0");
    assert_int_equal(frame.mark, start);
}

static void undo_brings_back_what_a_restart_took_even_after_quitting(void **state)
{
    (void)state;
    open_puzzle("1");
    make_moves("rrruu");
    int head = frame.mark;
    press(ACTION_REPLAY);
    press(ACTION_REPLAY);
    make_moves("r");
    open_puzzle("1");
    assert_contains(frame.status, "Moves 1 ");
    send(ACTION_LETTER, 'u');
    send(ACTION_LETTER, 'u');
    assert_contains(frame.status, "Moves 5 ");
    assert_int_equal(frame.mark, head);
    send(ACTION_LETTER, 'u');
    assert_contains(frame.status, "Moves 4 ");
}

static void stars_that_cannot_be_written_are_kept_until_they_can(void **state)
{
    (void)state;
    open_puzzle("1");
    mkdir(data_path("puzzles.new"), 0700);
    make_moves(FIRST_SOLUTION);
    assert_contains(frame.status, "cannot write");
    press(ACTION_REPLAY);
    press(ACTION_QUIT);
    assert_false(ui_outcome(ui)->quit);
    rmdir(data_path("puzzles.new"));
    choose("Try again");
    assert_true(ui_outcome(ui)->quit && !ui_outcome(ui)->failure.text[0]);
    open_puzzle(NULL);
    assert_contains(frame.status, "Stars 3 of");
}

/* With a search for each press, this would run into the alarm. */
static void a_held_hint_searches_a_big_puzzle_once(void **state)
{
    (void)state;
    write_file("big", "start\n###############\n#>@.a.a.a.a.a.#\n#.............#\n#.a.a.a.a.a.a.#\n"
                      "#.............#\n#.a.a.a.a.a.ae#\n###############\nend\n");
    open_puzzle("big");
    alarm(60);
    for (int i = 0; i < 3000; i++)
        press(ACTION_STEP);
    alarm(0);
    assert_contains(frame.status, "Too big for hints");
}

static void a_hint_costs_the_third_star_until_the_puzzle_is_solved(void **state)
{
    (void)state;
    open_puzzle("1");
    press(ACTION_STEP);
    assert_contains(frame.status, "Moves 1");
    press(ACTION_REPLAY);
    open_puzzle("1");
    make_moves(FIRST_SOLUTION);
    assert_contains(frame.status, "Solved **-");
    assert_contains(written(), "with a hint");
    send(ACTION_LETTER, 'u');
    make_moves("d");
    assert_contains(frame.status, "Solved **-");
    press(ACTION_REPLAY);
    make_moves(FIRST_SOLUTION);
    assert_contains(frame.status, "Solved ***");
}

static void hints_lead_out_of_a_dead_end(void **state)
{
    (void)state;
    open_puzzle("2");
    make_moves("rrrrrrrul");
    assert_contains(frame.status, "Stuck");
    press(ACTION_STEP);
    assert_contains(frame.status, "Moves 8  par 21  Dead end");
    for (int i = 0; i < 40; i++)
        press(ACTION_STEP);
    assert_contains(frame.status, "Solved");
}

static void a_skipped_puzzle_keeps_its_moves_and_the_list_opens_on_the_last(void **state)
{
    (void)state;
    open_puzzle("2");
    make_moves("ur");
    send(ACTION_LETTER, 'n');
    assert_contains(frame.status, "Moves 0  par 30  3.");
    open_puzzle(NULL);
    assert_contains(frame.status, "3. Figure eight  Stars 0");
    make_moves("dlu");
    press(ACTION_CONFIRM);
    assert_contains(frame.status, "Moves 2  par 21  2.");
}

static void the_body_shows_where_it_is_in_the_water(void **state)
{
    (void)state;
    open_puzzle("25");
    make_moves("drrrr");
    assert_int_equal(frame.canvas.pixels[frame.mark - 1].colour, themes->snakes[1].stripes[0]);
    assert_int_not_equal(frame.canvas.pixels[frame.mark - 2].colour, themes->snakes[1].stripes[0]);
}

static void a_damaged_file_is_reported_and_play_goes_on(void **state)
{
    (void)state;
    write_file(data_path("puzzles"), "junk");
    open_puzzle("1");
    make_moves(FIRST_SOLUTION);
    assert_contains(frame.status, "Solved");
    assert_contains(frame.status, "is damaged");
    assert_string_equal(read_file(data_path("puzzles")), "junk");
}

static void a_file_with_no_solution_is_refused(void **state)
{
    (void)state;
    write_file("shut", "start\n######\n#>@#.#\n#..#e#\n######\nend\n");
    open_puzzle("shut");
    assert_string_equal(ui_outcome(ui)->failure.text, "shut:1: this puzzle has no solution");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PUZZLE_TEST(every_puzzle_is_solved_at_par_in_50x14),
        PUZZLE_TEST(undo_and_restart_go_back_and_a_refused_move_does_not_count),
        PUZZLE_TEST(a_hint_costs_the_third_star_until_the_puzzle_is_solved),
        PUZZLE_TEST(undo_brings_back_what_a_restart_took_even_after_quitting),
        PUZZLE_TEST(stars_that_cannot_be_written_are_kept_until_they_can),
        PUZZLE_TEST(a_held_hint_searches_a_big_puzzle_once),
        PUZZLE_TEST(hints_lead_out_of_a_dead_end),
        PUZZLE_TEST(a_skipped_puzzle_keeps_its_moves_and_the_list_opens_on_the_last),
        PUZZLE_TEST(the_body_shows_where_it_is_in_the_water),
        PUZZLE_TEST(a_damaged_file_is_reported_and_play_goes_on),
        PUZZLE_TEST(a_file_with_no_solution_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
