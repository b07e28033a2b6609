#include "scenes/match.h"

#include "base/clock.h"
#include "draw/moment.h"
#include "game/daily.h"

enum {
    COUNTDOWN_BEATS = 3,
    ROUND_BEAT_MS = 600,
    RESUME_BEAT_MS = 330,
    BETWEEN_BEATS = 18,
    SLOWEST_TICK_MS = 500,
    THINKING_TICK_MS = 2,
    COMPLAINT_MS = 3000,
};

static bool has_rivals(const struct match *match)
{
    return match->attempt->game.mode->snakes > 1;
}

int match_people(const struct match *match)
{
    int people = 0;
    for (int snake = 0; snake < game_snakes(&match->attempt->game); snake++)
        people += !match->seats[snake].kind && !match->replay;
    return people;
}

bool match_is_played(const struct match *match)
{
    return match && match_people(match);
}

bool match_is_live(const struct match *match)
{
    return match_is_played(match) && match->phase != MATCH_ENDED;
}

bool match_is_apart(const struct match *match)
{
    return match_people(match) > 1 && (match->invites || match_has_guest(match));
}

bool match_awaits_players(const struct match *match)
{
    return match_is_apart(match) &&
           (match->paused || match->phase == MATCH_WAITING || match->phase == MATCH_ENDED);
}

bool match_has_guest(const struct match *match)
{
    for (const struct seat *seat = match->seats; seat < match->seats + GAME_MAX_SNAKES; seat++)
        if (person_is_here(seat->person) && !seat->person->benched)
            return true;
    return false;
}

static bool is_program(const struct seat *seat)
{
    return seat->kind && seat->kind->program;
}

bool match_has_program(const struct match *match)
{
    for (int snake = 0; match && snake < GAME_MAX_SNAKES; snake++)
        if (is_program(&match->seats[snake]))
            return true;
    return false;
}

bool match_has_begun(const struct match *match)
{
    return match->phase != MATCH_WAITING || match->attempt->game.moves > 0;
}

int match_seat_of(const struct match *match, int id)
{
    for (int snake = 0; match && snake < GAME_MAX_SNAKES; snake++)
        if (match->seats[snake].person && match->seats[snake].person->guest.id == id)
            return snake;
    return GAME_NOBODY;
}

bool match_shares_keyboard(const struct match *match)
{
    return match && match_people(match) > 1 && !match_is_apart(match) &&
           (match->phase != MATCH_ENDED || match->due_ms != CLOCK_NEVER);
}

bool match_counts(const struct match *match)
{
    return match->attempt->ranked && !match->replay;
}

bool match_beats_record(const struct match *match)
{
    return (match->race || (match_counts(match) && match->best > 0)) &&
           match->attempt->game.snakes[0].score > match->best;
}

int match_winner(const struct match *match)
{
    const struct game *game = &match->attempt->game;
    if (!has_rivals(match))
        return GAME_NOBODY;
    if (game->mode->arena)
        return arena_leader(game);
    return game->status == GAME_OVER ? game_match_winner(game) : game_round_winner(game);
}

int match_medals(const struct match *match)
{
    const struct attempt *attempt = match->attempt;
    return attempt->day ? daily_medals(attempt->day, attempt->game.snakes[0].score) : 0;
}

bool match_is_triumph(const struct match *match)
{
    const struct attempt *attempt = match->attempt;
    int winner = attempt_is_over(attempt) ? match_winner(match) : GAME_NOBODY;
    if (winner != GAME_NOBODY &&
        (winner == 0 || match->seats[winner].person || (!attempt->rival[0] && !attempt->lineup[0])))
        return true;
    return match_beats_record(match) || match_medals(match) || attempt->game.status == GAME_WON;
}

int match_pace_ms(const struct match *match)
{
    return match->tick_ms ? match->tick_ms : attempt_pace_ms(match->attempt);
}

static int step_ms(const struct match *match)
{
    int64_t own_ms = attempt_step_ms(match->attempt);
    return MAX((int)(own_ms * match_pace_ms(match) / attempt_pace_ms(match->attempt)), 1);
}

static int countdown_beat_ms(const struct match *match)
{
    return match->attempt->game.still ? ROUND_BEAT_MS : RESUME_BEAT_MS;
}

static void enter_phase(struct match *match, enum match_phase phase, int64_t due_ms, int beats)
{
    match->phase = phase;
    match->due_ms = due_ms;
    match->beat = 0;
    match->beats = beats;
}

static void set_off(struct match *match, bool with_countdown, int64_t now_ms)
{
    if (with_countdown)
        enter_phase(match, MATCH_COUNTDOWN, now_ms + countdown_beat_ms(match), COUNTDOWN_BEATS);
    else
        enter_phase(match, MATCH_RUNNING, now_ms + step_ms(match), 0);
}

static void end_stage(struct match *match, enum match_phase phase, int beats, int64_t now_ms)
{
    const struct game *game = &match->attempt->game;
    enter_phase(match, phase, now_ms + MOMENT_BEAT_MS, MATCH_DEATH_BEATS + beats);
    bool died = false;
    for (int snake = 0; snake < game->mode->snakes && !game->mode->arena; snake++)
        died |= game->snakes[snake].fate != FATE_ALIVE;
    match->beat = died ? 0 : MATCH_DEATH_BEATS;
}

