/*
 * Computer players. Each reads only what a person can see, never the game's generator or a queued
 * turn, and the same game always gets the same keys.
 */
#ifndef PILOT_PILOT_H
#define PILOT_PILOT_H

#include "game/game.h"

struct duel;

struct pilot_kind {
    const char *name;
    const char *summary;                                    /* one line for the player */
    enum direction (*choose)(struct duel *duel, int snake); /* null for the autopilot */
};

/* The rivals, which come first, play matches; the autopilot plays the modes of one snake. */
enum { PILOT_EASY, PILOT_NORMAL, PILOT_HARD, PILOT_AUTO, PILOT_COUNT, RIVAL_COUNT = PILOT_AUTO };
extern const struct pilot_kind pilot_kinds[PILOT_COUNT];

/* Null for any other name, the autopilot's too. */
const struct pilot_kind *pilot_find_rival(const char *name);

/* The rival with that initial; for any other letter, `normal`. */
const struct pilot_kind *pilot_by_initial(char initial);

static inline bool pilot_is_rival(const struct pilot_kind *kind)
{
    return pilot_find_rival(kind->name) == kind;
}

struct pilot;

/* Steers one snake through all the stages of one game. pilot_free accepts null. */
struct pilot *pilot_new(const struct pilot_kind *kind, int snake);
void pilot_free(struct pilot *pilot);

/* The key to give game_turn before the next game_step. The status must be GAME_PLAYING. */
enum direction pilot_choose(struct pilot *pilot, const struct game *game);

#endif
