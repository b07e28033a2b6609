#include "store/stored.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

enum { MAX_BYTES = 4 * 1024 * 1024, LOCK_WAIT_MS = 10000 };

static bool parse(const struct stored_format *format, const char *path, const struct buffer *text,
                  void *contents, struct error *error)
{
    struct reader reader;
    struct error cause;
    reader_init(&reader, buffer_text(text), text->length);
    reader_name(reader_expect(&reader, "snakemux"), &format->name, 1);
    int version = reader_int(&reader, 1, INT_MAX);
    if (version <= format->version) {
        format->parse(contents, &reader);
        reader_expect(&reader, "end");
    }
    bool whole = reader_close(&reader, &cause);
    if (version > format->version)
        return FAIL(error, "%s is from a newer snakemux (format %d); upgrade, or move it away",
                    path, version);
    return whole || FAIL(error, "%s is damaged (%s); repair it, or move it away", path, cause.text);
}

static enum file_result load(const struct stored_format *format, const char *path, void *contents,
                             struct error *error)
{
    struct buffer text = {0};
    struct error cause;
    enum file_result result = file_read(path, MAX_BYTES, &text, &cause);
    if (result == FILE_FAILED)
        error_set(error, "%s; repair it, or move it away", cause.text);
    else if (result == FILE_OK && !parse(format, path, &text, contents, error))
        result = FILE_FAILED;
    buffer_close(&text);
    return result;
}

enum file_result stored_read(const struct stored_format *format, void *contents,
                             struct error *error)
{
    struct buffer path = {0};
    enum file_result result = FILE_FAILED;
    if (file_data_path(&path, format->name, error))
        result = load(format, path.data, contents, error);
    buffer_close(&path);
    return result;
}

static bool apply(const struct stored_format *format, const char *path, void *contents,
                  stored_change *change, struct error *error)
{
    struct buffer text = {0};
    buffer_printf(&text, "snakemux %s %d\n", format->name, format->version);
    enum stored_action action = change(contents, &text);
    buffer_add_text(&text, "end\n");
    bool done = true;
    if (action == STORED_WRITE && text.length > MAX_BYTES)
        done = FAIL(error, "cannot write %s: it is full; move it away", path);
    else if (action == STORED_WRITE)
        done = file_replace(path, &text, error);
    else if (action == STORED_REMOVE && unlink(path) != 0)
        done = FAIL(error, "cannot remove %s: %s", path, strerror(errno));
    buffer_close(&text);
    return done;
}

bool stored_update(const struct stored_format *format, void *contents, stored_change *change,
                   struct error *error)
{
    struct buffer path = {0};
    int lock =
        file_data_path(&path, format->name, error) ? file_lock(path.data, LOCK_WAIT_MS, error) : -1;
    bool done = lock >= 0 && load(format, path.data, contents, error) != FILE_FAILED &&
                apply(format, path.data, contents, change, error);
    if (lock >= 0)
        close(lock);
    buffer_close(&path);
    return done;
}
