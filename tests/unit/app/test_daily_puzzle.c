/* Plays the daily puzzle through the interface, with the real store under it. */
#include "unit/store/scratch.h"
#include "unit/ui/reading.h"

#include "pilot/puzzle_maker.h"
#include "pilot/solver.h"
#include "store/days.h"
#include "store/progress.h"
#include "store/puzzles.h"

#define DAILY_TEST(test) cmocka_unit_test_setup_teardown(test, open_all, close_all)

enum { DAY_MINUTES = 24 * 60, NOON = DAY_MINUTES / 2 };

static struct ui *ui;
static int64_t now_ms;
static int today;
static struct buffer solution; /* of today's puzzle */

/* Chooses the time zone in which it is so many minutes after today began. */
static void set_clock(int minutes)
{
    char zone[32];
    int ahead = (int)((time_t)today * DAY_MINUTES + minutes - time(NULL) / 60);
    snprintf(zone, sizeof zone, "ZONE%c%d:%02d", ahead < 0 ? '+' : '-', abs(ahead) / 60,
             abs(ahead) % 60);
    setenv("TZ", zone, 1);
    tzset();
}

static int open_all(void **state)
{
    static struct puzzle puzzle;
    if (!today) { /* A zone is less than a day from UTC, so this day ends within twelve hours. */
        today = (int)((time(NULL) / 60 - NOON) / DAY_MINUTES);
        puzzle_make_daily(&puzzle, today);
        solver_solve(&puzzle, puzzle.start, &solution);
    }
    set_clock(DAY_MINUTES - NOON / 2);
    return scratch_open(state);
}

static int close_all(void **state)
{
    ui_free(ui);
    ui = NULL;
    canvas_close(&frame.canvas);
    return scratch_close(state);
}

static void open_ui(struct destination first, int columns, int rows)
{
    static const struct storage storage = {.load_records = progress_load,
                                           .recall_puzzles = puzzles_recall,
                                           .write = progress_write,
                                           .finish_write = progress_finish_write,
                                           .folder = "/nowhere/"};
    struct settings settings = {.game = {modes, .speed = speeds}, .theme = themes};
    if (ui)
        ui_free(ui);
    ui = ui_new((struct context){settings, &storage, .columns = columns, .rows = rows}, first);
    ui_draw(ui, &frame);
}

