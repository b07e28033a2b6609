/* A match: a game, its clock, and who holds each snake. All steering passes through here. */
#ifndef SCENES_MATCH_H
#define SCENES_MATCH_H

#include "game/attempt.h"
#include "pilot/pilot.h"
#include "scenes/sitting.h"

enum match_phase {
    MATCH_WAITING, /* for a direction key, or for two terminals to be ready */
    MATCH_COUNTDOWN,
    MATCH_RUNNING,
    MATCH_BETWEEN, /* stages */
    MATCH_ENDED,
};

/* A stage that has ended spends its first beats on dying. */
enum { MATCH_DEATH_BEATS = 8 };

/* What the first snake can achieve while it moves. */
enum feat { FEAT_NONE, FEAT_RECORD, FEAT_MEDAL };

struct match {
    /* The caller sets these in a zeroed one, and `kind` for each seat that a pilot is to hold. */
    struct attempt *attempt; /* owned */
    struct attempt *ghost; /* owned; an earlier try that plays along and touches nothing; or null */
    bool replay;           /* the attempt's recording holds every seat */
    bool race;             /* it is played against the ghost, whose final score is `best` */
    bool invites;          /* friends may watch, and a second person's seat is kept for one */
    bool paused;
    int best; /* the score to beat, or 0 */
    struct seat {
        const struct pilot_kind *kind;
        struct pilot *pilot;
        struct person *person;   /* the guest who holds it, or last did; or null */
        struct holder displaced; /* in the arena, the computer whose place that guest has taken */
        bool minded;             /* the host cannot steer, so a pilot does until their next key */
        bool asked;              /* the pilot has steered for the next step */
        bool ready;              /* its person has asked to go on, and waits for the other */
    } seats[GAME_MAX_SNAKES];

    struct playback playback, ghost_playback;
    bool ghost_gone; /* its recording has run out */
    enum match_phase phase;
    int64_t due_ms;           /* of the next match_tick, or CLOCK_NEVER */
    int beat, beats;          /* passed, and in all, of a countdown or an ending */
    int tick_ms;              /* that a spectator has set in place of the game's pace, or 0 */
    bool stepping;            /* it has been moved by hand since it was paused */
    int bite_cell, bite_move; /* of the last bite; move 0 for none */
    enum feat feat;           /* the last one, */
    int64_t feat_ms;          /* and the attempt's `played_ms` then */
};

/* Takes up the attempt at whatever point it has reached, or a replay at its start. */
void match_begin(struct match *match, int64_t now_ms);
void match_close(struct match *match);

/* How many seats people hold. */
int match_people(const struct match *match);

/* True if a person plays it or has played it, and while one does. They accept null. */
bool match_is_played(const struct match *match);
bool match_is_live(const struct match *match);

/* True if two people play it in two terminals, or are to. */
bool match_is_apart(const struct match *match);

/* True if they have yet to agree to go on. */
bool match_awaits_players(const struct match *match);

/* True if a person in another terminal has a seat. */
bool match_has_guest(const struct match *match);

/* True if a program has a seat. It accepts null. */
bool match_has_program(const struct match *match);

/* False until its first countdown or move. */
bool match_has_begun(const struct match *match);

/* The seat of the guest at that terminal, or GAME_NOBODY. It accepts null. */
int match_seat_of(const struct match *match, int id);

/* True while two people play at one keyboard, and until their last round has played out. Takes
 * null. */
bool match_shares_keyboard(const struct match *match);

/* False for a game that is not ranked, and for a replay. */
bool match_counts(const struct match *match);
bool match_beats_record(const struct match *match);

/* How many medals its score has earned: none unless it is a daily challenge. */
int match_medals(const struct match *match);

/* True if its end is worth a moment: for a medal, a record, or a win that is not a rival's. */
bool match_is_triumph(const struct match *match);

/* Who has won the round or the match that has just ended, or GAME_NOBODY. */
int match_winner(const struct match *match);

/* The time between moves. */
int match_pace_ms(const struct match *match);

/*
 * Shows the programs a position that is new, so that they think until the next tick. Returns what
 * is wrong with one of them, each in its turn; or an empty text.
 */
struct error match_attend_programs(struct match *match);

/* Where no person plays, a move is put off for a moment while a program is still thinking. */
void match_tick(struct match *match, int64_t now_ms);

/* A person's direction key. It also starts the match, and ends a pause that is not for stepping. */
void match_steer(struct match *match, int snake, enum direction direction, int64_t now_ms);

/* Notes that this snake's player is ready. True unless one in another terminal has yet to be. */
bool match_agree(struct match *match, int snake);

/* Once they agree, ends a pause, with a countdown for a person; or starts a round that waits. */
void match_go_on(struct match *match, int snake, int64_t now_ms);

/* Records that a snake of the arena changes hands. */
void match_hand_over(struct match *match, int snake, const struct holder *holder);

/* Pauses it if a person's snake might move, as they cannot steer. */
void match_interrupt(struct match *match);

/* Makes one move, and pauses. A person must have paused first, and the game is then not ranked. */
void match_step(struct match *match, int64_t now_ms);

/* Halves or doubles the time between moves, unless a person plays. */
void match_change_pace(struct match *match, bool faster);

#endif
