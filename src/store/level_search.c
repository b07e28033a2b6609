#include "store/level_search.h"

#include "base/alloc.h"
#include "base/text.h"
#include "store/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define LEVELS "levels"

/* A name may be given with LEVEL_SUFFIX too. Null if there is none such. */
static const struct named_level *find(const struct named_level *levels, int count, const char *name)
{
    size_t stem = level_stem_length(name);
    for (const struct named_level *level = levels; level < levels + count; level++)
        if (strcasecmp(level->name, name) == 0 ||
            (strlen(level->name) == stem && strncasecmp(level->name, name, stem) == 0))
            return level;
    return NULL;
}

static void add(struct named_level **levels, int *count, const char *file, const char *text)
{
    struct named_level level = {.text = text};
    snprintf(level.file, sizeof level.file, "%s", file);
    text_copy_printable(level.name, MIN(level_stem_length(file) + 1, sizeof level.name), file);
    if (find(*levels, *count, level.name))
        return;
    *levels = alloc_resize(*levels, (size_t)(*count + 1) * sizeof level);
    (*levels)[(*count)++] = level;
}

static int compare_names(const void *a, const void *b)
{
    return strcasecmp(((const struct named_level *)a)->name, ((const struct named_level *)b)->name);
}

int level_search_list(struct named_level **levels)
{
    glob_t own = file_list(LEVELS);
    int count = 0;
    *levels = alloc_zeroed(1, sizeof **levels);
    for (size_t i = 0; i < own.gl_pathc; i++) {
        const char *file = strrchr(own.gl_pathv[i], '/') + 1;
        if (file[level_stem_length(file)])
            add(levels, &count, file, NULL);
    }
    globfree(&own);
    for (const struct embedded *file = level_files; file->name; file++)
        add(levels, &count, file->name, file->text);
    qsort(*levels, (size_t)count, sizeof **levels, compare_names);
    return count;
}

static bool load_file(struct level *level, const char *path, struct error *error)
{
    struct buffer text = {0};
    /* The parser refuses a file that is too long, and says on which line it became so. */
    bool loaded = (file_read(path, LEVEL_MAX_BYTES, &text, error) == FILE_OK ||
                   text.length > LEVEL_MAX_BYTES) &&
                  level_parse(level, NULL, buffer_text(&text), text.length, path, error);
    buffer_close(&text);
    return loaded;
}

bool level_search_load(struct level *level, const char *name_or_file, struct error *error)
{
    bool exists = access(name_or_file, F_OK) == 0, loaded = false;
    if (strchr(name_or_file, '/') || (exists && name_or_file[level_stem_length(name_or_file)]))
        return load_file(level, name_or_file, error);
    struct named_level *levels;
    int count = level_search_list(&levels);
    const struct named_level *named = find(levels, count, name_or_file);
    if (named && named->text) {
        loaded = level_parse(level, NULL, named->text, strlen(named->text), named->name, error);
    } else if (named) {
        loaded = load_file(
            level, text_printf("%s/%s", file_data_path(LEVELS).text, named->file).text, error);
    } else if (exists) {
        loaded = load_file(level, name_or_file, error);
    } else {
        error_set(error, "there is no level \"%s\"; give a file, or one of", name_or_file);
        for (int i = 0; i < count; i++)
            error_set(error, "%s%s %s", error->text, i ? "," : "", levels[i].name);
    }
    free(levels);
    return loaded;
}
