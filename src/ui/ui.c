#include "ui/ui.h"

#include "base/text.h"
#include "draw/line.h"
#include "scenes/demo.h"
#include "scenes/layout.h"
#include "scenes/play.h"
#include "scenes/seats.h"
#include "ui/held_key.h"
#include "ui/menu.h"
#include "ui/saving.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A tick that is later than this starts a new schedule, so nothing ever races to catch up. */
enum { CATCH_UP_MS = 50, STALL_MS = 1000 };

/* After news that pauses a game, the player goes on steering for a moment; then reads it. */
enum { NEWS_REFLEX_MS = 700, NEWS_READ_MS = 4000 };

struct ui {
    struct context context;
    struct scene *scene;  /* null only if the first could not be made */
    enum menu_id menu_id; /* while the context is `covered` */
    struct scene *dialog; /* what that id stands for, if it is no menu */
    struct menu menu;
    bool drawn;
    struct saving saving;
    enum action last_action;    /* of the host's keys */
    struct held_key held;       /* that one */
    struct badge news;          /* that a command has finished, which only the host is told */
    int64_t news_ms;            /* when that came */
    struct destination pending; /* where the player was going when a save failed */
    struct outcome outcome;
};

static void tell(struct ui *ui, struct scene *scene, struct ui_event event)
{
    if (scene->kind->hear)
        scene->kind->hear(scene, &ui->context, &event);
}

/* A notice that is on screen already says more about what the player last did. */
static void load_records(struct ui *ui, bool with_lists)
{
    struct error error;
    records_close(&ui->context.records);
    if (!ui->context.storage->load_records(&ui->context.records, with_lists, &error) &&
        !ui->context.notice.text[0])
        ui->context.notice = ui->outcome.trouble = error;
    const struct write_queue *queue = &ui->context.writes;
    for (int i = 0; i < queue->count; i++) /* A result stands even while it cannot be written. */
        if (queue->writes[i].job.kind == WRITE_SOLVED)
            calendar_enter_solved(&ui->context.records.calendar, queue->writes[i].job.solved);
}

static void close_scene(const struct ui *ui, struct scene *scene)
{
    if (scene && match_is_played(scene->match))
        ui->context.storage->release_game(scene->match->attempt->id);
    if (scene && scene->kind->close)
        scene->kind->close(scene);
    free(scene);
}

/* Without `all`, it tries again only what is due, and waits for no disk while a person steers. */
static void store(struct ui *ui, bool all)
{
    struct context *context = &ui->context;
    bool ended = saving_follow(&ui->saving, context, ui_due_ms(ui) != CLOCK_NEVER);
    bool solved = !context->covered &&
                  write_queue_find(&context->writes, WRITE_SOLVED, (uint64_t)ui->scene->puzzle_day);
    enum write_effort effort = ui_is_steered(ui) ? WRITE_IN_BACKGROUND : WRITE_NEW;
    if (context->writes.count) /* Its trouble may come or go. */
        ui->drawn = false;
    write_queue_work(&context->writes, context->storage, all ? WRITE_ALL : effort, context->now_ms);
    if (ended || solved)
        load_records(ui, false);
}

/* Fits the picture to the host's terminal and to those who play that match. True if it changes. */
static bool fit_terminals(struct ui *ui, const struct match *match)
{
    struct context *context = &ui->context;
    int columns = context->host_columns, rows = context->host_rows;
    for (const struct person *person = context->sitting.people; person; person = person->next) {
        if (person_is_here(person) && !person->benched &&
            match_seat_of(match, person->guest.id) != GAME_NOBODY) {
            columns = MIN(columns, person->guest.columns);
            rows = MIN(rows, person->guest.rows);
        }
    }
    bool changed = columns != context->columns || rows != context->rows;
    context->columns = columns;
    context->rows = rows;
    return changed;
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
        store(ui, true); /* so that the records have the game behind the menu */
        load_records(ui, true);
    }
    free(ui->dialog);
    ui->dialog = covers ? menu_open(id, &ui->menu, ui->scene, context, ui->pending.kind) : NULL;
}

