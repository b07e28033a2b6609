/* The replays that are kept, in replays/, and those that people send. */
#ifndef STORE_REPLAYS_H
#define STORE_REPLAYS_H

#include "game/records.h"

/* Beside the last game, the best of each table and of each day is there under its id. */
#define REPLAYS "replays"
#define REPLAYS_LAST REPLAYS "/last"
#define REPLAYS_SIM REPLAYS "/sim" /* the first game that a program lost in the last `sim` */

/*
 * The replay at `path`, which may be "-" and may hold a whole message; with a null path, that of
 * the game `id`; and with 0 too, the last. Null on failure.
 */
struct attempt *replays_load(const char *path, uint64_t id, struct error *error);

/* The best try of a day, or null. */
struct attempt *replays_load_day(const struct played_day *day);

/* These replace whatever is there. The second then removes the replay of the game `displaced`. */
bool replays_keep(const char *file, const struct attempt *attempt, struct error *error);
bool replays_keep_best(const struct attempt *attempt, uint64_t displaced, struct error *error);

#endif
