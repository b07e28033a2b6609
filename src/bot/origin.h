/* A server's address, checked to be one that a token may be sent to. */
#ifndef BOT_ORIGIN_H
#define BOT_ORIGIN_H

#include "base/error.h"

enum { ORIGIN_SIZE = 300 };

struct origin {
    char url[ORIGIN_SIZE]; /* scheme://host[:port], spelt one way for each server */
    bool loopback;
};

/* Takes HTTPS, which a bare name implies, and HTTP on loopback. Looks nothing up. */
bool origin_parse(struct origin *origin, const char *text, struct error *error);

#endif
