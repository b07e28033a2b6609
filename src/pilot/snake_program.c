#include "pilot/snake_program.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/table.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_ANSWER = 200 };

/* One that is so far behind is spared further requests, so that it can catch up. */
enum { MOST_OWED = 2 };

/* No pipe tells of its exit: it may close them early, or leave them to a child. */
enum { LOOK_EVERY_MS = 5, GRACE_MS = 300 };

/* For a request that is longer than a pipe holds, as on a huge maze. */
enum { SENDING_MS = 4 };

bool snake_program_name(struct snake_program *program, const char *path, int length)
{
    const char *folder = memchr(path, '/', (size_t)length) ? "" : "./";
    if (snprintf(program->path, PROGRAM_PATH_SIZE, "%s%.*s", folder, length, path) >=
        PROGRAM_PATH_SIZE)
        return false;
    text_copy_printable(program->name, sizeof program->name, strrchr(program->path, '/') + 1);
    return true;
}

bool snake_program_check(const struct snake_program *program, struct error *error)
{
    const char *path = program->path;
    struct stat file;
    if (stat(path, &file) != 0)
        return FAIL(error, "cannot run %s: %s", path, strerror(errno));
    if (!S_ISREG(file.st_mode))
        return FAIL(error, "cannot run %s: it is not a file", path);
    if (access(path, X_OK) != 0)
        return FAIL(error, "cannot run %s: it is not executable; see chmod +x", path);
    char line[256] = "";
    FILE *text = fopen(path, "r");
    bool is_script = text && fgets(line, sizeof line, text) && strstr(line, "#!");
    if (text)
        fclose(text);
    if (is_script && (text_after(line, "\xef\xbb\xbf") || strchr(line, '\r')))
        return FAIL(error, "cannot run %s: save it with LF line ends, not CRLF, and no BOM", path);
    return true;
}

struct run {
    struct snake_program *program;
    struct process process; /* none once it has been ended */
    int its_input;          /* held, so that a write raises no SIGPIPE and unread bytes show */
    int64_t written;

    struct buffer next;   /* the request for this move, until it is its turn */
    struct buffer unsent; /* the rest of the one before */
    int owed;             /* answers: only the last of them can be for this move */
    struct buffer line;   /* an answer so far */
    bool asked, answered; /* for this move */
    enum direction answer;

    bool has_answered; /* ever */
    int64_t asked_ms, progress_ms;
    struct error fault;
};

/* It is reaped only after its session is killed, so that its number cannot be a stranger's. */
static void kill_all(struct run *run)
{
    keeper_close(&run->process.keeper);
    last_words_read(&run->program->log, &run->process);
    process_end(&run->process, true);
}

/* Ends it for the fault that has been set. */
static void give_up(struct run *run)
{
    struct error message;
    kill_all(run);
    error_set(&message, "snakemux: %s %s", run->program->path, run->fault.text);
    last_words_add(&run->program->log, message.text);
}

struct run *run_start(struct snake_program *program)
{
    struct run *run = alloc_zeroed(1, sizeof *run);
    int input[2];
    struct error error;
    bool piped = process_pipe(input, &error);
    struct process_plan plan = {
        (const char *[]){program->path, NULL},
        {input[0], PROCESS_PIPE, program->keeps_errors ? PROCESS_PIPE : STDERR_FILENO},
        .fd_count = 3};
    *run = (struct run){program, .its_input = input[0]};
    if (piped && process_start(&run->process, &plan, &error)) {
        fcntl(input[1], F_SETFL, O_NONBLOCK);
        run->process.fds[STREAM_INPUT] = input[1];
        return run;
    }
    error_set(&run->fault, "cannot start: %s",
              errno == ENOEXEC  ? "it needs a first line such as #!/usr/bin/env python3"
              : errno == ENOENT ? "what its first line names is not installed"
                                : error.text);
    if (piped)
        close(input[1]);
    give_up(run);
    return run;
}

const char *run_fault(const struct run *run)
{
    return run->fault.text[0] ? run->fault.text : NULL;
}

static void write_input(struct run *run)
{
    if (run->next.length && !run->unsent.length && run->owed < MOST_OWED) {
        struct buffer empty = run->unsent;
        run->unsent = run->next;
        run->next = empty;
        run->owed++;
    }
    size_t count = process_write(&run->process, &run->unsent);
    run->written += (int64_t)count;
    if (count)
        run->progress_ms = clock_now_ms();
}

/* Takes a whole line. False if it is no answer. */
static bool hear(struct run *run, const char *said, int length)
{
    struct string word = text_printf("%.*s", length, said);
    const char *const *name = TABLE_FIND(direction_names, word.text);
    if (!name)
        return FAIL(&run->fault, "answered '%.40s', not up, down, left or right", word.text);
    if (run->owed == 0)
        return FAIL(&run->fault, "floods its output: more answers than requests");
    run->answered = --run->owed == 0 && !run->next.length;
    run->answer = (enum direction)(name - direction_names);
    run->has_answered = true;
    run->progress_ms = clock_now_ms();
    return true;
}

