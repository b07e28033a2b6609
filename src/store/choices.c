#include "store/choices.h"

#include "base/text.h"
#include "store/stored.h"

static const struct field {
    const char *key;
    size_t offset; /* in struct choices */
} fields[] = {
    {"mode", offsetof(struct choices, mode)},
    {"speed", offsetof(struct choices, speed)},
    {"level", offsetof(struct choices, level)},
    {"theme", offsetof(struct choices, theme)},
};

/* `contents` is a struct choices, or begins with one. */
static void parse(void *contents, struct reader *reader)
{
    for (int i = 0; i < COUNT(fields); i++)
        if (reader_accept(reader, fields[i].key))
            reader_copy_rest(reader, (char *)contents + fields[i].offset, CHOICE_SIZE);
}

static const struct stored_format format = {.name = "choices", .version = 1, .parse = parse};

bool choices_read(struct choices *choices, struct error *error)
{
    struct choices found = {0};
    bool read = stored_read(&format, &found, error) != FILE_FAILED;
    *choices = read ? found : (struct choices){0};
    return read;
}

struct replacement {
    struct choices before; /* first, for parse */
    const struct choices *after;
};

static enum stored_action replace(void *contents, struct buffer *lines)
{
    const struct replacement *replacement = contents;
    for (int i = 0; i < COUNT(fields); i++) {
        char value[CHOICE_SIZE];
        text_copy_printable(value, sizeof value,
                            (const char *)replacement->after + fields[i].offset);
        if (value[0])
            buffer_printf(lines, "%s %s\n", fields[i].key, value);
    }
    return STORED_WRITE;
}

bool choices_write(const struct choices *choices, struct error *error)
{
    struct replacement replacement = {.after = choices};
    return stored_update(&format, &replacement, replace, error);
}
