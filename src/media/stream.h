/* A clip's bytes: a file or a pipe of PPM or PGM as it is, and any other by way of ffmpeg. */
#ifndef MEDIA_STREAM_H
#define MEDIA_STREAM_H

#include "media/ffmpeg.h"

struct stream {
    const char *path; /* borrowed; null for standard input */
    int fd;
    bool is_file, every_frame;
    enum stream_kind { STREAM_UNKNOWN, STREAM_PNM, STREAM_FFMPEG } kind; /* told by the head */
    struct buffer head;
    struct ffmpeg ffmpeg;
    bool at_end;
};

/*
 * `name` is a path, or "-" for standard input; for `every_frame` see ffmpeg.h. Errors give the
 * cause alone. Close it either way. No call waits for input.
 */
bool stream_init(struct stream *stream, const char *name, bool every_frame, struct error *error);

/* The descriptor to poll. */
int stream_fd(const struct stream *stream);

/* On macOS, poll never reports the end of a named pipe. While the first holds, ask the second. */
bool stream_may_end_unheard(const struct stream *stream);
bool stream_is_readable(const struct stream *stream);

/* Call when it is readable. Adds what has come to `bytes`, which may be nothing. */
bool stream_read(struct stream *stream, struct buffer *bytes, struct error *error);

/* Once it is at its end: fails if ffmpeg did, or if the bytes held no picture. */
bool stream_finish(struct stream *stream, bool pictured, struct error *error);

/* Starts a finished file again. */
void stream_rewind(struct stream *stream);

void stream_close(struct stream *stream);

#endif
