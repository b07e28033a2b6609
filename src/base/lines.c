#include "base/lines.h"

#include "base/alloc.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

bool lines_are_utf16(const char *text, size_t length)
{
    return length >= 4 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0 ||
                           (!text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3]));
}

void lines_init(struct lines *lines, const char *text, size_t length)
{
    static const char mark[] = "\xef\xbb\xbf";
    lines->copy = memcpy(alloc_zeroed(length + 1, 1), text, length);
    lines->next = lines->copy + (text_after(lines->copy, mark) ? strlen(mark) : 0);
    lines->number = 0;
}

void lines_close(struct lines *lines)
{
    free(lines->copy);
    *lines = (struct lines){0};
}

char *lines_next(struct lines *lines)
{
    char *line = lines->next, *end = line + strcspn(line, "\r\n");
    if (!*line)
        return NULL;
    lines->next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] ? 1 : 0);
    lines->number++;
    *end = '\0';
    return line;
}

char *lines_trim(char *line)
{
    size_t length = strlen(line);
    while (length && (line[length - 1] == ' ' || line[length - 1] == '\t'))
        line[--length] = '\0';
    return line + strspn(line, " \t");
}

void lines_plain_spaces(char *text)
{
    char *to = text;
    for (const char *from = text; *from; to++) {
        bool is_space =
            text_after(from, "\u00a0") || text_after(from, "\u2007") || text_after(from, "\u202f");
        size_t taken = is_space ? text_character_length(from) : 1;
        *to = *(is_space ? " " : from);
        from += taken;
    }
    *to = '\0';
}
