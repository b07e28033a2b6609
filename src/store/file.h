/* Small files that survive a kill, a full disk and other writers. */
#ifndef STORE_FILE_H
#define STORE_FILE_H

#include "base/buffer.h"
#include "base/error.h"

enum file_result { FILE_OK, FILE_MISSING, FILE_FAILED };

/*
 * Sets `path` to `name` inside $XDG_DATA_HOME/snakemux, or ~/.local/share/snakemux. Makes nothing.
 */
bool file_data_path(struct buffer *path, const char *name, struct error *error);

/* Adds a whole file to `text`. One longer than `limit` fails. Sets `error` unless FILE_OK. */
enum file_result file_read(const char *path, size_t limit, struct buffer *text,
                           struct error *error);

/*
 * Locks PATH.lock, making its folders if need be, and returns a descriptor to close when done, or
 * -1. While another process holds the lock it waits up to `wait_ms`, and then fails with errno
 * EWOULDBLOCK.
 */
int file_lock(const char *path, int wait_ms, struct error *error);

/* Replaces a file, so that a kill leaves the old text or the new. The caller holds its lock. */
bool file_replace(const char *path, const struct buffer *text, struct error *error);

#endif
