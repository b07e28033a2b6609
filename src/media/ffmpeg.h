/* A call of ffmpeg, which turns whatever it can read into a stream of PAM images. */
#ifndef MEDIA_FFMPEG_H
#define MEDIA_FFMPEG_H

#include "base/process.h"

enum { FFMPEG_FPS = 30, FFMPEG_HEAD_SIZE = 64 };

struct ffmpeg_plan {
    int fd;
    const char *path;   /* of a regular file, or null */
    bool is_file;       /* if not, `head` has been taken from `fd` and is given back */
    struct buffer head; /* the first FFMPEG_HEAD_SIZE bytes, or all that there are */
    bool once;          /* an animation does not repeat, whatever it says */
    bool every_frame;   /* each frame once, and not FFMPEG_FPS a second of the clip's time */
};

/* A zeroed one is not running. */
struct ffmpeg {
    const struct ffmpeg_plan *plan; /* borrowed */
    struct process decoder;         /* whose output is the images */
    struct process feeder;          /* for a pipe: a cat that carries on after the head */
    struct string input;            /* what the decoder calls its input */
    struct buffer filters, log;
    bool settled; /* ffmpeg_review has been called */
    bool still;   /* it has counted the frames of an animation, and there is one */
};

/* Errors give the cause alone. Close it either way. */
bool ffmpeg_start(struct ffmpeg *ffmpeg, const struct ffmpeg_plan *plan, struct error *error);

/*
 * Call in place of the first read of its output, by when it has said what the input holds. If that
 * calls for other filters or another decoder, it starts again, unless the input is a pipe. It fails
 * on what ffmpeg should have refused: text, and a tiled photo that is too large.
 */
bool ffmpeg_review(struct ffmpeg *ffmpeg, struct error *error);

/* At the end of its output: fails if it did, or if it gave no picture. */
bool ffmpeg_finish(struct ffmpeg *ffmpeg, bool pictured, struct error *error);

void ffmpeg_close(struct ffmpeg *ffmpeg);

#endif
