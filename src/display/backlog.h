/*
 * How far behind the terminal is. The buffers of a pty, or of ssh, can hide many seconds of output.
 * So status queries go out among the frames, one at a time, and each answer shows that all before
 * it has arrived. How late it comes shows how fast the way there is.
 */
#ifndef DISPLAY_BACKLOG_H
#define DISPLAY_BACKLOG_H

#include <stdbool.h>
#include <stdint.h>

/* A zeroed one is ready for use. Bytes are the terminal's, as canvas_weigh reckons them. */
struct backlog {
    bool awaited;              /* the latest query has had no answer, and can still get one */
    int64_t asked_ms;          /* when that was sent */
    int64_t before, spread_ms; /* bytes between the latest two queries, and how long they took */
    int64_t behind;            /* bytes since the latest */
    int64_t first_ms, last_ms; /* when the first and the last of those went */
    int64_t quickest_ms; /* of the answers; 0 before the first, and some terminals give none */
    int64_t rate;        /* bytes a second, 0 until the first picture has arrived */
};

/* Counts a frame that the next query cannot overtake. */
void backlog_add(struct backlog *backlog, int64_t bytes, int64_t now_ms);

/* True if a query is due, which then counts as sent. */
bool backlog_ask(struct backlog *backlog, int64_t now_ms);
void backlog_answer(struct backlog *backlog, int64_t now_ms);

/* What a light frame may take: 200 ms of the link, or down to 150 where the trip takes time too. */
int64_t backlog_allowance(const struct backlog *backlog, int64_t now_ms);

/* False while another frame would only wait behind the others. */
bool backlog_has_room(const struct backlog *backlog, int64_t now_ms);

/* If there is no room: from when to ask, or to give up on the first answer. Else CLOCK_NEVER. */
int64_t backlog_due_ms(const struct backlog *backlog, int64_t now_ms);

#endif
