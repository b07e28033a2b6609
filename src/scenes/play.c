#include "scenes/play.h"

#include "scenes/layout.h"

#include <stdio.h>

enum { SCREENSAVER_TICK_MS = 16 };

struct play {
    struct scene scene;
    struct match match;
    struct settings settings; /* that it began with */
    bool fills;               /* the terminal */
    bool endless;
    bool tallied; /* its winner is among the sitting's */
    bool bare;    /* it was paused in the x-ray, where lettering would bury the last move */
};

static bool check_fit(const struct context *context, const struct board *board,
                      const struct level *level, struct error *error)
{
    struct buffer what = {0};
    if (level && level->file[0])
        buffer_printf(&what, "%s:%d: ", level->file, level->start_line);
    buffer_printf(&what, "a board of %dx%d", board->width, board->height);
    bool fits = layout_check(context, what.data, layout_board(board), error);
    buffer_close(&what);
    return fits;
}

static struct attempt *new_attempt(struct context *context, struct settings settings,
                                   const struct level *level, struct error *error)
{
    struct attempt *attempt = attempt_new();
    attempt->id = rng_next(&context->rng);
    attempt->speed = settings.speed;
    attempt->tick_ms = settings.tick_ms;
    attempt->ranked = !settings.seeded && !settings.tick_ms && !settings.autopilot &&
                      (settings.mode->snakes == 1 || settings.rivals[0]);
    attempt->size = level ? NULL : settings.size;
    if (settings.mode->snakes > 1 && settings.rivals[0] && !settings.autopilot)
        snprintf(attempt->rival, sizeof attempt->rival, "%s", settings.rivals[0]->name);
    if (!settings.seeded)
        settings.seed = rng_next(&context->rng);
    struct game_setup setup = layout_setup(context, &settings);
    setup.level = level;
    if (!game_init(&attempt->game, &setup, error) ||
        !check_fit(context, &attempt->game.board, level, error)) {
        attempt_free(attempt);
        return NULL;
    }
    recording_begin(&attempt->recording, &attempt->game);
    return attempt;
}

static void seat_pilots(struct match *match, const struct settings *settings)
{
    const struct pilot_kind *first =
        settings->rivals[0] ? settings->rivals[0] : &pilot_kinds[PILOT_HARD];
    if (match->attempt->game.mode->snakes == 1) {
        match->seats[0].kind = settings->autopilot ? &pilot_kinds[PILOT_AUTO] : NULL;
    } else if (settings->autopilot) {
        match->seats[0].kind = first;
        match->seats[1].kind = settings->rivals[1] ? settings->rivals[1] : first;
    } else {
        match->seats[1].kind = pilot_find_rival(match->attempt->rival);
    }
}

/* The best score of the other games like it, or for a replay of all such games; or 0. */
static int find_best(const struct match *match, const struct records *records)
{
    const struct attempt *attempt = match->attempt;
    const struct played_day *day = calendar_find(&records->calendar, attempt->day);
    struct league league = ranking_league_of(attempt);
    uint64_t own_id = match->replay ? 0 : attempt->id;
    if (attempt->day)
        return own_id && day->id == own_id ? 0 : day->best;
    return ranking_best(ranking_table(&records->ranking, &league), own_id);
}

static bool fits(const struct match *match, const struct context *context)
{
    return layout_zoom(context, layout_board(&match->attempt->game.board)) != ZOOM_NONE;
}

/* For the help; null for the usual ones. */
static const char *keys_of(const struct match *match)
{
    if (match_people(match) < 2)
        return NULL;
    if (!match->seats[1].guest)
        return "Player 1 starts on the left, and steers with WASD\n"
               "Player 2 steers with the arrows or hjkl\n"
               "p, Space, q or x pauses; Ctrl-X shows the tmux windows\n"
               "Esc opens the menu; Ctrl-C saves and quits\n"
               "From another terminal, player 2 runs: snakemux join\n"
               "For a friend over ssh, see: snakemux invite";
    return "The host starts on the left, and the guest on the right\n"
           "Each steers with their own arrows, WASD or hjkl\n"
           "Enter or a direction says ready; both must, to go on\n"
           "The host's p pauses, Esc opens the menu, and q quits\n"
           "The guest's q leaves. To let a friend in: snakemux invite";
}

