/* The format of one saved game. */
#ifndef STORE_SAVED_TEXT_H
#define STORE_SAVED_TEXT_H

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

#endif
