/* Drives the interface as the program does, with a world that lives in memory. */
#ifndef TESTS_UNIT_UI_DRIVER_H
#define TESTS_UNIT_UI_DRIVER_H

#include "unit/game/scene.h"

#include "base/clock.h"
#include "scenes/demo.h"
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
    menu.count = 0;
    now_ms = 0;
    return 0;
}

static inline bool load_records(struct records *records, bool with_lists, struct error *cause)
{
    (void)with_lists, (void)cause;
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

static inline void checkpoint_game(const struct attempt *attempt)
{
    (void)attempt;
    world.checkpoints++;
}

static inline enum stored_game store_game(const struct attempt *attempt, struct error *cause)
{
    if (world.disk_full) {
        error_set(cause, "cannot write /my home/games: No space left");
        return STORED_NOTHING;
    }
    attempt_free(world.saved);
    world.saved = attempt_copy(attempt);
    world.saves++;
    world.records += attempt->ranked;
    return STORED_WHOLE;
}

static inline bool remember(enum setting setting, const char *name, struct error *cause)
{
    (void)setting, (void)name, (void)cause;
    return true;
}

static const struct storage storage = {.load_records = load_records,
                                       .load_ghost = load_ghost,
                                       .open_game = open_game,
                                       .release_game = release_game,
                                       .checkpoint_game = checkpoint_game,
                                       .store_game = store_game,
                                       .remember = remember,
                                       .folder = "/my home/"};

static inline void settle(void)
{
    ui_draw(ui, &frame);
    const struct menu *wanted;
    if (ui_take_menu(ui, &wanted))
        menu = wanted ? *wanted : (struct menu){0};
}

static inline void open_ui(int mode, struct settings settings, struct destination first)
{
    settings.mode = &modes[mode];
    settings.speed = &speeds[SPEED_NORMAL];
    settings.theme = themes;
    ui =
        ui_new((struct context){settings, .columns = 80, .rows = 24, now_ms, {1}}, &storage, first);
    settle();
}

static inline void begin(int mode, struct settings settings)
{
    open_ui(mode, settings, (struct destination){.kind = GO_GAME});
    assert_false(ui_outcome(ui)->quit);
}

/* Continues the game that scene.h has set up. */
static inline void continue_game(void)
{
    world.offered = attempt_new();
    *world.offered =
        (struct attempt){.id = 5, .speed = &speeds[SPEED_NORMAL], .ranked = true, .game = game};
    recording_begin(&world.offered->recording, &game);
    open_ui(MODE_WRAP, (struct settings){0}, (struct destination){.kind = GO_CONTINUE});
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
    assert_true(ui_outcome(ui)->quit && world.saved);
    return &world.saved->game;
}

#endif
