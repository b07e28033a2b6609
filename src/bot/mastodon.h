/* The Mastodon calls that a game needs. Unless one returns API_OK, `api->error` says why. */
#ifndef BOT_MASTODON_H
#define BOT_MASTODON_H

#include "bot/api.h"
#include "bot/series.h"

/* An opaque word of printable ASCII, or empty for none. */
struct id {
    char text[128];
};

struct limits {
    int characters;
    int shortest_poll_s, longest_poll_s;
    int profile_fields;
};

/* A post of the series as it stands, with a poll if its game is on. */
struct draft {
    const struct series *series;
    const char *mark, *visibility;
    const char *parent; /* an id, or empty */
    int keys_spent;     /* with the mark, it makes the idempotency key */
    int poll_s;
};

struct status {
    struct id id, poll;
};

struct tally {
    bool closed;
    int64_t left_ms;               /* if open, by the server's clock; may be negative */
    int64_t votes[SERIES_OPTIONS]; /* if closed */
};

/* Learns whose token this is, and the record in their profile, which is 0 if there is none. */
enum api_result mastodon_account(struct api *api, struct id *account, int *record);

/*
 * Raises the High Score field to `record`, adding it if need be, and leaves the other fields alone.
 * API_GONE if the profile has no place for it, and then nothing was written.
 */
enum api_result mastodon_raise_record(struct api *api, int record, int max_fields);

/* Sets `limits` even on failure, to a stock server's where this one does not tell. */
enum api_result mastodon_limits(struct api *api, struct limits *limits);

enum api_result mastodon_post(struct api *api, const struct draft *draft, struct status *status);

/* API_GONE if the post was deleted or removed, or its poll edited into one that is not a game's. */
enum api_result mastodon_tally(struct api *api, const struct status *status, struct tally *tally);

/* Sets `newest` to an id that the account's next post will be newer than. */
enum api_result mastodon_newest(struct api *api, const struct id *account, struct id *newest);

/* Finds the account's first post after an id that holds `mark`. Leaves an empty id if none does. */
enum api_result mastodon_find(struct api *api, const struct id *account, struct id after,
                              const char *mark, struct status *status);

#endif
