#include "base/buffer.h"

#include "base/alloc.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void reserve(struct buffer *buffer, size_t extra)
{
    size_t needed = buffer->length + extra + 1;
    if (buffer->data && needed <= buffer->capacity)
        return;
    buffer->capacity = MAX(needed, 2 * buffer->capacity);
    buffer->data = alloc_resize(buffer->data, buffer->capacity);
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t count)
{
    reserve(buffer, count);
    memcpy(buffer->data + buffer->length, bytes, count);
    buffer->length += count;
    buffer->data[buffer->length] = '\0';
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    reserve(buffer, 0);
    size_t room = buffer->capacity - buffer->length;
    size_t count = (size_t)vsnprintf(buffer->data + buffer->length, room, format, copy);
    va_end(copy);
    reserve(buffer, count);
    if (count >= room)
        vsnprintf(buffer->data + buffer->length, count + 1, format, arguments);
    buffer->length += count;
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

void buffer_drop(struct buffer *buffer, size_t count)
{
    assert(count <= buffer->length);
    if (count == 0)
        return;
    buffer->length -= count;
    memmove(buffer->data, buffer->data + count, buffer->length + 1);
}

void buffer_clear(struct buffer *buffer)
{
    buffer_drop(buffer, buffer->length);
}

void buffer_close(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
