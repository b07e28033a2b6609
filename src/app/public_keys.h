/* ssh's public keys as a friend sends them: in a .pub file, a mail, a chat or a website's list. */
#ifndef APP_PUBLIC_KEYS_H
#define APP_PUBLIC_KEYS_H

#include "base/buffer.h"

/*
 * Adds "TYPE KEY\n" to `keys` for each key in the text that it lacks. Returns null, or what is
 * wrong, in words that follow the file's name and quote no key.
 */
const char *public_keys_find(const char *text, size_t length, struct buffer *keys);

#endif
