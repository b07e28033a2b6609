/* All that the bot knows between turns, and its file. For how that can fail, see store/stored.h. */
#ifndef BOT_STATE_H
#define BOT_STATE_H

#include "bot/mastodon.h"
#include "bot/post.h"
#include "store/file.h"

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

/* Keeps other bots off this state until the descriptor is closed. -1 on failure. */
int state_claim(struct error *error);

/* `state` must be zeroed, and stays so with FILE_MISSING. */
enum file_result state_load(struct state *state, struct error *error);
bool state_save(const struct state *state, struct error *error);

#endif
