#include "ui/pace.h"

#include "base/clock.h"

enum {
    COUNTDOWN_BEATS = 3,
    ROUND_BEAT_MS = 600,
    RESUME_BEAT_MS = 330,
    ENDING_BEAT_MS = 70,
    BETWEEN_BEATS = 18,
    CONFETTI_BEATS = 40,
    SLOWEST_TICK_MS = 500,
};

static bool is_versus(const struct play *play)
{
    return play->attempt->game.mode->snakes > 1;
}

static int step_ms(const struct play *play)
{
    const struct attempt *attempt = play->attempt;
    int own_ms = attempt_step_ms(attempt);
    return play->tick_ms ? MAX((int)((int64_t)own_ms * play->tick_ms / attempt_pace_ms(attempt)), 1)
                         : own_ms;
}

static int countdown_beat_ms(const struct play *play)
{
    return play->attempt->game.still ? ROUND_BEAT_MS : RESUME_BEAT_MS;
}

static void enter_phase(struct play *play, enum play_phase phase, int64_t due_ms, int beats)
{
    play->phase = phase;
    play->scene.due_ms = due_ms;
    play->beat = 0;
    play->beats = beats;
}

static void count_down(struct play *play, const struct context *context)
{
    enter_phase(play, PLAY_COUNTDOWN, context->now_ms + countdown_beat_ms(play), COUNTDOWN_BEATS);
}

void pace_set_off(struct play *play, const struct context *context)
{
    if (is_versus(play))
        count_down(play, context);
    else
        enter_phase(play, PLAY_RUNNING, context->now_ms + step_ms(play), 0);
}

int pace_best(const struct play *play, const struct context *context)
{
    const struct attempt *attempt = play->attempt;
    bool watching = play->players.playback.recording;
    if (attempt->day)
        return watching ? calendar_find(&context->shelf.calendar, attempt->day)->best
                        : play->daily_best;
    return ranking_best(ranking_table(&context->shelf.ranking, &play->league),
                        watching ? 0 : attempt->id);
}

bool pace_counts(const struct play *play)
{
    return play->attempt->ranked && !play->players.playback.recording;
}

bool pace_beats_record(const struct play *play, const struct context *context)
{
    int best = pace_best(play, context);
    return pace_counts(play) && best > 0 && play->attempt->game.snakes[0].score > best;
}

int pace_rank(const struct play *play, const struct context *context)
{
    return ranking_place(ranking_table(&context->shelf.ranking, &play->league), play->attempt->id);
}

static void end_stage(struct play *play, const struct context *context, enum play_phase phase,
                      int beats)
{
    const struct game *game = &play->attempt->game;
    enter_phase(play, phase, context->now_ms + ENDING_BEAT_MS, PACE_DEATH_BEATS + beats);
    bool died = false;
    for (int snake = 0; snake < game->mode->snakes; snake++)
        died |= game->snakes[snake].fate != FATE_ALIVE;
    play->beat = died ? 0 : PACE_DEATH_BEATS;
}

static void end(struct play *play, struct context *context)
{
    const struct game *game = &play->attempt->game;
    if (play->scene.attempt)
        context_store(context, play->attempt, (struct wish){.kind = WISH_NONE});
    play->scene.attempt = NULL;
    play->scene.paused = false;
    int winner =
        is_versus(play) && game->status == GAME_OVER ? game_match_winner(game) : GAME_NOBODY;
    bool triumph = pace_beats_record(play, context) || game->status == GAME_WON ||
                   (winner != GAME_NOBODY && (winner == 0 || !play->attempt->rival[0]));
    end_stage(play, context, PLAY_ENDED, triumph ? CONFETTI_BEATS : 0);
}

/* Enters the phase that the game's state calls for. False if the snakes just move on. */
static bool follow_game(struct play *play, struct context *context)
{
    const struct game *game = &play->attempt->game;
    if (attempt_is_over(play->attempt) || players_are_done(&play->players))
        end(play, context);
    else if (game->status == GAME_STAGE_OVER)
        end_stage(play, context, PLAY_BETWEEN, BETWEEN_BEATS);
    else if (game->still && players_people(&play->players, game))
        enter_phase(play, PLAY_WAITING, CLOCK_NEVER, 0);
    else if (game->still)
        pace_set_off(play, context);
    else
        return false;
    return true;
}

void pace_begin(struct play *play, struct context *context)
{
    play->league = ranking_league_of(play->attempt);
    play->scene.game = &play->attempt->game;
    play->bite.move = 0;
    ghost_follow(play->ghost, play->attempt);
    if (!follow_game(play, context))
        pace_set_off(play, context);
}

void pace_resume(struct play *play, const struct context *context)
{
    play->scene.paused = play->stepping = false;
    if (play->phase == PLAY_BETWEEN)
        play->scene.due_ms = context->now_ms;
    else if (play->phase != PLAY_WAITING && play->scene.attempt)
        count_down(play, context);
    else if (play->phase != PLAY_WAITING)
        enter_phase(play, PLAY_RUNNING, context->now_ms + step_ms(play), 0);
}

static void move(struct play *play, struct context *context)
{
    const struct game *game = &play->attempt->game;
    int scores[] = {game->snakes[0].score, game->snakes[1].score};
    play->phase = PLAY_RUNNING;
    players_step(&play->players, play->attempt);
    ghost_follow(play->ghost, play->attempt);
    for (int snake = 0; snake < COUNT(scores); snake++) {
        if (game->snakes[snake].score > scores[snake]) {
            play->bite.cell = snake_cell(&game->snakes[snake], 0);
            play->bite.move = game->moves;
        }
    }
    if (!follow_game(play, context))
        play->scene.due_ms += step_ms(play);
}

static void next_stage(struct play *play, struct context *context)
{
    players_step(&play->players, play->attempt);
    play->bite.move = 0;
    if (is_versus(play) && !players_are_done(&play->players))
        pace_set_off(play, context);
    else
        follow_game(play, context);
}

void pace_tick(struct play *play, struct context *context)
{
    play->beat += play->beat < play->beats;
    if (play->beat < play->beats)
        play->scene.due_ms +=
            play->phase == PLAY_COUNTDOWN ? countdown_beat_ms(play) : ENDING_BEAT_MS;
    else if (play->phase == PLAY_BETWEEN)
        next_stage(play, context);
    else if (play->phase == PLAY_ENDED)
        play->scene.due_ms = CLOCK_NEVER;
    else
        move(play, context);
}

void pace_step(struct play *play, struct context *context)
{
    play->stepping = true;
    if (play->phase != PLAY_BETWEEN) {
        play->scene.due_ms = context->now_ms;
        play->beats = 0;
        move(play, context);
    } else {
        next_stage(play, context);
    }
}

void pace_change(struct play *play, bool faster)
{
    int old_ms = play->tick_ms ? play->tick_ms : attempt_pace_ms(play->attempt);
    play->tick_ms = faster ? MAX(old_ms / 2, 1) : MIN(old_ms * 2, MAX(old_ms, SLOWEST_TICK_MS));
}
