#define _GNU_SOURCE /* NOLINT: without it, glibc hides POSIX_SPAWN_SETSID */
#include "base/process.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* The BSDs. There a child stays in our session, and so keeps our controlling terminal. */
#ifndef POSIX_SPAWN_SETSID
#define POSIX_SPAWN_SETSID POSIX_SPAWN_SETPGROUP
#endif

extern char **environ; /* NOLINT(readability-redundant-declaration) */

enum { RUN_LIMIT_MS = 5000, FIRST_SPARE_FD = 10 };

/*
 * A script that kills the process group $0 and, where /proc tells, the rest of the session $0. Only
 * the kernel's word will do: what ps lists depends on the system and on the environment. A /proc
 * that gives the shell another number than its own belongs to another PID namespace.
 * One that forks during a search is missed by it, so the search is repeated until nothing changes.
 */
#define KILL_SESSION                                                          \
    "kill -s KILL -- -$0; "                                                   \
    "read -r self _ </proc/self/stat && [ $self = $$ ] && cd /proc && "       \
    "before=$0/stat && for _ in 1 2 3 4 5 6 7 8; do "                         \
    "found=$(LC_ALL=C grep -l \") . [0-9]* [0-9]* $0 [^)]*$\" [0-9]*/stat); " \
    "for stat in $found; do kill -s KILL ${stat%/stat}; done; "               \
    "[ \"$found\" = \"$before\" ] && break; before=$found; done"

