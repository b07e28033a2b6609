/* The interface together with the real store. */
#include "unit/store/scratch.h"
#include "unit/ui/reading.h"

#include "base/clock.h"
#include "store/days.h"
#include "store/level_search.h"
#include "store/progress.h"
#include "store/replays.h"
#include "store/saved.h"
#include "store/scores.h"
#include "ui/ui.h"

static struct ui *ui;
static const struct storage storage = {progress_load,
                                       level_search_load,
                                       replays_load,
                                       replays_load_day,
                                       saved_open,
                                       saved_release,
                                       saved_discard,
                                       .write = progress_write,
                                       progress_finish_write,
                                       "snakemux/"};
static int64_t now_ms = 1;

static void settle(void)
{
    ui_draw(ui, &frame);
}

static void tell(struct ui_event event)
{
    ui_hear(ui, &event, now_ms);
    settle();
}

static void open_ui(enum destination_kind first, int mode, const char *maze)
{
    static uint64_t entropy;
    struct settings settings = {.game = {&modes[mode], .speed = speeds}, .theme = themes};
    settings_choose(&settings, SETTING_LEVEL, maze);
    ui = ui_new(
        (struct context){
            settings, &storage, .columns = 80, .rows = 24, .now_ms = now_ms, {++entropy}},
        (struct destination){first, .game = settings.game});
    settle();
}

static void close_ui(void)
{
    ui_hear(ui, &(struct ui_event){.kind = UI_END}, now_ms);
    ui_free(ui);
    canvas_close(&frame.canvas);
}

static void press(enum action action)
{
    tell((struct ui_event){.kind = UI_KEY, .action = action});
}

static void move_and_quit(int mode, const char *maze)
{
    open_ui(GO_GAME, mode, maze);
    press(ACTION_RIGHT);
    now_ms = ui_due_ms(ui);
    tell((struct ui_event){.kind = UI_TIME});
    press(ACTION_QUIT);
}

/* Saves `game` as a ranked one. */
static void save_as(uint64_t id)
{
    struct attempt *attempt = attempt_new();
    *attempt = (struct attempt){.id = id, .speed = speeds, .ranked = true, .game = game};
    assert_true(saved_write(attempt, 0, &error));
    attempt_free(attempt);
}

static void a_game_that_has_not_scored_leaves_only_its_replay_and_removes_no_save(void **state)
{
    (void)state;
    start(MODE_WALLS, 30, 16, 1);
    save_as(1);
    save_as(2);
    move_and_quit(MODE_WALLS, "spiral");
    assert_string_equal(ui_outcome(ui)->farewell.text, "");
    close_ui();
    glob_t games = file_list("games");
    assert_true(games.gl_pathc == 2 && saved_exists(1) && saved_exists(2));
    globfree(&games);
    assert_contains(read_file(data_path("replays/last")), "Spiral");
}

static void continue_comes_first_and_changes_no_setting(void **state)
{
    (void)state;
    assert_true(level_search_load(&level, "spiral", &error));
    start_in_level(MODE_WALLS, 1);
    save_as(1);
    open_ui(GO_TITLE, MODE_GARDEN, "");
    assert_true(is_under_cursor("Continue walls in Spiral"));
    choose("Continue");
    press(ACTION_MENU);
    choose("New game");
    assert_contains(frame.status, "garden");
    assert_null(strstr(frame.status, "Paused"));
    close_ui();
}

static void a_held_lock_costs_only_its_own_file(void **state)
{
    (void)state;
    int lock;
    assert_int_equal(file_lock("choices", &lock, &error), FILE_OK);
    open_ui(GO_TITLE, MODE_WRAP, "");
    choose("Settings");
    choose("Mode");
    choose("walls");
    assert_contains(written(), "another process holds its");
    choose("New game");
    press(ACTION_RIGHT);
    assert_contains(frame.status, "walls  cannot write choices");
    close(lock);
    close_ui();
    assert_contains(read_file(data_path("choices")), "mode walls");
}

static void damaged_choices_are_reported_on_the_title_and_in_a_game(void **state)
{
    (void)state;
    write_file(data_path("choices"), "snakemux choices 1\n");
    for (enum destination_kind first = GO_TITLE; first <= GO_GAME; first++) {
        open_ui(first, MODE_WRAP, "");
        assert_contains(ui_outcome(ui)->trouble.text, "choices is damaged");
        close_ui();
    }
}

static void the_maze_under_the_cursor_has_the_best_score_of_its_games(void **state)
{
    (void)state;
    struct attempt *attempt = attempt_new();
    assert_true(level_search_load(&level, "diamond", &error));
    start_in_level(MODE_WALLS, 1);
    snake->score = 17;
    *attempt = (struct attempt){.id = 1, .speed = speeds, .game = game};
    assert_true(scores_add(attempt, 0, &error));
    attempt_free(attempt);
    open_ui(GO_TITLE, MODE_WALLS, "");
    choose("Settings");
    choose("Maze");
    assert_contains(frame.status, "No score");
    press(ACTION_DOWN);
    assert_string_equal(frame.status, "Diamond  38x20  Best 17");
    close_ui();
}

