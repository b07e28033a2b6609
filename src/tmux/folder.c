#include "tmux/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define PREFIX "snakemux-sockets-"
#define TEMPLATE PREFIX "XXXXXX"

enum { SOCKET_PATH_SIZE = 104 /* the shortest limit, macOS's, with its NUL */ };

struct string folder_root(void)
{
    static const char *const variables[] = {"TMUX_TMPDIR", "XDG_RUNTIME_DIR", "TMPDIR"};
    for (int i = 0; i < COUNT(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value && value[0] == '/' && access(value, W_OK | X_OK) == 0 &&
            strlen(value) + sizeof("/" TEMPLATE "/") + FOLDER_NAME_MAX <= SOCKET_PATH_SIZE)
            return text_printf("%s", value);
    }
    return text_printf("/tmp");
}

struct string folder_file(const struct string *folder, const char *name)
{
    return text_printf("%s/%s", folder->text, name);
}

static int open_folder(const struct string *path)
{
    return open(path->text, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

bool folder_init(struct folder *folder, struct error *error)
{
    struct string parent = folder_root(), path = folder_file(&parent, TEMPLATE);
    int fd = mkdtemp(path.text) ? open_folder(&path) : -1;
    if (fd < 0 || flock(fd, LOCK_EX) != 0)
        return FAIL(error, "cannot make a folder in %s: %s; set TMUX_TMPDIR to another place",
                    parent.text, strerror(errno));
    *folder = (struct folder){path, fd};
    return true;
}

/* Returns how many files it removed. */
static int empty_folder(int fd)
{
    int removed = 0;
    DIR *entries = fdopendir(dup(fd));
    for (struct dirent *entry; entries && (entry = readdir(entries));)
        removed += unlinkat(fd, entry->d_name, 0) == 0;
    if (entries)
        closedir(entries);
    return removed;
}

void folder_close(struct folder *folder)
{
    if (!folder->path.text[0])
        return;
    empty_folder(folder->lock_fd);
    rmdir(folder->path.text);
    close(folder->lock_fd);
    *folder = (struct folder){0};
}

/* Removes the folder if it is ours and stale. True if it is ours and live. */
static bool inspect(const struct string *path)
{
    enum { UNLOCKED_GRACE_S = 60 };
    int fd = open_folder(path);
    if (fd < 0)
        return false;
    struct stat folder;
    bool ours = fstat(fd, &folder) == 0 && folder.st_uid == geteuid() && !(folder.st_mode & 077);
    bool live = ours && flock(fd, LOCK_SH | LOCK_NB) != 0;
    /* A young, empty folder may belong to a game that has yet to lock it. */
    if (ours && !live && (empty_folder(fd) > 0 || time(NULL) > folder.st_mtime + UNLOCKED_GRACE_S))
        rmdir(path->text);
    close(fd);
    return live;
}

int folder_survey(struct string *live, int capacity)
{
    struct string parent = folder_root();
    int count = 0;
    DIR *entries = opendir(parent.text);
    for (struct dirent *entry; entries && (entry = readdir(entries));) {
        if (!text_after(entry->d_name, PREFIX) || strlen(entry->d_name) != strlen(TEMPLATE))
            continue;
        struct string path = folder_file(&parent, entry->d_name);
        if (inspect(&path) && count < capacity)
            live[count++] = path;
    }
    if (entries)
        closedir(entries);
    return count;
}
