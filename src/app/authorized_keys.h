/*
 * A friend's lines in sshd's authorized_keys. No byte of another line is ever moved or written:
 * new lines are appended, and old ones are then overwritten with spaces. So a kill or a full disk
 * cannot lock the owner out, the file keeps its links, and a shell's >> keeps pointing at it.
 */
#ifndef APP_AUTHORIZED_KEYS_H
#define APP_AUTHORIZED_KEYS_H

#include "base/buffer.h"
#include "base/error.h"

/* A line is INVITATION_START, a command, '" ', a key, INVITATION_MARK and the friend's name. */
#define INVITATION_START "restrict,pty,command=\""
#define INVITATION_MARK " snakemux:"

struct invitation {
    const char *name;
    struct buffer command; /* quoted for sshd */
    struct buffer keys;    /* "TYPE KEY\n" for each; with none, it takes the name's lines away */
};

void invitation_write(const struct invitation *invitation, struct buffer *lines);

/*
 * Gives the file one line for each key, and none other of that name. The keys that the name has
 * there already join the invitation, unless it has none. New lines go out through `append_fd`.
 * Returns how many lines of that name there were, or -1.
 */
int authorized_keys_update(const char *path, int append_fd, struct invitation *invitation,
                           struct error *error);

#endif
