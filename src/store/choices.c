#include "store/choices.h"

#include "base/table.h"
#include "base/text.h"
#include "store/stored.h"

#include <string.h>

static const char *const choice_keys[CHOICE_COUNT] = {"mode",  "speed", "level",
                                                      "theme", "size",  "rival"};

/* `contents` is a struct choices, or begins with one. */
static void parse(void *contents, struct reader *reader)
{
    struct choices *choices = contents;
    for (int i = 0; i < CHOICE_COUNT; i++)
        if (reader_accept(reader, choice_keys[i]))
            reader_copy_rest(reader, choices->names[i], CHOICE_SIZE);
}

static const struct stored_format format = {.name = "choices", .version = 2, .parse = parse};

bool choices_read(struct choices *choices, struct error *error)
{
    struct choices found = {0};
    bool read = stored_read(&format, format.name, &found, error) != FILE_FAILED;
    *choices = read ? found : (struct choices){0};
    return read;
}

const char *choices_get(const struct choices *choices, const char *key)
{
    const char *const *found = TABLE_FIND(choice_keys, key);
    return choices->names[found - choice_keys];
}

struct new_choice {
    struct choices choices; /* first, for parse */
    const char *key, *name;
};

static bool set(void *contents, struct buffer *lines)
{
    struct new_choice *change = contents;
    for (int i = 0; i < CHOICE_COUNT; i++) {
        char *name = change->choices.names[i];
        if (strcmp(choice_keys[i], change->key) == 0)
            text_copy_printable(name, CHOICE_SIZE, change->name);
        if (name[0])
            buffer_printf(lines, "%s %s\n", choice_keys[i], name);
    }
    return true;
}

bool choices_set(const char *key, const char *name, struct error *error)
{
    return stored_update(&format, &(struct new_choice){.key = key, .name = name}, set, error);
}
