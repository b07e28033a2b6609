/* A growing run of bytes. A zeroed buffer is empty and ready for use. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/macros.h"

#include <stdarg.h>
#include <stddef.h>

struct buffer {
    char *data; /* null until the first add; then always followed by a NUL */
    size_t length;
    size_t capacity;
};

void buffer_add(struct buffer *buffer, const void *bytes, size_t count);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* The contents as a string, never null. Valid until the buffer next changes. */
const char *buffer_text(const struct buffer *buffer);

/* Removes the first `count` bytes. */
void buffer_drop(struct buffer *buffer, size_t count);
void buffer_clear(struct buffer *buffer);

/* Frees the memory and leaves an empty buffer. */
void buffer_close(struct buffer *buffer);

#endif
