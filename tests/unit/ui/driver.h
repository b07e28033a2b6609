/* Drives the interface as the program does, with a world that lives in memory. */
#ifndef TESTS_UNIT_UI_DRIVER_H
#define TESTS_UNIT_UI_DRIVER_H

#include "unit/ui/reading.h"

#include "base/clock.h"
#include "scenes/demo.h"
#include "ui/ui.h"

#include <stdio.h>

#define UI_TEST(test) cmocka_unit_test_teardown(test, close_ui)

static struct ui *ui;
static int64_t now_ms;

static struct world {
    struct attempt *offered; /* to Continue */
    struct attempt *ghost;   /* with it, or null */
    struct attempt *saved;   /* the last that was */
    int best;                /* of an earlier game of its league */
    int day;                 /* whose challenge the offered game is, or 0 */
    int today, days_played;  /* the latter from day 1 on, each with 40 points */
    int saves, records;
    int checkpoints; /* saves that were not waited for */
    bool disk_full;
} world;

static inline int close_ui(void **state)
{
    (void)state;
    if (ui)
        ui_free(ui);
    ui = NULL;
    canvas_close(&frame.canvas);
    attempt_free(world.offered);
    attempt_free(world.ghost);
    attempt_free(world.saved);
    world = (struct world){0};
    now_ms = 0;
    return 0;
}

static inline bool load_records(struct records *records, bool with_lists, struct error *cause)
{
    (void)cause;
    records->today = world.today;
    if (with_lists && world.offered && world.offered->game.mode->arena) {
        records->games = alloc_zeroed((size_t)++records->game_count, sizeof *records->games);
        *records->games = attempt_summary(world.offered);
    }
    for (int day = 1; day <= world.days_played; day++)
        calendar_enter(&records->calendar, (struct played_day){day, .best = 40});
    if (world.best) {
        struct league league = ranking_league_of(world.offered);
        ranking_enter(&records->ranking, &league, &(struct score){.id = 1, .points = world.best});
    }
    return true;
}

static inline struct attempt *load_ghost(const struct played_day *day)
{
    (void)day;
    return world.ghost ? attempt_copy(world.ghost) : NULL;
}

static inline struct attempt *open_game(uint64_t id, struct error *cause)
{
    (void)id, (void)cause;
    return attempt_copy(world.offered);
}

static inline void release_game(uint64_t id)
{
    (void)id;
}

static inline enum write_result write_job(const struct write_job *job, bool wait,
                                          struct error *cause)
{
    if (world.disk_full)
        return FAIL_WITH(WRITE_FAILED, cause, "cannot write /my home/games: No space left");
    if (job->kind != WRITE_GAME)
        return WRITE_DONE;
    attempt_free(world.saved);
    world.saved = attempt_copy(job->attempt);
    world.saves += wait;
    world.checkpoints += !wait;
    world.records += job->attempt->ranked;
    return WRITE_DONE;
}

static const struct storage storage = {.load_records = load_records,
                                       .load_ghost = load_ghost,
                                       .open_game = open_game,
                                       .release_game = release_game,
                                       .write = write_job,
                                       .folder = "/my home/"};

static inline void settle(void)
{
    ui_draw(ui, &frame);
}

/* The spec is the player's preference, and the game of GO_GAME. */
static inline void open_ui(int mode, struct game_spec spec, struct destination first)
{
    spec.mode = &modes[mode];
    spec.speed = &speeds[SPEED_NORMAL];
    first.game = spec;
    spec.pilots[0] = NULL;
    spec.invites = false;
    ui = ui_new(
        (struct context){
            {spec, .theme = themes}, &storage, .columns = 80, .rows = 24, .now_ms = now_ms, {1}},
        first);
    settle();
}

static inline void begin(int mode, struct game_spec spec)
{
    open_ui(mode, spec, (struct destination){.kind = GO_GAME});
    assert_false(ui_outcome(ui)->quit);
}

/* Continues the game that scene.h has set up. */
static inline void continue_game(void)
{
    world.offered = attempt_new();
    *world.offered =
        (struct attempt){.id = 5, .speed = &speeds[SPEED_NORMAL], .ranked = true, .game = game};
    world.offered->day = world.day;
    recording_begin(&world.offered->recording, &game);
    open_ui(MODE_WRAP, (struct game_spec){0}, (struct destination){.kind = GO_CONTINUE});
}

static inline void send(struct ui_event event)
{
    ui_hear(ui, &event, now_ms);
    settle();
}

static void press(enum action action)
{
    send((struct ui_event){.kind = UI_KEY, .action = action});
}

static inline void type(char letter)
{
    send((struct ui_event){.kind = UI_KEY, .action = ACTION_LETTER, .letter = letter});
}

/* Each guest has waited longer than those with a higher id. */
static inline void guest_is(int id, const char *name, enum presence presence)
{
    struct guest guest = {id, "", 80, 24, id, presence};
    snprintf(guest.name, sizeof guest.name, "%s", name);
    send((struct ui_event){.kind = UI_GUEST, .guest = &guest});
}

static inline void guest_presses(int id, enum action action)
{
    send((struct ui_event){.kind = UI_KEY, .action = action, .guest = &(struct guest){.id = id}});
}

static inline const struct guest_line *line_of(int id)
{
    const struct guest_line *line = frame.guest_lines;
    while (line->id != id)
        line = line->next;
    return line;
}

static inline void wake_at(int64_t time_ms)
{
    now_ms = time_ms;
    send((struct ui_event){.kind = UI_TIME});
}

static inline void run_ticks(int ticks)
{
    while (ticks-- && ui_due_ms(ui) != CLOCK_NEVER)
        wake_at(ui_due_ms(ui));
}

static inline void resize(int columns, int rows)
{
    send((struct ui_event){.kind = UI_SIZE, .columns = columns, .rows = rows});
}

/* Quits, and returns the game as it was saved. */
static inline const struct game *quit_and_see(void)
{
    press(ACTION_QUIT);
    assert_true(ui_outcome(ui)->quit && world.saved);
    return &world.saved->game;
}

#endif
