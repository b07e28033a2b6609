#include "store/file.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_data_path(struct buffer *path, const char *name, struct error *error)
{
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    buffer_clear(path);
    if (data && data[0] == '/')
        buffer_printf(path, "%s/snakemux/%s", data, name);
    else if (home && home[0])
        buffer_printf(path, "%s/.local/share/snakemux/%s", home, name);
    else
        return FAIL(error, "cannot find the data folder; set HOME or XDG_DATA_HOME");
    return true;
}

enum file_result file_read(const char *path, size_t limit, struct buffer *text, struct error *error)
{
    char chunk[4096];
    size_t total = 0;
    ssize_t count = -1;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    while (fd >= 0 && total <= limit && (count = read(fd, chunk, sizeof chunk)) > 0) {
        buffer_add(text, chunk, (size_t)count);
        total += (size_t)count;
    }
    int cause = errno;
    if (fd >= 0)
        close(fd);
    if (count == 0)
        return FILE_OK;
    if (count > 0)
        error_set(error, "cannot read %s: it is larger than %zu KiB", path, limit / 1024);
    else
        error_set(error, "cannot read %s: %s", path, strerror(cause));
    return count < 0 && cause == ENOENT ? FILE_MISSING : FILE_FAILED;
}

static bool make_parents(char *path)
{
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = access(path, F_OK) == 0 || mkdir(path, 0700) == 0 || errno == EEXIST;
        *slash = '/';
    }
    return made;
}

static bool wait_for_lock(int fd, int wait_ms)
{
    int64_t deadline_ms = clock_now_ms() + wait_ms;
    while (flock(fd, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK || clock_now_ms() >= deadline_ms)
            return false;
        poll(NULL, 0, 2);
    }
    return true;
}

int file_lock(const char *path, int wait_ms, struct error *error)
{
    struct buffer lock = {0};
    buffer_printf(&lock, "%s.lock", path);
    int fd = make_parents(lock.data) ? open(lock.data, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    bool locked = fd >= 0 && wait_for_lock(fd, wait_ms);
    int cause = errno;
    buffer_close(&lock);
    if (locked)
        return fd;
    if (fd >= 0)
        close(fd);
    error_set(error, "cannot write %s: %s", path,
              cause == EWOULDBLOCK ? "another process holds its lock" : strerror(cause));
    errno = cause;
    return -1;
}

static bool write_synced(const char *path, const struct buffer *text)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    bool written = fwrite(buffer_text(text), 1, text->length, file) == text->length &&
                   fflush(file) == 0 && fsync(fileno(file)) == 0;
    return fclose(file) == 0 && written;
}

bool file_replace(const char *path, const struct buffer *text, struct error *error)
{
    struct buffer draft = {0};
    buffer_printf(&draft, "%s.new", path);
    bool replaced = write_synced(draft.data, text) && rename(draft.data, path) == 0;
    if (!replaced) {
        error_set(error, "cannot write %s: %s", path, strerror(errno));
        unlink(draft.data);
    }
    int folder = open(dirname(draft.data), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) { /* Makes the rename itself outlast a power cut. */
        fsync(folder);
        close(folder);
    }
    buffer_close(&draft);
    return replaced;
}