/* Blank lines, and spaces or a CR round an answer, are passed over. */
static bool read_output(struct run *run)
{
    char bytes[4 * LONGEST_ANSWER];
    struct buffer *line = &run->line;
    size_t count = process_read(&run->process, STREAM_OUTPUT, bytes, sizeof bytes);
    for (size_t i = 0; i < count; i++) {
        buffer_add(line, bytes[i] ? &bytes[i] : "?", 1);
        const char *said = line->data + strspn(line->data, " \t\r\n");
        int length = (int)strlen(said);
        if (line->length > LONGEST_ANSWER)
            return FAIL(&run->fault, "floods its output with '%.20s...'", said);
        if (bytes[i] != '\n' || !length)
            continue;
        while (isspace(said[length - 1] & 255))
            length--;
        if (!hear(run, said, length))
            return false;
        buffer_clear(line);
    }
    return true;
}

/* For one that has said nothing new. False if it never will. */
static bool check_life(struct run *run)
{
    siginfo_t end;
    int unread = 0, seconds = PROGRAM_SILENCE_MS / 1000;
    if (process_has_exited(&run->process, false, &end))
        return end.si_code == CLD_EXITED
                   ? FAIL(&run->fault, "exited with status %d", end.si_status)
                   : FAIL(&run->fault, "was killed: %s", strsignal(end.si_status));
    if (clock_now_ms() - run->progress_ms < PROGRAM_SILENCE_MS)
        return true;
    ioctl(run->its_input, FIONREAD, &unread);
    if (unread == run->written)
        return FAIL(&run->fault, "has not read its input in %d seconds", seconds);
    return FAIL(&run->fault, "has not answered in %d seconds; does it flush?", seconds);
}

/* Waits at most so long for one of its pipes, and serves those that are ready. */
static void serve(struct run *run, int most_ms)
{
    const int *pipes = run->process.fds;
    struct pollfd fds[STREAM_COUNT] = {{run->unsent.length ? pipes[STREAM_INPUT] : -1, POLLOUT, 0},
                                       {pipes[STREAM_OUTPUT], POLLIN, 0},
                                       {pipes[STREAM_ERRORS], POLLIN, 0}};
    if (poll(fds, STREAM_COUNT, most_ms) < 0)
        return;
    if (fds[STREAM_ERRORS].revents)
        last_words_read(&run->program->log, &run->process);
    bool well = !fds[STREAM_OUTPUT].revents || read_output(run);
    if (well)
        write_input(run);
    if (well && (!fds[STREAM_OUTPUT].revents || pipes[STREAM_OUTPUT] < 0))
        well = check_life(run);
    if (!well)
        give_up(run);
}

void run_ask(struct run *run, const struct buffer *request)
{
    if (run_fault(run))
        return;
    buffer_clear(&run->next);
    buffer_add(&run->next, request->data, request->length);
    run->asked = true;
    run->answered = false;
    run->asked_ms = clock_now_ms();
    write_input(run);
    for (int64_t until_ms = run->asked_ms + SENDING_MS;
         run->unsent.length && run->owed == 1 && !run_fault(run) && clock_now_ms() < until_ms;)
        serve(run, 1);
}

static bool is_awaited(const struct run *run)
{
    return run->asked && !run->answered && !run_fault(run);
}

bool run_wait(struct run *run, int most_ms)
{
    int64_t now_ms = clock_now_ms(), until_ms = most_ms < 0 ? CLOCK_NEVER : now_ms + most_ms;
    int64_t due_ms = run->has_answered ? run->asked_ms + PROGRAM_ANSWER_MS : CLOCK_NEVER;
    until_ms = MIN(until_ms, due_ms);
    for (bool first = true; is_awaited(run) && (first || now_ms < until_ms); first = false) {
        serve(run, (int)MIN(MAX(until_ms - now_ms, 0), LOOK_EVERY_MS));
        now_ms = clock_now_ms();
    }
    return !is_awaited(run) || now_ms >= due_ms;
}

bool run_take(struct run *run, enum direction *answer)
{
    if (is_awaited(run))
        serve(run, 0);
    bool answered = run->asked && run->answered;
    buffer_clear(&run->next);
    run->asked = false;
    *answer = run->answer;
    return answered;
}

void run_end(struct run *run)
{
    if (!run)
        return;
    siginfo_t end;
    if (run->process.pid)
        process_close_pipe(&run->process, STREAM_INPUT);
    for (int64_t until_ms = clock_now_ms() + GRACE_MS;
         run->process.pid && !process_has_exited(&run->process, false, &end) &&
         clock_now_ms() < until_ms;) {
        last_words_read(&run->program->log, &run->process);
        poll(NULL, 0, 1);
    }
    kill_all(run);
    if (run->its_input >= 0)
        close(run->its_input);
    buffer_close(&run->next);
    buffer_close(&run->unsent);
    buffer_close(&run->line);
    free(run);
}
