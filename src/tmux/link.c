#include "tmux/link.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/text.h"
#include "tmux/quote.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool link_open(struct link *link, const char *const *argv, struct error *error)
{
    int input[2];
    if (!process_pipe(input, error))
        return false;
    /*
     * A server that this client starts inherits both ends of the output pipe as 3 and 4. The read
     * end lets it finish writing after we are killed; otherwise tmux (3.2a to 3.6a) waits for ever
     * to deliver that output. The write end delays our end of file until the server has gone.
     */
    struct process_plan plan = {
        argv,
        {input[0], PROCESS_OUTPUT, PROCESS_OUTPUT, PROCESS_OUTPUT_READER, PROCESS_OUTPUT},
        .fd_count = 5};
    bool started = process_start(&link->client, &plan, error);
    close(input[0]);
    if (!started) {
        close(input[1]);
        return false;
    }
    link->to_fd = input[1];
    fcntl(link->to_fd, F_SETFL, O_NONBLOCK);
    /* Lines written before the client's own command has run could overtake it. */
    link->waiting = 1;
    link->heard_ms = clock_now_ms();
    return true;
}

void link_send(struct link *link, const char *format, ...)
{
    size_t start = link->outbox.length;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&link->outbox, format, arguments);
    va_end(arguments);
    buffer_add_text(&link->outbox, "\n");
    if (link->trace)
        fprintf(link->trace, "%s: %s", link->name, link->outbox.data + start);
    if (link->waiting++ == 0)
        link->heard_ms = clock_now_ms();
}

void link_send_buffer(struct link *link, struct buffer *command)
{
    link_send(link, "%s", buffer_text(command));
    buffer_close(command);
}

void link_send_about(struct link *link, const char *command, const char *last_argument)
{
    struct buffer line = {0};
    buffer_add_text(&line, command);
    quote_argument(&line, last_argument);
    link_send_buffer(link, &line);
}

void link_ping(struct link *link)
{
    link_send(link, "has-session");
}

static bool has_mail(const struct link *link)
{
    return link->greeted && link->outbox.length > 0;
}

void link_flush(struct link *link)
{
    ssize_t count = has_mail(link) ? write(link->to_fd, link->outbox.data, link->outbox.length) : 0;
    if (count > 0)
        buffer_drop(&link->outbox, (size_t)count);
}

static void handle(void *context, const struct control_event *event)
{
    struct link *link = context;
    bool failed = event->kind == CONTROL_ERROR && !(link->tolerant && event->asked);
    if (event->kind == CONTROL_REPLY && !link->greeted) {
        link->greeted = true;
        link->server_pid = link->starts_server ? (pid_t)strtol(event->text, NULL, 10) : 0;
        link->waiting--;
    }
    link->waiting -= event->asked;
    if (!link->broken && (failed || event->kind == CONTROL_STRAY))
        error_set(&link->complaint, "%.*s", (int)strcspn(event->text, "\n"), event->text);
    link->broken |= failed || (event->kind == CONTROL_NOTICE && text_after(event->text, "%exit"));
    if (link->handler)
        link->handler(link->context, event);
}

static int64_t patience_end_ms(const struct link *link, int patience_ms)
{
    return link->waiting > 0 && !link->patient ? link->heard_ms + patience_ms : CLOCK_NEVER;
}

bool link_is_late(const struct link *link, int patience_ms)
{
    return clock_now_ms() >= patience_end_ms(link, patience_ms);
}

int64_t link_prepare(const struct link *link, struct pollfd *fds)
{
    fds[0] = (struct pollfd){.fd = process_fd(&link->client), .events = POLLIN};
    fds[1] = (struct pollfd){.fd = has_mail(link) ? link->to_fd : -1, .events = POLLOUT};
    return patience_end_ms(link, LINK_PATIENCE_MS);
}

bool link_service(struct link *link, const struct pollfd *fds, struct error *error)
{
    bool overdue = link_is_late(link, LINK_PATIENCE_MS);
    /* After we were stopped, or busy, the answer may be there without poll() having seen it. */
    if (fds[0].revents || (overdue && poll(&(struct pollfd){fds[0].fd, POLLIN, 0}, 1, 0) > 0)) {
        char chunk[16 * 1024];
        ssize_t count = read(fds[0].fd, chunk, sizeof chunk);
        if (count > 0)
            control_feed(&link->parser, chunk, (size_t)count, handle, link);
        link->broken |= count == 0;
        link->heard_ms = clock_now_ms();
    } else if (overdue) {
        return FAIL(error, "tmux has not answered for %d seconds; start again",
                    LINK_PATIENCE_MS / 1000);
    }
    if (link->broken && link->complaint.text[0])
        return FAIL(error, "tmux failed: %s", link->complaint.text);
    if (link->broken)
        return FAIL(error, LINK_ENDED_MESSAGE);
    link_flush(link);
    return true;
}

bool link_settle(struct link *links, int count, struct error *error)
{
    struct pollfd *fds = alloc_zeroed((size_t)count * LINK_POLL_FDS, sizeof *fds);
    bool good = true;
    while (good) {
        int64_t deadline_ms = CLOCK_NEVER;
        for (int i = 0; i < count; i++) {
            int64_t link_deadline_ms = link_prepare(&links[i], &fds[i * LINK_POLL_FDS]);
            deadline_ms = MIN(deadline_ms, link_deadline_ms);
        }
        if (deadline_ms == CLOCK_NEVER)
            break;
        poll(fds, (nfds_t)count * LINK_POLL_FDS, clock_timeout_ms(deadline_ms));
        for (int i = 0; good && i < count; i++)
            good = link_service(&links[i], &fds[i * LINK_POLL_FDS], error);
    }
    free(fds);
    return good;
}

void link_hang_up(struct link *link)
{
    if (link->client.pid && link->to_fd >= 0)
        close(link->to_fd);
    link->to_fd = -1;
}

void link_close(struct link *link, int64_t deadline_ms)
{
    link_hang_up(link);
    if (link->client.pid) {
        bool gone = process_read_all(&link->client, NULL, deadline_ms);
        if (!gone && link->server_pid > 0)
            kill(link->server_pid, SIGKILL);
        process_end(&link->client, !gone);
    }
    control_close(&link->parser);
    buffer_close(&link->outbox);
    *link = (struct link){0};
}