static void open_today(void)
{
    open_ui((struct destination){GO_DAILY_PUZZLE, .day = today}, 80, 24);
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

/* Plays the solution from that move on, and waits for the card. */
static void solve_from(size_t first)
{
    for (const char *move = solution.data + first; *move; move++)
        press((enum action)(strchr(PUZZLE_MOVES, *move) - PUZZLE_MOVES));
    while (ui_due_ms(ui) != CLOCK_NEVER)
        ui_hear(ui, &(struct ui_event){.kind = UI_TIME}, now_ms = ui_due_ms(ui));
    ui_draw(ui, &frame);
}

static void solve_with_a_hint(void)
{
    press(ACTION_STEP);
    press(ACTION_STEP);
    solve_from(1);
}

static struct solved_day stored(void)
{
    struct calendar calendar;
    assert_true(days_load(&calendar, &error));
    struct solved_day solved = *calendar_find_solved(&calendar, today);
    calendar_close(&calendar);
    assert_int_equal(solved.day, today);
    return solved;
}

static void neither_undo_nor_a_new_try_replaces_the_first_solution(void **state)
{
    (void)state;
    open_today();
    solve_with_a_hint();
    assert_contains(written(), "1 hint,");
    send(ACTION_LETTER, 'u');
    press(ACTION_STEP);
    assert_contains(frame.status, "Solved");
    press(ACTION_REPLAY);
    solve_from(0);
    assert_contains(written(), "SOLVED AGAIN");
    assert_contains(written(), "1 hint,");
    assert_true(stored().stars == 2 && stored().hints == 1);
}

static void the_card_has_the_result_of_a_terminal_that_came_first(void **state)
{
    (void)state;
    open_today();
    assert_true(days_add_solved((struct solved_day){today, 1, 999, 20, 7, false}, &error));
    solve_from(0);
    assert_contains(written(), "999 moves");
    assert_int_equal(stored().moves, 999);
}

static void a_first_solution_that_cannot_be_written_waits_until_it_can(void **state)
{
    (void)state;
    write_file(data_path("daily"), "damaged");
    open_today();
    solve_with_a_hint();
    press(ACTION_REPLAY);
    solve_from(0);
    assert_contains(written(), "1 hint,");
    assert_int_equal(unlink(data_path("daily")), 0);
    press(ACTION_QUIT);
    assert_int_equal(stored().hints, 1);
}

static void a_menu_that_stays_open_follows_the_date(void **state)
{
    (void)state;
    open_today();
    solve_from(0);
    press(ACTION_MENU);
    assert_null(strstr(written(), "Daily puzzle new today"));
    set_clock(DAY_MINUTES + NOON / 2);
    ui_hear(ui, &(struct ui_event){.kind = UI_NEW_DAY}, now_ms);
    press(ACTION_DOWN);
    assert_contains(written(), "Daily puzzle new today");
}

static void a_day_that_is_solved_has_no_star_to_lose_and_no_puzzle_to_skip_to(void **state)
{
    (void)state;
    open_today();
    solve_from(0);
    open_today();
    press(ACTION_STEP);
    assert_contains(frame.status, "Moves 1 ");
    assert_null(strstr(frame.hints, "skip"));
}

static void only_a_solution_soon_after_midnight_counts_for_its_day(void **state)
{
    (void)state;
    static const struct {
        int opened, solved; /* in minutes after midnight */
        bool late;
    } cases[] = {{-10, 20, false}, {1, 2, false}, {10, 50, false}, {-10, 90, true}};
    for (int i = 0; i < COUNT(cases); i++) {
        set_clock(DAY_MINUTES + cases[i].opened);
        open_today();
        set_clock(DAY_MINUTES + cases[i].solved);
        solve_from(0);
        assert_true(stored().stars == PUZZLE_STARS && stored().late == cases[i].late);
        assert_int_equal(strstr(written(), "1 day running") == NULL, cases[i].late);
        assert_int_equal(unlink(data_path("daily")), 0);
    }
}

static void the_card_has_the_whole_line_at_any_size(void **state)
{
    (void)state;
    static const int sizes[][2] = {{40, 16}, {50, 14}, {60, 20}, {180, 48}};
    open_today();
    for (int i = 0; i < COUNT(sizes); i++) {
        ui_hear(ui, &(struct ui_event){UI_SIZE, .columns = sizes[i][0], .rows = sizes[i][1]},
                now_ms);
        solve_from(0);
        assert_contains(written(), "snakemux puzzle");
        assert_contains(written(), "1 day running");
        press(ACTION_REPLAY);
    }
}

static void the_calendar_shows_a_puzzle_and_opens_it(void **state)
{
    (void)state;
    assert_true(days_add_solved((struct solved_day){today - 1, 2, 31, 27, 0, false}, &error));
    open_ui((struct destination){.kind = GO_TITLE}, 50, 14);
    choose("Records");
    choose("calendar");
    assert_contains(written(), "not solved");
    press(ACTION_LEFT);
    assert_contains(written(), "31, par 27");
    assert_contains(written(), "not played");
    assert_contains(written(), "Longest streak 1");
    send(ACTION_LETTER, 'u');
    assert_int_equal(ui_outcome(ui)->puzzle_day, today - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DAILY_TEST(neither_undo_nor_a_new_try_replaces_the_first_solution),
        DAILY_TEST(the_card_has_the_result_of_a_terminal_that_came_first),
        DAILY_TEST(a_first_solution_that_cannot_be_written_waits_until_it_can),
        DAILY_TEST(a_menu_that_stays_open_follows_the_date),
        DAILY_TEST(a_day_that_is_solved_has_no_star_to_lose_and_no_puzzle_to_skip_to),
        DAILY_TEST(only_a_solution_soon_after_midnight_counts_for_its_day),
        DAILY_TEST(the_card_has_the_whole_line_at_any_size),
        DAILY_TEST(the_calendar_shows_a_puzzle_and_opens_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
