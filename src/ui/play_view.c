#include "ui/play_view.h"

#include "ui/card.h"
#include "ui/effect.h"
#include "ui/layout.h"
#include "ui/play_words.h"

#include <stdio.h>

enum { SPARK_MOVES = 2, SLOWEST_BLUR_MS = 30 };

static void draw_card(const struct play *play, const struct context *context,
                      const struct painter *painter)
{
    const struct game *game = &play->attempt->game;
    const struct snake *snakes = game->snakes;
    const struct theme *theme = painter->theme;
    int seconds = (int)(play->attempt->played_ms / 1000), rank = pace_rank(play, context);
    bool good = game->status == GAME_WON || pace_beats_record(play, context);
    struct card card = {.colour = good || game->mode->snakes > 1 ? theme->triumph : theme->alarm};
    card.footer = play->attempt->recording.steps ? "Enter again   r replay" : "Enter again";
    snprintf(card.title, sizeof card.title, "%s",
             !attempt_is_over(play->attempt) ? "END OF REPLAY"
             : game->mode->snakes > 1        ? play_words_verdict(play)
             : game->status == GAME_WON      ? "YOU WIN"
             : good                          ? "NEW RECORD"
                                             : "GAME OVER");
    card_add(&card, "Score", "%s", attempt_summary(play->attempt).score);
    if (game->mode->snakes > 1)
        card_add(&card, "Rounds", "%d:%d", snakes[0].rounds_won, snakes[1].rounds_won);
    else
        card_add(&card, "Length", "%d", snakes[0].length);
    card_add(&card, "Time", "%d:%02d", seconds / 60, seconds % 60);
    if (game->mode->snakes == 1) {
        int streak = calendar_streak(&context->shelf.calendar, play->attempt->day);
        int best = MAX(pace_best(play, context), pace_counts(play) ? snakes[0].score : 0);
        if (streak)
            card_add(&card, "Days running", "%d", streak);
        else if (rank)
            card_add(&card, "Rank", "%d", rank);
        else
            card_add(&card, "Rank", "%s", play->attempt->ranked ? "-" : "not ranked");
        card_add(&card, "Best", "%d", best);
    }
    card_draw(&card, painter, game);
}

static void draw_interval(const struct play *play, const struct painter *painter)
{
    const struct game *game = &play->attempt->game;
    int winner = game->mode->snakes > 1 ? game_round_winner(game) : GAME_NOBODY;
    char text[32] = "DRAW";
    if (winner != GAME_NOBODY && play->attempt->rival[0])
        snprintf(text, sizeof text, "%d:%d", game->snakes[0].rounds_won,
                 game->snakes[1].rounds_won);
    else if (winner != GAME_NOBODY)
        snprintf(text, sizeof text, "P%d +1", winner + 1);
    else if (game->mode->snakes == 1)
        snprintf(text, sizeof text, "LEVEL %d", game->stage + 1);
    uint32_t colour =
        winner == GAME_NOBODY ? painter->theme->triumph : painter->theme->snakes[winner].stripes[0];
    effect_banner(painter, game, text, paint_tone(painter, colour), true);
}

static void draw_ending(const struct play *play, const struct context *context,
                        const struct painter *painter)
{
    const struct game *game = &play->attempt->game;
    if (play->beat < PACE_DEATH_BEATS)
        effect_death(painter, game, play->beat, PACE_DEATH_BEATS);
    else if (play->phase == PLAY_ENDED && play->beat < play->beats)
        effect_confetti(painter, play->attempt->id, play->beat - PACE_DEATH_BEATS,
                        play->beats - PACE_DEATH_BEATS);
    if (context->covered || play->beat < PACE_DEATH_BEATS)
        return;
    if (play->phase == PLAY_ENDED)
        draw_card(play, context, painter);
    else
        draw_interval(play, painter);
}

void play_view_draw(const struct play *play, const struct context *context, struct frame *frame)
{
    const struct game *game = &play->attempt->game;
    const struct painter painter = {frame, context->settings.theme, &game->board};
    bool fits = layout_board(context, frame, &game->board);
    play_words_write(play, context, fits, frame);
    if (!fits)
        return;
    paint_field(&painter);
    /* Lettering lies behind the pieces, and so hides nothing. */
    uint32_t faint = painter.theme->watermark;
    if (play->scene.paused && !context->covered && !play->stepping && !play->bare)
        effect_banner(&painter, game, "PAUSED", faint, false);
    else if (play->phase == PLAY_COUNTDOWN && !play->scene.paused)
        effect_banner(&painter, game, (char[]){(char)('0' + play->beats - play->beat), '\0'},
                      painter.theme->only_tone ? faint : painter.theme->frame.hints, false);
    paint_walls(&painter);
    if (play->ghost && !play->ghost->gone)
        paint_ghost(&painter, &play->ghost->attempt->game);
    int age = game->moves - play->bite.move;
    if (play->phase == PLAY_RUNNING && play->bite.move && age < SPARK_MOVES &&
        (play->tick_ms ? play->tick_ms : attempt_pace_ms(play->attempt)) > SLOWEST_BLUR_MS)
        effect_bite(&painter, play->bite.cell, age);
    paint_pieces(&painter, game);
    if (play->phase >= PLAY_BETWEEN)
        draw_ending(play, context, &painter);
}
