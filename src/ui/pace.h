/* A game in time: its phases, from the wait for a first key to the end of the celebration. */
#ifndef UI_PACE_H
#define UI_PACE_H

#include "game/ranking.h"
#include "ui/ghost.h"
#include "ui/players.h"
#include "ui/scene.h"

enum play_phase {
    PLAY_WAITING, /* for a direction key */
    PLAY_COUNTDOWN,
    PLAY_RUNNING,
    PLAY_BETWEEN, /* stages */
    PLAY_ENDED,
};

/* A stage that has ended spends its first beats on dying. */
enum { PACE_DEATH_BEATS = 8 };

struct play {
    struct scene scene;
    struct attempt *attempt;
    struct players players;
    struct league league;
    struct ghost *ghost; /* or null */
    int daily_best;      /* of the day's tries before it */
    int tick_ms;         /* that the viewer has set in place of the game's pace, or 0 */
    enum play_phase phase;
    int beat, beats; /* passed, and in all, of a countdown or an ending */
    bool stepping;   /* it has been moved by hand since it was paused */
    bool bare;       /* it was paused in the x-ray, where lettering would bury the last move */
    struct {
        int cell, move;
    } bite; /* the last; move 0 for none */
};

/* Takes up the attempt at whatever point it has reached. */
void pace_begin(struct play *play, struct context *context);

/* Starts the snakes moving, after a countdown if there are two. */
void pace_set_off(struct play *play, const struct context *context);

/* A person gets a countdown. */
void pace_resume(struct play *play, const struct context *context);
void pace_tick(struct play *play, struct context *context);

/* Makes one move of a game that is paused. */
void pace_step(struct play *play, struct context *context);

/* Halves or doubles the time between moves, and fixes it. */
void pace_change(struct play *play, bool faster);

/* False for a game that is not ranked, and for a replay. */
bool pace_counts(const struct play *play);

/* The best of the league's other games, or for a replay of all its games; or 0. */
int pace_best(const struct play *play, const struct context *context);
bool pace_beats_record(const struct play *play, const struct context *context);
int pace_rank(const struct play *play, const struct context *context); /* or NO_RANK */

#endif
