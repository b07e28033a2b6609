/* Child processes, started with no shell between. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"

#include <signal.h>
#include <stdint.h>
#include <sys/types.h>

enum stream { STREAM_INPUT, STREAM_OUTPUT, STREAM_ERRORS, STREAM_COUNT };

/* In a plan: /dev/null, a pipe to us for one of the streams, and the two ends of its output's. */
enum { PROCESS_NULL = -1, PROCESS_PIPE = -2, PROCESS_OUTPUT = -3, PROCESS_OUTPUT_READER = -4 };

struct process_plan {
    const char *const *argv; /* ends with null; argv[0] is looked up in PATH */
    int fds[5];              /* become the child's 0, 1, 2, ... */
    int fd_count;
    bool foreground;  /* stays in our process group, and so hears the terminal's signals */
    bool spills;      /* errors that their pipe cannot hold are lost, and block nothing */
    bool ends_itself; /* it exits soon after we do, and so needs no keeper */
};

/* A shell that runs a script once it is closed, or we end in any way. A zeroed one is none. */
struct keeper {
    pid_t pid;
    int fd; /* our end of its input */
};

/* Begins the argv of a keeper. The words that follow are the script's $0, $1, ... */
#define KEEPER(script) "/bin/sh", "-c", ("read -r _; " script)

bool keeper_start(struct keeper *keeper, const char *const *argv, struct error *error);
void keeper_close(struct keeper *keeper);

/* A zeroed one is no process. */
struct process {
    pid_t pid;
    int fds[STREAM_COUNT]; /* our ends of its pipes, which never block; or -1 */
    struct keeper keeper;  /* kills it and all that it has started */
};

/* On failure, errno says why too. */
bool process_start(struct process *process, const struct process_plan *plan, struct error *error);

/* Its output, to poll: -1 if there is no process. */
int process_fd(const struct process *process);

/* Makes a pipe that children inherit only through a plan. */
bool process_pipe(int ends[2], struct error *error);

/* Sends as much as its input takes, and drops that from `bytes`. Returns how much. */
size_t process_write(struct process *process, struct buffer *bytes);

/* Returns how much a pipe had, and closes it at its end. */
size_t process_read(struct process *process, enum stream stream, void *bytes, size_t size);
void process_close_pipe(struct process *process, enum stream stream);

/* Reads its output to the end, and adds what fits to any `said`. False at the deadline. */
bool process_read_all(struct process *process, struct string *said, int64_t deadline_ms);

/* True if it has exited, perhaps after a wait. Until process_end, its number stays its own. */
bool process_has_exited(const struct process *process, bool wait, siginfo_t *end);

/* Waits for it, after killing it if `force`, and returns its exit status, or -1 if it has none. */
int process_end(struct process *process, bool force);

/* The absolute path of a program in PATH, or nothing. */
struct string process_search(const char *name);

/* Runs a program, and sets `said` to its output and errors. Fails unless it soon exits with 0. */
bool process_run(const char *const *argv, struct string *said, struct error *error);

#endif
