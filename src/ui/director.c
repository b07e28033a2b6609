#include "ui/director.h"

#include "ui/demo.h"
#include "ui/easel.h"
#include "ui/picture.h"
#include "ui/play.h"
#include "ui/title.h"

#include <stdio.h>
#include <stdlib.h>

static void tell(struct scene *scene, struct context *context, struct ui_event event)
{
    if (scene && scene->kind->hear)
        scene->kind->hear(scene, context, &event);
}

static void show_page(struct director *director, enum page_id page)
{
    struct context *context = &director->context;
    bool covers = page != PAGE_NONE, changes = covers != context->covered;
    free(director->sheet);
    director->sheet = pages_open_sheet(page, context, director->scene);
    director->page = page;
    director->chooser.first = 0;
    director->chooser.owed = true;
    context->covered = covers;
    if (changes)
        tell(director->scene, &director->context,
             (struct ui_event){.kind = covers ? UI_AWAY : UI_TIME});
    if (page == PAGE_MAIN)
        context_ask(context, REQUEST_SURVEY);
}

static void drop_scene(struct director *director)
{
    if (director->scene && director->scene->kind->close)
        director->scene->kind->close(director->scene, &director->context);
    free(director->scene);
    director->scene = NULL;
}

static void quit(struct director *director, bool failed, const struct error *words)
{
    struct request *request = context_ask(&director->context, REQUEST_QUIT);
    request->failed = failed;
    request->message = *words;
    director->awaiting = director->ending = true; /* for good */
}

/* Takes null for a scene that could not be made. */
static void enter(struct director *director, struct scene *scene, const struct error *error)
{
    director->pending.kind = WISH_NONE;
    if (scene) {
        if (director->scene && director->scene->attempt)
            context_ask(&director->context, REQUEST_RELEASE)->id = director->scene->attempt->id;
        drop_scene(director);
        attempt_free(director->unstored);
        director->unstored = NULL;
        director->scene = scene;
        director->stored_moves = scene->attempt ? scene->attempt->game.moves : 0;
        director->stored_ms = scene->attempt ? scene->attempt->played_ms : 0;
        show_page(director, scene->kind->menu_top ? PAGE_MAIN : PAGE_NONE);
    } else if (director->scene) {
        director->context.notice = *error;
        if (director->context.covered)
            show_page(director, PAGE_MAIN);
    } else {
        quit(director, true, error);
    }
}

static void await(struct director *director, enum request_kind kind, const char *name)
{
    struct request *request = context_ask(&director->context, kind);
    snprintf(request->name, sizeof request->name, "%s", name ? name : "");
    request->id = director->pending.id;
    director->awaiting = true;
}

/* The second step. */
static void go_on(struct director *director)
{
    struct context *context = &director->context;
    const struct wish *wish = &director->pending;
    struct error error = {""};
    if (wish->kind == WISH_QUIT)
        quit(director, false, &director->farewell);
    else if (wish->kind == WISH_CONTINUE)
        await(director, REQUEST_GAME, NULL);
    else if (wish->kind == WISH_DAILY)
        await(director, REQUEST_DAILY, NULL);
    else if (wish->kind == WISH_REPLAY)
        await(director, REQUEST_REPLAY, wish->text);
    else if (wish->kind == WISH_TITLE)
        enter(director, title_new(), &error);
    else if (wish->kind == WISH_DRAWINGS)
        enter(director, easel_new(context, &error), &error);
    else if (wish->kind == WISH_PICTURES)
        enter(director, picture_new(context), &error);
    else if (wish->kind == WISH_DEMO && demos[wish->index].draw)
        enter(director, demo_new(context, &demos[wish->index], wish->text), &error);
    else if (wish->kind == WISH_DEMO)
        enter(director, play_new_screensaver(context, &error), &error);
    else if (context->maze && context->settings.mode->takes_levels)
        enter(director, play_new(context, context->maze, &error), &error);
    else if (context->settings.level_name[0] && context->settings.mode->takes_levels)
        await(director, REQUEST_LEVEL, context->settings.level_name);
    else
        enter(director, play_new(context, NULL, &error), &error);
}

/* The first step. */
static void leave(struct director *director, struct wish wish)
{
    const struct attempt *attempt = director->scene ? director->scene->attempt : NULL;
    director->pending = wish;
    director->farewell.text[0] = '\0';
    attempt = attempt ? attempt : director->unstored;
    if (!attempt || attempt->game.moves == 0) {
        go_on(director);
        return;
    }
    tell(director->scene, &director->context, (struct ui_event){.kind = UI_AWAY});
    context_store(&director->context, attempt, wish);
    director->awaiting = true;
}

