/*
 * A control-mode client and the pipes to it. Each command goes on a line of its own, so that each
 * gets exactly one reply and `waiting` can count them.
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

/* A zeroed link is closed. */
struct link {
    /* The owner may set these at any time. */
    control_handler *handler; /* sees every event */
    void *context;
    bool starts_server; /* its arguments start a server, and print the id of that process */
    bool tolerant;      /* a failed command is left to the handler, and does not break the link */
    bool patient;       /* a reply may take for ever */
    FILE *trace;        /* gets each command, after `name` */
    char name[16];

    struct process client;
    pid_t server_pid; /* of the server that this client started, or 0 */
    int to_fd;
    struct control parser;
    struct buffer outbox;
    bool greeted; /* the command in its arguments has run */
    int waiting;
    int64_t heard_ms; /* when it last spoke, or last had nothing to say */
    bool broken;
    struct error complaint; /* tmux's last words, for when the link breaks */
};

/* Starts `argv`, a tmux with -C. Whether or not it fails, end with link_close. */
bool link_open(struct link *link, const char *const *argv, struct error *error);

/* Queue one command; link_flush or link_service sends them. */
void link_send(struct link *link, const char *format, ...) PRINTF_LIKE(2);
void link_send_buffer(struct link *link, struct buffer *command); /* and closes the buffer */
void link_send_about(struct link *link, const char *command, const char *last_argument);
void link_flush(struct link *link);

/* Sends a command that does nothing, so that silence will be noticed. */
void link_ping(struct link *link);

/* Fills LINK_POLL_FDS entries for poll(), and returns when the link must next be serviced. */
int64_t link_prepare(const struct link *link, struct pollfd *fds);

/* Reads and writes after poll(). Fails if tmux has gone, refused a command or fallen silent. */
bool link_service(struct link *link, const struct pollfd *fds, struct error *error);

/* True if a reply is owed and tmux has been silent for that long. */
bool link_is_late(const struct link *link, int patience_ms);

/* Services an array of links, none patient, until every command has its reply. */
bool link_settle(struct link *links, int count, struct error *error);

/* Tells the client to leave, without waiting, so that several can leave side by side. */
void link_hang_up(struct link *link);

/* Hangs up and waits for the client, and any server it started. Kills them at the deadline. */
void link_close(struct link *link, int64_t deadline_ms);

#endif
