/* What a match looks like in each phase: the text line, the board, and what lies over that. */
#include "scenes/play.h"

#include "base/text.h"
#include "draw/line.h"
#include "draw/overlay.h"
#include "game/wild.h"
#include "gfx/label.h"
#include "scenes/arena_view.h"
#include "scenes/layout.h"
#include "scenes/seats.h"

#include <stdio.h>

enum { CLOCK_SHOWN_MOVES = 100, SPARK_MOVES = 2, SLOWEST_BLUR_MS = 30 };

/* Its place in its table, or NO_RANK. */
static int rank_of(const struct match *match, const struct context *context)
{
    struct league league = ranking_league_of(match->attempt);
    return ranking_place(ranking_table(&context->records.ranking, &league), match->attempt->id);
}

static const char *player_name(int snake, const struct match *match)
{
    const struct person *person = match->seats[snake].person;
    if (match->seats[snake].kind && match->seats[0].kind != match->seats[1].kind)
        return match->seats[snake].kind->name;
    return person_is_friend(person) ? person->guest.name : snake ? "Player 2" : "Player 1";
}

static struct string verdict(const struct match *match)
{
    int winner = match_winner(match);
    if (winner == GAME_NOBODY)
        return text_printf("Draw");
    if (match->attempt->rival[0])
        return text_printf(winner ? "The rival wins" : "You win");
    return text_printf("%s wins", player_name(winner, match));
}

/* Points decide nothing here. A round goes to the snake that lives or, if both do, the longer. */
static void describe_match(const struct match *match, const struct context *context,
                           struct frame *frame)
{
    const struct game *game = &match->attempt->game;
    const struct snake *snakes = game->snakes;
    const struct seat *seats = match->seats;
    const struct person *second = seats_second(match, &context->sitting);
    bool awaits = match_awaits_players(match), alive = !snakes[0].fate && !snakes[1].fate;
    if (second->won + second->lost &&
        (match->phase == MATCH_WAITING || match->phase == MATCH_ENDED))
        line_add(frame, "Matches %d:%d", second->lost, second->won);
    else if (alive && !awaits)
        line_add(frame, "Length %d:%d", snakes[0].length, snakes[1].length);
    line_add(frame, "Rounds %d:%d", snakes[0].rounds_won, snakes[1].rounds_won);
    if (awaits && !match_has_guest(match))
        line_add(frame, "Waiting for %s",
                 seats[1].person && !seats[1].person->benched ? player_name(1, match) : "a friend");
    else if (awaits && (seats[0].ready || seats[1].ready))
        line_add(frame, "Waiting for %s", player_name(seats[0].ready, match));
    else if (match->phase == MATCH_COUNTDOWN && !match->paused)
        line_add(frame, "Round %d %s in %d", game->stage, game->still ? "starts" : "goes on",
                 match->beats - match->beat);
    else if (match->phase == MATCH_ENDED && game->status != GAME_OVER)
        line_add(frame, "Unfinished");
    else if (match->phase >= MATCH_BETWEEN && match_winner(match) == GAME_NOBODY)
        line_add(frame, "Draw");
    else if (match->phase >= MATCH_BETWEEN)
        line_add(frame, "%s the %s", verdict(match).text,
                 match->phase == MATCH_ENDED ? "match" : "round");
    else if (game_moves_left(game) < CLOCK_SHOWN_MOVES)
        line_add(frame, "The longer wins in %d", game_moves_left(game));
    else if (seats[0].kind && seats[1].kind)
        line_add(frame, "%s against %s", seats[0].kind->name, seats[1].kind->name);
    else
        line_add(frame, "%s%s%s", game->mode->name, match->attempt->rival[0] ? ", rival " : "",
                 match->attempt->rival);
}

