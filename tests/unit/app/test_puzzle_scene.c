/* Plays puzzles through the interface, with the real store under it. */
#include "unit/store/scratch.h"
#include "unit/ui/reading.h"

#include "draw/moment.h"
#include "game/course.h"
#include "pilot/solver.h"
#include "store/progress.h"
#include "store/puzzles.h"

#define PUZZLE_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_open, close_all)
#define FIRST_SOLUTION "rrruurrddlld"

static struct ui *ui;
static int columns = 80, rows = 24;
static int64_t now_ms;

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
    ui_hear(ui, &(struct ui_event){.kind = UI_TIME}, now_ms);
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
    ui_hear(ui, &(struct ui_event){.kind = UI_KEY, .action = action, .letter = letter}, now_ms);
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

/* False if nothing moves any more. */
static bool run_beat(void)
{
    if (ui_due_ms(ui) == CLOCK_NEVER)
        return false;
    now_ms = ui_due_ms(ui);
    ui_hear(ui, &(struct ui_event){.kind = UI_TIME}, now_ms);
    ui_draw(ui, &frame);
    return true;
}

static void come_to_rest(void)
{
    int64_t start_ms = now_ms;
    while (run_beat())
        assert_in_range(now_ms - start_ms, 0, 1200);
}

static void next_leads_through_every_puzzle_and_its_moment_in_50x14(void **state)
{
    (void)state;
    static struct puzzle puzzle;
    int solved[PUZZLE_CHAPTERS] = {0}, chapters = 0;
    columns = 50, rows = 14;
    open_puzzle("1");
    for (int count = 1; count <= PUZZLE_COUNT; count++) {
        struct buffer moves = {0};
        int number = (int)strtol(strrchr(strstr(frame.status, "par ") + 4, '.') - 2, NULL, 10);
        int chapter = (number - 1) / CHAPTER_PUZZLES;
        puzzle_built_in(&puzzle, number);
        assert_contains(frame.status, puzzle.level.name);
        assert_contains(frame.hints, "u undo");
        assert_true(frame.canvas.zoom >= ZOOM_PLAIN && frame.mark != FRAME_NO_MARK);
        solver_solve(&puzzle, puzzle.start, &moves);
        make_moves(moves.data);
        assert_contains(frame.status, "Solved ★★★");
        come_to_rest();
        chapters += ++solved[chapter] == 1;
        if (count <= 10)
            assert_in_range(moves.length, 1, 30);
        if (count == 10)
            assert_int_equal(chapters, PUZZLE_CHAPTERS);
        assert_contains(written(), count == PUZZLE_COUNT                ? "EVERY STAR WON"
                                   : solved[chapter] == CHAPTER_PUZZLES ? course_chapters[chapter]
                                                                        : "PERFECT");
        assert_true(inked(moment_gold(themes)) > 30);
        press(ACTION_CONFIRM);
        buffer_close(&moves);
    }
    assert_contains(frame.status, "Stars 90 of 90");
    press(ACTION_MENU);
    assert_contains(written(), "Puzzles 90 of 90");
}

static void the_snake_slides_out_and_the_stars_land_one_by_one(void **state)
{
    (void)state;
    open_puzzle("1");
    make_moves(FIRST_SOLUTION);
    assert_int_not_equal(frame.mark, FRAME_NO_MARK);
    while (!strstr(written(), "PERFECT"))
        assert_true(run_beat());
    assert_int_equal(frame.mark, FRAME_NO_MARK);
    int star = inked(themes->watermark) / 2; /* The first is falling, and the others are dim. */
    assert_true(star > 10);
    for (int dim = 2; dim > 0; dim--) {
        assert_int_equal(inked(themes->watermark), dim * star);
        while (inked(themes->watermark) == dim * star)
            assert_true(run_beat());
    }
}

