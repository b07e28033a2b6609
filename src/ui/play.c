#include "ui/play.h"

#include "ui/layout.h"
#include "ui/play_keys.h"
#include "ui/play_view.h"

#include <stdio.h>
#include <stdlib.h>

enum { SCREENSAVER_TICK_MS = 16 };

struct play_scene {
    struct play play;
    struct settings settings; /* that it began with, if it may `renew` itself */
    bool fills;               /* the terminal */
    bool endless;
    bool watching; /* the attempt's recording */
};

static struct attempt *new_attempt(struct context *context, struct settings settings,
                                   const struct level *level, struct error *error)
{
    struct attempt *attempt = attempt_new();
    attempt->id = rng_next(&context->rng);
    attempt->speed = settings.speed;
    attempt->tick_ms = settings.tick_ms;
    attempt->ranked =
        !settings.seeded && !settings.tick_ms && !settings.autopilot && settings.mode->snakes == 1;
    attempt->size = level ? NULL : settings.size;
    if (settings.mode->snakes > 1 && settings.rivals[0] && !settings.autopilot)
        snprintf(attempt->rival, sizeof attempt->rival, "%s", settings.rivals[0]->name);
    if (!settings.seeded)
        settings.seed = rng_next(&context->rng);
    if (!layout_game(context, &settings, level, &attempt->game, error)) {
        attempt_free(attempt);
        return NULL;
    }
    recording_begin(&attempt->recording, &attempt->game);
    return attempt;
}

static void finish(struct scene *scene, struct context *context)
{
    (void)context;
    struct play *play = (struct play *)scene;
    players_close(&play->players);
    attempt_free(play->attempt);
    ghost_free(play->ghost);
}

static void seat_pilots(struct players *players, const struct settings *settings,
                        const struct attempt *attempt)
{
    const struct pilot_kind *first =
        settings->rivals[0] ? settings->rivals[0] : &pilot_kinds[PILOT_HARD];
    if (attempt->game.mode->snakes == 1) {
        players_seat(players, 0, settings->autopilot ? &pilot_kinds[PILOT_AUTO] : NULL);
    } else if (settings->autopilot) {
        players_seat(players, 0, first);
        players_seat(players, 1, settings->rivals[1] ? settings->rivals[1] : first);
    } else {
        players_seat(players, 1, pilot_find_rival(attempt->rival));
    }
}

static bool fits(const struct play *play, const struct context *context)
{
    return layout_zoom(context, &play->attempt->game.board) != ZOOM_NONE;
}

/* Takes over `attempt`. `best` may be null. */
static void begin(struct play_scene *self, struct context *context, struct attempt *attempt,
                  const struct attempt *best)
{
    struct play *play = &self->play;
    const struct played_day *day = calendar_find(&context->shelf.calendar, attempt->day);
    bool is_best = best && best->id == attempt->id;
    finish(&play->scene, context);
    play->attempt = attempt;
    play->ghost = ghost_new(is_best ? NULL : best);
    play->daily_best = day->id == attempt->id || is_best ? 0 : day->best;
    if (self->watching) {
        play->players.playback = playback_begin(&attempt->recording, &attempt->game);
        attempt->played_ms = 0;
    } else {
        seat_pilots(&play->players, &self->settings, attempt);
    }
    play->scene.attempt = players_people(&play->players, &attempt->game) ? attempt : NULL;
    play->scene.paused |= !fits(play, context);
    context_ask(context, REQUEST_SCORES);
    pace_begin(play, context);
}

/* Starts a game that fills the terminal again, if one still can. */
static void renew(struct play_scene *self, struct context *context)
{
    struct attempt *attempt = new_attempt(context, self->settings, NULL, &(struct error){""});
    if (attempt)
        begin(self, context, attempt, NULL);
}

