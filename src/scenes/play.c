#include "scenes/play.h"

#include "scenes/layout.h"
#include "scenes/seats.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SCREENSAVER_TICK_MS = 16 };

struct play {
    struct scene scene;
    struct match match;
    struct game_spec spec;
    struct level maze;      /* that the spec borrows, in a game that was not made from one */
    struct mode daily_mode; /* for the help of a daily challenge: its mode, with `daily_rules` */
    struct string daily_rules;
    bool endless;
    bool tallied;           /* its winner is among the sitting's */
    struct error complaint; /* the last notice about a program, which a later one replaces */
    bool bare; /* it was paused in the x-ray, where lettering would bury the last move */
};

static bool has_maze(const struct game_spec *spec)
{
    return spec->level || (spec->level_name[0] && spec->mode->takes_levels);
}

static bool check_fit(const struct context *context, const struct game *game,
                      const struct level *level, struct error *error)
{
    struct string what = text_printf("a board of %dx%d", game->board.width, game->board.height);
    if (level && level->file[0])
        what = text_printf("%s:%d: %s", level->file, level->start_line, what.text);
    return layout_check(context, what.text, layout_game(game), error);
}

static bool set_up(struct game *game, struct context *context, const struct game_spec *spec,
                   struct error *error)
{
    struct game_setup setup = layout_setup(context, spec);
    struct level *loaded = has_maze(spec) && !spec->level ? alloc_zeroed(1, sizeof *loaded) : NULL;
    setup.level = loaded ? loaded : spec->level;
    setup.seed = spec->seeded ? spec->seed : rng_next(&context->rng);
    bool good = (!loaded || context->storage->load_level(loaded, spec->level_name, error)) &&
                game_init(game, &setup, error) && check_fit(context, game, setup.level, error);
    free(loaded);
    return good;
}

/* A program's name is stored as one word, only to be shown. */
static void name_rival(struct attempt *attempt, const struct pilot_kind *rival)
{
    snprintf(attempt->rival, sizeof attempt->rival, "%s%.13s", rival->program ? "./" : "",
             rival->name);
    for (char *letter = attempt->rival; *letter; letter++)
        if (!isgraph(*letter & 255) || *letter & 128)
            *letter = '_';
}

static struct attempt *new_attempt(struct context *context, const struct game_spec *spec,
                                   struct error *error)
{
    const struct pilot_kind *rival = mode_is_versus(spec->mode) ? spec->pilots[1] : NULL;
    int seats = spec->mode->arena ? spec->snakes : spec->mode->snakes;
    struct attempt *attempt = attempt_new();
    attempt->id = rng_next(&context->rng);
    attempt->speed = spec->speed;
    attempt->tick_ms = spec->tick_ms;
    attempt->ranked = !spec->seeded && !spec->tick_ms && !spec->pilots[0] &&
                      (!mode_is_versus(spec->mode) || rival) &&
                      pilot_find_program(spec->pilots, seats) < 0;
    attempt->size = has_maze(spec) ? NULL : spec->size;
    if (rival && !spec->pilots[0])
        name_rival(attempt, rival);
    for (int snake = 0; spec->mode->arena && snake < spec->snakes; snake++)
        attempt->lineup[snake] = pilot_initial(spec->pilots[snake]);
    if (!set_up(&attempt->game, context, spec, error)) {
        attempt_free(attempt);
        return NULL;
    }
    recording_begin(&attempt->recording, &attempt->game);
    return attempt;
}

/*
 * For a game that was stored. Its maze's file may have another name, or be gone, and `normal` takes
 * the place of a program, or of any other rival that is not ours.
 */
