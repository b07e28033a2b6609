/* Serves the interface's requests. */
#ifndef APP_REQUESTS_H
#define APP_REQUESTS_H

#include "app/projector.h"
#include "media/child.h"

/* Set the first two, which it borrows, in a zeroed one. */
struct requests {
    struct projector *projector;
    struct child *child; /* or null */
    int day;               /* of the last daily challenge that was opened, or 0 */
    bool owes_score;       /* a game has ended, and there was trouble in storing it */
    uint64_t lost_id; /* of a game that has ended, and could not be stored at all; or 0 */

    /* The interface has asked to quit. */
    bool quit, failed;
    struct error farewell; /* a line to print, the cause of the failure, or empty */
};

void requests_serve(struct requests *requests, struct ui *ui);

#endif