/* True if it had something to say. */
static bool describe_surprise(const struct game *game, struct frame *frame)
{
    enum surprise now = wild_surprise(game), next = wild_warning(game);
    const struct surprise_kind *kind = &surprise_kinds[now ? now : next];
    if (now)
        line_add(frame, "%s for %d: %s", kind->name, game->wild.surprise_moves, kind->effect);
    else if (next)
        line_add(frame, "%s in %d: %s", kind->name, game->wild.wait_moves, kind->effect);
    return now || next;
}

static void describe_lead(int points, struct frame *frame)
{
    if (points)
        line_add(frame, "%d %s", points > 0 ? points : -points, points > 0 ? "ahead" : "behind");
    else
        line_add(frame, "Level with the ghost");
}

static const char *race_verdict(const struct match *match)
{
    int lead = match->attempt->game.snakes[0].score - match->best;
    return lead > 0 ? "You beat the ghost" : lead ? "The ghost wins" : "A tie with the ghost";
}

/* Before the start it has all three marks, and then the next that there is to reach. */
static void describe_daily(const struct match *match, struct frame *frame)
{
    const struct attempt *attempt = match->attempt;
    bool waiting = attempt->game.moves == 0;
    int next = waiting ? 0 : daily_medals(attempt->day, attempt->game.snakes[0].score);
    line_add(frame, "%s", attempt->game.mode->name);
    for (int medal = next; medal < DAILY_MEDALS && (waiting || medal == next); medal++)
        line_add(frame, "%s %d", daily_medal_names[medal],
                 daily_weekday(attempt->day)->marks[medal]);
}

static void describe_game(const struct match *match, const struct context *context,
                          struct frame *frame)
{
    const struct game *game = &match->attempt->game;
    bool ended = match->phase == MATCH_ENDED;
    bool narrow = context->columns < LINE_ROOMY_COLUMNS;
    line_add(frame, "Score %d", game->snakes[0].score);
    if (narrow && match->attempt->day && match->phase == MATCH_WAITING && !game->moves) {
        describe_daily(match, frame);
        return;
    }
    if (game->status == GAME_WON)
        line_add(frame, "You win");
    else if (game->status == GAME_OVER && !(narrow && match->race))
        line_add(frame, "Game over: %s", fate_describe(game->snakes[0].fate));
    if (match->race && ended)
        line_add(frame, "%s, %d:%d", race_verdict(match), game->snakes[0].score, match->best);
    else if (match->race)
        line_add(frame, "To beat %d", match->best);
    else if (match_beats_record(match))
        line_add(frame, "New record!");
    else if (match->best > 0)
        line_add(frame, "Best %d", match->best);
    if (ended && rank_of(match, context))
        line_add(frame, "Rank %d", rank_of(match, context));
    if (ended)
        return;
    if (match->ghost && game->moves)
        describe_lead(game->snakes[0].score - match->ghost->game.snakes[0].score, frame);
    if (wild_bonus_worth(game))
        line_add(frame, "Bonus %d", wild_bonus_worth(game));
    if (describe_surprise(game, frame))
        return;
    line_add(frame, "%s", attempt_summary(match->attempt).name);
    if (match->attempt->day)
        describe_daily(match, frame);
    if (game->mode->rules->stage_name)
        line_add(frame, "%s %d", game->mode->rules->stage_name, game->stage);
    if (match->seats[0].kind)
        line_add(frame, "%s", match->seats[0].kind->name);
    if (match->phase == MATCH_COUNTDOWN && !match->paused)
        line_add(frame, "Ready in %d", match->beats - match->beat);
}