static void derive_spec(struct play *play)
{
    const struct attempt *attempt = play->match.attempt;
    const struct game *game = &attempt->game;
    play->maze = (struct level){.board = game->board, .start = game->starts[0].head};
    snprintf(play->maze.name, sizeof play->maze.name, "%s", game->level_name);
    play->spec = (struct game_spec){game->mode,
                                    attempt->speed,
                                    attempt->tick_ms,
                                    .level = game->level_name[0] ? &play->maze : NULL,
                                    .width = game->board.width,
                                    .height = game->board.height,
                                    .size = attempt->size,
                                    .snakes = game->arena.snakes,
                                    .pilots[1] = pilot_find_rival(attempt->rival)};
    if (attempt->rival[0] && !play->spec.pilots[1])
        play->spec.pilots[1] = &pilot_kinds[PILOT_NORMAL];
    for (int snake = 1; snake < game->arena.snakes; snake++)
        play->spec.pilots[snake] = pilot_by_initial(attempt->lineup[snake]);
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
    return layout_zoom(context, layout_game(&match->attempt->game)) != ZOOM_NONE;
}

/* For the help; null for the usual ones. */
static const char *keys_of(const struct match *match)
{
    if (match->attempt->game.mode->arena)
        return "Arrows, WASD or hjkl steer the snake with your initial\n"
               "p or Space pauses; Esc opens the menu; q saves and quits\n"
               "From another terminal, others run: snakemux join\n"
               "For friends over ssh, see: snakemux invite";
    if (match_people(match) < 2)
        return NULL;
    if (!match_is_apart(match))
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
    if (match->phase == MATCH_ENDED && !play->tallied)
        seats_tally(match, &context->sitting);
    play->tallied = match->phase == MATCH_ENDED;
    seats_fill(match, context);
    struct error fault = match_attend_programs(match);
    bool has_room =
        !context->notice.text[0] || strcmp(context->notice.text, play->complaint.text) == 0;
    if (has_room)
        context->notice = play->complaint = fault;
    if (match->phase != MATCH_ENDED && !fits(match, context))
        match->paused = true;
    play->scene.keys = keys_of(match);
    play->scene.paused = match->paused;
    play->scene.due_ms = match->due_ms;
}

/* Adds the challenge's rules to its mode's. Nobody fills a day's maze, so that aim is left out. */
static const struct mode *explain_daily(struct play *play)
{
    const struct attempt *attempt = play->match.attempt;
    const struct mode *mode = attempt->game.mode;
    const int *marks = daily_weekday(attempt->day)->marks;
    bool fills = mode == &modes[MODE_WALLS];
    play->daily_rules = text_printf("%s%sThe day's speed is %s, for everyone.\n"
                                    "Medals: bronze at %d, silver at %d, gold at %d.\n"
                                    "Your best try returns as a ghost, and touches nothing.\n"
                                    "Play each day to keep up your streak.",
                                    fills ? "" : mode->help[MODE_HELP_LINES - 1], fills ? "" : "\n",
                                    attempt->speed->name, marks[0], marks[1], marks[2]);
    play->daily_mode = *mode;
    play->daily_mode.name = "Daily challenge";
    play->daily_mode.help[MODE_HELP_LINES - 1] = play->daily_rules.text;
    return &play->daily_mode;
}

static void begin(struct play *play, struct context *context)
{
    struct match *match = &play->match;
    for (int snake = 0; snake < game_snakes(&match->attempt->game) && !match->replay; snake++)
        match->seats[snake].kind = play->spec.pilots[snake];
    match->invites = play->spec.invites;
    match->best =
        match->race ? match->ghost->game.snakes[0].score : find_best(match, &context->records);
    play->scene.mode = match->attempt->day ? explain_daily(play) : match->attempt->game.mode;
    match_begin(match, context->now_ms);
    settle(play, context);
}

/* Starts a game that fills the terminal again, if one still can. */
static void renew(struct play *play, struct context *context)
{
    struct match *match = &play->match;
    struct attempt *attempt = new_attempt(context, &play->spec, &(struct error){""});
    if (!attempt)
        return;
    match_close(match);
    *match = (struct match){attempt, .paused = match->paused, .tick_ms = match->tick_ms};
    begin(play, context);
}

/* Whose snake a key is for, or GAME_NOBODY. */
static int snake_of(const struct match *match, const struct ui_event *event)
{
    if (event->guest) {
        int snake = match_seat_of(match, event->guest->id);
        bool benched = snake != GAME_NOBODY && match->seats[snake].person->benched;
        return benched ? GAME_NOBODY : snake;
    }
    return match_people(match) > 1 && !match_is_apart(match) && event->hand == HAND_RIGHT;
}

