/*
 * Keeps frames from outrunning tmux and the terminal. video.c learns when the next may go, and
 * video_quality.c chooses how much of it to draw. A game's frames need only `backlog`.
 */
#ifndef DISPLAY_VIDEO_H
#define DISPLAY_VIDEO_H

#include "display/backlog.h"
#include "display/input.h"
#include "display/screen.h"

/* Set the first three in a zeroed one. */
struct video {
    struct screen *screen;
    struct input *input; /* brings the terminal's answers, and is told of a stall */
    int terminal_fd;

    /*
     * Tells when a frame has come out at the top of the nest. A server's reply only says that it
     * has taken the frame in, and a nest that is fed faster than it drains throws work away and
     * redraws. So after each frame a digit is typed into the innermost pane, whose row is hidden
     * under the text line. It climbs behind the frame, and is read back from the screen's pane.
     *
     * A busy frame needs a second digit after that one. A client puts off drawing its own rows
     * while it has others to pass on, so the first may overtake them. And a client that has begun
     * to drop its output stops only after a lull, which the wait for the second gives it. Other
     * frames get one whenever the digits come round, or such a client would hold them to ten a
     * second for good.
     */
    struct frame_ack {
        int sent, seen; /* digits */
        bool twice;     /* another is to follow */
        bool arrived;   /* the wait has ended since video_service last ran */
        int64_t sent_ms, look_ms;
    } ack; /* zeroed for each new nest */

    /*
     * Lets the host see whole frames only. Passed on cell by cell, a busy picture outruns the
     * terminal, and tmux then drops its output and redraws ten times a second. But tmux draws no
     * pane's output on a terminal that has a message, and a new message brings a redraw, which is
     * never dropped. So the text line is sent as a message, anew for each frame.
     */
    struct frame_hold {
        bool wanted; /* the last frame was a busy one, and the link has room for it whole */
        bool barred; /* by the x-ray's panel, or the version of tmux; a plain redraw must do */
        bool held;
        bool lasting; /* it is not renewed, as the host is stalled while guests watch on */
    } hold;

    /* These two are zeroed when the terminal is given up. */
    struct backlog backlog;
    int64_t full_ms; /* since when poll() has found no room in the terminal, or 0 */

    struct canvas shown; /* the last picture; the owner closes it */
    int64_t frame_bytes; /* what the terminal gets for that */
};

/* False while the last frame is on its way, or the terminal is behind. Guests outlast a stall. */
bool video_is_ready(struct video *video);

/* True if there is a guest, or the host's terminal is neither stalled nor `hidden`. */
bool video_is_seen(const struct video *video, bool hidden);

/* Sends a status query if one is due and `may_query`, as the calls below do. True if it did. */
bool video_query(struct video *video, bool may_query);

/* Call once a frame is sent, which may have `changed` pixels or `reworded` the text line. */
void video_sent(struct video *video, struct nest *nest, const struct frame *frame, bool changed,
                bool reworded, bool may_query);

/* Call when the screen has been switched to a new nest, if its picture is restless. */
void video_switched(struct video *video, struct nest *nest);

/* Call before poll(), which must return by the time given; and after it, once input is read. */
int64_t video_prepare(struct video *video, struct nest *nest);
void video_service(struct video *video, bool may_query);

/*
 * What a frame costs is its changes of colour, each of which is parsed and written again by every
 * client above it. So while frames take too long, neighbouring dots share a colour, and then the
 * dots grow. They do so too for a slow link. A picture that rests is made exact. A zeroed one is
 * ready for use.
 */
struct quality {
    struct frame frame;   /* the last that was given; it borrows one of the canvases below */
    struct canvas exact;  /* the last picture that was lossy or restless */
    struct canvas steady; /* the same, but for changes too small to see */
    struct canvas rough;  /* that, as fine as tmux has time for */
    struct canvas coarse; /* or as the link has room for */
    struct canvas shown;  /* stacks of those two, and of earlier pictures */
    bool inexact;         /* `shown` may differ from `exact` */

    int grade, stretches; /* of the last picture; a stretch is a part of a row in one colour */
    int climbing;         /* pictures left in the climb from the quickest grade */
    int64_t sent_ms, landed_ms; /* of the last picture; the second is 0 while it is on its way */
    double stretch_ms;          /* what a stretch has cost of late */
};

/* The frame to draw for `frame`, within `most_bytes` if it can be. It lasts until the next call. */
const struct frame *quality_choose(struct quality *quality, const struct frame *frame,
                                   int64_t most_bytes, int64_t now_ms);

/* Call whenever all that was sent has been drawn. Returns when quality_rest is due, if ever. */
int64_t quality_land(struct quality *quality, int64_t now_ms);

/* The last frame, with more of it exact: about `most_bytes`, and at least one stack. */
const struct frame *quality_rest(struct quality *quality, int64_t most_bytes);
void quality_close(struct quality *quality);

#endif