static const char *hints(const struct match *match)
{
    bool waiting = match->phase == MATCH_WAITING;
    if (match->phase == MATCH_ENDED && match_people(match) > 1)
        return "Enter rematch,r replay,Esc menu,q quit";
    if (match->phase == MATCH_ENDED)
        return match->attempt->recording.steps ? "Enter play again,r replay,Esc menu,q quit"
                                               : "Enter play again,Esc menu,q quit";
    if (match->replay)
        return match->paused ? "Space resume,. step,Esc menu,q quit"
                             : "Space pause,+ - pace,. step,Esc menu,q quit";
    if (match_is_apart(match))
        return match_awaits_players(match) ? "Enter ready,? help,Esc menu,q quit"
                                           : "arrows steer P1,p pause,Esc menu,q quit";
    if (match_people(match) > 1)
        return match->paused ? "p resume,? help,Esc menu,Ctrl-C quit"
               : waiting     ? "Enter start,P1 wasd,P2 arrows,? help,Esc menu"
                             : "P1 wasd,P2 arrows,p pause,Esc menu";
    if (match->paused)
        return "p resume,? help,Esc menu,q quit";
    if (match->seats[0].minded && !waiting)
        return "the computer steers until you do";
    if (match_people(match) == 0)
        return "+ - pace,x x-ray,p pause,Esc menu,q quit";
    if (waiting && match->attempt->day) /* Its marks leave room for one hint at 80 columns. */
        return "? help,Esc menu,q quit,arrows start";
    return waiting ? "arrows start,? help,p pause,Esc menu,x x-ray,q quit"
                   : "arrows steer,? help,p pause,Esc menu,x x-ray,q quit";
}

static void describe(const struct match *match, const struct context *context, struct frame *frame)
{
    const struct game *game = &match->attempt->game;
    if (game->mode->arena)
        arena_describe(match, context, frame);
    else if (game->mode->snakes > 1)
        describe_match(match, context, frame);
    else
        describe_game(match, context, frame);
    if (match->replay)
        line_add(frame, "Replay");
    if (match->paused)
        line_add(frame, match->stepping && match_is_live(match) ? "Paused, not ranked" : "Paused");
    seats_describe_queue(match, context, frame);
    line_set_hints(frame, hints(match));
}

/* What the card leads with, so many beats into the moment. */
static struct moment moment_of(const struct match *match, int beat)
{
    const struct game *game = &match->attempt->game;
    if (!match_is_triumph(match))
        return (struct moment){.prize = PRIZE_NONE};
    if (match_medals(match))
        return (struct moment){PRIZE_MEDAL, match_medals(match), beat};
    if (game->mode->snakes > 1 || game->status == GAME_WON || match->race)
        return (struct moment){PRIZE_CUP, 0, beat};
    return (struct moment){PRIZE_SCORE, game->snakes[0].score, beat};
}

static const char *medal_title(int medals)
{
    static const char *const titles[DAILY_MEDALS] = {"BRONZE MEDAL", "SILVER MEDAL", "GOLD MEDAL"};
    return titles[medals - 1];
}

static void add_facts(struct card *card, const struct match *match, const struct context *context)
{
    const struct attempt *attempt = match->attempt;
    const struct snake *snakes = attempt->game.snakes;
    int seconds = (int)(attempt->played_ms / 1000), rank = rank_of(match, context);
    int medals = match_medals(match), score = snakes[0].score;
    bool alone = attempt->game.mode->snakes == 1;
    if (alone) {
        card_add(card, "Score", "%d", score);
        card_add(card, "Length", "%d", snakes[0].length);
    } else {
        card_add(card, "Rounds", "%d:%d", snakes[0].rounds_won, snakes[1].rounds_won);
    }
    if (match_people(match) > 1)
        card_add(card, "Matches", "%d:%d", seats_second(match, &context->sitting)->lost,
                 seats_second(match, &context->sitting)->won);
    card_add(card, "Time", "%d:%02d", seconds / 60, seconds % 60);
    if (match->race)
        card_add(card, "Ghost", "%d", match->best);
    if (match->race || !alone)
        return;
    if (!attempt->day && rank)
        card_add(card, "Rank", "%d", rank);
    else if (!attempt->day)
        card_add(card, "Rank", "%s", attempt->ranked ? "-" : "not ranked");
    if (match_beats_record(match))
        card_add(card, "Old best", "%d", match->best);
    else
        card_add(card, "Best", "%d", MAX(match->best, match_counts(match) ? score : 0));
    if (attempt->day && medals < DAILY_MEDALS)
        card_add(card, "Next", "%s at %d", daily_medal_names[medals],
                 daily_weekday(attempt->day)->marks[medals]);
}

