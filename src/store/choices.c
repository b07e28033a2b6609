/*
 * The file `choices`, a stored format: "KEY NAME" for each setting that has been chosen, in the
 * order of setting_keys. Version 1 lacks `size` and `rival`.
 */
#include "store/choices.h"

#include "base/text.h"
#include "store/stored.h"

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

bool choices_set(enum setting setting, const char *name, struct error *error)
{
    struct choices choices = {0};
    struct stored_update update = stored_begin(&format, &choices, error);
    text_copy_printable(choices.names[setting], RECORDS_NAME_SIZE, name);
    for (int i = 0; i < SETTING_COUNT; i++)
        if (choices.names[i][0])
            buffer_printf(&update.lines, "%s %s\n", setting_keys[i], choices.names[i]);
    return stored_finish(&update, true, error);
}
