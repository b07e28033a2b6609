/* The reason for a failure, as one line for the user. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/macros.h"

#include <stdbool.h>

struct error {
    char text[1024];
};

/*
 * Control characters become '?', so that a quoted name cannot break the line or the terminal. An
 * argument may be the error's own text, to put a cause in its context.
 */
void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* Sets the error and yields false: `return FAIL(error, "cannot open %s", path);` */
#define FAIL(error, ...) FAIL_WITH(false, error, __VA_ARGS__)

/* The same where another result stands for failure. */
#define FAIL_WITH(result, error, ...) (error_set(error, __VA_ARGS__), result)

#endif
