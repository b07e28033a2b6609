#include "tmux/link.h"

#include "base/clock.h"
#include "base/text.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static void ignore(void *context, const struct control_event *event)
{
    (void)context, (void)event;
}

const struct listener link_must_succeed = {NULL, NULL}, link_may_fail = {ignore, NULL};

void link_open(struct link *link, const char *const *argv)
{
    /*
     * A server that this client starts inherits both ends of the output pipe as 3 and 4. The read
     * end lets it finish writing after we are killed; otherwise tmux (3.2a to 3.6a) waits for ever
     * to deliver that output. The write end delays our end of file until the server has gone.
     */
    struct process_plan plan = {
        argv,
        {PROCESS_PIPE, PROCESS_PIPE, PROCESS_OUTPUT, PROCESS_OUTPUT_READER, PROCESS_OUTPUT},
        .fd_count = 5,
        .ends_itself = true};
    link->broken = !process_start(&link->client, &plan, &link->complaint);
    link->heard_ms = clock_now_ms();
}

bool link_is_idle(const struct link *link)
{
    return !link->client.pid ||
           (link->greeted && !link->leave_ms && link->answered == link->queue.length);
}

void link_ask(struct link *link, struct listener reply, const char *format, ...)
{
    size_t start = link->outbox.length;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&link->outbox, format, arguments);
    va_end(arguments);
    buffer_add_text(&link->outbox, "\n");
    if (link->trace)
        fprintf(link->trace, "%s: %s", link->name, link->outbox.data + start);
    if (link_is_idle(link))
        link->heard_ms = clock_now_ms();
    buffer_add(&link->queue, &reply, sizeof reply);
}

void link_ping(struct link *link)
{
    link_send(link, "has-session");
}

/* Lines written before the client's own command has run could overtake it. */
static bool has_mail(const struct link *link)
{
    return link->greeted && !link->held && !link->leave_ms && link->outbox.length > 0;
}

void link_flush(struct link *link)
{
    if (has_mail(link))
        process_write(&link->client, &link->outbox);
}

static void handle(void *context, const struct control_event *event)
{
    struct link *link = context;
    bool is_reply = event->kind == CONTROL_REPLY || event->kind == CONTROL_ERROR;
    struct listener listener = is_reply ? link_must_succeed : link->listener;
    if (event->asked && link->answered < link->queue.length) {
        memcpy(&listener, link->queue.data + link->answered, sizeof listener);
        link->answered += sizeof listener;
    } else if (event->kind == CONTROL_REPLY && !link->greeted) {
        link->greeted = true;
        link->server_pid = (pid_t)strtol(event->text, NULL, 10);
    }
    bool failed = event->kind == CONTROL_ERROR && !listener.handler;
    if (!link->broken && (failed || event->kind == CONTROL_STRAY))
        error_set(&link->complaint, "tmux failed: %.*s", (int)strcspn(event->text, "\n"),
                  event->text);
    if (failed || (event->kind == CONTROL_NOTICE && text_after(event->text, "%exit")))
        link->broken = true;
    if (listener.handler)
        listener.handler(listener.context, event);
}

static int64_t patience_end_ms(const struct link *link, int patience_ms)
{
    return link_is_idle(link) || link->leave_ms ? CLOCK_NEVER : link->heard_ms + patience_ms;
}

bool link_is_late(const struct link *link, int patience_ms)
{
    return clock_now_ms() >= patience_end_ms(link, patience_ms);
}

int64_t link_prepare(struct link *link, struct pollfd *fds)
{
    link_flush(link);
    fds[0] = (struct pollfd){.fd = process_fd(&link->client), .events = POLLIN};
    fds[1] = (struct pollfd){has_mail(link) ? link->client.fds[STREAM_INPUT] : -1, POLLOUT, 0};
    if (link->leave_ms)
        return link->leave_ms;
    return link->broken ? 0 : patience_end_ms(link, LINK_PATIENCE_MS);
}

bool link_service(struct link *link, const struct pollfd *fds, struct error *error)
{
    if (link->leave_ms) {
        if (process_read_all(&link->client, NULL, 0) || clock_now_ms() >= link->leave_ms)
            link_close(link);
        return true;
    }
    bool overdue = link_is_late(link, LINK_PATIENCE_MS);
    /* After we were stopped, or busy, the answer may be there without poll() having seen it. */
    if (fds[0].revents || (overdue && poll(&(struct pollfd){fds[0].fd, POLLIN, 0}, 1, 0) > 0)) {
        char chunk[16 * 1024];
        size_t count = process_read(&link->client, STREAM_OUTPUT, chunk, sizeof chunk);
        control_feed(&link->parser, chunk, count, handle, link);
        link->broken = link->broken || process_fd(&link->client) < 0;
        buffer_drop(&link->queue, link->answered);
        link->answered = 0;
        link->heard_ms = clock_now_ms();
    } else if (overdue) {
        return FAIL(error, "tmux has not answered for %d seconds; start again",
                    LINK_PATIENCE_MS / 1000);
    }
    if (!link->broken)
        return true;
    if (link->complaint.text[0])
        return FAIL(error, "%s", link->complaint.text);
    link->vanished = link->greeted;
    /* A tmux that cannot fork its server, or accept its first client, dies without a word. */
    return FAIL(error, link->greeted ? LINK_ENDED_MESSAGE
                                     : "tmux ended as it started; the limit on processes (ulimit "
                                       "-u) or on open files (ulimit -n) may be too low");
}

void link_hang_up(struct link *link)
{
    if (!link->client.pid || link->leave_ms)
        return;
    process_close_pipe(&link->client, STREAM_INPUT);
    link->leave_ms = clock_now_ms() + LINK_CLOSE_MS;
}

void link_close(struct link *link)
{
    link_hang_up(link);
    if (link->client.pid) {
        if (!process_read_all(&link->client, NULL, link->leave_ms)) {
            kill(link->client.pid, SIGKILL);
            process_has_exited(&link->client, true, &(siginfo_t){0});
        }
        /* Only the server can still hold the pipe, and so the number is still its own. */
        if (!process_read_all(&link->client, NULL, 0) && link->server_pid > 0)
            kill(link->server_pid, SIGKILL);
        process_end(&link->client, false);
    }
    control_close(&link->parser);
    buffer_close(&link->outbox);
    buffer_close(&link->queue);
    *link = (struct link){0};
}
