#include "ui/ui.h"

#include "draw/line.h"
#include "scenes/demo.h"
#include "scenes/layout.h"
#include "scenes/play.h"
#include "ui/menu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A tick that is later than this starts a new schedule, so nothing ever races to catch up. */
enum { CATCH_UP_MS = 50, STALL_MS = 1000 };
enum { CHECKPOINT_MS = 30000 };

struct ui {
    struct context context;
    int spare_columns, spare_rows; /* as in the last UI_SIZE */
    struct scene *scene;           /* null only if the first could not be made */
    enum menu_id menu_id;          /* while the context is `covered` */
    struct scene *dialog;          /* what that id stands for, if it is no menu */
    struct menu menu;
    bool drawn;

    struct level maze;          /* of the last new game, or of one that was opened */
    bool keeps_maze;            /* the second, until another is chosen */
    struct destination pending; /* where the player was going when a save failed */
    int stored_moves;           /* the moves and the time played of the game, as last stored */
    int64_t stored_ms;
    struct error unwritten; /* why something is not stored, as the player was last told */
    struct outcome outcome;
};

static void tell(struct ui *ui, struct scene *scene, struct ui_event event)
{
    if (scene->kind->hear)
        scene->kind->hear(scene, &ui->context, &event);
}

static void report(struct ui *ui, const struct error *trouble)
{
    ui->context.notice = ui->outcome.trouble = *trouble;
}

/* A notice that is on screen already says more about what the player last did. */
static void load_records(struct ui *ui, bool with_lists)
{
    struct error error;
    records_close(&ui->context.records);
    if (!ui->context.storage->load_records(&ui->context.records, with_lists, &error) &&
        !ui->context.notice.text[0])
        report(ui, &error);
}

/* The game that a person plays, or has just played, in that scene; or null. */
static const struct attempt *own_attempt(const struct scene *scene)
{
    return scene && scene->match && match_people(scene->match) ? scene->match->attempt : NULL;
}

static void close_scene(const struct ui *ui, struct scene *scene)
{
    if (own_attempt(scene))
        ui->context.storage->release_game(own_attempt(scene)->id);
    if (scene && scene->kind->close)
        scene->kind->close(scene);
    free(scene);
}

/* The player is told of a failure at once, and of nothing once all has been written. */
static void write_out(struct ui *ui, enum write_effort effort)
{
    struct context *context = &ui->context;
    if (write_queue_work(&context->writes, context->storage, effort, context->now_ms)) {
        context->notice = ui->unwritten = *write_queue_trouble(&context->writes);
        ui->drawn = false;
    } else if (ui->unwritten.text[0] && !context->writes.count) {
        if (strcmp(context->notice.text, ui->unwritten.text) == 0)
            context->notice.text[0] = '\0';
        ui->unwritten.text[0] = '\0';
        ui->drawn = false;
    }
}

static void queue_game(struct ui *ui, const struct attempt *attempt, bool with_replay)
{
    struct write_queue *writes = &ui->context.writes;
    if (with_replay)
        write_queue_add(writes,
                        (struct write_job){WRITE_REPLAY, 0, .attempt = attempt_copy(attempt)});
    write_queue_add(writes,
                    (struct write_job){WRITE_GAME, attempt->id, .attempt = attempt_copy(attempt)});
}

/* Stores a game when it ends or stops, twice a minute, and a daily one at its first move. */
static void keep_progress(struct ui *ui)
{
    const struct attempt *attempt = own_attempt(ui->scene);
    if (ui->outcome.quit)
        return;
    bool stores = attempt && attempt->game.moves != ui->stored_moves &&
                  (attempt_is_over(attempt) || ui_due_ms(ui) == CLOCK_NEVER ||
                   (attempt->day && ui->stored_moves == 0) ||
                   attempt->played_ms - ui->stored_ms >= CHECKPOINT_MS);
    if (stores) {
        queue_game(ui, attempt, attempt_is_over(attempt));
        ui->stored_moves = attempt->game.moves;
        ui->stored_ms = attempt->played_ms;
    }
    write_out(ui, ui_is_steered(ui) ? WRITE_IN_BACKGROUND : WRITE_NEW);
    if (stores && attempt_is_over(attempt))
        load_records(ui, false);
}

/*
 * Stores the game under way, as the player leaves it. Returns its job if that has failed. Whatever
 * else has failed is tried again now only for one who quits.
 */