static void draw_card(const struct match *match, const struct context *context,
                      const struct painter *painter)
{
    const struct game *game = &match->attempt->game;
    const struct theme *theme = painter->theme;
    struct card card = {.colour = game->mode->snakes > 1 ? theme->triumph : theme->alarm,
                        .moment = moment_of(match, match->beat - MATCH_DEATH_BEATS)};
    bool replays = match->attempt->recording.steps && !match_is_apart(match); /* Both see this. */
    card.footer = context->exporting ? "q quit"
                  : replays          ? "Enter again   r replay"
                                     : "Enter again";
    snprintf(card.title, sizeof card.title, "%.31s",
             !attempt_is_over(match->attempt) ? "END OF REPLAY"
             : game->mode->snakes > 1         ? verdict(match).text
             : match->race                    ? race_verdict(match)
             : match_medals(match)            ? medal_title(match_medals(match))
             : game->status == GAME_WON       ? "YOU WIN"
             : match_beats_record(match)      ? "NEW RECORD"
                                              : "GAME OVER");
    add_facts(&card, match, context);
    struct string share = calendar_share(&context->records.calendar, match->attempt->day);
    card.note = match->replay ? "" : share.text;
    card_draw(&card, painter, game);
}

static void draw_interval(const struct match *match, const struct painter *painter)
{
    const struct game *game = &match->attempt->game;
    int winner = match_winner(match);
    struct string text = {"DRAW"};
    if (winner != GAME_NOBODY && match->attempt->rival[0])
        text = text_printf("%d:%d", game->snakes[0].rounds_won, game->snakes[1].rounds_won);
    else if (winner != GAME_NOBODY)
        text = text_printf("P%d +1", winner + 1);
    else if (game->mode->snakes == 1)
        text = text_printf("LEVEL %d", game->stage + 1);
    uint32_t colour =
        winner == GAME_NOBODY ? painter->theme->triumph : painter->theme->snakes[winner].stripes[0];
    effect_banner(painter, game, text.text, paint_tone(painter, colour), true);
}

static void draw_ending(const struct match *match, const struct context *context,
                        const struct painter *painter)
{
    const struct game *game = &match->attempt->game;
    int beat = match->beat - MATCH_DEATH_BEATS;
    for (int snake = 0; beat < 0 && snake < game->mode->snakes; snake++)
        if (game->snakes[snake].fate != FATE_ALIVE)
            effect_flush(painter, &game->snakes[snake], painter->theme->alarm, match->beat,
                         MATCH_DEATH_BEATS);
    if (context->covered || beat < 0)
        return;
    if (match->phase == MATCH_ENDED && match_is_triumph(match))
        moment_draw_confetti(painter, beat);
    if (game->mode->arena && game->status == GAME_OVER)
        arena_draw_podium(match, context, painter, beat);
    else if (match->phase == MATCH_ENDED && !game->mode->arena)
        draw_card(match, context, painter);
    else if (match->phase == MATCH_BETWEEN)
        draw_interval(match, painter);
}

/* A feat in mid game hides nothing: the text line's badge blinks, and the snake flushes. */
static void draw_feat(const struct match *match, const struct painter *painter)
{
    enum { BLINK_BEATS = 3 };
    const struct frame_colours *colours = &painter->theme->frame;
    int64_t beat = (match->attempt->played_ms - match->feat_ms) / MOMENT_BEAT_MS;
    if (!match->feat || beat > MOMENT_BEATS || match->phase != MATCH_RUNNING)
        return;
    bool medal = match->feat == FEAT_MEDAL, lit = beat / BLINK_BEATS % 2 == 0;
    struct moment moment = {medal ? PRIZE_MEDAL : PRIZE_SCORE, .amount = match_medals(match)};
    uint32_t colour = moment_colour(&moment, painter->theme);
    if (!painter->theme->only_tone) /* where a flush is a gap */
        effect_flush(painter, match->attempt->game.snakes, colour, (int)beat, MOMENT_BEATS);
    struct badge *badge = &painter->frame->badge;
    *badge =
        (struct badge){.paper = lit ? colour : colours->bar, .ink = lit ? colours->bar : colour};
    snprintf(badge->text, sizeof badge->text, "%s",
             medal ? medal_title(moment.amount) : "NEW RECORD");
}

