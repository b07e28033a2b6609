/* The line to a server: its address, the token, one JSON request, and what the reply means. */
#ifndef BOT_API_H
#define BOT_API_H

#include "base/buffer.h"
#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

enum { ORIGIN_SIZE = 300, SECOND_MS = 1000, MINUTE_MS = 60 * SECOND_MS };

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
    char origin[ORIGIN_SIZE]; /* scheme://host[:port], spelt one way for each server */
    bool loopback;
    struct buffer token;
    int timeout_s;

    /* About the last reply. */
    json_t *reply;      /* null unless API_OK */
    struct error error; /* unless API_OK; never holds the token */
    int64_t server_ms;  /* the server's clock, or ours if it did not tell */
    int64_t hold_ms;    /* how long it asked to be left alone, or 0 */
    bool replayed;      /* it was a stored answer to an earlier request with that key */
};

struct api_request {
    const char *method, *path;
    const char *scope;  /* that the token needs */
    json_t *body;       /* or null; api_call frees it */
    const char *header; /* one more, as "Name: value", or null */
};

/* Sets the error and yields the result, like FAIL. */
#define API_FAIL(api, result, ...) FAIL_WITH(result, &(api)->error, __VA_ARGS__)

/* Takes HTTPS, which a bare name implies, and HTTP only on loopback. Looks nothing up. */
bool api_set_server(struct api *api, const char *text, struct error *error);

/* From the file or, if `path` is null, from SNAKEMUX_TOKEN. An error never quotes the token. */
bool api_read_token(struct api *api, const char *path, struct error *error);

/* Frees the last reply, and replaces all that `api` says about it. */
enum api_result api_call(struct api *api, struct api_request request);
void api_close(struct api *api);

/* Reads RFC 3339 or whole Unix seconds, as ms since 1970. False for anything else, or null. */
bool api_parse_time(const char *text, int64_t *time_ms);

#endif
