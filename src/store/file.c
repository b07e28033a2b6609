#include "store/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_data_path(char path[FILE_PATH_SIZE], const char *name, struct error *error)
{
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/')
        snprintf(path, FILE_PATH_SIZE, "%s/snakemux/%s", data, name);
    else if (home && home[0])
        snprintf(path, FILE_PATH_SIZE, "%s/.local/share/snakemux/%s", home, name);
    else
        return FAIL(error, "cannot find the data folder; set HOME or XDG_DATA_HOME");
    return true;
}

struct string file_numbered(const char *folder, uint64_t id)
{
    return text_printf("%s/%" PRIu64, folder, id);
}

glob_t file_list(const char *folder)
{
    char path[FILE_PATH_SIZE];
    struct buffer pattern = {0};
    glob_t found = {0};
    if (file_data_path(path, folder, &(struct error){""})) {
        for (const char *at = path; *at; at++)
            buffer_printf(&pattern, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
        buffer_add_text(&pattern, "/*");
        glob(pattern.data, 0, NULL, &found);
    }
    buffer_close(&pattern);
    return found;
}

time_t file_changed_s(const char *name)
{
    char path[FILE_PATH_SIZE];
    struct stat file;
    bool found = file_data_path(path, name, &(struct error){""}) && stat(path, &file) == 0;
    return found ? file.st_mtime : 0;
}

enum file_result file_read(const char *path, size_t limit, struct buffer *text, struct error *error)
{
    char chunk[4096];
    size_t total = 0;
    ssize_t count = -1;
    int fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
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

bool file_is_output(const char *path)
{
    struct stat file, output;
    return stat(path, &file) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
           output.st_dev == file.st_dev && output.st_ino == file.st_ino;
}

bool file_make_parents(char *path)
{
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = access(path, F_OK) == 0 || mkdir(path, 0700) == 0 || errno == EEXIST;
        *slash = '/';
    }
    return made;
}

int file_open_lock(const char *name, struct error *error)
{
    char path[FILE_PATH_SIZE + sizeof ".lock"];
    if (!file_data_path(path, name, error))
        return -1;
    strncat(path, ".lock", sizeof path - strlen(path) - 1);
    int fd = file_make_parents(path) ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (fd < 0)
        error_set(error, "cannot write %s: %s", path, strerror(errno));
    return fd;
}

enum file_result file_lock(const char *name, int *fd, struct error *error)
{
    enum { TRIES = 100, RETRY_MS = 10 };
    if ((*fd = file_open_lock(name, error)) < 0)
        return FILE_FAILED;
    for (int try = 1; flock(*fd, LOCK_EX | LOCK_NB) != 0; try++) {
        bool busy = errno == EWOULDBLOCK;
        if (!busy || try == TRIES) {
            error_set(error, "cannot write %s: %s", name,
                      busy ? "another process holds its lock" : strerror(errno));
            close(*fd);
            return busy ? FILE_BUSY : FILE_FAILED;
        }
        poll(NULL, 0, RETRY_MS);
    }
    return FILE_OK;
}

static bool write_synced(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    bool written = fputs(text, file) >= 0 && fflush(file) == 0 && fsync(fileno(file)) == 0;
    return fclose(file) == 0 && written;
}

bool file_replace(const char *path, const char *text, struct error *error)
{
    struct string draft = text_printf("%s.new", path);
    bool replaced = file_make_parents(draft.text) && write_synced(draft.text, text) &&
                    rename(draft.text, path) == 0;
    if (!replaced) {
        error_set(error, "cannot write %s: %s", path, strerror(errno));
        unlink(draft.text);
    }
    int folder = open(dirname(draft.text), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) { /* Makes the rename itself outlast a power cut. */
        fsync(folder);
        close(folder);
    }
    return replaced;
}
