/* Drives the interface as the program does, with a world that lives in memory. */
#ifndef TESTS_UNIT_UI_DRIVER_H
#define TESTS_UNIT_UI_DRIVER_H

#include "unit/game/scene.h"

#include "base/clock.h"
#include "ui/demo.h"
#include "ui/ui.h"

#define UI_TEST(test) cmocka_unit_test_teardown(test, close_ui)

static struct ui *ui;
static struct frame frame;
static struct menu menu; /* has no items while closed */
static int64_t now_ms;

static struct world {
    struct attempt *offered; /* to Continue */
    struct attempt *ghost;   /* with it, or null */
    struct attempt *saved;   /* the last that was */
    int best;                /* of an earlier game of its league */
    int saves, records, checkpoints;
    bool disk_full, quit, failed;
    struct error farewell;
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
    menu.count = 0;
    now_ms = 0;
    return 0;
}

static inline void serve(struct request *request)
{
    if (request->kind == REQUEST_GAME) {
        request->attempt = attempt_copy(world.offered);
        request->best = world.ghost ? attempt_copy(world.ghost) : NULL;
    } else if (request->kind == REQUEST_SAVE && world.disk_full) {
        request->failed = true;
        error_set(&request->message, "cannot write /my home/games: No space left");
    } else if (request->kind == REQUEST_SAVE) {
        attempt_free(world.saved);
        world.saved = attempt_copy(request->attempt);
        world.saves++;
        world.records += request->attempt->ranked;
    } else if (request->kind == REQUEST_SCORES && world.best) {
        struct league league = ranking_league_of(world.offered);
        ranking_enter(&request->shelf.ranking, &league,
                      &(struct score){.id = 1, .points = world.best});
    } else if (request->kind == REQUEST_QUIT) {
        world.quit = true;
        world.failed = request->failed;
        world.farewell = request->message;
    }
    world.checkpoints += request->kind == REQUEST_CHECKPOINT;
}

static inline void settle(void)
{
    for (struct request *request; (request = ui_take_request(ui));) {
        serve(request);
        ui_answer(ui, request);
    }
    ui_draw(ui, &frame);
    const struct menu *wanted;
    if (ui_take_menu(ui, &wanted))
        menu = wanted ? *wanted : (struct menu){0};
}

static inline void open_ui(int mode, struct settings settings, struct wish first)
{
    settings.mode = &modes[mode];
    settings.speed = &speeds[SPEED_NORMAL];
    settings.theme = themes;
    ui = ui_new(&settings, first, 80, 24, 1, now_ms);
    settle();
}

static inline void begin(int mode, struct settings settings)
{
    open_ui(mode, settings, (struct wish){.kind = WISH_GAME});
    assert_false(world.quit);
}

/* Continues the game that scene.h has set up. */
static inline void continue_game(void)
{
    world.offered = attempt_new();
    *world.offered =
        (struct attempt){.id = 5, .speed = &speeds[SPEED_NORMAL], .ranked = true, .game = game};
    recording_begin(&world.offered->recording, &game);
    open_ui(MODE_WRAP, (struct settings){0}, (struct wish){.kind = WISH_CONTINUE});
}

static inline void send(struct ui_event event)
{
    ui_hear(ui, &event, now_ms);
    settle();
}

static inline void press(enum action action)
{
    send((struct ui_event){.kind = UI_KEY, .action = action});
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

/* The first item with those words, or -1. */
static inline int find_item(const char *words)
{
    for (int i = 0; i < menu.count; i++)
        if (strstr(menu.items[i].label, words))
            return i;
    return -1;
}

static inline void choose(const char *words)
{
    if (find_item(words) < 0)
        fail_msg("the menu has no \"%s\"", words);
    send((struct ui_event){.kind = UI_MENU, .item = find_item(words)});
}

/* Quits, and returns the game as it was saved. */
static inline const struct game *quit_and_see(void)
{
    press(ACTION_QUIT);
    assert_true(world.quit && world.saved);
    return &world.saved->game;
}

#endif
