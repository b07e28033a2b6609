#include "store/stored.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool stored_parse(const struct stored_format *format, const char *path, const struct buffer *text,
                  void *contents, struct error *error)
{
    struct reader reader;
    reader_init(&reader, buffer_text(text), text->length);
    reader_name(reader_expect(&reader, "snakemux"), &format->name, 1);
    int version = reader_int(&reader, 1, INT_MAX);
    if (version <= format->version) {
        format->parse(contents, &reader);
        reader_expect(&reader, "end");
    }
    bool whole = reader_close(&reader, error);
    if (version > format->version)
        return FAIL(error, "%s is from a newer snakemux (format %d); upgrade, or move it away",
                    path, version);
    return whole ||
           FAIL(error, "%s is damaged (%s); repair it, or move it away", path, error->text);
}

enum file_result stored_read(const struct stored_format *format, const char *file, void *contents,
                             struct error *error)
{
    if (!file_check_data_path(error))
        return FILE_FAILED;
    struct string path = file_data_path(file);
    struct buffer text = {0};
    struct error cause;
    enum file_result result = file_read(path.text, STORED_MAX_BYTES, &text, &cause);
    if (result == FILE_FAILED)
        error_set(error, "%s; repair it, or move it away", cause.text);
    else if (result == FILE_OK && !stored_parse(format, path.text, &text, contents, error))
        result = FILE_FAILED;
    buffer_close(&text);
    return result;
}

bool stored_write(const struct stored_format *format, const char *file, const struct buffer *lines,
                  struct error *error)
{
    struct string path = file_data_path(file);
    struct buffer text = {0};
    buffer_printf(&text, STORED_FRAME, format->name, format->version, buffer_text(lines));
    bool written = text.length <= STORED_MAX_BYTES
                       ? file_replace(path.text, text.data, error)
                       : FAIL(error, "cannot write %s: it is full; move it away", path.text);
    buffer_close(&text);
    return written;
}

bool stored_remove(const char *file, struct error *error)
{
    struct string path = file_data_path(file);
    return unlink(path.text) == 0 || errno == ENOENT ||
           FAIL(error, "cannot remove %s: %s", path.text, strerror(errno));
}

bool stored_move(const char *from, const char *to, struct error *error)
{
    struct string old = file_data_path(from), new = file_data_path(to);
    return (file_make_parents(new.text) && rename(old.text, new.text) == 0) ||
           FAIL(error, "cannot move %s: %s", old.text, strerror(errno));
}

struct stored_update stored_begin(const struct stored_format *format, void *contents,
                                  struct error *error)
{
    struct stored_update update = {.format = format};
    update.locked = file_lock(format->name, &update.lock, error) == FILE_OK;
    update.read =
        update.locked && stored_read(format, format->name, contents, error) != FILE_FAILED;
    return update;
}

bool stored_finish(struct stored_update *update, bool changed, struct error *error)
{
    const struct stored_format *format = update->format;
    bool done =
        update->read && (!changed || stored_write(format, format->name, &update->lines, error));
    buffer_close(&update->lines);
    if (update->locked)
        close(update->lock);
    return done;
}
