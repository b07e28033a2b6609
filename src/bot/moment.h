/* Calendar time, in milliseconds since 1970: unlike base/clock.h, it outlasts a restart. */
#ifndef BOT_MOMENT_H
#define BOT_MOMENT_H

#include <stdbool.h>
#include <stdint.h>

enum { SECOND_MS = 1000, MINUTE_MS = 60 * SECOND_MS };

int64_t moment_now_ms(void);

/* Reads RFC 3339, or whole Unix seconds. False for anything else, null included. */
bool moment_parse(const char *text, int64_t *moment_ms);

#endif
