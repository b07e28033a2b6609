#include "tmux/quote.h"

#include <stdbool.h>
#include <string.h>

void quote_argument(struct buffer *command, const char *text)
{
    buffer_add_text(command, " \"");
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte < ' ' || byte > '~') {
            const char octal[] = {'\\', (char)('0' + byte / 64), (char)('0' + byte / 8 % 8),
                                  (char)('0' + byte % 8)};
            buffer_add(command, octal, sizeof octal);
            continue;
        }
        if (strchr("\"\\$~", byte))
            buffer_add_text(command, "\\");
        buffer_add(command, text, 1);
    }
    buffer_add_text(command, "\"");
}

struct string quote_word(const char *text)
{
    struct buffer argument = {0};
    quote_argument(&argument, text);
    struct string word = text_printf("%s", argument.data + strlen(" "));
    buffer_close(&argument);
    return word;
}

struct string quote_format(const char *text)
{
    struct string doubled = {""};
    for (char *to = doubled.text; *text && to + 2 < doubled.text + sizeof doubled.text; text++)
        if ((*to++ = *text) == '#')
            *to++ = '#';
    return quote_word(doubled.text);
}