/* Null on failure. */
static struct scene *make_scene(struct ui *ui, const struct destination *to, struct error *error)
{
    struct context *context = &ui->context;
    fit_terminals(ui, NULL); /* Nobody has a seat there yet. */
    if (to->kind == GO_TITLE)
        return title_new();
    if (to->kind == GO_PUZZLE)
        return puzzle_scene_new(context, to, error);
    if (to->kind == GO_SOURCE)
        return source_scene_new(context, to->source, error);
    if (to->kind == GO_DEMO && to->demo->draw)
        return demo_new(context, to->demo, to->text);
    load_records(ui, false);
    if (to->kind == GO_DAILY_PUZZLE)
        return puzzle_scene_new(context, to, error);
    return to->kind == GO_DEMO ? play_new_screensaver(context, error)
                               : play_new(context, to, ui->scene, error);
}

static void enter(struct ui *ui, struct scene *scene, enum destination_kind way)
{
    close_scene(ui, ui->scene);
    ui->scene = scene;
    saving_begin(&ui->saving, scene);
    sitting_go_on(&ui->context.sitting, way == GO_AGAIN || way == GO_REWATCH);
    if (match_is_played(scene->match) && scene->match->attempt->day)
        ui->outcome.day = scene->match->attempt->day;
    if (scene->puzzle_day)
        ui->outcome.puzzle_day = scene->puzzle_day;
    open_menu(ui, scene->kind->menu_top ? MENU_MAIN : MENU_NONE);
}

static void quit(struct ui *ui)
{
    const struct match *match = ui->scene->match;
    ui->outcome.quit = true;
    if (match_is_live(match) && attempt_summary(match->attempt).worth)
        error_set(&ui->outcome.farewell, "Saved, score %s", attempt_summary(match->attempt).score);
}

/*
 * Makes the next scene, and then stores this one's game. If either fails the player stays, and so
 * does one who quits while anything is not stored. One who is `forced` on has failed.
 */
static void leave(struct ui *ui, struct destination to, bool forced)
{
    struct error error;
    bool quits = to.kind == GO_QUIT;
    struct scene *next = quits ? NULL : make_scene(ui, &to, &error);
    if (!next && !quits) {
        ui->context.notice = error;
        open_menu(ui, ui->context.covered ? MENU_MAIN : MENU_NONE);
        return;
    }
    bool stored = saving_leave(&ui->saving, &ui->context, quits, forced);
    if (!stored && !forced) {
        close_scene(ui, next);
        ui->pending = to;
        open_menu(ui, MENU_UNSAVED);
        return;
    }
    if (!stored)
        error_set(&ui->outcome.failure, "not saved: %s", ui->context.writes.trouble.text);
    if (quits)
        quit(ui);
    else
        enter(ui, next, to.kind);
}

/* Lists the open menu again. A notice may have come or gone above the cursor. */
static void relist(struct ui *ui)
{
    int from_end = ui->menu.count - ui->menu.cursor;
    open_menu(ui, ui->menu_id);
    ui->menu.cursor = MAX(ui->menu.count - from_end, 0);
}

static void choose(struct ui *ui, struct destination to)
{
    struct write_job job = {.kind = WRITE_CHOICE, .id = to.setting};
    snprintf(job.name, sizeof job.name, "%s", to.text);
    write_queue_add(&ui->context.writes, job);
    store(ui, false);
    settings_choose(&ui->context.settings, to.setting, to.text);
    if (to.menu == (int)ui->menu_id)
        relist(ui);
    else
        open_menu(ui, to.menu ? (enum menu_id)to.menu : MENU_SETTINGS);
}

/* It takes null, for one who has come back on another terminal since the menu was listed. */
static void bench(struct ui *ui, struct person *person)
{
    if (person)
        sitting_bench(&ui->context.sitting, person, !person->benched);
    tell(ui, ui->scene, (struct ui_event){.kind = UI_TIME});
    open_menu(ui, MENU_PEOPLE);
}

