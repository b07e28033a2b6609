/* Text cut into lines, whichever editor saved it: with LF, CRLF or CR, and a byte-order mark. */
#ifndef BASE_LINES_H
#define BASE_LINES_H

#include <stdbool.h>
#include <stddef.h>

struct lines {
    char *copy;
    char *next;
    int number; /* of the line last returned, from 1 */
};

/* By its byte-order mark, or by the NUL in each of its first two characters. */
bool lines_are_utf16(const char *text, size_t length);

/* Copies the text. A NUL ends it early. */
void lines_init(struct lines *lines, const char *text, size_t length);
void lines_close(struct lines *lines);

/* The next line without its ending, or null. The caller may change it; it lasts until the close. */
char *lines_next(struct lines *lines);

/* Cuts the spaces and tabs off a line's end, and returns what follows those at its start. */
char *lines_trim(char *line);

/* Makes plain spaces of no-break ones, which come with text pasted from the web. */
void lines_plain_spaces(char *text);

#endif
