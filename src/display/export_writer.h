/*
 * Writes an export: frames as one tmux config, which plays them over and over with no other
 * program. Its nest is on one server. conf/grid/guard.conf, rows.conf and export.conf are its fixed
 * text.
 */
#ifndef DISPLAY_EXPORT_WRITER_H
#define DISPLAY_EXPORT_WRITER_H

#include "display/nest.h"

#define EXPORT_LAST_LINE "%endif # the private server\n"

/* A zeroed one is ready for its first frame, whose shape the rest must have. */
struct export_writer {
    struct buffer text;
    struct buffer frames, timers; /* the commands of two hooks, one a line */
    struct nest *nest;            /* has no server */
    struct frame first;
    struct canvas folded;
    char status[FRAME_TEXT_SIZE]; /* of the last frame */
    int focus;                    /* the column that the x-ray keeps in view */
};

/* Adds a frame, to be shown that long after the first. Returns about the size of it all. */
size_t export_writer_add(struct export_writer *writer, const struct frame *frame, int64_t at_ms);

/* Completes `text`. The first frame comes again at `end_ms`. */
void export_writer_end(struct export_writer *writer, int64_t end_ms);
void export_writer_close(struct export_writer *writer);

#endif
