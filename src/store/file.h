/* Small files that survive a kill, a full disk and other writers. */
#ifndef STORE_FILE_H
#define STORE_FILE_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"

#include <glob.h>
#include <stdint.h>
#include <time.h>

/* FILE_BUSY: another process holds the lock. */
enum file_result { FILE_OK, FILE_MISSING, FILE_BUSY, FILE_FAILED };

/* `name` in $XDG_DATA_HOME/snakemux, or ~/.local/share/snakemux; empty with neither variable. */
struct string file_data_path(const char *name);
bool file_check_data_path(struct error *error);

/* A file whose name is a game's id, by its path inside the data folder. */
struct string file_numbered(const char *folder, uint64_t id);

/* The paths of the files in one of its folders, sorted and without hidden ones. globfree it. */
glob_t file_list(const char *folder);

/* When a file in the data folder was last written, or 0. */
time_t file_changed_s(const char *name);

/*
 * Adds a whole file, or for "-" the standard input, to `text`. One longer than `limit` fails. Sets
 * `error` unless FILE_OK.
 */
enum file_result file_read(const char *path, size_t limit, struct buffer *text,
                           struct error *error);

/* True if the standard output goes to that file. */
bool file_is_output(const char *path);

/* Makes the folders that lead to a file. On failure, errno says why. */
bool file_make_parents(char *path);

/* Opens NAME.lock in the data folder, making its folders if need be. On failure, -1. */
int file_open_lock(const char *name, struct error *error);

/*
 * Locks that file, waiting up to a second for another process, and sets `fd` to a descriptor to
 * close when done. Sets `error` unless FILE_OK.
 */
enum file_result file_lock(const char *name, int *fd, struct error *error);

/*
 * Replaces a file by writing, syncing and renaming PATH.new, so that a kill or a full disk leaves
 * the old text or the new. The caller holds its lock.
 */
bool file_replace(const char *path, const char *text, struct error *error);

#endif