static const struct write_job *store_game(struct ui *ui, bool quits)
{
    const struct attempt *attempt = own_attempt(ui->scene);
    bool under_way = attempt && match_is_live(ui->scene->match) && attempt->game.moves > 0;
    if (under_way)
        queue_game(ui, attempt, true);
    write_out(ui, quits ? WRITE_ALL : WRITE_NEW);
    if (!under_way)
        return NULL;
    const struct write_job *job = write_queue_find(&ui->context.writes, WRITE_GAME, attempt->id);
    if (!job && attempt_summary(attempt).worth)
        error_set(&ui->outcome.farewell, "Saved, score %s", attempt_summary(attempt).score);
    return job;
}

static void open_menu(struct ui *ui, enum menu_id id)
{
    struct context *context = &ui->context;
    bool covers = id != MENU_NONE, changes = covers != context->covered;
    ui->menu_id = id;
    context->covered = covers;
    if (changes)
        tell(ui, ui->scene, (struct ui_event){.kind = covers ? UI_AWAY : UI_TIME});
    if (id == MENU_MAIN) {
        keep_progress(ui);        /* so that the records have the game behind the menu */
        write_out(ui, WRITE_ALL); /* Reading them records any score that is owed. */
        load_records(ui, true);
    }
    free(ui->dialog);
    ui->dialog = covers ? menu_open(id, &ui->menu, ui->scene, context, ui->pending.kind) : NULL;
}

/* Makes the next new game one like this. It takes null, and returns what it was given. */
static struct attempt *take_after(struct ui *ui, struct attempt *attempt)
{
    if (!attempt || attempt->day)
        return attempt;
    struct settings *settings = &ui->context.settings;
    const struct game *game = &attempt->game;
    settings->mode = game->mode;
    settings->speed = attempt->speed;
    if (game->mode->snakes > 1)
        settings_choose(settings, SETTING_RIVAL, attempt->rival);
    settings_choose(settings, SETTING_LEVEL, game->level_name);
    ui->keeps_maze = game->level_name[0];
    if (ui->keeps_maze) { /* Its file may have another name, or be gone. */
        ui->maze = (struct level){.board = game->board, .start = game->starts[0].head};
        snprintf(ui->maze.name, sizeof ui->maze.name, "%s", game->level_name);
    } else {
        settings->size = attempt->size;
        settings->width = game->board.width;
        settings->height = game->board.height;
    }
    return attempt;
}

/* The day's best try, unless that is the game `id` itself; or null. */
static struct attempt *load_ghost(const struct ui *ui, int day, uint64_t id)
{
    const struct played_day *played = calendar_find(&ui->context.records.calendar, day);
    return id && played->id == id ? NULL : ui->context.storage->load_ghost(played);
}

static struct scene *make_new_game(struct ui *ui, struct error *error)
{
    const struct settings *settings = &ui->context.settings;
    if (!settings->level_name[0] || !settings->mode->takes_levels)
        return play_new(&ui->context, NULL, error);
    if (!ui->keeps_maze && !ui->context.storage->load_level(&ui->maze, settings->level_name, error))
        return NULL;
    return play_new(&ui->context, &ui->maze, error);
}

/* Null on failure. */
static struct scene *make_scene(struct ui *ui, struct destination to, struct error *error)
{
    struct context *context = &ui->context;
    const struct storage *storage = context->storage;
    if (to.kind == GO_TITLE)
        return title_new();
    if (to.kind == GO_PUZZLE)
        return puzzle_scene_new(context, to.text, error);
    if (to.kind == GO_SOURCE)
        return source_scene_new(context, to.source, error);
    if (to.kind == GO_DEMO && demos[to.index].draw)
        return demo_new(context, &demos[to.index], to.text);
    load_records(ui, false);
    int day = to.index ? MIN(to.index, context->records.today) : context->records.today;
    struct attempt *attempt;
    switch (to.kind) {
    case GO_CONTINUE:
        attempt = take_after(ui, storage->open_game(to.id, error));
        return attempt ? play_continue(context, attempt, load_ghost(ui, attempt->day, to.id))
                       : NULL;
    case GO_DAILY:
        return play_new_daily(context, day, load_ghost(ui, day, 0), error);
    case GO_REPLAY:
        return play_watch(context, take_after(ui, storage->load_replay(to.text, to.id, error)));
    case GO_REWATCH:
        return play_watch(context, attempt_copy(ui->scene->match->attempt));
    case GO_RACE:
        return play_race(context,
                         to.index ? attempt_copy(ui->scene->match->ghost)
                                  : storage->load_replay(to.text, to.id, error),
                         error);
    case GO_VERSUS:
        if (context->settings.mode->snakes == 1)
            context->settings.mode = &modes[MODE_VERSUS];
        settings_choose(&context->settings, SETTING_RIVAL, to.text ? to.text : "");
        return make_new_game(ui, error);
    case GO_DEMO:
        return play_new_screensaver(context, error);
    default:
        return make_new_game(ui, error);
    }
}