static void press_at_end(struct play *play, struct context *context, enum action action, int snake)
{
    if (action == ACTION_CONFIRM && play->endless) {
        renew(play, context);
    } else if (snake && play->spec.mode->arena) {
        return;
    } else if (action == ACTION_CONFIRM && match_agree(&play->match, snake)) {
        context->notice.text[0] = '\0';
        context->next.kind = GO_AGAIN;
    } else if (action == ACTION_REPLAY && play->match.attempt->recording.steps) {
        context->next.kind = GO_REWATCH;
    }
}

static void press(struct match *match, struct context *context, enum action action, int snake)
{
    bool waited = match->phase == MATCH_WAITING;
    if (action <= ACTION_LEFT)
        match_steer(match, snake, (enum direction)action, context->now_ms);
    else if (action == ACTION_FASTER || action == ACTION_SLOWER)
        match_change_pace(match, action == ACTION_FASTER);
    else if (action == ACTION_STEP)
        match_step(match, context->now_ms);
    else if (action == ACTION_PAUSE && !match->paused)
        match->paused = true;
    else if (action == ACTION_PAUSE || action == ACTION_CONFIRM)
        match_go_on(match, snake, context->now_ms);
    if (waited && match->phase != MATCH_WAITING)
        context->notice.text[0] = '\0';
}

