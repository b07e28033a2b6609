/* Feeds an playlist's frames to the interface's picture scene. */
#ifndef APP_PROJECTOR_H
#define APP_PROJECTOR_H

#include "media/playlist.h"
#include "ui/ui.h"

#include <poll.h>

/* Set `playlist`, which it borrows, and `last_ms` in a zeroed one. With no playlist it does nothing. */
struct projector {
    struct playlist *playlist;
    struct canvas canvas; /* of the size asked for, which may be none */
    bool playing;
    int64_t last_ms; /* of the last service; the clip's clock stands while it is not playing */
    int told_place, told_faults;
};

void projector_close(struct projector *projector);

/* Serves REQUEST_PICTURES. */
void projector_serve(struct projector *projector, const struct request *request);

/* Fills one entry for poll(), and returns when to call projector_service regardless. */
int64_t projector_prepare(const struct projector *projector, struct pollfd *fd);

/* Fails when no file is left to show. */
bool projector_service(struct projector *projector, const struct pollfd *fd, int64_t now_ms,
                       struct error *error);

/* Sends the frame that is due, if it is new. Call it only when that can be shown. */
void projector_project(struct projector *projector, struct ui *ui, int64_t now_ms);

#endif
