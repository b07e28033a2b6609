/* Making text, and reading and cleaning what comes from outside. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/macros.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/*
 * A text that is passed by value, and so needs no freeing. That of a call lasts to the end of its
 * statement. A path that is cut to this is still too long for the system, and names no other file.
 */
struct string {
    char text[4097];
};
struct string text_printf(const char *format, ...) PRINTF_LIKE(1);

/* In a function like printf, fills an array from the format and its arguments. */
#define TEXT_FILL(array, format)                            \
    do {                                                    \
        va_list arguments;                                  \
        va_start(arguments, format);                        \
        vsnprintf(array, sizeof(array), format, arguments); \
        va_end(arguments);                                  \
    } while (0)

/* Reads a whole string of decimal digits. False if it is anything else or out of range. */
bool text_to_u64(const char *text, uint64_t *number);
bool text_to_int(const char *text, int low, int high, int *number);

/* Reads "WxH", with each side from 1 to 9999. */
bool text_to_size(const char *text, int *width, int *height);

/* The length of the UTF-8 character that starts `text`, or 0 if it is not a valid one. */
size_t text_character_length(const char *text);

/* Returns the code point that starts `*text`, and moves past it. An invalid byte is '?'. */
uint32_t text_decode(const char **text);

/* The UTF-8 of a code point. What is past Unicode has none. */
enum { TEXT_PAST_UNICODE = 0x110000 };
struct utf8 {
    char text[5];
};
struct utf8 text_encode(uint32_t code);

/* The columns that tmux gives a character: 0, 1 or 2; or -1 if that is not known. */
int text_code_columns(uint32_t code);

/* The columns that a text takes, with one for each character of unknown width. */
int text_columns(const char *text);

/* How many bytes the whole characters have that fit so many columns. */
size_t text_fit(const char *text, int columns);

/* Copies as many whole characters as fit. Controls and invalid UTF-8 become '?'. */
void text_copy_printable(char *to, size_t size, const char *from);

/* If `text` starts with `prefix`, what follows it; else null. */
const char *text_after(const char *text, const char *prefix);

#endif
