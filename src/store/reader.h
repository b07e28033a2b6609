/*
 * Reads stored text: lines of a key and its values, in a fixed order. Blank lines do not count,
 * nor do CRLF, a byte-order mark or trailing spaces. Numbers are decimal.
 *
 * The first failure sticks, and every later call returns something harmless (an empty string, the
 * lowest number allowed), so a parser need only look at `failed` before it relies on what it read.
 */
#ifndef STORE_READER_H
#define STORE_READER_H

#include "base/error.h"
#include "base/lines.h"

#include <stdint.h>

struct reader {
    struct lines lines;
    char *rest;  /* what is left of the current line */
    char *ahead; /* the next line, or null */
    int line;    /* the current line's number */
    bool failed;
    struct error error; /* "line N: cause" */
};

/* Copies the text. The strings that a reader returns last until it is closed. */
void reader_init(struct reader *reader, const char *text, size_t length);

/* Fails if any text is unread. On any failure, sets `error` and returns false. */
bool reader_close(struct reader *reader, struct error *error);

void reader_fail(struct reader *reader, const char *format, ...) PRINTF_LIKE(2);

/* Moves to the next line if it has that key. Fails if the current line has words left. */
bool reader_accept(struct reader *reader, const char *key);

/* The same for a line that must come next. Returns `reader`, to pass to one of the calls below. */
struct reader *reader_expect(struct reader *reader, const char *key);

/* Passes over all lines before the one that is just `key`. */
void reader_skip_to(struct reader *reader, const char *key);

/* Whether the current line has another word. */
bool reader_has_word(const struct reader *reader);

/* Each takes the current line's next word. */
const char *reader_word(struct reader *reader);
int reader_int(struct reader *reader, int low, int high);
uint64_t reader_u64(struct reader *reader);
bool reader_flag(struct reader *reader);                                     /* "yes" or "no" */
int reader_name(struct reader *reader, const char *const *names, int count); /* its index */
void reader_size(struct reader *reader, int *width, int *height);            /* "WxH" */

/* Copy the next word, or the rest of the line, which must be printable and fit in `size` bytes. */
void reader_copy_word(struct reader *reader, char *to, size_t size);
void reader_copy_rest(struct reader *reader, char *to, size_t size);

/* The word that reader_flag reads as `flag`. */
const char *reader_flag_name(bool flag);

#endif
