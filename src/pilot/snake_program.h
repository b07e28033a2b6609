/* Somebody's program as a snake: for each move a line of JSON goes in, and a direction out. */
#ifndef PILOT_SNAKE_PROGRAM_H
#define PILOT_SNAKE_PROGRAM_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/last_words.h"
#include "game/state.h"

/* An answer is waited for so long. A program that owes one for longer still is ended. */
enum { PROGRAM_ANSWER_MS = 500, PROGRAM_SILENCE_MS = 5000 };

enum { PROGRAM_PATH_SIZE = 900 };

/* A file that the command line names. A zeroed one is none. */
struct snake_program {
    char path[PROGRAM_PATH_SIZE]; /* with a slash */
    char name[SNAKE_NAME_SIZE];   /* its last part, for the screen */
    bool keeps_errors;            /* its standard error goes into the log, and not to ours */
    struct last_words log;        /* with our messages about it */
};

/* False if the path is too long. One without a slash is in the current folder, never in PATH. */
bool snake_program_name(struct snake_program *program, const char *path, int length);

/* Fails, saying what to do, if the file cannot be run. */
bool snake_program_check(const struct snake_program *program, struct error *error);

/* One process of a program. If it misbehaves it is ended, and answers no more. */
struct run;

/* Ending it ends all that it has started, after a moment to see its input end. It accepts null. */
struct run *run_start(struct snake_program *program);
void run_end(struct run *run);

/* Asks for the next move, in place of any that has not been taken. */
void run_ask(struct run *run, const struct buffer *request);

/*
 * Attends to it for at most so long, or with -1 for as long as it takes. True once there is no more
 * to wait for: the answer is in, or overdue. The first answer is given PROGRAM_SILENCE_MS.
 */
bool run_wait(struct run *run, int most_ms);

/* Without waiting. False if the answer is not in; it is then passed over when it comes. */
bool run_take(struct run *run, enum direction *answer);

/* Why it was ended, to follow its name: "exited with status 1". Or null. */
const char *run_fault(const struct run *run);

#endif
