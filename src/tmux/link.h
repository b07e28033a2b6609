/*
 * A control-mode client and the pipes to it. Each command goes on a line of its own, so that each
 * gets exactly one reply. Replies come in order, so a queue pairs them with their commands.
 */
#ifndef TMUX_LINK_H
#define TMUX_LINK_H

#include "base/process.h"
#include "tmux/control.h"

#include <poll.h>
#include <stdint.h>
#include <stdio.h>

enum { LINK_POLL_FDS = 2, LINK_PATIENCE_MS = 5000, LINK_CLOSE_MS = 700 };

#define LINK_ENDED_MESSAGE "one of the display's tmux processes has ended; start again"

/* What to do with an event. For a reply it gets CONTROL_REPLY or CONTROL_ERROR, and may send. */
struct listener {
    control_handler *handler;
    void *context;
};

/* For a reply: that a failure breaks the link, and that it does not matter. */
extern const struct listener link_must_succeed, link_may_fail;

/* A zeroed link is closed. */
struct link {
    /* The owner may set these at any time. */
    struct listener listener; /* of notices and of panes' output */
    bool held;                /* commands wait in the outbox */
    FILE *trace;              /* gets each command, after `name` */
    char name[16];

    struct process client;
    pid_t server_pid; /* that the command in its arguments printed, or 0 */
    struct control parser;
    struct buffer outbox;
    struct buffer queue; /* a listener for each reply that is owed, oldest first */
    size_t answered;     /* bytes at its front that are done with */
    bool greeted;        /* the command in its arguments has run */
    int64_t heard_ms;    /* when it last spoke, or last had nothing to say */
    int64_t leave_ms;    /* after a hang-up, when to kill it; else 0 */
    bool broken;
    bool vanished;          /* it broke because a tmux that had been running ended without a word */
    struct error complaint; /* why; or tmux's last words, for when the link breaks */
};

/* Starts `argv`, a tmux with -C. A failure shows in link_service. End with link_close. */
void link_open(struct link *link, const char *const *argv);

/* Queue one command, which link_flush or link_prepare sends. One from link_send must succeed. */
void link_ask(struct link *link, struct listener reply, const char *format, ...) PRINTF_LIKE(3);
#define link_send(link, ...) link_ask(link, link_must_succeed, __VA_ARGS__)
void link_flush(struct link *link);

/* Sends a command that does nothing, so that silence will be noticed. */
void link_ping(struct link *link);

/* True if every command has had its reply, or the link is closed. */
bool link_is_idle(const struct link *link);

/* True if a reply is owed and tmux has been silent for that long. */
bool link_is_late(const struct link *link, int patience_ms);

/* Flushes, fills LINK_POLL_FDS entries for poll(), and returns when to service it regardless. */
int64_t link_prepare(struct link *link, struct pollfd *fds);

/* Reads after poll(). Fails if tmux has gone, refused a command or fallen silent. */
bool link_service(struct link *link, const struct pollfd *fds, struct error *error);

/* Tells the client to leave, without waiting. link_service closes the link once it has gone. */
void link_hang_up(struct link *link);

/* Hangs up and waits for the client, and any server it started. LINK_CLOSE_MS later, kills them. */
void link_close(struct link *link);

#endif
