/*
 * The command that the player is waiting for: the one that ran in the pane where they opened the
 * game. This judges looks at that pane, which app/outer.c takes.
 */
#ifndef APP_AWAITED_H
#define APP_AWAITED_H

#include "base/buffer.h"

#include <stdbool.h>
#include <sys/types.h>

/* A zeroed one waits for nothing. */
struct awaited {
    pid_t pane_pid; /* by which its pane is known; 0 once there is nothing to wait for */
    pid_t pid;      /* of the command, or 0 if that is not known */
    char name[64];  /* empty until the pane is known to run a command */
    char pane[16];  /* the id of that pane, or empty if it has closed */
    int busy_looks, idle_looks;
};

/* Takes "PANE_PID PID COMMAND LINE", as things stood when the player asked for the game. */
void awaited_begin(struct awaited *awaited, const char *origin);

/* Adds the tmux format of a look. */
void awaited_format(const struct awaited *awaited, struct buffer *format);

/* Takes what that expanded to. True, once, when the command has ended. */
bool awaited_look(struct awaited *awaited, const char *look);

#endif
