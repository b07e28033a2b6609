/*
 * Learns how far behind the terminal is. A full one shows in poll(), but the buffers of a pty, or
 * of ssh, can hide many seconds of output. So status queries go out among the frames, one at a
 * time, and only so much may be drawn behind one until its answer has come back as a key.
 */
#ifndef DISPLAY_PULSE_H
#define DISPLAY_PULSE_H

#include <stdbool.h>
#include <stdint.h>

/* Set `fd` in a zeroed one. Amounts drawn are in bytes of commands. */
struct pulse {
    int fd;
    int64_t full_ms;     /* since when the terminal has had no room, or 0 */
    int64_t asked_ms;    /* when the latest query was sent */
    int64_t quickest_ms; /* of the answers; 0 before the first, and some terminals give none */
    bool awaited;        /* the query has had no answer, and can still get one */
    int64_t before;      /* drawn between the latest two queries */
    int64_t behind;      /* drawn since; the owner adds to it */
    int64_t quota;       /* what may be drawn behind a query */
};

/* False if the terminal is full, or the quota is used up. */
bool pulse_has_room(struct pulse *pulse, int64_t now_ms);

/* True if a query is due, which the caller must then send. */
bool pulse_ask(struct pulse *pulse, int64_t now_ms);

/* Takes the answer. The later it is, the smaller the next quota. */
void pulse_answer(struct pulse *pulse, int64_t now_ms);

/* From when the terminal counts as stalled, if nothing changes; or CLOCK_NEVER. */
int64_t pulse_stall_ms(const struct pulse *pulse);

/* When to stop holding frames back for a terminal that has never answered; or CLOCK_NEVER. */
int64_t pulse_give_up_ms(const struct pulse *pulse);

#endif
