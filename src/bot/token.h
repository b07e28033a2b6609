/* The access token: where it comes from, and keeping it out of messages. */
#ifndef BOT_TOKEN_H
#define BOT_TOKEN_H

#include "base/buffer.h"
#include "base/error.h"

/*
 * Adds the token to `token`, from the file or, if `path` is null, from SNAKEMUX_TOKEN. Blank lines
 * and spaces around it do not count. An error never quotes it.
 */
bool token_read(const char *path, struct buffer *token, struct error *error);

/* Adds `text` to `clean`, with a placeholder wherever it holds the token. */
void token_hide(const char *token, const char *text, struct buffer *clean);

#endif
