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

struct string file_data_path(const char *name)
{
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/')
        return text_printf("%s/snakemux/%s", data, name);
    return home && home[0] ? text_printf("%s/.local/share/snakemux/%s", home, name)
                           : (struct string){""};
}

bool file_check_data_path(struct error *error)
{
    return file_data_path("").text[0] ||
           FAIL(error, "cannot find the data folder; set HOME or XDG_DATA_HOME");
}

struct string file_numbered(const char *folder, uint64_t id)
{
    return text_printf("%s/%" PRIu64, folder, id);
}

glob_t file_list(const char *folder)
{
    struct string path = file_data_path(folder);
    struct buffer pattern = {0};
    glob_t found = {0};
    for (const char *at = path.text; *at; at++)
        buffer_printf(&pattern, "%s%c%s", strchr("*?[\\", *at) ? "\\" : "", *at, at[1] ? "" : "/*");
    glob(buffer_text(&pattern), 0, NULL, &found);
    buffer_close(&pattern);
    return found;
}

time_t file_changed_s(const char *name)
{
    struct stat file;
    return stat(file_data_path(name).text, &file) == 0 ? file.st_mtime : 0;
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
    if (!file_check_data_path(error))
        return -1;
    struct string path = file_data_path(text_printf("%s.lock", name).text);
    int fd =
        file_make_parents(path.text) ? open(path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (fd < 0)
        error_set(error, "cannot write %s: %s", path.text, strerror(errno));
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

bool file_replace(const char *path, const char *text, struct error *error)
{
    struct string draft = text_printf("%s.new", path);
    FILE *file = file_make_parents(draft.text) ? fopen(draft.text, "w") : NULL;
    bool synced = file && fputs(text, file) >= 0 && fflush(file) == 0 && fsync(fileno(file)) == 0;
    bool replaced = file && fclose(file) == 0 && synced && rename(draft.text, path) == 0;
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
