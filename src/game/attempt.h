/* A game as somebody plays it: what the rules know of it, and what they do not. */
#ifndef GAME_ATTEMPT_H
#define GAME_ATTEMPT_H

#include "game/recording.h"

/* The arena's pilots unless others are named, of which `easy` is 'e'. The first is for --auto. */
#define ATTEMPT_USUAL_LINEUP "hnehenhn"
enum { ATTEMPT_PERSON = '-', ATTEMPT_PROGRAM = '*' };

/* Too big for a stack. */
struct attempt {
    uint64_t id; /* never 0 for a new one; stays through saving and continuing */
    const struct speed *speed;
    int tick_ms; /* 0 unless the pace is fixed */
    bool ranked;
    const struct board_size *size; /* the name that its open board was chosen by, or null */
    /* The pilot that a person plays against, or empty. A program's name has a slash. */
    char rival[16];
    /* In the arena, each seat's pilot_initial; else empty. */
    char lineup[GAME_MAX_SNAKES + 1];
    int day;           /* of a daily challenge, or 0 */
    int64_t played_ms; /* that its moves have taken */
    struct game game;
    struct recording recording; /* which leads to `game` */
};

/* A zeroed one, and a copy. The caller frees each; attempt_free accepts null. */
struct attempt *attempt_new(void);
struct attempt *attempt_copy(const struct attempt *attempt);
void attempt_free(struct attempt *attempt);

bool attempt_is_over(const struct attempt *attempt);

/* The time between moves, and until the next step, which is less in a dash. */
int attempt_pace_ms(const struct attempt *attempt);
int attempt_step_ms(const struct attempt *attempt);

/* An attempt in a line, for choosing among several. */
struct summary {
    uint64_t id;
    int64_t saved_ms; /* since 1970 */
    int worth;        /* the player's points, or in versus both snakes' points and rounds */
    int moves;
    bool over;
    bool elsewhere;                  /* it is open in another terminal */
    char score[24];                  /* "12", or a match's rounds, "2:1" */
    char name[32 + LEVEL_TEXT_SIZE]; /* "walls in Spiral" */
    char date[24];                   /* local, to the minute */
};

/* Leaves the time and the date empty. */
struct summary attempt_summary(const struct attempt *attempt);

#endif
