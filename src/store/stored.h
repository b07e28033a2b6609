/*
 * What the files in the data folder share: a first line with their kind and version, a last line
 * that shows them to be whole, and one way to change them.
 *
 * A call fails if the file cannot be read or written, is damaged, or is from a newer version. The
 * file is then as it was, and the error names it and says what to do. A call waits up to a second
 * for another writer. To hear of a file size limit instead of dying, ignore SIGXFSZ.
 *
 * A format is specified by its writer and by its samples in tests/fixtures. Every version that was
 * released must go on opening whole.
 */
#ifndef STORE_STORED_H
#define STORE_STORED_H

#include "store/file.h"
#include "store/reader.h"

enum { STORED_MAX_BYTES = 4 * 1024 * 1024 };

/* A whole file, from its kind, its version and its lines. */
#define STORED_FRAME "snakemux %s %d\n%send\n"

struct stored_format {
    const char *name; /* of the kind, and of the file if there is only one */
    int version;
    /* Reads the lines between the first and the last into the caller's `contents`. */
    void (*parse)(void *contents, struct reader *reader);
};

/*
 * `file` is a path inside the data folder. Sets `error` only with FILE_FAILED, when `contents` may
 * be half filled.
 */
enum file_result stored_read(const struct stored_format *format, const char *file, void *contents,
                             struct error *error);

/* The same for a text from anywhere, which errors call `path`. */
bool stored_parse(const struct stored_format *format, const char *path, const struct buffer *text,
                  void *contents, struct error *error);

/* The caller of these holds a lock that covers the file. Removing a missing file succeeds. */
bool stored_write(const struct stored_format *format, const char *file, const struct buffer *lines,
                  struct error *error);
bool stored_remove(const char *file, struct error *error);
bool stored_move(const char *from, const char *to, struct error *error);

/* A change to a format's one file, under the file's lock. The caller adds the new `lines`. */
struct stored_update {
    const struct stored_format *format;
    struct buffer lines;
    int lock;
    bool locked, read;
};

/* Reads the file, if there is one. A failure may leave `contents` half filled, and sticks. */
struct stored_update stored_begin(const struct stored_format *format, void *contents,
                                  struct error *error);

/* Ends every update, and writes its lines if `changed`. False if either call has failed. */
bool stored_finish(struct stored_update *update, bool changed, struct error *error);

#endif