static void a_moment_swallows_no_key(void **state)
{
    (void)state;
    open_puzzle("1");
    make_moves(FIRST_SOLUTION);
    send(ACTION_LETTER, 'u');
    assert_contains(frame.status, "Moves 11");
    assert_false(run_beat());
    make_moves("d");
    run_beat();
    press(ACTION_CONFIRM);
    assert_contains(frame.status, "2. For later");
}

static int lit_pixels(void)
{
    int count = 0;
    for (int i = 0; i < frame.canvas.width * frame.canvas.height; i++)
        count += frame.canvas.pixels[i].colour == themes->frame.status ||
                 frame.canvas.pixels[i].colour == themes->alarm;
    return count;
}

static void a_refused_move_bumps_and_lights_its_cause(void **state)
{
    (void)state;
    static const struct {
        const char *puzzle, *moves, *words;
        int lit;
    } cases[] = {{"1", "u", "1. First", 0},
                 {"1", "l", "No turning back", 0},
                 {"1", "rrrd", "Eat everything first", 1 + 2},
                 {"13", "rrrrr", "The crate is blocked", 2},
                 {"19", "drrurr", "Cover the plate first", 2},
                 {"25", "rrrr", "Keep a part on land", 1}};
    for (int i = 0; i < COUNT(cases); i++) {
        open_puzzle(cases[i].puzzle);
        make_moves(cases[i].moves);
        assert_contains(frame.status, cases[i].words);
        int lit = lit_pixels(), nose = inked(themes->snakes[0].head);
        come_to_rest();
        assert_int_equal(lit - lit_pixels(), cases[i].lit);
        assert_true(nose > inked(themes->snakes[0].head));
        assert_contains(frame.status, cases[i].words);
    }
}

static void the_list_shows_the_room_of_the_next_puzzle(void **state)
{
    (void)state;
    open_puzzle("2");
    for (int i = 0; i < 30; i++)
        press(ACTION_STEP);
    static const int sizes[][2] = {{80, 24}, {60, 20}, {50, 14}, {180, 48}};
    for (int i = 0; i < COUNT(sizes); i++) {
        columns = sizes[i][0], rows = sizes[i][1];
        open_puzzle(NULL);
        assert_contains(written(), "7. Wormhole");
        assert_contains(written(), "Next up");
        make_moves("d");
        assert_contains(written(), "13. Shove");
        assert_contains(written(), "Unsolved");
        int heads = 0;
        for (int at = 0; at < frame.canvas.width * frame.canvas.height; at++)
            heads += frame.canvas.pixels[at].colour == themes->snakes[0].head;
        assert_int_equal(heads, 1);
    }
    columns = 20, rows = 8;
    open_puzzle(NULL);
    assert_contains(frame.status, "7. Wormhole");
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
    assert_contains(frame.status, "A hint costs the third star");
    make_moves("r");
    press(ACTION_STEP);
    assert_contains(frame.status, "A hint costs the third star");
    press(ACTION_STEP);
    assert_contains(frame.status, "Moves 2");
    press(ACTION_REPLAY);
    open_puzzle("1");
    make_moves(FIRST_SOLUTION);
    assert_contains(frame.status, "Solved ★★☆");
    come_to_rest();
    assert_contains(written(), "with a hint");
    send(ACTION_LETTER, 'u');
    make_moves("d");
    assert_contains(frame.status, "Solved ★★☆");
    press(ACTION_REPLAY);
    make_moves(FIRST_SOLUTION);
    assert_contains(frame.status, "Solved ★★★");
    press(ACTION_REPLAY);
    press(ACTION_STEP); /* Three stars are never lost. */
    assert_contains(frame.status, "Moves 1");
}