/* Before a round, in a snake's colour: its player's name above it, and their keys below. */
static void draw_tag(const struct match *match, const struct painter *painter, int snake)
{
    struct canvas *canvas = &painter->frame->canvas;
    bool apart = match_is_apart(match), waiting = match->phase == MATCH_WAITING;
    const char *lines[] = {player_name(snake, match), apart || snake ? "arrows" : "WASD", ""};
    if (snake && waiting && !person_is_here(match->seats[1].person))
        lines[2] = apart ? "see snakemux invite" : "or snakemux join";
    else if (waiting && apart)
        lines[2] = match->seats[snake].ready ? "ready" : "not ready";
    struct point head = paint_place(painter, snake_cell(&match->attempt->game.snakes[snake], 0));
    int zoom = canvas->zoom, edge = zoom_columns(zoom, 1);
    uint32_t ink = paint_tone(painter, painter->theme->snakes[snake].stripes[0]);
    for (int i = 0; i < COUNT(lines); i++) {
        int length = text_columns(lines[i]), column = zoom_columns(zoom, head.x) - length / 2;
        column = MAX(MIN(column, zoom_columns(zoom, canvas->width) - edge - length), edge);
        int row = i ? zoom_rows(zoom, head.y + 1) + i : zoom_rows(zoom, head.y - 1) - 1;
        label_write(canvas, column, row, ink, "%s", lines[i]);
    }
}

void play_draw(const struct match *match, bool bare, const struct context *context,
               struct frame *frame)
{
    const struct game *game = &match->attempt->game;
    const struct painter painter = {frame, context->settings.theme, &game->board,
                                    layout_top(game->mode)};
    bool fits = layout_zoomed_frame(context, frame, layout_game(game));
    describe(match, context, frame);
    frame->urgent = game->mode->arena && match_has_guest(match); /* Versus pauses for a laggard. */
    if (!fits)
        return;
    paint_field(&painter);
    /* Lettering lies behind the pieces, and so hides nothing. */
    uint32_t faint = painter.theme->watermark;
    if (match->paused && !context->covered && !match->stepping && !bare)
        effect_banner(&painter, game, "PAUSED", faint, false);
    else if (match->phase == MATCH_COUNTDOWN && !match->paused)
        effect_banner(&painter, game, (char[]){(char)('0' + match->beats - match->beat), '\0'},
                      painter.theme->only_tone ? faint : painter.theme->frame.hints, false);
    paint_walls(&painter);
    if (match->ghost && !match->ghost_gone)
        paint_ghost(&painter, &match->ghost->game);
    int age = game->moves - match->bite_move;
    if (match->phase == MATCH_RUNNING && match->bite_move && age < SPARK_MOVES &&
        match_pace_ms(match) > SLOWEST_BLUR_MS)
        effect_bite(&painter, match->bite_cell, age);
    bool tagged = match_people(match) > 1 && game->still && !context->covered;
    for (int snake = 0; tagged && snake < game->mode->snakes; snake++)
        draw_tag(match, &painter, snake);
    if (game->mode->arena && match->phase != MATCH_ENDED)
        arena_draw_tags(&painter, game);
    paint_pieces(&painter, game);
    draw_feat(match, &painter);
    if (match->phase >= MATCH_BETWEEN)
        draw_ending(match, context, &painter);
    if (game->mode->arena)
        arena_draw_standings(&painter, game);
}
