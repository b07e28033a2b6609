/* The tmux program. A client and a server must be one version, so it is looked up only once. */
#ifndef TMUX_PROGRAM_H
#define TMUX_PROGRAM_H

#include "base/buffer.h"
#include "base/error.h"

/* Sets `path` to the absolute path of the tmux in PATH. Fails if there is none or it is too old. */
bool program_find(struct buffer *path, struct error *error);

/* Judges what `tmux -V` printed. A build with no number, such as OpenBSD's, passes. */
bool program_is_new_enough(const char *version);

#endif
