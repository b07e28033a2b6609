#include "base/process.h"

#include "base/clock.h"
#include "base/macros.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RUN_LIMIT_MS = 5000, FIRST_SPARE_FD = 10 };

/* A child that is given the reader of its own output is meant to finish after we are killed. */
static bool needs_keeper(const struct process_plan *plan)
{
    for (int fd = 0; fd < plan->fd_count; fd++)
        if (plan->fds[fd] == PROCESS_OUTPUT_READER)
            return false;
    return !plan->foreground && !plan->ends_itself;
}

/* Runs in the child, and returns only on failure. Not every posix_spawn can start a session. */
static void execute(const struct process_plan *plan, const int output[2])
{
    if (needs_keeper(plan))
        setsid();
    else if (!plan->foreground)
        setpgid(0, 0);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    for (int fd = 0; fd < plan->fd_count; fd++) {
        int from = plan->fds[fd] == PROCESS_OUTPUT          ? output[1]
                   : plan->fds[fd] == PROCESS_OUTPUT_READER ? output[0]
                   : plan->fds[fd] == PROCESS_NULL          ? open("/dev/null", O_RDWR | O_CLOEXEC)
                                                            : plan->fds[fd];
        if (from < 0 || dup2(from, fd) < 0 || fcntl(fd, F_SETFD, 0) < 0)
            return;
    }
    union { /* execvp does not write to argv, but its type predates const. */
        const char *const *given;
        char *const *taken;
    } argv = {plan->argv};
    execvp(plan->argv[0], argv.taken);
}

/* Closes our end of its pipe, and waits for it. */
static int reap(pid_t pid, int fd)
{
    int status;
    close(fd);
    while (waitpid(pid, &status, 0) < 0)
        if (errno != EINTR)
            return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static bool spawn(struct process *process, const struct process_plan *plan, struct error *error)
{
    int output[2], report[2];
    if (!process_pipe(output, error))
        return false;
    pid_t pid = process_pipe(report, error) ? fork() : -1;
    if (pid == 0) {
        execute(plan, output);
        _exit(write(report[1], &errno, sizeof errno) > 0);
    }
    int cause = errno;
    close(output[1]);
    close(report[1]);
    /* A program that has started closes the report unwritten. */
    bool started = pid > 0 && read(report[0], &cause, sizeof cause) == 0;
    close(report[0]);
    if (started) {
        *process = (struct process){pid, .output_fd = output[0]};
        return true;
    }
    if (pid > 0)
        reap(pid, output[0]);
    else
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
    struct process_plan plan = {
        argv, {ends[0], PROCESS_NULL, PROCESS_NULL}, .fd_count = 3, .ends_itself = true};
    bool started = spawn(&shell, &plan, error);
    close(ends[0]);
    close(started ? shell.output_fd : ends[1]);
    *keeper = (struct keeper){shell.pid, ends[1]};
    return started;
}

void keeper_close(struct keeper *keeper)
{
    if (keeper->pid)
        reap(keeper->pid, keeper->fd);
    *keeper = (struct keeper){0};
}

bool process_start(struct process *process, const struct process_plan *plan, struct error *error)
{
    if (!spawn(process, plan, error))
        return false;
    /* Unlike a process group, a session also holds the likes of timeout, which make their own. */
    char session[24];
    snprintf(session, sizeof session, "%ld", (long)process->pid);
    const char *argv[] = {KEEPER("kill -s KILL -- -$0 $(ps -o pid= -g $0)"), session, NULL};
    if (!needs_keeper(plan) || keeper_start(&process->keeper, argv, error))
        return true;
    process_end(process, true);
    return false;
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
    pid_t pid = process->pid;
    if (!pid)
        return -1;
    if (force)
        kill(process->keeper.pid ? -pid : pid, SIGKILL);
    if (process->keeper.pid) /* Its search would hold up a video that loops. */
        kill(process->keeper.pid, SIGKILL);
    keeper_close(&process->keeper);
    int output_fd = process->output_fd;
    *process = (struct process){0};
    return reap(pid, output_fd);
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
