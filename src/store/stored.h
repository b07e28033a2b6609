/*
 * What the files in the data folder share: a first line with their kind and version, a last line
 * that shows them to be whole, and one way to change them.
 *
 * A call fails if the file cannot be read or written, is damaged, or is from a newer version. The
 * file is then as it was, and the error names it and says what to do. A change waits up to ten
 * seconds for other writers. To hear of a file size limit instead of dying, ignore SIGXFSZ.
 */
#ifndef STORE_STORED_H
#define STORE_STORED_H

#include "store/file.h"
#include "store/reader.h"

struct stored_format {
    const char *name; /* of the file, and of its kind */
    int version;
    /* Reads the lines between the first and the last into the caller's `contents`. */
    void (*parse)(void *contents, struct reader *reader);
};

enum stored_action { STORED_KEEP, STORED_WRITE, STORED_REMOVE };

/* Decides on a file that was just parsed, or is missing. For STORED_WRITE it adds `lines`. */
typedef enum stored_action stored_change(void *contents, struct buffer *lines);

/* Sets `error` only with FILE_FAILED, when `contents` may be half filled. */
enum file_result stored_read(const struct stored_format *format, void *contents,
                             struct error *error);

/* Reads the file and does what `change` decides, all under the file's lock. */
bool stored_update(const struct stored_format *format, void *contents, stored_change *change,
                   struct error *error);

#endif
