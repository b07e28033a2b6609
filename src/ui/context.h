/* What every scene and menu may know, and their way to ask for things. */
#ifndef UI_CONTEXT_H
#define UI_CONTEXT_H

#include "gfx/frame.h"
#include "ui/request.h"
#include "ui/settings.h"
#include "ui/wish.h"

enum { UI_MIN_COLUMNS = 20, UI_MIN_ROWS = 8 };

struct context {
    struct settings settings;
    int columns, rows; /* of the terminal */
    int64_t now_ms;
    struct rng rng; /* for seeds, ids and decoration; never a game's own */
    bool has_partner;
    bool covered; /* a menu lies over the scene */
    bool unseen;
    enum xray_view xray;
    struct shelf shelf;
    struct level *preview; /* the answer to the last REQUEST_PREVIEW, or null */
    struct level *maze;    /* of a game that was opened, while the settings name it; or null */
    struct error notice;   /* in the menu or, with none open, on the text line; or empty */
    struct error trouble;  /* the last that a file has given, or empty */

    struct wish wish;         /* a scene sets this to be left */
    struct request *requests; /* not yet handed out */
};

/* Queues a request, for the caller to fill in. */
struct request *context_ask(struct context *context, enum request_kind kind);

/* Asks for all that is kept of a person's game, on the way to `next`. */
void context_store(struct context *context, const struct attempt *attempt, struct wish next);

/* The pixels that fill the terminal. */
int context_width(const struct context *context);
int context_height(const struct context *context);

bool context_is_cramped(const struct context *context);

#endif