static void run_out(void)
{
    while (ui_due_ms(ui) != CLOCK_NEVER) {
        now_ms = ui_due_ms(ui);
        tell((struct ui_event){.kind = UI_TIME});
    }
}

/* Steers as the autopilot would in `game`, which must be the one on screen, until it has the
 * points. */
static void score(int points)
{
    struct pilot *pilot = pilot_new(&pilot_kinds[PILOT_AUTO], 0);
    while (snake->score < points) {
        if (game.status == GAME_STAGE_OVER)
            game_next_stage(&game);
        enum direction way = pilot_choose(pilot, &game);
        game_turn(&game, 0, way);
        game_step(&game);
        press((enum action)way);
        now_ms = ui_due_ms(ui);
        tell((struct ui_event){.kind = UI_TIME});
    }
    pilot_free(pilot);
}

static void continue_as(uint64_t id)
{
    save_as(id);
    open_ui(GO_TITLE, MODE_WRAP, "");
    choose("Continue");
}

static void continue_new(uint64_t id)
{
    start(MODE_WALLS, 30, 16, id);
    continue_as(id);
}

static void playing_again_after_continue_keeps_the_size_or_a_maze_that_has_no_file(void **state)
{
    (void)state;
    for (int in_maze = 0; in_maze < 2; in_maze++) {
        assert_true(level_search_load(&level, "pocket", &error));
        strcpy(level.name, "Mine");
        start_with(
            (struct game_setup){&modes[MODE_WALLS], 20, 12, .level = in_maze ? &level : NULL});
        continue_as(1);
        press(ACTION_UP);
        run_out();
        press(ACTION_CONFIRM);
        assert_contains(frame.status, in_maze ? "walls in Mine" : "walls");
        assert_int_equal(frame.canvas.width, game.board.width + 2);
        assert_int_equal(frame.canvas.height, game.board.height + 2);
        close_ui();
    }
}

static void neither_a_saved_games_maze_nor_a_replay_reaches_the_next_game(void **state)
{
    (void)state;
    write_file("tiny", "start\n##########\n#        #\n#  @     #\n#        #\n#        #\n#       "
                       " #\n##########\nend\n");
    assert_true(level_search_load(&level, "./tiny", &error));
    start_in_level(MODE_WALLS, 1);
    continue_as(1);
    press(ACTION_UP);
    run_out();
    press(ACTION_MENU);
    choose("Versus");
    choose("hard");
    assert_contains(frame.status, "rival hard");
    close_ui();
    open_ui(GO_REPLAY, MODE_GARDEN, "");
    press(ACTION_MENU);
    choose("Settings");
    assert_contains(written(), "Mode garden");
    close_ui();
}

static void a_replay_sets_no_record_and_shows_the_true_best(void **state)
{
    (void)state;
    for (int id = 1; id <= 2; id++) {
        continue_new((uint64_t)id);
        score(3 * id);
        run_out();
        assert_int_equal(strstr(frame.status, "New record") != NULL, id == 2);
        close_ui();
    }
    open_ui(GO_REPLAY, MODE_WRAP, "");
    assert_contains(frame.status, "Best 6");
    run_out();
    assert_contains(frame.status, "Best 6");
    close_ui();
}

static void a_replays_rival_is_never_the_autopilot(void **state)
{
    (void)state;
    static struct attempt match = {.id = 1, .speed = speeds, .rival = "autopilot"};
    start(MODE_VERSUS, 30, 16, 1);
    match.game = match.recording.start = game;
    assert_true(replays_keep(REPLAYS_LAST, &match, &error));
    open_ui(GO_REPLAY, MODE_WRAP, "");
    press(ACTION_CONFIRM);
    assert_contains(frame.status, "rival normal");
    close_ui();
}

