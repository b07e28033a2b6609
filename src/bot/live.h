/* The bot on a server: its options, and all that it knows between turns. */
#ifndef BOT_LIVE_H
#define BOT_LIVE_H

#include "bot/mastodon.h"
#include "store/file.h"

#include <stdio.h>

enum { EXIT_USAGE = 2 };

/* Text from outside must come through a struct error, which has no control characters. */
#define LOG_FAULT(format, ...) fprintf(stderr, "snakemux-bot: " format "\n", __VA_ARGS__)

/* The strings are static or point into argv. */
struct bot_options {
    const char *server;
    const char *token_file; /* or null */
    const char *const *visibility;
    struct game_setup rules;
    int every_s; /* 0 if not given */
    int timeout_s;
    uint64_t seed;
    bool once, dry_run, help, version;
};

/* Owns no memory, and is too big for a stack. */
struct state {
    char server[ORIGIN_SIZE];
    struct id account; /* empty until the server has first answered */

    struct id newest; /* the bot's next post will be newer than this */
    struct id root;   /* this game's first post, or empty */
    struct id parent; /* what the next post replies to, or empty */
    struct id poll;   /* the poll to be counted; if empty, a post is owed */

    /* The owed post. Its mark is on disk before it is first sent, and stays until it is seen. */
    char mark[POST_MARK_LENGTH + 1]; /* empty if it has never been sent */
    int keys_spent;                  /* idempotency keys that cannot be used for it again */
    int64_t doubt_ms;                /* when it was last sent with no clear answer, or 0 */

    int64_t hold_since_ms, hold_ms; /* the server asked then to be left alone for so long */
    int record_sent;                /* the highest that the profile took or refused */
    struct series series;
};

/* Keeps other bots off this state until the process ends. */
bool state_claim(struct error *error);

/* `state` must be zeroed, and stays so with FILE_MISSING. store/stored.h says how these fail. */
enum file_result state_load(struct state *state, struct error *error);
bool state_save(const struct state *state, struct error *error);

/* Plays until --once or a fault ends it. Returns an exit status, and unless 0 sets `error`. */
int live_run(const struct bot_options *options, struct error *error);

#endif
