/* Another program as a source of frames: its process, its three pipes and what it hears. */
#ifndef MEDIA_CHILD_H
#define MEDIA_CHILD_H

#include "gfx/source.h"

/* What a shell adds to the number of a signal, for the status of a program that it ended. */
enum { SIGNAL_STATUS = 128 };

/* `argv` ends with null, and must outlast it. The program starts at the first service. */
struct source *child_new(const char *const *argv);

/*
 * Ends it and its children, within a second, prints its standard error and frees it. Returns its
 * exit status as a shell would, or 0 if it had to be stopped.
 */
int child_end(struct source *source);

#endif