static void go(struct ui *ui, struct destination to)
{
    switch (to.kind) {
    case GO_NOWHERE:
    case GO_STAY:
        break;
    case GO_MENU:
        open_menu(ui, (enum menu_id)to.menu);
        break;
    case GO_BACK:
        open_menu(ui, menu_parent(ui->menu_id, ui->scene));
        break;
    case GO_CHOOSE:
        choose(ui, to);
        break;
    case GO_DISCARD:
        ui->context.storage->discard_game(to.id, &ui->context.notice);
        open_menu(ui, MENU_MAIN);
        break;
    case GO_BENCH:
        bench(ui, sitting_find(&ui->context.sitting, (int)to.id));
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
    } else if (action == ACTION_QUIT && !(unsaved && event.letter)) {
        /* A second q must not lose the game that the first could not save, but Ctrl-C may. */
        leave(ui, (struct destination){.kind = GO_QUIT}, unsaved);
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
        tell(ui, ui->dialog ? ui->dialog : ui->scene, event);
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

static void hear_guest(struct ui *ui, const struct ui_event *event)
{
    struct context *context = &ui->context;
    bool counts = event->kind == UI_GUEST
                      ? sitting_hear(&context->sitting, event->guest) != NULL
                      : !context->covered &&
                            person_is_here(sitting_find(&context->sitting, event->guest->id));
    if (counts && ui->scene->match)
        tell(ui, ui->scene, *event);
}

static bool has_company(const struct match *match)
{
    return match && (match_people(match) > 1 || match_has_guest(match));
}

static void tell_finished(struct ui *ui, const char *command)
{
    const struct frame_colours *colours = &ui->context.settings.theme->frame;
    ui->news = (struct badge){.paper = colours->status, .ink = colours->bar};
    char name[sizeof ui->news.text - sizeof " has finished" + 1];
    text_copy_printable(name, sizeof name, command);
    snprintf(ui->news.text, sizeof ui->news.text, "%s has finished", name);
    ui->news_ms = ui->context.now_ms;
    if (!has_company(ui->scene->match))
        tell(ui, ui->scene, (struct ui_event){.kind = UI_AWAY});
}

/* True for a key that was meant for the game before the news paused it. */
static bool meets_news(struct ui *ui, enum action action)
{
    int64_t age_ms = ui->context.now_ms - ui->news_ms;
    if (age_ms >= NEWS_READ_MS)
        ui->news.text[0] = '\0';
    return ui->news.text[0] && age_ms < NEWS_REFLEX_MS && action <= ACTION_LEFT &&
           ui->scene->paused && !ui->context.covered;
}

static void hear_host(struct ui *ui, const struct ui_event *event)
{
    if (event->kind == UI_SEEN)
        ui->context.unseen = !event->on;
    if (event->kind == UI_KEY) {
        if (!meets_news(ui, event->action))
            press(ui, *event);
    } else if (event->kind == UI_FINISHED) {
        tell_finished(ui, event->name);
    } else if (event->kind == UI_SIZE) {
        ui->context.host_columns = event->columns;
        ui->context.host_rows = event->rows;
        tell(ui, ui->scene,
             (struct ui_event){.kind = fit_terminals(ui, ui->scene->match) ? UI_SIZE : UI_AWAY});
    } else if (event->kind == UI_NEW_DAY) {
        if (ui->menu_id == MENU_MAIN) /* Whatever else depends on the date reads it as it opens. */
            relist(ui);
    } else if (event->kind == UI_TROUBLE) {
        error_set(&ui->context.notice, "%s", event->name);
    } else if (event->kind == UI_END) {
        leave(ui, (struct destination){.kind = GO_QUIT}, true);
    } else if (event->kind != UI_TIME) {
        tell(ui, ui->scene, *event);
    }
}

static void hear(struct ui *ui, const struct ui_event *event, int64_t now_ms)
{
    struct context *context = &ui->context;
    if (ui->outcome.quit)
        return;
    context->now_ms = now_ms;
    if (event->kind != UI_TIME)
        ui->drawn = false;
    context->next.kind = GO_NOWHERE;
    (event->guest ? hear_guest : hear_host)(ui, event);
    go(ui, context->next);
    if (ui->outcome.quit)
        return;
    if (fit_terminals(ui, ui->scene->match))
        tell(ui, ui->scene, (struct ui_event){.kind = UI_SIZE});
    advance(ui);
    store(ui, false);
}

/* A held key must not choose on one screen after another, nor answer its own warning. */
static bool may_repeat(const struct ui *ui, enum action action)
{
    return action != ACTION_CONFIRM && !(action == ACTION_STEP && ui->scene->warns);
}

void ui_hear(struct ui *ui, const struct ui_event *event, int64_t now_ms)
{
    bool key = event->kind == UI_KEY && !event->guest;
    if (held_key_settle(&ui->held, key && event->action != ui->last_action, now_ms))
        hear(ui, &(struct ui_event){UI_KEY, .action = ui->last_action}, now_ms);
    if (key)
        ui->last_action = event->action;
    if (key && may_repeat(ui, event->action))
        ui->held = (struct held_key){0};
    if (!key || held_key_press(&ui->held, now_ms))
        hear(ui, event, now_ms);
}

int64_t ui_due_ms(const struct ui *ui)
{
    return !ui->outcome.quit && scene_is_running(ui->scene, &ui->context) ? ui->scene->due_ms
                                                                          : CLOCK_NEVER;
}

int64_t ui_wake_ms(const struct ui *ui)
{
    int64_t due_ms = MIN(ui_due_ms(ui), held_key_due_ms(&ui->held));
    return MIN(due_ms, write_queue_due_ms(&ui->context.writes));
}

bool ui_is_steered(const struct ui *ui)
{
    return ui_due_ms(ui) != CLOCK_NEVER && match_is_live(ui->scene->match);
}

bool ui_invites_friend(const struct ui *ui)
{
    return ui->scene->match && ui->scene->match->invites;
}

static void address_guests(const struct ui *ui, struct frame *frame)
{
    for (struct person *person = ui->context.sitting.people; person; person = person->next) {
        seats_address(ui->scene->match, &ui->context, person, *frame);
        person->line.next = frame->guest_lines;
        frame->guest_lines = &person->line;
    }
}

/*
 * The data folder is left out. A failed write's notice lasts, so it displaces nothing while a
 * person steers. Outside a match that is under way, the line's second part is news too.
 */
static void add_notice(const struct ui *ui, struct frame *frame)
{
    const struct context *context = &ui->context;
    const char *notice = context_notice(context),
               *folder = strstr(notice, context->storage->folder);
    struct string brief = text_printf("%.*s%s", folder ? (int)(folder - notice) : 0, notice,
                                      folder ? folder + strlen(context->storage->folder) : notice);
    const struct match *match = ui->scene->match;
    if (!context->notice.text[0] && ui_is_steered(ui))
        line_add(frame, "%s", brief.text);
    else
        line_add_urgent(frame, match && match->phase != MATCH_ENDED ? 1 : 2, brief.text);
}

bool ui_draw(struct ui *ui, struct frame *frame)
{
    const struct context *context = &ui->context;
    const struct scene *scene = ui->dialog ? ui->dialog : ui->scene;
    bool under_menu = context->covered && !ui->dialog;
    if (ui->drawn || !scene)
        return false;
    *frame = (struct frame){frame->canvas,
                            context->columns,
                            MAX(context->rows, 2),
                            .mark = FRAME_NO_MARK,
                            .xray = context->covered ? XRAY_OFF : context->xray,
                            .colours = context->settings.theme->frame};
    bool cramped = layout_zoom(context, LAYOUT_LEAST) == ZOOM_NONE;
    if (cramped)
        layout_zoomed_frame(context, frame, LAYOUT_LEAST);
    else
        scene->kind->draw(scene, context, frame);
    if (ui->news.text[0])
        frame->badge = ui->news;
    if (under_menu && !cramped) {
        int top = scene->kind->menu_top ? scene->kind->menu_top(context) : 0;
        menu_draw(&ui->menu, context, top, frame);
        line_set_hints(frame, ui->menu_id == MENU_UNSAVED ? "Enter choose,Esc back"
                              : ui->menu_id == MENU_MAIN && scene->kind->menu_top
                                  ? "Enter choose,? help,q quit"
                                  : "Enter choose,Esc back,q quit");
    } else if (*context_notice(context)) {
        add_notice(ui, frame);
    }
    line_fit_hints(frame, context->columns, frame->hints);
    address_guests(ui, frame);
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
    ui->context.host_columns = context.columns;
    ui->context.host_rows = context.rows;
    const char *what = first.kind == GO_DEMO       ? "the demo"
                       : !first.source             ? "the game"
                       : first.source->interactive ? "the program's screen"
                                                   : "the picture";
    struct scene *scene =
        layout_check(&context, what, LAYOUT_LEAST, &error) ? make_scene(ui, &first, &error) : NULL;
    if (scene)
        enter(ui, scene, first.kind);
    else
        ui->outcome = (struct outcome){.quit = true, .failure = error};
    return ui;
}

void ui_free(struct ui *ui)
{
    close_scene(ui, ui->scene);
    sitting_close(&ui->context.sitting);
    write_queue_close(&ui->context.writes);
    records_close(&ui->context.records);
    free(ui->dialog);
    free(ui->menu.entries);
    free(ui);
}
