#include "store/choices.h"

#include "base/text.h"
#include "store/stored.h"

/* `contents` is a struct choices, or begins with one. */
static void parse(void *contents, struct reader *reader)
{
    struct choices *choices = contents;
    for (int i = 0; i < SETTING_COUNT; i++)
        if (reader_accept(reader, setting_keys[i]))
            reader_copy_rest(reader, choices->names[i], RECORDS_NAME_SIZE);
}

static const struct stored_format format = {.name = "choices", .version = 2, .parse = parse};

bool choices_read(struct choices *choices, struct error *error)
{
    struct choices found = {0};
    bool read = stored_read(&format, format.name, &found, error) != FILE_FAILED;
    *choices = read ? found : (struct choices){0};
    return read;
}

struct new_choice {
    struct choices choices; /* first, for parse */
    enum setting setting;
    const char *name;
};

static bool set(void *contents, struct buffer *lines)
{
    struct new_choice *change = contents;
    text_copy_printable(change->choices.names[change->setting], RECORDS_NAME_SIZE, change->name);
    for (int i = 0; i < SETTING_COUNT; i++)
        if (change->choices.names[i][0])
            buffer_printf(lines, "%s %s\n", setting_keys[i], change->choices.names[i]);
    return true;
}

bool choices_set(enum setting setting, const char *name, struct error *error)
{
    return stored_update(&format, &(struct new_choice){.setting = setting, .name = name}, set,
                         error);
}