/* The arena's podium rises whoever has won. */
static void end(struct match *match, int64_t now_ms)
{
    bool has_moment = match_is_triumph(match) || match->attempt->game.mode->arena;
    match->paused = false;
    end_stage(match, MATCH_ENDED, has_moment ? MOMENT_BEATS : 0, now_ms);
}

static bool replay_is_done(const struct match *match)
{
    return match->replay && match->playback.steps == match->attempt->recording.steps;
}

/* Enters the phase that the game's state calls for. False if the snakes just move on. */
static bool follow_game(struct match *match, int64_t now_ms)
{
    const struct game *game = &match->attempt->game;
    while (match->ghost && !match->ghost_gone &&
           match->ghost_playback.steps < match->attempt->recording.steps)
        match->ghost_gone = !playback_step(&match->ghost_playback, &match->ghost->game);
    if (attempt_is_over(match->attempt) || replay_is_done(match))
        end(match, now_ms);
    else if (game->status == GAME_STAGE_OVER)
        end_stage(match, MATCH_BETWEEN, BETWEEN_BEATS, now_ms);
    else if (game->still && match_people(match))
        enter_phase(match, MATCH_WAITING, CLOCK_NEVER, 0);
    else if (game->still)
        set_off(match, has_rivals(match), now_ms);
    else
        return false;
    return true;
}

void match_begin(struct match *match, int64_t now_ms)
{
    struct attempt *attempt = match->attempt;
    for (int snake = 0; snake < GAME_MAX_SNAKES; snake++)
        if (match->seats[snake].kind)
            match->seats[snake].pilot = pilot_new(match->seats[snake].kind, snake);
    if (attempt->game.mode->arena && match_people(match)) /* to mind the host's snake */
        match->seats[0].pilot = pilot_new(&pilot_kinds[PILOT_NORMAL], 0);
    if (match->replay) {
        match->playback = playback_begin(&attempt->recording, &attempt->game);
        attempt->played_ms = 0;
    }
    if (match->ghost)
        match->ghost_playback = playback_begin(&match->ghost->recording, &match->ghost->game);
    if (!follow_game(match, now_ms))
        set_off(match, has_rivals(match), now_ms);
}

void match_close(struct match *match)
{
    for (int snake = 0; snake < GAME_MAX_SNAKES; snake++)
        pilot_free(match->seats[snake].pilot);
    attempt_free(match->attempt);
    attempt_free(match->ghost);
}

/* Only a game that a person or a program plays is recorded. */
static struct recording *recording_of(const struct match *match)
{
    return match_people(match) || match_has_program(match) ? &match->attempt->recording : NULL;
}

void match_hand_over(struct match *match, int snake, const struct holder *holder)
{
    recording_hand_over(recording_of(match), &match->attempt->game, snake, holder);
}

/* In the arena, a computer also minds the snake of a person who cannot steer. */
static bool is_piloted(const struct seat *seat)
{
    if (!seat->kind)
        return seat->minded;
    return !seat->person || seat->person->guest.presence != PRESENCE_HERE;
}

static void ask_pilot(struct match *match, int snake)
{
    struct seat *seat = &match->seats[snake];
    struct game *game = &match->attempt->game;
    if (!is_piloted(seat) || seat->asked || game->status != GAME_PLAYING)
        return;
    recording_steer(recording_of(match), game, snake, pilot_choose(seat->pilot, game), false);
    seat->asked = true;
}

static bool is_only_watched(const struct match *match)
{
    return !match_people(match) && !match_has_guest(match);
}

struct error match_attend_programs(struct match *match)
{
    int timeout_ms = is_only_watched(match) ? PROGRAM_ANSWER_MS : match_pace_ms(match), count = 0;
    const struct seat *faulty[GAME_MAX_SNAKES];
    for (struct seat *seat = match->seats; seat < match->seats + GAME_MAX_SNAKES; seat++) {
        if (!is_program(seat))
            continue;
        pilot_show(seat->pilot, &match->attempt->game, timeout_ms);
        pilot_wait(seat->pilot, 0);
        if (pilot_complaint(seat->pilot))
            faulty[count++] = seat;
    }
    struct error complaint = {""};
    const struct seat *seat =
        count ? faulty[match->attempt->played_ms / COMPLAINT_MS % count] : NULL;
    if (seat)
        error_set(&complaint, "%s %s", seat->kind->name, pilot_complaint(seat->pilot));
    return complaint;
}

static bool awaits_program(struct match *match)
{
    for (struct seat *seat = match->seats; seat < match->seats + GAME_MAX_SNAKES; seat++)
        if (is_program(seat) && is_only_watched(match) && !pilot_wait(seat->pilot, 0))
            return true;
    return false;
}