static void
a_game_is_replayed_through_continue_to_the_same_end_and_that_changes_nothing(void **state)
{
    (void)state;
    struct canvas end = {0};
    struct buffer scores = {0};
    continue_new(7);
    score(3);
    press(ACTION_QUIT);
    close_ui();
    open_ui(GO_TITLE, MODE_WRAP, "");
    choose("Continue");
    press(ACTION_PAUSE);
    run_out();
    canvas_copy(&end, &frame.canvas);
    buffer_add_text(&scores, read_file(data_path("scores")));
    for (int way = 0; way < 3; way++) {
        if (way == 0) {
            press(ACTION_REPLAY);
        } else if (way == 1) {
            close_ui();
            open_ui(GO_REPLAY, MODE_WRAP, "");
        } else {
            press(ACTION_MENU);
            choose("Records");
            choose(" replay");
        }
        assert_contains(frame.status, "Score 0");
        press(ACTION_FASTER);
        press(ACTION_STEP);
        assert_int_equal(ui_due_ms(ui), CLOCK_NEVER);
        press(ACTION_UP);
        press(ACTION_PAUSE);
        run_out();
        assert_memory_equal(frame.canvas.pixels, end.pixels, sizeof *end.pixels * 32 * 18);
    }
    press(ACTION_QUIT);
    assert_string_equal(read_file(data_path("scores")), scores.data);
    assert_null(saved_open(7, &error));
    canvas_close(&end);
    buffer_close(&scores);
    close_ui();
}

static void only_a_tables_best_keeps_its_replay(void **state)
{
    (void)state;
    const int points[] = {3, 1, 6};
    for (int i = 0; i < COUNT(points); i++) {
        continue_new((uint64_t)i + 1);
        score(points[i]);
        run_out();
        close_ui();
        assert_int_equal(access(data_path("replays/1"), F_OK) == 0, i < 2);
    }
    assert_true(access(data_path("replays/2"), F_OK) && !access(data_path("replays/3"), F_OK));
}

static void a_damaged_last_replay_is_replaced(void **state)
{
    (void)state;
    mkdir(data_path("replays"), 0700);
    write_file(data_path("replays/last"), "snakemux replay 1\nid");
    move_and_quit(MODE_WRAP, "");
    assert_string_equal(ui_outcome(ui)->trouble.text, "");
    assert_contains(read_file(data_path("replays/last")), "\ncheck ");
    close_ui();
}

static int todays_best(void)
{
    struct calendar calendar;
    while (ui_wake_ms(ui) < ui_due_ms(ui)) /* A write is under way. */
        tell((struct ui_event){.kind = UI_TIME});
    assert_true(days_load(&calendar, &error));
    int today = days_local(time(NULL));
    int best = calendar_streak(&calendar, today) ? calendar_find(&calendar, today)->best : -1;
    calendar_close(&calendar);
    return best;
}

static void open_daily(void)
{
    static struct daily daily;
    open_ui(GO_DAILY, MODE_GARDEN, "");
    daily_make(&daily, days_local(time(NULL)));
    start_with((struct game_setup){.mode = daily.mode, .level = &daily.level, .seed = daily.seed});
    assert_contains(frame.status, daily.level.name);
}

static void from_the_second_try_the_days_best_plays_along_as_a_ghost(void **state)
{
    (void)state;
    open_daily();
    assert_null(strstr(frame.status, "ghost"));
    assert_int_equal(todays_best(), -1);
    score(1);
    assert_int_equal(todays_best(), 0); /* since the first move */
    press(ACTION_QUIT);
    assert_int_equal(todays_best(), 1);
    close_ui();

    open_daily();
    assert_contains(frame.status, "Best 1  Daily");
    score(2);
    assert_contains(frame.status, "New record!  1 ahead");
    press(ACTION_QUIT);
    assert_int_equal(todays_best(), 2);
    assert_int_not_equal(access(data_path("scores"), F_OK), 0);
    close_ui();
}

static void a_continued_daily_does_not_race_itself(void **state)
{
    (void)state;
    open_daily();
    score(1);
    close_ui();
    open_ui(GO_TITLE, MODE_WRAP, "");
    choose("Continue");
    assert_contains(frame.status, "Score 1  Daily");
    close_ui();
}

static void move(void)
{
    press(ACTION_RIGHT);
    now_ms = ui_due_ms(ui);
    tell((struct ui_event){.kind = UI_TIME});
}

static void the_last_game_can_be_watched_from_the_next_and_played_again(void **state)
{
    (void)state;
    continue_new(1);
    run_out();
    press(ACTION_UP);
    run_out();
    close_ui();
    open_ui(GO_GAME, MODE_WRAP, "");
    move();
    press(ACTION_MENU);
    choose("Records");
    choose("Replay the last");
    run_out();
    assert_contains(frame.status, "hit a wall");
    press(ACTION_CONFIRM);
    assert_contains(frame.status, "walls");
    close_ui();
}

static void a_race_has_the_same_start_and_says_who_won(void **state)
{
    (void)state;
    continue_new(1);
    score(2);
    run_out();
    int theirs = (int)strtol(frame.status + strlen("Score"), NULL, 10);
    press(ACTION_MENU);
    choose("Records");
    choose("Race its ghost");
    for (int points = theirs + 2; points >= 0; points -= theirs + 2) {
        start(MODE_WALLS, 30, 16, 1);
        score(points);
        press(ACTION_UP);
        run_out();
        assert_contains(frame.status, points ? "You beat the ghost" : "The ghost wins");
        assert_contains(written(), points ? "You beat the ghost" : "The ghost wins");
        press(ACTION_CONFIRM);
    }
    close_ui();
    assert_null(strstr(strstr(read_file(data_path("scores")), "\nscore ") + 1, "\nscore "));
}

