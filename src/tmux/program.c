#include "tmux/program.h"

#include "base/process.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool program_search(const char *name, struct buffer *path)
{
    char here[PATH_MAX];
    for (const char *folder = getenv("PATH"); folder && *folder; folder += *folder == ':') {
        int length = (int)strcspn(folder, ":");
        buffer_clear(path);
        if (*folder != '/' && getcwd(here, sizeof here))
            buffer_printf(path, "%s/", here);
        buffer_printf(path, "%.*s/%s", length, folder, name);
        struct stat file;
        if (stat(path->data, &file) == 0 && S_ISREG(file.st_mode) && access(path->data, X_OK) == 0)
            return true;
        folder += length;
    }
    return false;
}

bool program_find(struct program *program, struct error *error)
{
    if (!program_search("tmux", &program->path))
        return FAIL(error, "tmux is not in PATH; install tmux 3.2 or newer");
    struct buffer output = {0};
    bool usable = process_run((const char *[]){program->path.data, "-V", NULL}, &output, error);
    const char *said = buffer_text(&output);
    program->version = version_find(said);
    if (usable && program->version->refusal)
        usable = FAIL(error, "%s is %.*s, which %s", program->path.data, (int)strcspn(said, "\n"),
                      said, program->version->refusal);
    buffer_close(&output);
    return usable;
}