/* Brings the match up to date with what surrounds it, and the scene with the match. */
static void settle(struct play *play, struct context *context)
{
    struct match *match = &play->match;
    bool two = match_people(match) > 1;
    match->seats[1].guest = two && (context->has_guest || context->settings.with_friend);
    if (two && match->phase == MATCH_ENDED && !play->tallied && match_winner(match) != GAME_NOBODY)
        context->sitting.wins[match_winner(match)]++;
    play->tallied = match->phase == MATCH_ENDED;
    play->scene.keys = keys_of(match);
    match->paused |= match->phase != MATCH_ENDED && !fits(match, context);
    play->scene.paused = match->paused;
    play->scene.due_ms = match->due_ms;
}

static void begin(struct play *play, struct context *context)
{
    struct match *match = &play->match;
    if (!match->replay)
        seat_pilots(match, &play->settings);
    match->best =
        match->race ? match->ghost->game.snakes[0].score : find_best(match, &context->records);
    play->scene.mode = match->attempt->game.mode;
    match_begin(match, context->now_ms);
    settle(play, context);
}

/* Starts a game that fills the terminal again, if one still can. */
static void renew(struct play *play, struct context *context)
{
    struct match *match = &play->match;
    struct attempt *attempt = new_attempt(context, play->settings, NULL, &(struct error){""});
    if (!attempt)
        return;
    match_close(match);
    *match = (struct match){attempt, .paused = match->paused, .tick_ms = match->tick_ms};
    begin(play, context);
}

static void press_at_end(struct play *play, struct context *context, const struct ui_event *event)
{
    const struct attempt *attempt = play->match.attempt;
    enum action action = event->action;
    if (action == ACTION_CONFIRM && play->endless) {
        renew(play, context);
    } else if (action == ACTION_CONFIRM && match_agree(&play->match, event->hand)) {
        context->notice.text[0] = '\0';
        context->next = play->match.race ? (struct destination){GO_RACE, .index = 1}
                                         : (struct destination){attempt->day ? GO_DAILY : GO_GAME,
                                                                .index = attempt->day};
    } else if (action == ACTION_REPLAY && attempt->recording.steps) {
        context->next.kind = GO_REWATCH;
    }
}

static void press(struct match *match, struct context *context, const struct ui_event *event)
{
    enum action action = event->action;
    bool waited = match->phase == MATCH_WAITING;
    if (action <= ACTION_LEFT)
        match_steer(match, event->hand, (enum direction)action, context->now_ms);
    else if (action == ACTION_FASTER || action == ACTION_SLOWER)
        match_change_pace(match, action == ACTION_FASTER);
    else if (action == ACTION_STEP)
        match_step(match, context->now_ms);
    else if (action == ACTION_PAUSE && !match->paused)
        match->paused = true;
    else if (action == ACTION_PAUSE || action == ACTION_CONFIRM)
        match_go_on(match, event->hand, context->now_ms);
    if (waited && match->phase != MATCH_WAITING)
        context->notice.text[0] = '\0';
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    struct play *play = (struct play *)scene;
    struct match *match = &play->match;
    if (event->kind == UI_KEY && event->hand == HAND_GUEST && !match->seats[1].guest)
        return;
    match->seats[0].ready &= event->kind != UI_GUEST && event->kind != UI_AWAY;
    match->seats[1].ready &= event->kind != UI_GUEST;
    if (!match->paused)
        play->bare = context->xray != XRAY_OFF;
    if (event->kind == UI_KEY && match->phase == MATCH_ENDED)
        press_at_end(play, context, event);
    else if (event->kind == UI_KEY && fits(match, context))
        press(match, context, event);
    else if (event->kind != UI_TIME && event->kind != UI_SEEN) /* A rebuild must not pause. */
        match->paused |= match_is_live(match) && match->phase != MATCH_WAITING;
    /* A game that has not begun is the next game, and takes the new size if it can. */
    if (event->kind == UI_SIZE && play->fills && (match->attempt->game.moves == 0 || play->endless))
        renew(play, context);
    settle(play, context);
}

