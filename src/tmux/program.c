#include "tmux/program.h"

#include "base/process.h"
#include "base/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool program_is_new_enough(const char *version)
{
    const char *number = text_after(version, "tmux next-");
    if (!number)
        number = text_after(version, "tmux ");
    if (!number)
        return false;
    char *dot;
    long major = strtol(number, &dot, 10);
    return *dot != '.' || major > 3 || (major == 3 && strtol(dot + 1, NULL, 10) >= 2);
}

static bool search_path(struct buffer *path)
{
    char here[PATH_MAX];
    for (const char *folder = getenv("PATH"); folder && *folder; folder += *folder == ':') {
        int length = (int)strcspn(folder, ":");
        buffer_clear(path);
        if (*folder != '/' && getcwd(here, sizeof here))
            buffer_printf(path, "%s/", here);
        buffer_printf(path, "%.*s/tmux", length, folder);
        struct stat file;
        if (stat(path->data, &file) == 0 && S_ISREG(file.st_mode) && access(path->data, X_OK) == 0)
            return true;
        folder += length;
    }
    return false;
}

bool program_find(struct buffer *path, struct error *error)
{
    if (!search_path(path))
        return FAIL(error, "tmux is not in PATH; install tmux 3.2 or newer");
    struct buffer version = {0};
    bool usable = process_run((const char *[]){path->data, "-V", NULL}, &version, error);
    const char *said = buffer_text(&version);
    if (usable && !program_is_new_enough(said))
        usable = FAIL(error, "%s is %.*s, which is too old; install tmux 3.2 or newer", path->data,
                      (int)strcspn(said, "\n"), said);
    buffer_close(&version);
    return usable;
}
