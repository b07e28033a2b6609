/* An attempt in its two formats: as a saved game, and as a replay. */
#ifndef STORE_ATTEMPT_TEXT_H
#define STORE_ATTEMPT_TEXT_H

#include "game/attempt.h"
#include "store/stored.h"

struct saved_text {
    struct attempt *attempt; /* a new one, to be filled in */
    int64_t saved_ms;        /* since 1970; version 1 leaves it as it is */
    bool skim;               /* the recording is passed over, and not played through */
};

/* Its contents are a struct saved_text. */
extern const struct stored_format saved_text_format;

void saved_text_write(const struct attempt *attempt, int64_t saved_ms, struct buffer *lines);

/*
 * Its contents are a new attempt, which gets all but the time played; its game is the recording's
 * end. Reading plays it through, and fails unless that end passes the check.
 */
extern const struct stored_format replay_text_format;

void replay_text_write(const struct attempt *attempt, struct buffer *lines);

/*
 * The format to write an attempt in, of either of the two. Their newest versions add only the
 * arena, so any other game is written in the one before, which 0.3.0 can read.
 */
struct stored_format attempt_text_format(struct stored_format newest,
                                         const struct attempt *attempt);

#endif
