/*
 * Measures what a frame may cost: the time that tmux takes, and the bytes that the way to the
 * host's terminal carries. The buffers of a pty, or of ssh, can hide many seconds of output. But
 * each answer to a status query shows that all before it has arrived, and how late it comes shows
 * how fast the way is. Every call is given the time.
 */
#ifndef DISPLAY_PACE_H
#define DISPLAY_PACE_H

#include "display/clients.h"
#include "display/quality.h"

/* A zeroed one is ready for use. Bytes are the terminal's, as canvas_weigh reckons them. */
struct pace {
    int64_t before, spread_ms; /* bytes ahead of the awaited query, and how long they took to go */
    int64_t behind, first_ms;  /* bytes since the latest query, and when the first went */
    int64_t burst, burst_ms;   /* bytes that have arrived with more behind them, and the same */
    int64_t rate;              /* bytes a second, 0 until the first picture has arrived */

    int64_t seeming_rate;       /* by the last answer alone */
    int64_t sent_ms, landed_ms; /* of the last picture; the second is 0 while it is on its way */
    int stretches;              /* of that, if it is being timed */
    double stretch_ms;          /* what a stretch has cost of late */
};

struct budget pace_budget(const struct pace *pace, const struct client *host, int64_t now_ms);

/* Call when a new picture is sent. */
void pace_send(struct pace *pace, int stretches, int64_t now_ms);

/* Call whenever all that was sent has been drawn. Returns when the picture comes to rest. */
int64_t pace_land(struct pace *pace, int64_t now_ms);

/* Counts a frame that the next query cannot overtake. */
void pace_count(struct pace *pace, int64_t bytes, int64_t now_ms);

/* True if a query is due, which the caller must then send. */
bool pace_ask(struct pace *pace, const struct client *host, int64_t now_ms);

/* Call whenever an answer may have come. */
void pace_hear(struct pace *pace, const struct client *host);

/* From when another frame would not just wait behind the others, unless an answer comes first. */
int64_t pace_room_ms(const struct pace *pace, const struct client *host);

/*
 * One burst can make tmux drop a terminal's output and redraw ten times a second, which goes on
 * until 100 ms pass with next to no output. So frames then have a lull. A terminal that this never
 * helps for long gets its lulls ever more seldom. A zeroed one is ready for use.
 */
struct overrun {
    int64_t dropped;          /* bytes, at the last look; 0 if that was before a lull */
    int lulls;                /* in a row */
    int64_t lull_ms, look_ms; /* when the lull ends, and when the next look is due */
};

/* True if a look at tmux's count of dropped bytes is due. Give that count to overrun_hear. */
bool overrun_ask(struct overrun *overrun, int64_t now_ms);
void overrun_hear(struct overrun *overrun, int64_t dropped, int64_t now_ms);

#endif