static void matches_against_each_rival_are_counted_and_listed(void **state)
{
    (void)state;
    install_sample("rivals-v1.txt", "rivals");
    open_ui(GO_TITLE, MODE_WRAP, "");
    choose("Versus");
    choose("hard");
    press(ACTION_UP);
    run_out();
    press(ACTION_MENU);
    choose("Records");
    assert_contains(written(), "Against easy: 7 won, 1 lost, 0 drawn");
    assert_contains(written(), "Against hard: 1 won, 13 lost, 2 drawn");
    close_ui();
}

static void playing_again_after_a_replay_from_tomorrow_plays_today(void **state)
{
    (void)state;
    char status[sizeof frame.status];
    open_daily();
    memcpy(status, frame.status, sizeof status);
    close_ui();
    struct settings settings = {.game = {modes, .speed = speeds}, .theme = themes};
    ui = ui_new((struct context){settings, &storage, .columns = 80, .rows = 24},
                (struct destination){.kind = GO_DAILY, .day = days_local(time(NULL)) + 1});
    settle();
    assert_string_equal(frame.status, status);
    close_ui();
}

static void a_small_terminal_shows_all_three_marks_of_the_daily(void **state)
{
    (void)state;
    open_daily();
    tell((struct ui_event){.kind = UI_SIZE, .columns = 50, .rows = 14});
    assert_contains(frame.status, "  gold ");
    assert_in_range(strlen(frame.status), 0, 48);
    close_ui();
}

static void a_past_day_is_played_from_the_calendar_outside_the_streak(void **state)
{
    (void)state;
    static struct daily daily;
    char lines[128];
    int today = days_local(time(NULL));
    snprintf(lines, sizeof lines, "snakemux daily 2\nplayed %d 9 1 no\nplayed %d 999 2 no\nend\n",
             today - 8, today);
    write_file(data_path("daily"), lines);
    open_ui(GO_TITLE, MODE_WRAP, "");
    choose("Records");
    choose("calendar");
    assert_contains(written(), "G]");
    assert_contains(frame.status, ": 999, gold, 1 day running");
    press(ACTION_UP);
    press(ACTION_CONFIRM);
    daily_make(&daily, today - 7);
    assert_contains(frame.status, daily.level.name);
    assert_contains(strstr(frame.status, daily.mode->name), "  silver ");
    start_with((struct game_setup){.mode = daily.mode, .level = &daily.level, .seed = daily.seed});
    score(1);
    press(ACTION_MENU);
    choose("Records");
    choose("calendar");
    press(ACTION_UP);
    assert_string_equal(strchr(frame.status, ':'), ": 1");
    assert_contains(written(), "Longest streak 1");
    close_ui();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(continue_comes_first_and_changes_no_setting),
        SCRATCH_TEST(a_game_that_has_not_scored_leaves_only_its_replay_and_removes_no_save),
        SCRATCH_TEST(neither_a_saved_games_maze_nor_a_replay_reaches_the_next_game),
        SCRATCH_TEST(a_continued_daily_does_not_race_itself),
        SCRATCH_TEST(a_held_lock_costs_only_its_own_file),
        SCRATCH_TEST(damaged_choices_are_reported_on_the_title_and_in_a_game),
        SCRATCH_TEST(the_maze_under_the_cursor_has_the_best_score_of_its_games),
        SCRATCH_TEST(a_game_is_replayed_through_continue_to_the_same_end_and_that_changes_nothing),
        SCRATCH_TEST(only_a_tables_best_keeps_its_replay),
        SCRATCH_TEST(a_damaged_last_replay_is_replaced),
        SCRATCH_TEST(from_the_second_try_the_days_best_plays_along_as_a_ghost),
        SCRATCH_TEST(playing_again_after_continue_keeps_the_size_or_a_maze_that_has_no_file),
        SCRATCH_TEST(a_replay_sets_no_record_and_shows_the_true_best),
        SCRATCH_TEST(a_replays_rival_is_never_the_autopilot),
        SCRATCH_TEST(the_last_game_can_be_watched_from_the_next_and_played_again),
        SCRATCH_TEST(a_race_has_the_same_start_and_says_who_won),
        SCRATCH_TEST(matches_against_each_rival_are_counted_and_listed),
        SCRATCH_TEST(playing_again_after_a_replay_from_tomorrow_plays_today),
        SCRATCH_TEST(a_small_terminal_shows_all_three_marks_of_the_daily),
        SCRATCH_TEST(a_past_day_is_played_from_the_calendar_outside_the_streak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
