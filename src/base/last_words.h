/* The end of what a program has written to its standard error, kept until the screen is free. */
#ifndef BASE_LAST_WORDS_H
#define BASE_LAST_WORDS_H

#include "base/process.h"

/* A zeroed one is empty. */
struct last_words {
    struct buffer text;
    bool cut;
};

/* Adds what the process's pipe has, without waiting. */
void last_words_read(struct last_words *words, struct process *process);

/* Adds a line of ours. */
void last_words_add(struct last_words *words, const char *line);

/* Writes them to standard error, as `what` if they were cut, and frees them. False if empty. */
bool last_words_print(struct last_words *words, const char *what);

#endif