static void take_save(struct director *director, const struct request *request)
{
    const char *news = request->message.text;
    if (request->failed && attempt_is_over(request->attempt)) {
        go_on(director);
    } else if (request->failed && director->ending) {
        quit(director, true, &request->message);
    } else if (request->failed) {
        director->context.notice = request->message;
        error_set(&director->farewell, "Not saved: %s", news);
        show_page(director, PAGE_UNSAVED);
    } else {
        if (!attempt_is_over(request->attempt))
            error_set(&director->farewell, "Saved, score %s",
                      attempt_summary(request->attempt).score);
        if (*news)
            director->context.notice = director->context.trouble = request->message;
        go_on(director);
    }
}

/* The next game will be like this one. */
static void take_after(struct context *context, const struct attempt *attempt)
{
    struct settings *settings = &context->settings;
    const struct game *game = &attempt->game;
    settings->mode = game->mode;
    settings->speed = attempt->speed;
    if (game->mode->snakes > 1)
        settings_choose(settings, SETTING_RIVAL, attempt->rival);
    settings_choose(settings, SETTING_LEVEL, game->level_name);
    free(context->maze);
    context->maze = NULL;
    if (game->level_name[0]) { /* Its file may have another name, or be gone. */
        context->maze = alloc_zeroed(1, sizeof *context->maze);
        *context->maze = (struct level){.board = game->board, .start = game->starts[0].head};
        snprintf(context->maze->name, sizeof context->maze->name, "%s", game->level_name);
    } else {
        settings->size = attempt->size;
        settings->width = game->board.width;
        settings->height = game->board.height;
    }
}

static void take_calendar(struct context *context, struct request *request)
{
    calendar_close(&context->shelf.calendar);
    context->shelf.calendar = request->shelf.calendar;
    request->shelf.calendar = (struct calendar){0};
}

static void take_step(struct director *director, struct request *request)
{
    struct context *context = &director->context;
    struct error *error = &request->message;
    director->awaiting = false;
    if (request->kind == REQUEST_SAVE) {
        take_save(director, request);
    } else if (director->pending.kind == WISH_QUIT) {
        go_on(director);
    } else if (request->failed) {
        enter(director, NULL, error);
    } else if (request->kind == REQUEST_LEVEL) {
        enter(director, play_new(context, request->level, error), error);
    } else if (request->kind == REQUEST_DAILY) {
        take_calendar(context, request);
        enter(director, play_new_daily(context, request->shelf.today, request->best, error), error);
    } else {
        if (request->attempt->day)
            take_calendar(context, request);
        else
            take_after(context, request->attempt);
        enter(director,
              request->kind == REQUEST_REPLAY
                  ? play_watch(context, request->attempt)
                  : play_continue(context, request->attempt, request->best),
              error);
    }
}

static void take_preview(struct context *context, struct request *request)
{
    free(context->preview);
    context->preview = request->failed ? NULL : request->level;
    if (request->failed)
        context->notice = request->message;
    else
        request->level = NULL;
}

void director_take_answer(struct director *director, struct request *request)
{
    struct context *context = &director->context;
    if (request->kind == REQUEST_LEVEL || request->kind == REQUEST_GAME ||
        request->kind == REQUEST_DAILY || request->kind == REQUEST_REPLAY ||
        (request->kind == REQUEST_SAVE && director->awaiting && director->pending.kind != WISH_NONE &&
 (director->unstored || !attempt_is_over(request->attempt)))) {
        take_step(director, request);
        return;
    }
    if (request->kind == REQUEST_PREVIEW) {
        take_preview(context, request);
        return;
    }
    /* A notice that is on screen already says more about what the player last did. */
    bool surveyed = request->kind == REQUEST_SURVEY || request->kind == REQUEST_SCORES;
    bool troubled = request->kind == REQUEST_SAVE ? request->message.text[0] : request->failed;
    if (troubled && request->kind != REQUEST_QUIT &&
        !(surveyed && context->notice.text[0])) {
        context->notice = context->trouble = request->message;
        director->chooser.owed |= context->covered;
    }
    if (request->kind == REQUEST_SURVEY) {
        shelf_close(&context->shelf);
        context->shelf = request->shelf;
        request->shelf = (struct shelf){0};
        director->chooser.owed |= context->covered;
    } else if (request->kind == REQUEST_SCORES) {
        ranking_close(&context->shelf.ranking);
        context->shelf.ranking = request->shelf.ranking;
        take_calendar(context, request);
        request->shelf.ranking = (struct ranking){0};
    } else if (request->kind == REQUEST_SAVE && request->failed) {
        director->unstored = attempt_copy(request->attempt);
    } else if (request->kind == REQUEST_SAVE) {
        context_ask(context, REQUEST_SCORES);
    } else if (request->kind == REQUEST_DISCARD) {
        context_ask(context, REQUEST_SURVEY);
    }
}