static void a_held_hint_key_does_not_answer_its_own_warning(void **state)
{
    (void)state;
    open_puzzle("1");
    press(ACTION_STEP);
    now_ms += 660;
    for (int repeat = 0; repeat < 50; repeat++, now_ms += 40)
        press(ACTION_STEP);
    assert_contains(frame.status, "A hint costs the third star");
    now_ms += 300;
    press(ACTION_STEP);
    now_ms = ui_wake_ms(ui);
    ui_hear(ui, &(struct ui_event){.kind = UI_TIME}, now_ms);
    ui_draw(ui, &frame);
    assert_contains(frame.status, "Moves 1");
    now_ms += 660;
    for (int repeat = 0; repeat < 3; repeat++, now_ms += 40)
        press(ACTION_STEP);
    assert_contains(frame.status, "Moves 4");
}

static void a_hint_goes_back_to_the_mistake_and_undo_returns(void **state)
{
    (void)state;
    static const char moves[] = "rrrrrrrul";
    static struct puzzle puzzle;
    puzzle_built_in(&puzzle, 2);
    struct position position = puzzle.start;
    struct buffer solution = {0};
    int sound = -1;
    while (solver_solve(&puzzle, position, &solution) == SOLVER_SOLVED)
        puzzle_move(&puzzle, &position, moves[++sound]);
    buffer_close(&solution);
    assert_in_range(sound, 1, 7);
    char expected[64];
    snprintf(expected, sizeof expected, "Moves %d  par 21  Dead end: back %d", sound, 9 - sound);
    open_puzzle("2");
    make_moves(moves);
    assert_contains(frame.status, "Stuck");
    press(ACTION_STEP);
    press(ACTION_STEP);
    assert_contains(frame.status, expected);
    send(ACTION_LETTER, 'u');
    assert_contains(frame.status, "Moves 9");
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
    assert_contains(frame.status, "Moves 0  par 13  7.");
    open_puzzle(NULL);
    assert_contains(written(), "7. Wormhole");
    make_moves("ur");
    press(ACTION_CONFIRM);
    assert_contains(frame.status, "Moves 2  par 21  2.");
}

static bool has_wave(int at)
{
    const struct pattern *pattern = canvas_pattern(&frame.canvas, frame.canvas.pixels[at].pattern);
    bool found = false;
    for (int i = 0; i < 2 * ZOOM_MOST * ZOOM_MOST; i++)
        found |= pattern->cells[i % ZOOM_MOST][i / ZOOM_MOST].code == '~';
    return found;
}

static void the_body_shows_where_it_is_in_the_water(void **state)
{
    (void)state;
    open_puzzle("25");
    make_moves("drrrr");
    assert_true(has_wave(frame.mark - 1));
    assert_false(has_wave(frame.mark - 2));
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
        PUZZLE_TEST(next_leads_through_every_puzzle_and_its_moment_in_50x14),
        PUZZLE_TEST(the_snake_slides_out_and_the_stars_land_one_by_one),
        PUZZLE_TEST(a_moment_swallows_no_key),
        PUZZLE_TEST(a_refused_move_bumps_and_lights_its_cause),
        PUZZLE_TEST(the_list_shows_the_room_of_the_next_puzzle),
        PUZZLE_TEST(undo_and_restart_go_back_and_a_refused_move_does_not_count),
        PUZZLE_TEST(a_hint_costs_the_third_star_until_the_puzzle_is_solved),
        PUZZLE_TEST(undo_brings_back_what_a_restart_took_even_after_quitting),
        PUZZLE_TEST(stars_that_cannot_be_written_are_kept_until_they_can),
        PUZZLE_TEST(a_held_hint_searches_a_big_puzzle_once),
        PUZZLE_TEST(a_held_hint_key_does_not_answer_its_own_warning),
        PUZZLE_TEST(a_hint_goes_back_to_the_mistake_and_undo_returns),
        PUZZLE_TEST(a_skipped_puzzle_keeps_its_moves_and_the_list_opens_on_the_last),
        PUZZLE_TEST(the_body_shows_where_it_is_in_the_water),
        PUZZLE_TEST(a_damaged_file_is_reported_and_play_goes_on),
        PUZZLE_TEST(a_file_with_no_solution_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
