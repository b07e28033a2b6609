/* Keeps frames from outrunning tmux and the host's terminal, and tells `pace` what they do. */
#ifndef DISPLAY_VIDEO_H
#define DISPLAY_VIDEO_H

#include "display/pace.h"
#include "display/screen.h"
#include "display/terminal.h"

/* Set the first two in a zeroed one. */
struct video {
    struct screen *screen;
    const struct terminal *terminal;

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
    } ack;

    /*
     * Lets the host see whole frames only. Passed on cell by cell, a busy picture outruns the
     * terminal, and tmux then drops its output and redraws ten times a second. But tmux draws no
     * pane's output on a terminal that has a message, and a new message brings a redraw, which is
     * never dropped. So the text line is sent as a message, anew for each frame.
     */
    struct frame_hold {
        bool wanted;   /* frames are busy, and the link has room for them whole */
        bool barred;   /* by the x-ray's panel, or the version of tmux */
        bool was_busy; /* the last frame was, whatever the room */
        bool held;
        bool lasting; /* it is not renewed, as the host is stalled while guests watch on */
    } hold;

    struct overrun overrun; /* is looked for where a hold is barred */
    struct pace pace;
    bool urgent;        /* the last frame was */
    int64_t full_ms;    /* since when poll() has found no room in the terminal, or 0 */
    int64_t climbed_ms; /* by when a frame with no ack has passed the nest */
    int64_t changed_bytes,
        whole_bytes; /* what the terminal gets for the last frame; for a redraw */
};

/*
 * False while the last frame is on its way, or the terminal is behind. Guests outlast a stall, and
 * urgent frames do not wait for one.
 */
bool video_is_ready(struct video *video);

/* True while a frame that is followed up the nest has yet to come out at the top. */
bool video_is_climbing(const struct video *video);

/* True if the host's terminal has taken nothing, or not answered, for a second. */
bool video_is_stalled(const struct video *video);

/* What the next frame may cost. The display must be ready. */
struct budget video_budget(struct video *video);

/* Sends a status query if one is due. True if it did. */
bool video_query(struct video *video);

/* Call once quality's frame is sent. It may have `changed` pixels or `reworded` the text line. */
void video_sent(struct video *video, struct nest *nest, const struct quality *quality, bool changed,
                bool reworded);

/* Call when the screen has been switched to a new nest, whose picture may be `restless`. */
void video_switched(struct video *video, struct nest *nest, bool restless);

/* Call when the terminal has been given up. */
void video_leave(struct video *video);

/*
 * Call before poll(), which must return by the time given, with the nest that is in sight, or null;
 * and after it, once input is read.
 */
int64_t video_prepare(struct video *video, struct nest *nest);
void video_service(struct video *video);

#endif