static void choose_setting(struct director *director, enum setting setting, const char *name)
{
    struct request *request = context_ask(&director->context, REQUEST_CHOOSE);
    request->key = setting_keys[setting];
    snprintf(request->name, sizeof request->name, "%s", name);
    settings_choose(&director->context.settings, setting, name);
    if (setting == SETTING_LEVEL) {
        free(director->context.maze);
        director->context.maze = NULL;
    }
    show_page(director, PAGE_MAIN);
}

void director_grant(struct director *director, struct wish wish)
{
    if (director->awaiting)
        return;
    if (wish.kind == WISH_QUIT && director->page == PAGE_UNSAVED) { /* Ctrl-C, once more */
        director_end(director);
        return;
    }
    switch (wish.kind) {
    case WISH_NONE:
        break;
    case WISH_PAGE:
        show_page(director, (enum page_id)wish.index);
        break;
    case WISH_BACK:
        show_page(director, pages_parent(director->page, director->scene));
        break;
    case WISH_CHOOSE:
        choose_setting(director, (enum setting)wish.index, wish.text);
        break;
    case WISH_DISCARD:
        context_ask(&director->context, REQUEST_DISCARD)->id = wish.id;
        show_page(director, PAGE_MAIN);
        break;
    case WISH_RESUME:
        show_page(director, PAGE_NONE);
        if (director->scene->paused)
            tell(director->scene, &director->context,
                 (struct ui_event){.kind = UI_KEY, .action = ACTION_PAUSE});
        break;
    case WISH_RETRY:
        director->context.trouble.text[0] = '\0';
        leave(director, director->pending);
        break;
    case WISH_FORCE:
        go_on(director);
        break;
    default:
        leave(director, wish);
    }
}

void director_tell(struct director *director, const struct ui_event *event)
{
    struct context *context = &director->context;
    if (event->kind != UI_KEY || !director->awaiting)
        tell(director->sheet && event->kind == UI_KEY ? director->sheet : director->scene, context,
             *event);
    struct wish wish = context->wish;
    context->wish.kind = WISH_NONE;
    if (wish.kind != WISH_NONE)
        director_grant(director, wish);
}

void director_checkpoint(struct director *director)
{
    enum { EVERY_MS = 30000 };
    const struct attempt *attempt = director->scene ? director->scene->attempt : NULL;
    if (!attempt || director->awaiting || attempt->game.moves == director->stored_moves)
        return;
    bool opens_day = attempt->day && director->stored_moves == 0;
    bool stopped = !scene_is_running(director->scene, &director->context) ||
                   director->scene->due_ms == CLOCK_NEVER;
    if (!opens_day && !stopped && attempt->played_ms - director->stored_ms < EVERY_MS)
        return;
    context_ask(&director->context, REQUEST_CHECKPOINT)->attempt = attempt_copy(attempt);
    director->stored_moves = attempt->game.moves;
    director->stored_ms = attempt->played_ms;
}

void director_choose(struct director *director, int item)
{
    struct chooser *chooser = &director->chooser;
    /* An answer to a menu that has since been replaced must not choose from the new one. */
    if (!director->context.covered || director->sheet || chooser->owed)
        return;
    struct wish wish = chooser_answer(chooser, item, (struct wish){.kind = WISH_BACK});
    if (wish.kind != WISH_NONE)
        director->context.notice.text[0] = '\0';
    director_grant(director, wish);
    /* While a save is under way, the menu that tmux has closed stays closed. */
    chooser->owed |= !director->awaiting;
}

void director_end(struct director *director)
{
    bool again = director->ending;
    director->ending = true;
    director->pending.kind = WISH_QUIT;
    if (!again && !director->awaiting)
        leave(director, director->pending);
}

void director_start(struct director *director, struct wish first)
{
    struct context *context = &director->context;
    struct error error;
    error_set(&error, "this terminal of %dx%d is too small; enlarge it to at least %dx%d",
              context->columns, context->rows, UI_MIN_COLUMNS, UI_MIN_ROWS);
    if (context_is_cramped(context))
        quit(director, true, &error);
    else
        leave(director, first);
}

void director_close(struct director *director)
{
    free(director->sheet);
    free(director->context.preview);
    free(director->context.maze);
    attempt_free(director->unstored);
    drop_scene(director);
    shelf_close(&director->context.shelf);
}