static void fail(struct ui *ui, const struct error *error)
{
    ui->outcome.quit = ui->outcome.failed = true;
    ui->outcome.trouble = *error;
}

/* Takes null, to quit. */
static void enter(struct ui *ui, struct scene *scene)
{
    ui->outcome.quit = !scene;
    if (!scene)
        return;
    close_scene(ui, ui->scene);
    ui->scene = scene;
    const struct attempt *attempt = own_attempt(scene);
    ui->stored_moves = attempt ? attempt->game.moves : 0;
    ui->stored_ms = attempt ? attempt->played_ms : 0;
    ui->outcome.day = attempt && attempt->day ? attempt->day : ui->outcome.day;
    if (attempt) /* Its seats follow the sitting, which has only now been decided. */
        tell(ui, scene, (struct ui_event){.kind = UI_TIME});
    open_menu(ui, scene->kind->menu_top ? MENU_MAIN : MENU_NONE);
}

/* A sitting, and with it an invitation, lasts through rematches and their replays, and no more. */
static void follow_sitting(struct ui *ui, const struct scene *next, struct destination to)
{
    bool *with_friend = &ui->context.settings.with_friend, was = *with_friend;
    bool two = own_attempt(next) && match_people(next->match) > 1;
    bool goes_on = to.kind == GO_REWATCH || (two && to.kind != GO_CONTINUE);
    *with_friend = goes_on && (to.kind == GO_VERSUS ? to.index : was);
    if (!goes_on || *with_friend != was)
        ui->context.sitting = (struct sitting){0};
}

/* Only a new match must fit a guest's terminal too. */
static struct scene *make_next(struct ui *ui, struct destination to, struct error *error)
{
    struct context *context = &ui->context;
    bool shared =
        to.kind == GO_VERSUS || (to.kind == GO_GAME && context->settings.mode->snakes > 1);
    int columns = context->columns, rows = context->rows;
    context->columns += shared ? 0 : ui->spare_columns;
    context->rows += shared ? 0 : ui->spare_rows;
    struct scene *scene = make_scene(ui, to, error);
    context->columns = columns;
    context->rows = rows;
    return scene;
}

/* Leaving without something that was to be stored is a failure, even if the program goes on. */
static void give_up(struct ui *ui, const struct write_job *job)
{
    error_set(&ui->outcome.unsaved, "not saved: %s", ui->unwritten.text);
    if (job)
        write_queue_drop(&ui->context.writes, job);
}

/*
 * Makes the next scene, and then stores this one's game. If either fails the player stays, and so
 * does one who quits while anything is not stored; unless they are `forced`.
 */
static void leave(struct ui *ui, struct destination to, bool forced)
{
    struct error error;
    bool quits = to.kind == GO_QUIT;
    struct scene *next = quits ? NULL : make_next(ui, to, &error);
    ui->outcome.farewell.text[0] = '\0';
    if (!next && !quits && !ui->scene) {
        fail(ui, &error);
        return;
    }
    if (!next && !quits) {
        ui->context.notice = error;
        open_menu(ui, ui->context.covered ? MENU_MAIN : MENU_NONE);
        return;
    }
    const struct write_job *unsaved = store_game(ui, quits);
    bool loses = unsaved || (quits && ui->context.writes.count);
    if (loses && !forced) {
        close_scene(ui, next);
        ui->pending = to;
        open_menu(ui, MENU_UNSAVED);
        return;
    }
    if (loses)
        give_up(ui, unsaved);
    follow_sitting(ui, next, to);
    enter(ui, next);
}

/* Quits when nobody can be asked what to do about a failed save. */
static void end(struct ui *ui)
{
    leave(ui, (struct destination){.kind = GO_QUIT}, true);
}

static void remember(struct ui *ui, enum setting setting, const char *name)
{
    struct write_job job = {.kind = WRITE_CHOICE, .id = setting};
    snprintf(job.name, sizeof job.name, "%s", name);
    write_queue_add(&ui->context.writes, job);
    write_out(ui, WRITE_NEW);
}

