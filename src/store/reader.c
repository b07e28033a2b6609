#include "store/reader.h"

#include "base/buffer.h"
#include "base/text.h"

#include <string.h>

static const char *const flag_names[] = {"no", "yes"};

static void look_ahead(struct reader *reader)
{
    char *line;
    do {
        line = lines_next(&reader->lines);
        reader->ahead = line ? lines_trim(line) : NULL;
    } while (line && !*reader->ahead);
}

void reader_init(struct reader *reader, const char *text, size_t length)
{
    *reader = (struct reader){.line = 1};
    lines_init(&reader->lines, text, length);
    reader->rest = reader->lines.copy + length;
    look_ahead(reader);
    if (memchr(text, '\0', length))
        reader_fail(reader, "this is not UTF-8 text");
}

static void end_line(struct reader *reader)
{
    if (reader_has_word(reader))
        reader_fail(reader, "unexpected \"%.40s\"", reader->rest);
}

bool reader_close(struct reader *reader, struct error *error)
{
    end_line(reader);
    if (reader->ahead) {
        reader->line = reader->lines.number;
        reader_fail(reader, "unexpected \"%.40s\"", reader->ahead);
    }
    lines_close(&reader->lines);
    if (reader->failed)
        *error = reader->error;
    return !reader->failed;
}

void reader_fail(struct reader *reader, const char *format, ...)
{
    if (reader->failed)
        return;
    TEXT_FILL(reader->error.text, format);
    error_set(&reader->error, "line %d: %s", reader->line, reader->error.text);
    reader->failed = true;
}

bool reader_accept(struct reader *reader, const char *key)
{
    end_line(reader);
    const char *after = reader->ahead ? text_after(reader->ahead, key) : NULL;
    if (reader->failed || !after || (*after && *after != ' '))
        return false;
    reader->rest = reader->ahead + strlen(key) + strspn(after, " ");
    reader->line = reader->lines.number;
    look_ahead(reader);
    return true;
}

struct reader *reader_expect(struct reader *reader, const char *key)
{
    if (!reader_accept(reader, key)) {
        reader->line = MAX(reader->lines.number, 1);
        reader_fail(reader, reader->ahead ? "expected \"%s\"" : "the text stops before \"%s\"",
                    key);
    }
    return reader;
}

void reader_skip_to(struct reader *reader, const char *key)
{
    while (reader->ahead && strcmp(reader->ahead, key) != 0)
        look_ahead(reader);
}

bool reader_has_word(const struct reader *reader)
{
    return !reader->failed && *reader->rest;
}

const char *reader_word(struct reader *reader)
{
    if (!reader_has_word(reader)) {
        reader_fail(reader, "a value is missing");
        return "";
    }
    char *word = reader->rest, *end = word + strcspn(word, " ");
    reader->rest = end + strspn(end, " ");
    *end = '\0';
    return word;
}

int reader_int(struct reader *reader, int low, int high)
{
    const char *word = reader_word(reader);
    int number = low;
    if (!text_to_int(word, low, high, &number))
        reader_fail(reader, "\"%.40s\" is not a number from %d to %d", word, low, high);
    return number;
}

uint64_t reader_u64(struct reader *reader)
{
    const char *word = reader_word(reader);
    uint64_t number = 0;
    if (!text_to_u64(word, &number))
        reader_fail(reader, "\"%.40s\" is not a 64-bit number", word);
    return number;
}

int reader_name(struct reader *reader, const char *const *names, int count)
{
    const char *word = reader_word(reader);
    for (int i = 0; i < count; i++)
        if (strcmp(word, names[i]) == 0)
            return i;
    reader_fail(reader, "unknown word \"%.40s\"", word);
    return 0;
}

bool reader_flag(struct reader *reader)
{
    return reader_name(reader, flag_names, COUNT(flag_names));
}

const char *reader_flag_name(bool flag)
{
    return flag_names[flag];
}

void reader_size(struct reader *reader, int *width, int *height)
{
    const char *word = reader_word(reader);
    *width = *height = 1;
    if (!text_to_size(word, width, height))
        reader_fail(reader, "\"%.40s\" is not a size", word);
}

static void copy(struct reader *reader, char *to, size_t size, const char *from)
{
    text_copy_printable(to, size, from);
    if (strcmp(to, from) != 0)
        reader_fail(reader, "\"%.40s\" is too long or not printable", from);
}

void reader_copy_word(struct reader *reader, char *to, size_t size)
{
    copy(reader, to, size, reader_word(reader));
}

void reader_copy_rest(struct reader *reader, char *to, size_t size)
{
    copy(reader, to, size, reader->failed ? "" : reader->rest);
    reader->rest += strlen(reader->rest);
}
