/* Another program as a source of frames: its process, its three pipes and what it hears. */
#ifndef MEDIA_CHILD_H
#define MEDIA_CHILD_H

#include "base/error.h"
#include "gfx/drawing.h"

#include <poll.h>

enum { CHILD_POLL_FDS = 3 };

struct child;

/* `argv` ends with null, and must outlast it. It needs a size before it is started. */
struct child *child_new(const char *const *argv);
bool child_start(struct child *child, struct error *error);

/* These queue a line for it, and never wait. A size that it has already is not sent again. */
void child_resize(struct child *child, int width, int height);
void child_press(struct child *child, const char *key);

/* Fills CHILD_POLL_FDS entries for poll(), and returns when to service it regardless. */
int64_t child_prepare(struct child *child, struct pollfd *fds);

/* Call right after poll(). Fails on a bad line. */
bool child_service(struct child *child, const struct pollfd *fds, struct error *error);

/* Its newest frame, if that is new and due; else null. It lasts until the next call of any kind. */
const struct drawing *child_take(struct child *child);

/* True once it has exited, and all that it wrote has been read. */
bool child_has_ended(const struct child *child);

/*
 * Ends it and its children, within a second, prints its standard error and frees it. Returns its
 * exit status as a shell would, or 0 if it had to be stopped.
 */
int child_end(struct child *child);

#endif