/* Among several people, the arena pauses only for the host's menu or Ctrl-Z. */
static void interrupt(struct match *match, const struct context *context, enum ui_event_kind cause)
{
    bool arena = match->attempt->game.mode->arena;
    if (arena && (cause == UI_GUEST || (cause == UI_SIZE && context->sitting.people)))
        return;
    if (arena && match_has_guest(match) && !context->covered && cause != UI_STOP)
        match->seats[0].minded = true;
    else
        match_interrupt(match);
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    struct play *play = (struct play *)scene;
    struct match *match = &play->match;
    if (event->kind == UI_GUEST)
        settle(play, context); /* which may seat them */
    int snake = snake_of(match, event);
    if (snake == GAME_NOBODY)
        return;
    if (!match->paused)
        play->bare = context->xray != XRAY_OFF;
    if (event->kind == UI_GUEST || event->kind == UI_AWAY)
        match->seats[0].ready = false;
    if (event->kind == UI_GUEST)
        match->seats[snake].ready = false;
    if (event->kind == UI_KEY && match->phase == MATCH_ENDED)
        press_at_end(play, context, event->action, snake);
    else if (event->kind == UI_KEY && fits(match, context))
        press(match, context, event->action, snake);
    else if (event->kind != UI_TIME && event->kind != UI_SEEN) /* A rebuild must not pause. */
        interrupt(match, context, event->kind);
    /* A game that has not begun is the next game, and takes the new size if it can. */
    bool fills = !has_maze(&play->spec) && !play->spec.width;
    if (event->kind == UI_SIZE && fills && (match->attempt->game.moves == 0 || play->endless))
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

/* Takes over the match's attempts, and is null if it has no game. A null spec is derived. */
static struct scene *make(struct context *context, struct match match, const struct game_spec *spec)
{
    static const struct scene_kind kind = {
        .draw = draw, .hear = hear, .tick = tick, .close = finish};
    if (!match.attempt) {
        match_close(&match);
        return NULL;
    }
    struct play *play = scene_new(&kind, sizeof *play);
    play->scene.match = &play->match;
    play->match = match;
    derive_spec(play);
    if (spec) {
        play->spec = *spec;
        play->spec.level = spec->level ? &play->maze : NULL;
    }
    begin(play, context);
    return &play->scene;
}

static struct scene *make_new(struct context *context, const struct game_spec *spec,
                              struct error *error)
{
    return make(context, (struct match){.attempt = new_attempt(context, spec, error)}, spec);
}

/* The day's best try, unless that is the game `id` itself; or null. */
static struct attempt *load_ghost(const struct context *context, int day, uint64_t id)
{
    const struct played_day *played = calendar_find(&context->records.calendar, day);
    return id && played->id == id ? NULL : context->storage->load_ghost(played);
}

static struct scene *make_daily(struct context *context, int day, struct error *error)
{
    struct daily *daily = alloc_zeroed(1, sizeof *daily);
    day = day ? MIN(day, context->records.today) : context->records.today;
    daily_make(daily, day);
    struct game_spec spec = {daily->mode, daily->speed, .seeded = true, .seed = daily->seed,
                             .level = &daily->level};
    struct attempt *attempt = new_attempt(context, &spec, error);
    free(daily);
    if (!attempt)
        return NULL;
    attempt->day = day;
    attempt->ranked = true;
    return make(context, (struct match){attempt, .ghost = load_ghost(context, day, 0)}, NULL);
}

/* Writes in the rival that derive_spec seats in their place. True if there were any. */
static bool strike_programs(struct attempt *attempt)
{
    const struct pilot_kind *normal = &pilot_kinds[PILOT_NORMAL];
    bool any = strchr(attempt->rival, '/') != NULL;
    if (any)
        name_rival(attempt, normal);
    for (char *seat; (seat = strchr(attempt->lineup, ATTEMPT_PROGRAM)); any = true)
        *seat = pilot_initial(normal);
    return any;
}

static struct scene *make_saved(struct context *context, uint64_t id, struct error *error)
{
    struct attempt *attempt = context->storage->open_game(id, error);
    struct attempt *ghost = attempt ? load_ghost(context, attempt->day, id) : NULL;
    if (attempt && strike_programs(attempt))
        error_set(&context->notice, "normal replaces the program");
    return make(context, (struct match){attempt, ghost, .paused = true}, NULL);
}

/* Takes over the ghost, which may be null after a failure. */
static struct scene *make_race(struct context *context, struct attempt *ghost, struct error *error)
{
    struct attempt *attempt = NULL;
    if (ghost && ghost->game.mode->snakes > 1) {
        error_set(error, "a match of several snakes has no ghost to race; watch it with replay");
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
    return make(
        context,
        (struct match){attempt, ghost, .race = true, .paused = attempt && !attempt->game.still},
        NULL);
}

static struct scene *make_again(struct context *context, const struct play *last,
                                struct error *error)
{
    if (last->match.race)
        return make_race(context, attempt_copy(last->match.ghost), error);
    if (last->match.attempt->day)
        return make_daily(context, last->match.attempt->day, error);
    struct scene *scene = make_new(context, &last->spec, error);
    if (scene && last->spec.mode->arena && match_is_played(scene->match))
        hear(scene, context, &(struct ui_event){UI_KEY, .action = ACTION_CONFIRM});
    return scene;
}

struct scene *play_new(struct context *context, const struct destination *to,
                       const struct scene *on_screen, struct error *error)
{
    const struct play *last = (const struct play *)on_screen;
    const struct storage *storage = context->storage;
    switch (to->kind) {
    case GO_GAME:
        return make_new(context, &to->game, error);
    case GO_AGAIN:
        return make_again(context, last, error);
    case GO_CONTINUE:
        return make_saved(context, to->id, error);
    case GO_DAILY:
        return make_daily(context, to->day, error);
    case GO_REPLAY:
        return make(context,
                    (struct match){storage->load_replay(to->text, to->id, error), .replay = true},
                    NULL);
    case GO_REWATCH:
        return make(context, (struct match){attempt_copy(last->match.attempt), .replay = true},
                    &last->spec);
    default:
        return make_race(context, storage->load_replay(to->text, to->id, error), error);
    }
}

struct scene *play_new_screensaver(struct context *context, struct error *error)
{
    struct game_spec spec = {&modes[MODE_WALLS], context->settings.game.speed, SCREENSAVER_TICK_MS,
                             .pilots = {&pilot_kinds[PILOT_AUTO]}};
    struct scene *scene = make_new(context, &spec, error);
    if (scene)
        ((struct play *)scene)->endless = true;
    return scene;
}