static void tick(struct scene *scene, struct context *context)
{
    struct play *play = (struct play *)scene;
    play->match.due_ms = scene->due_ms; /* which a late tick has moved */
    match_tick(&play->match, context->now_ms);
    if (play->endless && play->match.due_ms == CLOCK_NEVER)
        renew(play, context);
    settle(play, context);
}

static void draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    play_draw(scene->match, ((const struct play *)scene)->bare, context, frame);
}

static void finish(struct scene *scene)
{
    match_close(&((struct play *)scene)->match);
}

/* Null if the model's match has no attempt. */
static struct scene *make(struct context *context, struct play model)
{
    static const struct scene_kind kind = {
        .draw = draw, .hear = hear, .tick = tick, .close = finish};
    if (!model.match.attempt) {
        match_close(&model.match);
        return NULL;
    }
    struct play *play = alloc_zeroed(1, sizeof *play);
    *play = model;
    play->scene = (struct scene){&kind, .match = &play->match};
    begin(play, context);
    return &play->scene;
}

struct scene *play_new(struct context *context, const struct level *level, struct error *error)
{
    const struct settings *settings = &context->settings;
    return make(context,
                (struct play){.match.attempt = new_attempt(context, *settings, level, error),
                              .settings = *settings,
                              .fills = !level && !settings->width});
}

struct scene *play_new_screensaver(struct context *context, struct error *error)
{
    struct settings settings = {.mode = &modes[MODE_WALLS],
                                .speed = context->settings.speed,
                                .tick_ms = SCREENSAVER_TICK_MS,
                                .autopilot = true};
    return make(context, (struct play){.match.attempt = new_attempt(context, settings, NULL, error),
                                       .settings = settings,
                                       .fills = true,
                                       .endless = true});
}

struct scene *play_new_daily(struct context *context, int day, struct attempt *ghost,
                             struct error *error)
{
    static struct daily daily; /* too big for a stack */
    daily_make(&daily, day);
    struct settings settings = {
        .mode = daily.mode, .speed = daily.speed, .seeded = true, .seed = daily.seed};
    struct attempt *attempt = new_attempt(context, settings, &daily.level, error);
    if (attempt) {
        attempt->day = day;
        attempt->ranked = true;
    }
    return make(context, (struct play){.match = {attempt, .ghost = ghost}});
}

struct scene *play_continue(struct context *context, struct attempt *attempt, struct attempt *ghost)
{
    return make(context, (struct play){.match = {attempt, ghost, .paused = true}});
}

struct scene *play_watch(struct context *context, struct attempt *replay)
{
    return make(context, (struct play){.match = {replay, .replay = true}});
}

struct scene *play_race(struct context *context, struct attempt *ghost, struct error *error)
{
    struct attempt *attempt = NULL;
    if (ghost && ghost->game.mode->snakes > 1) {
        error_set(error, "a match of two snakes has no ghost to race; watch it with replay");
    } else if (ghost) {
        attempt = attempt_new();
        attempt->id = rng_next(&context->rng);
        attempt->speed = ghost->speed;
        attempt->tick_ms = ghost->tick_ms;
        attempt->game = ghost->recording.start;
        attempt->game.snakes[0].turn_count = 0;
        recording_begin(&attempt->recording, &attempt->game);
        /* Its game is wherever an earlier race left it, and must be at its end. */
        for (struct playback all = playback_begin(&ghost->recording, &ghost->game);
             playback_step(&all, &ghost->game);)
            continue;
    }
    return make(context, (struct play){.match = {attempt, ghost, .race = true,
                                                 .paused = attempt && !attempt->game.still}});
}
