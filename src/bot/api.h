/* One JSON request to the server, and what its reply means for the caller. */
#ifndef BOT_API_H
#define BOT_API_H

#include "bot/origin.h"

#include <jansson.h>
#include <stdint.h>

enum api_result {
    API_OK,
    API_GONE,     /* the application itself, not a proxy, answered 404 */
    API_REFUSED,  /* the same request would be refused again */
    API_LIMITED,  /* 429 */
    API_TROUBLE,  /* may pass; the request may or may not have been carried out */
    API_STRANGER, /* the same, but with no sign of a Mastodon server at the address */
    API_FATAL,    /* only the operator can help */
};

struct api {
    struct origin origin;
    const char *token; /* borrowed */
    int timeout_s;

    /* About the last reply. */
    struct error error; /* unless API_OK; never holds the token */
    int64_t server_ms;  /* the server's clock, or ours if it did not tell */
    int64_t hold_ms;    /* how long it asked to be left alone, or 0 */
    bool replayed;      /* it was a stored answer to an earlier request with that key */
};

struct api_request {
    const char *method, *path;
    const char *scope;  /* that the token needs */
    const json_t *body; /* or null */
    const char *key;    /* for Idempotency-Key, or null */
};

/* With API_OK sets `reply` to an object or array for the caller to json_decref; else to null. */
enum api_result api_call(struct api *api, const struct api_request *request, json_t **reply);

#endif