/* Returns 0, or why it has failed. `its` has the child's ends of the pipes. */
static int launch(struct process *process, const struct process_plan *plan, const int *its,
                  int group_flag)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int fd = 0; fd < plan->fd_count; fd++) {
        int from = plan->fds[fd] == PROCESS_PIPE            ? its[fd]
                   : plan->fds[fd] == PROCESS_OUTPUT        ? its[STREAM_OUTPUT]
                   : plan->fds[fd] == PROCESS_OUTPUT_READER ? process->fds[STREAM_OUTPUT]
                                                            : plan->fds[fd];
        if (from == PROCESS_NULL)
            posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_RDWR, 0);
        else
            posix_spawn_file_actions_adddup2(&actions, from, fd);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    /* These have no other action, and OpenBSD fails the spawn when it cannot reset one. */
    sigdelset(&all, SIGKILL);
    sigdelset(&all, SIGSTOP);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, (short)(POSIX_SPAWN_SETSIGDEF | group_flag));
    union { /* posix_spawnp does not write to argv, but its type predates const. */
        const char *const *given;
        char *const *taken;
    } argv = {plan->argv};
    int cause =
        posix_spawnp(&process->pid, plan->argv[0], &actions, &attributes, argv.taken, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static bool spawn(struct process *process, const struct process_plan *plan, int group_flag,
                  struct error *error)
{
    struct process ours = {.fds = {-1, -1, -1}}, its = ours;
    bool piped = true;
    for (enum stream stream = 0; piped && stream < STREAM_COUNT; stream++) {
        int ends[2];
        if (plan->fds[stream] == PROCESS_PIPE && (piped = process_pipe(ends, error))) {
            ours.fds[stream] = ends[stream == STREAM_INPUT];
            its.fds[stream] = ends[stream != STREAM_INPUT];
            fcntl(ours.fds[stream], F_SETFL, O_NONBLOCK);
        }
    }
    if (plan->spills)
        fcntl(its.fds[STREAM_ERRORS], F_SETFL, O_NONBLOCK);
    int cause = piped ? launch(&ours, plan, its.fds, group_flag) : errno;
    for (enum stream stream = 0; stream < STREAM_COUNT; stream++) {
        process_close_pipe(&its, stream);
        if (cause)
            process_close_pipe(&ours, stream);
    }
    if (piped && cause)
        error_set(error, "cannot run %s: %s", plan->argv[0], strerror(cause));
    *process = cause ? its : ours;
    return (errno = cause) == 0;
}

bool keeper_start(struct keeper *keeper, const char *const *argv, struct error *error)
{
    struct process shell;
    struct process_plan plan = {argv, {PROCESS_PIPE, PROCESS_NULL, PROCESS_NULL}, .fd_count = 3};
    bool started = spawn(&shell, &plan, POSIX_SPAWN_SETPGROUP, error);
    *keeper = (struct keeper){shell.pid, shell.fds[STREAM_INPUT]};
    return started;
}

void keeper_close(struct keeper *keeper)
{
    if (keeper->pid && close(keeper->fd) == 0)
        waitpid(keeper->pid, NULL, 0);
    *keeper = (struct keeper){0};
}

bool process_start(struct process *process, const struct process_plan *plan, struct error *error)
{
    if (plan->foreground || plan->ends_itself)
        return spawn(process, plan, plan->foreground ? 0 : POSIX_SPAWN_SETPGROUP, error);
    /* Unlike a process group, a session also holds the likes of timeout, which make their own. */
    if (!spawn(process, plan, POSIX_SPAWN_SETSID, error))
        return false;
    struct string session = text_printf("%ld", (long)process->pid);
    const char *argv[] = {KEEPER(KILL_SESSION), session.text, NULL};
    if (!keeper_start(&process->keeper, argv, error))
        process_end(process, true);
    return process->pid != 0;
}

int process_fd(const struct process *process)
{
    return process->pid ? process->fds[STREAM_OUTPUT] : -1;
}

bool process_pipe(int ends[2], struct error *error)
{
    int low[2];
    ends[0] = ends[1] = -1;
    if (pipe(low) == 0) {
        /* Out of the way of the numbers that a plan assigns. */
        for (int i = 0; i < 2; i++) {
            ends[i] = fcntl(low[i], F_DUPFD_CLOEXEC, FIRST_SPARE_FD);
            close(low[i]);
        }
    }
    /* EINVAL means that the limit on open files is below FIRST_SPARE_FD. */
    return (ends[0] >= 0 && ends[1] >= 0) ||
           FAIL(error, "cannot make a pipe: %s", strerror(errno == EINVAL ? EMFILE : errno));
}

void process_close_pipe(struct process *process, enum stream stream)
{
    if (process->fds[stream] >= 0)
        close(process->fds[stream]);
    process->fds[stream] = -1;
}

size_t process_write(struct process *process, struct buffer *bytes)
{
    ssize_t count =
        bytes->length ? write(process->fds[STREAM_INPUT], bytes->data, bytes->length) : 0;
    if (count < 0 && errno == EPIPE)
        process_close_pipe(process, STREAM_INPUT);
    buffer_drop(bytes, (size_t)MAX(count, 0));
    return (size_t)MAX(count, 0);
}

size_t process_read(struct process *process, enum stream stream, void *bytes, size_t size)
{
    ssize_t count = process->pid ? read(process->fds[stream], bytes, size) : -1;
    if (count == 0)
        process_close_pipe(process, stream);
    return (size_t)MAX(count, 0);
}

bool process_read_all(struct process *process, struct string *said, int64_t deadline_ms)
{
    for (struct pollfd output = {.events = POLLIN}; (output.fd = process_fd(process)) >= 0;) {
        if (poll(&output, 1, clock_timeout_ms(deadline_ms)) == 0)
            return false;
        char chunk[4096];
        int count = (int)process_read(process, STREAM_OUTPUT, chunk, sizeof chunk);
        if (said)
            *said = text_printf("%s%.*s", said->text, count, chunk);
    }
    return true;
}

bool process_has_exited(const struct process *process, bool wait, siginfo_t *end)
{
    *end = (siginfo_t){0};
    return waitid(P_PID, (id_t)process->pid, end, WEXITED | WNOWAIT | (wait ? 0 : WNOHANG)) == 0 &&
           end->si_pid;
}

int process_end(struct process *process, bool force)
{
    int status;
    pid_t pid = process->pid;
    if (!pid)
        return -1;
    if (force)
        kill(process->keeper.pid ? -pid : pid, SIGKILL);
    if (process->keeper.pid) /* Its search is too slow for a video that loops. */
        kill(process->keeper.pid, SIGKILL);
    keeper_close(&process->keeper);
    for (enum stream stream = 0; stream < STREAM_COUNT; stream++)
        process_close_pipe(process, stream);
    process->pid = 0;
    while (waitpid(pid, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

struct string process_search(const char *name)
{
    char here[PATH_MAX];
    for (const char *folder = getenv("PATH"); folder && *folder; folder += *folder == ':') {
        int length = (int)strcspn(folder, ":");
        struct string path = text_printf("%.*s/%s", length, folder, name);
        if (*folder != '/' && getcwd(here, sizeof here))
            path = text_printf("%s/%s", here, path.text);
        struct stat file;
        if (stat(path.text, &file) == 0 && S_ISREG(file.st_mode) && access(path.text, X_OK) == 0)
            return path;
        folder += length;
    }
    return (struct string){""};
}

bool process_run(const char *const *argv, struct string *said, struct error *error)
{
    struct process_plan plan = {
        argv, {PROCESS_NULL, PROCESS_PIPE, PROCESS_OUTPUT}, .fd_count = 3, .ends_itself = true};
    struct process process;
    said->text[0] = '\0';
    if (!process_start(&process, &plan, error))
        return false;
    bool ended = process_read_all(&process, said, clock_now_ms() + RUN_LIMIT_MS);
    if (process_end(&process, !ended) == 0)
        return true;
    if (!ended)
        return FAIL(error, "%s does not answer", argv[0]);
    return FAIL(error, "%s failed: %.*s", argv[0], (int)strcspn(said->text, "\n"), said->text);
}
