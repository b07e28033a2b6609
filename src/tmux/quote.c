#include "tmux/quote.h"

#include <stdbool.h>
#include <string.h>

static void quote(struct buffer *command, const char *text, bool is_format)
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
        else if (is_format && byte == '#')
            buffer_add_text(command, "#");
        buffer_add(command, text, 1);
    }
    buffer_add_text(command, "\"");
}

void quote_argument(struct buffer *command, const char *text)
{
    quote(command, text, false);
}

void quote_format_argument(struct buffer *command, const char *text)
{
    quote(command, text, true);
}
