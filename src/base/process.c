#define _GNU_SOURCE /* NOLINT: without it, glibc hides POSIX_SPAWN_SETSID */
#include "base/process.h"

#include "base/clock.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef POSIX_SPAWN_SETSID /* the BSDs */
#define POSIX_SPAWN_SETSID POSIX_SPAWN_SETPGROUP
#endif

extern char **environ; /* NOLINT(readability-redundant-declaration) */

enum { RUN_LIMIT_MS = 5000, FIRST_SPARE_FD = 10 };

/*
 * A script that kills the process group $0 and, where /proc tells, the rest of the session $0. Only
 * the kernel's word will do: what ps lists depends on the system and on the environment. A /proc
 * that gives the shell another number than its own belongs to another PID namespace.
 */
#define KILL_SESSION                                                                   \
    "kill -s KILL -- -$0; "                                                            \
    "read -r self _ </proc/self/stat && [ $self = $$ ] && cd /proc && "                \
    "for stat in $(LC_ALL=C grep -l \") . [0-9]* [0-9]* $0 [^)]*$\" [0-9]*/stat); do " \
    "kill -s KILL ${stat%/stat}; done"

static bool spawn(struct process *process, const struct process_plan *plan, int group_flag,
                  struct error *error)
{
    int output[2];
    if (!process_pipe(output, error))
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int fd = 0; fd < plan->fd_count; fd++) {
        int from = plan->fds[fd] == PROCESS_OUTPUT          ? output[1]
                   : plan->fds[fd] == PROCESS_OUTPUT_READER ? output[0]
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
    pid_t pid;
    int cause = posix_spawnp(&pid, plan->argv[0], &actions, &attributes, argv.taken, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(output[1]);
    if (cause == 0) {
        *process = (struct process){pid, .output_fd = output[0]};
        return true;
    }
    close(output[0]);
    error_set(error, "cannot run %s: %s", plan->argv[0], strerror(cause));
    errno = cause;
    return false;
}

bool keeper_start(struct keeper *keeper, const char *const *argv, struct error *error)
{
    int ends[2];
    if (!process_pipe(ends, error))
        return false;
    struct process shell = {0};
    struct process_plan plan = {argv, {ends[0], PROCESS_NULL, PROCESS_NULL}, .fd_count = 3};
    bool started = spawn(&shell, &plan, POSIX_SPAWN_SETPGROUP, error);
    close(ends[0]);
    close(started ? shell.output_fd : ends[1]);
    *keeper = (struct keeper){shell.pid, ends[1]};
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
    return process->pid ? process->output_fd : -1;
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

bool process_read_all(const struct process *process, struct buffer *text, int64_t deadline_ms)
{
    for (;;) {
        struct pollfd input = {.fd = process->output_fd, .events = POLLIN};
        int ready = poll(&input, 1, clock_timeout_ms(deadline_ms));
        if (ready == 0)
            return false;
        char chunk[4096];
        ssize_t count = ready > 0 ? read(input.fd, chunk, sizeof chunk) : -1;
        if (count == 0)
            return true;
        if (count > 0 && text)
            buffer_add(text, chunk, (size_t)count);
    }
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
    close(process->output_fd);
    *process = (struct process){0};
    while (waitpid(pid, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

bool process_run(const char *const *argv, struct buffer *text, struct error *error)
{
    struct process_plan plan = {
        argv, {PROCESS_NULL, PROCESS_OUTPUT, PROCESS_OUTPUT}, .fd_count = 3, .ends_itself = true};
    struct process process;
    if (!process_start(&process, &plan, error))
        return false;
    bool ended = process_read_all(&process, text, clock_now_ms() + RUN_LIMIT_MS);
    if (process_end(&process, !ended) == 0)
        return true;
    if (!ended)
        return FAIL(error, "%s does not answer", argv[0]);
    const char *said = buffer_text(text);
    return FAIL(error, "%s failed: %.*s", argv[0], (int)strcspn(said, "\n"), said);
}