static void press_at_end(struct play_scene *self, struct context *context, enum action action)
{
    const struct attempt *attempt = self->play.attempt;
    if (action == ACTION_CONFIRM && self->endless) {
        renew(self, context);
    } else if (action == ACTION_CONFIRM) {
        context->notice.text[0] = '\0';
        context->wish.kind = attempt->day ? WISH_DAILY : WISH_GAME;
    } else if (action == ACTION_REPLAY && attempt->recording.steps) {
        self->watching = true;
        self->fills = false;
        begin(self, context, attempt_copy(attempt), NULL);
    }
}

/* A game that has not begun is the next game, and takes the new size if it can. */
static void resize(struct play_scene *self, struct context *context)
{
    struct play *play = &self->play;
    if (self->fills && (play->attempt->game.moves == 0 || self->endless))
        renew(self, context);
    play->scene.paused |= play->phase != PLAY_ENDED && !fits(play, context);
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    struct play_scene *self = (struct play_scene *)scene;
    if (!scene->paused)
        self->play.bare = context->xray != XRAY_OFF;
    if (event->kind == UI_KEY && self->play.phase == PLAY_ENDED)
        press_at_end(self, context, event->action);
    else if (event->kind == UI_KEY)
        play_keys_press(&self->play, context, event);
    else if (event->kind != UI_TIME && !(event->kind == UI_SEEN && event->on))
        scene->paused |= scene->attempt && self->play.phase != PLAY_WAITING;
    if (event->kind == UI_SIZE)
        resize(self, context);
}

static void tick(struct scene *scene, struct context *context)
{
    struct play_scene *self = (struct play_scene *)scene;
    pace_tick(&self->play, context);
    if (self->endless && scene->due_ms == CLOCK_NEVER)
        renew(self, context);
}

static void draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    play_view_draw((const struct play *)scene, context, frame);
}

/* Takes over `attempt`, which may be null. */
static struct scene *make(struct context *context, struct play_scene model, struct attempt *attempt,
                          const struct attempt *best)
{
    static const struct scene_kind kind = {
        .draw = draw, .hear = hear, .tick = tick, .close = finish};
    if (!attempt)
        return NULL;
    struct play_scene *self = alloc_zeroed(1, sizeof *self);
    *self = model;
    self->play.scene.kind = &kind;
    begin(self, context, attempt, best);
    return &self->play.scene;
}

struct scene *play_new(struct context *context, const struct level *level, struct error *error)
{
    const struct settings *settings = &context->settings;
    return make(context,
                (struct play_scene){.settings = *settings, .fills = !level && !settings->width},
                new_attempt(context, *settings, level, error), NULL);
}

struct scene *play_new_screensaver(struct context *context, struct error *error)
{
    struct settings settings = {.mode = &modes[MODE_WALLS],
                                .speed = context->settings.speed,
                                .tick_ms = SCREENSAVER_TICK_MS,
                                .autopilot = true};
    return make(context, (struct play_scene){.settings = settings, .fills = true, .endless = true},
                new_attempt(context, settings, NULL, error), NULL);
}

struct scene *play_new_daily(struct context *context, int day, const struct attempt *best,
                             struct error *error)
{
    struct daily *daily = alloc_zeroed(1, sizeof *daily);
    daily_make(daily, day);
    struct settings settings = {
        .mode = daily->mode, .speed = daily->speed, .seeded = true, .seed = daily->seed};
    struct attempt *attempt = new_attempt(context, settings, &daily->level, error);
    free(daily);
    if (attempt) {
        attempt->day = day;
        attempt->ranked = true;
    }
    return make(context, (struct play_scene){0}, attempt, best);
}

struct scene *play_continue(struct context *context, const struct attempt *attempt,
                            const struct attempt *best)
{
    return make(context, (struct play_scene){.play.scene.paused = true}, attempt_copy(attempt),
                best);
}

struct scene *play_watch(struct context *context, const struct attempt *replay)
{
    return make(context, (struct play_scene){.watching = true},
                attempt_copy(replay), NULL);
}
