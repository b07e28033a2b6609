/* A clip's bytes: a file or a pipe of PPM or PGM as it is, and any other by way of ffmpeg. */
#ifndef MEDIA_SOURCE_H
#define MEDIA_SOURCE_H

#include "media/ffmpeg.h"

struct source {
    const char *path; /* borrowed; null for standard input */
    int fd;
    bool is_file, every_frame;
    enum source_kind { SOURCE_UNKNOWN, SOURCE_PNM, SOURCE_FFMPEG } kind; /* told by the head */
    struct buffer head;
    struct ffmpeg ffmpeg;
    bool at_end;
};

/*
 * `name` is a path, or "-" for standard input; for `every_frame` see ffmpeg.h. Errors give the
 * cause alone. Close it either way. No call waits for input.
 */
bool source_init(struct source *source, const char *name, bool every_frame, struct error *error);

/* The descriptor to poll. */
int source_fd(const struct source *source);

/* On macOS, poll never reports the end of a named pipe. While the first holds, ask the second. */
bool source_may_end_unheard(const struct source *source);
bool source_is_readable(const struct source *source);

/* Call when it is readable. Adds what has come to `bytes`, which may be nothing. */
bool source_read(struct source *source, struct buffer *bytes, struct error *error);

/* Once it is at its end: fails if ffmpeg did, or if the bytes held no picture. */
bool source_finish(struct source *source, bool pictured, struct error *error);

/* Starts a finished file again. */
void source_rewind(struct source *source);

void source_close(struct source *source);

#endif
