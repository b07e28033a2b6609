#include "base/text.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

struct string text_printf(const char *format, ...)
{
    struct string string;
    TEXT_FILL(string.text, format);
    return string;
}

bool text_to_u64(const char *text, uint64_t *number)
{
    if (!*text || text[strspn(text, "0123456789")])
        return false;
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return errno == 0;
}

bool text_to_int(const char *text, int low, int high, int *number)
{
    uint64_t value;
    if (!text_to_u64(text, &value) || value > INT32_MAX || (int)value < low || (int)value > high)
        return false;
    *number = (int)value;
    return true;
}

bool text_to_size(const char *text, int *width, int *height)
{
    char across[5], down[5], rest;
    return sscanf(text, "%4[0-9]%*1[xX]%4[0-9]%c", across, down, &rest) == 2 &&
           text_to_int(across, 1, 9999, width) && text_to_int(down, 1, 9999, height);
}

uint32_t text_decode(const char **text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return bytes[0] < 0x80 ? bytes[0] : '?';
    size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return '?';
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < smallest[length] || code >= TEXT_PAST_UNICODE || surrogate)
        return '?';
    *text += length - 1;
    return code;
}

size_t text_character_length(const char *text)
{
    const char *end = text;
    return text_decode(&end) == '?' && *text != '?' ? 0 : (size_t)(end - text);
}

struct utf8 text_encode(uint32_t code)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    struct utf8 utf8 = {""};
    if (code >= TEXT_PAST_UNICODE)
        return utf8;
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int i = more; i > 0; i--, code >>= 6)
        utf8.text[i] = (char)(0x80 | (code & 63));
    utf8.text[0] = (char)(leads[more] | code);
    return utf8;
}

/* Switches to the locale that tmux takes its widths from, whatever the player's own is. */
static void enter_utf8_locale(void)
{
    static const char *const names[] = {"en_US.UTF-8", "C.UTF-8", ""};
    static size_t found;
    while (!setlocale(LC_CTYPE, names[found]) && names[found][0])
        found++;
}

int text_code_columns(uint32_t code)
{
    /* Versions of tmux differ on whether the halves of flags and skin tones join a neighbour. */
    if ((code >= 0x1f1e6 && code <= 0x1f1ff) || (code >= 0x1f3fb && code <= 0x1f3ff))
        return -1;
    if (code < 0x80)
        return wcwidth((wchar_t)code);
    enter_utf8_locale(); /* NetBSD has no uselocale. */
    int columns = wcwidth((wchar_t)code);
    setlocale(LC_CTYPE, "C");
    return columns;
}

int text_columns(const char *text)
{
    int columns = 0;
    while (*text)
        columns += abs(text_code_columns(text_decode(&text)));
    return columns;
}

size_t text_fit(const char *text, int columns)
{
    const char *end = text;
    for (const char *next = text;
         *next && (columns -= abs(text_code_columns(text_decode(&next)))) >= 0;)
        end = next;
    return (size_t)(end - text);
}

void text_copy_printable(char *to, size_t size, const char *from)
{
    size_t used = 0;
    while (*from) {
        uint32_t code = text_decode(&from);
        bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
        struct utf8 character = text_encode(is_control ? '?' : code);
        size_t length = strlen(character.text);
        if (used + length >= size)
            break;
        memcpy(to + used, character.text, length);
        used += length;
    }
    to[used] = '\0';
}

const char *text_after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}
