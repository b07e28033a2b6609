/* The tmux program. A client and a server must be one version, so it is looked up only once. */
#ifndef TMUX_PROGRAM_H
#define TMUX_PROGRAM_H

#include "base/buffer.h"
#include "base/error.h"
#include "tmux/version.h"

struct program {
    struct buffer path; /* absolute; the owner closes it */
    const struct version *version;
};

/* Gives the absolute path of a program in PATH. False if there is none. */
bool program_search(const char *name, struct buffer *path);

/* Finds the tmux in PATH. Fails if there is none or its version cannot be used. */
bool program_find(struct program *program, struct error *error);

#endif