/* Lets the pilots steer, and makes a step or lays out the next stage. */
static void step_game(struct match *match)
{
    struct attempt *attempt = match->attempt;
    for (int snake = 0; snake < GAME_MAX_SNAKES; snake++) {
        ask_pilot(match, snake);
        match->seats[snake].asked = false;
    }
    if (attempt->game.status == GAME_PLAYING)
        attempt->played_ms += attempt_step_ms(attempt);
    if (match->replay)
        playback_step(&match->playback, &attempt->game);
    else
        recording_step(recording_of(match), &attempt->game);
    /* The first snake's eyes turn before it does, as under a person; a rival gives nothing away. */
    if (!is_program(&match->seats[0]))
        ask_pilot(match, 0);
}

static void move(struct match *match, int64_t now_ms)
{
    const struct game *game = &match->attempt->game;
    int scores[] = {game->snakes[0].score, game->snakes[1].score};
    int medals = match_medals(match);
    bool had_record = match_beats_record(match);
    match->phase = MATCH_RUNNING;
    step_game(match);
    if (match_medals(match) > medals || (match_beats_record(match) && !had_record)) {
        match->feat = match_medals(match) > medals ? FEAT_MEDAL : FEAT_RECORD;
        match->feat_ms = match->attempt->played_ms;
    }
    for (int snake = 0; snake < (game->mode->arena ? 1 : COUNT(scores)); snake++) {
        if (game->snakes[snake].score > scores[snake]) {
            match->bite_cell = snake_cell(&game->snakes[snake], 0);
            match->bite_move = game->moves;
        }
    }
    if (!follow_game(match, now_ms))
        match->due_ms += step_ms(match);
}

static void next_stage(struct match *match, int64_t now_ms)
{
    step_game(match);
    match->bite_move = 0;
    if (has_rivals(match) && !replay_is_done(match) && !match_is_apart(match))
        set_off(match, true, now_ms);
    else
        follow_game(match, now_ms);
}

void match_tick(struct match *match, int64_t now_ms)
{
    match->beat += match->beat < match->beats;
    if (match->beat < match->beats)
        match->due_ms +=
            match->phase == MATCH_COUNTDOWN ? countdown_beat_ms(match) : MOMENT_BEAT_MS;
    else if (match->phase == MATCH_BETWEEN)
        next_stage(match, now_ms);
    else if (match->phase == MATCH_ENDED)
        match->due_ms = CLOCK_NEVER;
    else if (awaits_program(match))
        enter_phase(match, MATCH_RUNNING, now_ms + THINKING_TICK_MS, 0);
    else
        move(match, now_ms);
}

bool match_agree(struct match *match, int snake)
{
    struct seat *seats = match->seats;
    seats[snake].ready = true;
    if (match_is_apart(match) && !(seats[0].ready && seats[1].ready))
        return false;
    seats[0].ready = seats[1].ready = false;
    return true;
}

void match_go_on(struct match *match, int snake, int64_t now_ms)
{
    if (match->attempt->game.mode->arena && snake != 0) /* That is the host's to say. */
        return;
    match->seats[snake].minded = false;
    if ((!match->paused && match->phase != MATCH_WAITING) || !match_agree(match, snake))
        return;
    if (match->paused && match->phase == MATCH_BETWEEN)
        match->due_ms = now_ms;
    else if (match->paused && match->phase != MATCH_WAITING)
        set_off(match, match_people(match) > 0, now_ms);
    else if (has_rivals(match) && (!match->paused || match_is_apart(match)))
        set_off(match, true, now_ms);
    match->paused = match->stepping = false;
}

void match_steer(struct match *match, int snake, enum direction direction, int64_t now_ms)
{
    struct game *game = &match->attempt->game;
    bool apart = match_is_apart(match) || match_has_guest(match);
    if (match_people(match) == 0 && !match->seats[snake].person)
        return;
    if (apart || !match->stepping)
        match_go_on(match, snake, now_ms);
    if (match->phase > MATCH_RUNNING ||
        (match->phase == MATCH_WAITING && !game_may_set_off(game, direction)))
        return;
    if (match->phase == MATCH_WAITING && !apart)
        set_off(match, has_rivals(match), now_ms);
    /* Until the snakes move, the last key pressed is the one that counts. */
    recording_steer(recording_of(match), game, snake, direction,
                    match->phase != MATCH_RUNNING || (apart && match->paused));
}

void match_interrupt(struct match *match)
{
    if (match_is_live(match) && match->phase != MATCH_WAITING)
        match->paused = true;
}

void match_step(struct match *match, int64_t now_ms)
{
    /* A slip of the finger must not cost a game its rank, and no player moves a guest's snake. */
    if ((match_people(match) && !match->paused) || match_is_apart(match) || match_has_guest(match))
        return;
    if (match_people(match))
        match->attempt->ranked = false;
    match->paused = match->stepping = true;
    if (awaits_program(match))
        return;
    match->due_ms = now_ms;
    match->beats = 0;
    (match->phase == MATCH_BETWEEN ? next_stage : move)(match, now_ms);
}

void match_change_pace(struct match *match, bool faster)
{
    int old_ms = match_pace_ms(match);
    if (is_only_watched(match))
        match->tick_ms =
            faster ? MAX(old_ms / 2, 1) : MIN(old_ms * 2, MAX(old_ms, SLOWEST_TICK_MS));
}
