/* The replays that are kept, in replays/, and those that people send. */
#ifndef STORE_REPLAYS_H
#define STORE_REPLAYS_H

#include "game/daily.h"
#include "game/ranking.h"
#include "store/file.h"

/* Beside the last game, the best of each table and of each day is there under its id. */
#define REPLAYS "replays"
#define REPLAYS_LAST REPLAYS "/last"

/* Each returns an attempt as replay_format reads it, or null with `error` set. */
struct attempt *replays_load(const char *file, struct error *error); /* in the data folder */
struct attempt *replays_open(const char *path, struct error *error); /* or "-"; may be a message */

/* The best try of a day, or null. */
struct attempt *replays_load_day(const struct played_day *day);

/* Sets each table's `has_replay`. */
void replays_note(struct ranking *ranking);

/* These replace whatever is there. The second then removes the replay of the game `displaced`. */
bool replays_keep_last(const struct attempt *attempt, struct error *error);
bool replays_keep_best(const struct attempt *attempt, uint64_t displaced, struct error *error);

#endif