static void go(struct ui *ui, struct destination to)
{
    struct error error;
    switch (to.kind) {
    case GO_NOWHERE:
    case GO_STAY:
        break;
    case GO_MENU:
        open_menu(ui, (enum menu_id)to.index);
        break;
    case GO_BACK:
        open_menu(ui, menu_parent(ui->menu_id, ui->scene));
        break;
    case GO_CHOOSE:
        if (to.index == SETTING_LEVEL)
            ui->keeps_maze = false;
        settings_choose(&ui->context.settings, (enum setting)to.index, to.text);
        remember(ui, (enum setting)to.index, to.text);
        open_menu(ui, MENU_SETTINGS);
        break;
    case GO_DISCARD:
        if (!ui->context.storage->discard_game(to.id, &error))
            report(ui, &error);
        open_menu(ui, MENU_MAIN);
        break;
    case GO_RESUME:
        open_menu(ui, MENU_NONE);
        if (ui->scene->paused)
            tell(ui, ui->scene, (struct ui_event){.kind = UI_KEY, .action = ACTION_PAUSE});
        break;
    case GO_RETRY:
    case GO_FORCE:
        leave(ui, ui->pending, to.kind == GO_FORCE);
        break;
    default:
        leave(ui, to, false);
    }
}

/* Gives a scene or a dialog an event, and goes where that asks. */
static void pass_on(struct ui *ui, struct scene *scene, struct ui_event event)
{
    ui->context.next = (struct destination){.kind = GO_NOWHERE};
    tell(ui, scene, event);
    go(ui, ui->context.next);
}

static void press_in_menu(struct ui *ui, const struct ui_event *event)
{
    struct destination to = menu_press(&ui->menu, event);
    if (to.kind != GO_NOWHERE && to.kind != GO_STAY) /* A notice has been read by now. */
        ui->context.notice.text[0] = '\0';
    go(ui, to);
}

static void press(struct ui *ui, struct ui_event event)
{
    enum action action = event.action;
    bool covered = ui->context.covered, unsaved = ui->menu_id == MENU_UNSAVED;
    bool beside_wasd = event.letter && (action == ACTION_QUIT || action == ACTION_XRAY);
    if (beside_wasd && !covered && match_shares_keyboard(ui->scene->match)) {
        tell(ui, ui->scene, (struct ui_event){.kind = UI_AWAY});
    } else if (action == ACTION_QUIT && unsaved && !event.letter) {
        /* A second q must not lose the game that the first could not save, but Ctrl-C may. */
        end(ui);
    } else if (action == ACTION_QUIT && !unsaved) {
        leave(ui, (struct destination){.kind = GO_QUIT}, false);
    } else if (event.hand == HAND_GUEST && (covered || !ui->context.has_guest)) {
        return;
    } else if (action == ACTION_XRAY) {
        ui->context.xray = (ui->context.xray + 1) % XRAY_VIEWS;
    } else if (action == ACTION_MENU || action == ACTION_QUIT) {
        if (covered)
            ui->context.notice.text[0] = '\0';
        open_menu(ui, covered ? menu_parent(ui->menu_id, ui->scene) : MENU_MAIN);
    } else if (action == ACTION_HELP && !ui->dialog) {
        open_menu(ui, MENU_HELP);
    } else if (covered && !ui->dialog) {
        press_in_menu(ui, &event);
    } else {
        pass_on(ui, ui->dialog ? ui->dialog : ui->scene, event);
    }
}

static void advance(struct ui *ui)
{
    struct context *context = &ui->context;
    struct scene *scene = ui->scene;
    if (ui_due_ms(ui) > context->now_ms)
        return;
    if (context->now_ms - scene->due_ms > STALL_MS)
        tell(ui, scene, (struct ui_event){.kind = UI_AWAY});
    if (context->now_ms - scene->due_ms > CATCH_UP_MS)
        scene->due_ms = context->now_ms;
    while (ui_due_ms(ui) <= context->now_ms)
        scene->kind->tick(scene, context);
    ui->drawn = false;
}

