/*
 * Computer players. Each reads only what a person can see, never the game's generator or a queued
 * turn, and from a built-in one the same game always gets the same keys.
 */
#ifndef PILOT_PILOT_H
#define PILOT_PILOT_H

#include "game/game.h"
#include "pilot/snake_program.h"

struct duel;
struct temper;

struct pilot_kind {
    const char *name;
    const char *summary;                                    /* one line for the player */
    enum direction (*choose)(struct duel *duel, int snake); /* a rival's, in versus */
    const struct temper *temper;                            /* a rival's, in the arena */
    struct snake_program
        *program; /* or null. Only the command line's parser makes a kind with one */
};

/* The rivals, which come first, play matches; the autopilot plays the modes of one snake. */
enum { PILOT_EASY, PILOT_NORMAL, PILOT_HARD, PILOT_AUTO, PILOT_COUNT, RIVAL_COUNT = PILOT_AUTO };
extern const struct pilot_kind pilot_kinds[PILOT_COUNT];

/* Null for any other name, the autopilot's too. */
const struct pilot_kind *pilot_find_rival(const char *name);

/* The rival with that initial; for any other letter, `normal`. */
const struct pilot_kind *pilot_by_initial(char initial);

/* Its letter in an attempt's lineup. Null stands for a person. */
char pilot_initial(const struct pilot_kind *kind);

static inline bool pilot_is_rival(const struct pilot_kind *kind)
{
    return kind->choose != NULL;
}

/* The first of so many that is a program's, or -1. Any may be null. */
int pilot_find_program(const struct pilot_kind *const *kinds, int count);

struct pilot;

/* Steers one snake through all the stages of a game, and starts its program if it has one. */
struct pilot *pilot_new(const struct pilot_kind *kind, int snake);
void pilot_free(struct pilot *pilot); /* accepts null */

/* Readies it for another game, for which a program's process stays. */
void pilot_reseat(struct pilot *pilot, int snake);

/*
 * A program thinks while the game goes on. It is shown the position, once however often this is
 * called, with the time that it is to count on; may be waited for, as with run_wait; and has its
 * snake go straight if it is not ready to choose. A built-in pilot needs neither call.
 */
void pilot_show(struct pilot *pilot, const struct game *game, int timeout_ms);
bool pilot_wait(struct pilot *pilot, int most_ms);

/* The key to give game_turn before the next game_step. The status must be GAME_PLAYING. */
enum direction pilot_choose(struct pilot *pilot, const struct game *game);

/* For how many moves its program was not ready, and run_fault of that program. */
int pilot_late_answers(const struct pilot *pilot);
const char *pilot_fault(const struct pilot *pilot);

/* Its fault, or that it has lately been late; or null. */
const char *pilot_complaint(const struct pilot *pilot);

#endif
