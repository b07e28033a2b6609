/*
 * Plays a picture or a stream of them. It holds two frames, the one that is due and the one being
 * read, and some bytes of a pipe. A frame that is replaced before it is drawn is dropped, which
 * keeps the clip's clock. No call waits for input, and errors give the cause alone.
 */
#ifndef MEDIA_CLIP_H
#define MEDIA_CLIP_H

#include "base/error.h"
#include "gfx/canvas.h"

struct clip_plan {
    int fps; /* or 0 for the clip's own rate, a live producer's, or else 25 */
    bool loop, crop;
    bool stepped; /* it has no clock: clip_step reads each frame once, and nothing loops */
};

/* `name` is a path, which it borrows, or "-" for standard input. Null on failure. */
struct clip *clip_new(const char *name, struct clip_plan plan, struct error *error);
void clip_free(struct clip *clip);

bool clip_has_picture(const struct clip *clip);
bool clip_has_ended(const struct clip *clip);
bool clip_is_pipe(const struct clip *clip);

/* It need not be waited for: it has a picture and knows if it is live, or is a file in ffmpeg. */
bool clip_has_begun(const struct clip *clip);

/* The descriptor to poll, or -1; and when to call clip_advance regardless. */
int clip_fd(const struct clip *clip);
int64_t clip_due_ms(const struct clip *clip);

/* Reads once if `readable`, and passes every frame that has fallen due. A failure ends the clip. */
bool clip_advance(struct clip *clip, bool readable, int64_t now_ms, struct error *error);

/* Waits for a stepped clip's next frame. Returns the ms that it lasts, 0 at the end, or -1. */
int clip_step(struct clip *clip, struct error *error);

/* Stops the clip's clock for that long. */
void clip_delay(struct clip *clip, int64_t delay_ms);

/* Draws the frame that is due, if it is new or the canvas is `blank`. True if it drew. */
bool clip_draw(struct clip *clip, struct canvas *canvas, bool blank);

/* Does image_sharpen on what clip_draw drew, unless another frame has fallen due since. */
void clip_sharpen(const struct clip *clip, struct canvas *canvas);

#endif