void ui_hear(struct ui *ui, const struct ui_event *event, int64_t now_ms)
{
    struct context *context = &ui->context;
    struct ui_event heard = *event;
    if (ui->outcome.quit)
        return;
    context->now_ms = now_ms;
    ui->drawn &= event->kind == UI_TIME;
    if (event->kind == UI_SEEN) {
        context->unseen = !event->on;
    } else if (event->kind == UI_GUEST) {
        struct sitting *sitting = &context->sitting;
        context->has_guest = event->on;
        if (event->on && strcmp(event->name, sitting->friend_name) != 0) {
            *sitting = (struct sitting){0};
            snprintf(sitting->friend_name, sizeof sitting->friend_name, "%s", event->name);
        }
    } else if (event->kind == UI_SIZE) {
        if (event->columns == context->columns && event->rows == context->rows)
            heard.kind = UI_AWAY;
        context->columns = event->columns;
        context->rows = event->rows;
        ui->spare_columns = event->spare_columns;
        ui->spare_rows = event->spare_rows;
    }
    if (event->kind == UI_KEY)
        press(ui, heard);
    else if (event->kind == UI_END)
        end(ui);
    else if (event->kind == UI_TROUBLE)
        error_set(&context->notice, "%s", event->name);
    else if (event->kind != UI_TIME)
        pass_on(ui, ui->scene, heard);
    advance(ui);
    keep_progress(ui);
}

int64_t ui_due_ms(const struct ui *ui)
{
    return !ui->outcome.quit && scene_is_running(ui->scene, &ui->context) ? ui->scene->due_ms
                                                                          : CLOCK_NEVER;
}

int64_t ui_wake_ms(const struct ui *ui)
{
    return MIN(ui_due_ms(ui), write_queue_due_ms(&ui->context.writes));
}

bool ui_is_steered(const struct ui *ui)
{
    return ui_due_ms(ui) != CLOCK_NEVER && match_is_live(ui->scene->match);
}

bool ui_offers_seat(const struct ui *ui)
{
    return ui->scene->match && match_people(ui->scene->match) > 1 && !ui_invites_friend(ui);
}

bool ui_invites_friend(const struct ui *ui)
{
    return ui->context.settings.with_friend;
}

/* The data folder is left out. For a failed write, so is as much of the line as its cause needs. */
static void add_notice(const struct context *context, struct frame *frame)
{
    const char *notice = context->notice.text, *folder = strstr(notice, context->storage->folder);
    int before = folder ? (int)(folder - notice) : 0;
    const char *after = folder ? folder + strlen(context->storage->folder) : notice;
    char *second_part = strstr(frame->status, "  ");
    if (second_part && write_queue_trouble(&context->writes) &&
        (int)(strlen(frame->status) + strlen(after)) + before + 3 > context->columns)
        *second_part = '\0';
    line_add(frame, "%.*s%s", before, notice, after);
}

bool ui_draw(struct ui *ui, struct frame *frame)
{
    const struct context *context = &ui->context;
    const struct scene *scene = ui->dialog ? ui->dialog : ui->scene;
    bool under_menu = context->covered && !ui->dialog;
    if (ui->drawn || !scene)
        return false;
    *frame = (struct frame){.canvas = frame->canvas,
                            .mark = FRAME_NO_MARK,
                            .xray = context->covered ? XRAY_OFF : context->xray,
                            .colours = context->settings.theme->frame};
    bool cramped = layout_zoom(context, LAYOUT_LEAST) == ZOOM_NONE;
    if (cramped)
        layout_zoomed_frame(context, frame, LAYOUT_LEAST);
    else
        scene->kind->draw(scene, context, frame);
    if (under_menu && !cramped) {
        int top = scene->kind->menu_top ? scene->kind->menu_top(context) : 0;
        menu_draw(&ui->menu, context, top, frame);
        line_set_hints(frame, ui->menu_id == MENU_UNSAVED ? "Enter choose,Esc back"
                              : ui->menu_id == MENU_MAIN && scene->kind->menu_top
                                  ? "Enter choose,? help,q quit"
                                  : "Enter choose,Esc back,q quit");
    } else if (context->notice.text[0]) {
        add_notice(context, frame);
    }
    line_fit_hints(frame, context->columns, frame->hints);
    return ui->drawn = true;
}

const struct outcome *ui_outcome(const struct ui *ui)
{
    return &ui->outcome;
}

struct ui *ui_new(struct context context, struct destination first)
{
    struct ui *ui = alloc_zeroed(1, sizeof *ui);
    struct error error;
    ui->context = context;
    const char *what = first.kind == GO_DEMO       ? "the demo"
                       : !first.source             ? "the game"
                       : first.source->interactive ? "the program's screen"
                                                   : "the picture";
    if (layout_check(&context, what, LAYOUT_LEAST, &error))
        leave(ui, first, false);
    else
        fail(ui, &error);
    return ui;
}

void ui_free(struct ui *ui)
{
    close_scene(ui, ui->scene);
    write_queue_close(&ui->context.writes);
    records_close(&ui->context.records);
    free(ui->dialog);
    free(ui->menu.entries);
    free(ui);
}
