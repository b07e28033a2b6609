/*
 * How much of a picture to draw. What a frame costs is its changes of colour: each is parsed and
 * written again by every client above it, and takes bytes on the way to the terminal. So a frame
 * gets the finest grade that fits both its time and its bytes. Neighbours share a colour first, and
 * then the dots grow. At rest a picture gets finer than dots, if it has a sharpener. A game's
 * pictures are light enough, and never approximated.
 */
#ifndef DISPLAY_QUALITY_H
#define DISPLAY_QUALITY_H

#include "display/nest.h"

enum { QUALITY_REST_MS = 250 /* a picture that stands for longer is a still */ };

/* What a frame may cost. A stretch is a part of a row in one colour. */
struct budget {
    int64_t bytes;
    int64_t period_ms; /* between frames; 0 for a still, which may take any time */
    double stretch_ms; /* what tmux takes for each */
};

/* A zeroed one is ready for use. */
struct quality {
    struct frame frame;   /* the last that was given, but with the pixels of `shown` */
    struct canvas exact;  /* the last picture that was lossy or restless */
    struct canvas steady; /* the same, but for changes too small to see */
    struct canvas rough;  /* that, at the grade */
    struct canvas shown;  /* stacks of that, and of earlier pictures */
    int grade, stack_grades[CANVAS_MAX_HEIGHT / NEST_MAX_STACK];

    /* Of the last frame returned. */
    bool unsettled; /* it moves, or can be finer */
    int stretches;  /* 0 if it repeats a picture */
    int64_t bytes;  /* as canvas_weigh reckons them, if it is lossy or restless */
};

/* The frame to draw for `frame`, within the budget if it can be. It lasts until the next call. */
const struct frame *quality_choose(struct quality *quality, const struct frame *frame,
                                   struct budget budget);

/* The last frame, with more of it at its finest: about `most_bytes`, and at least one stack. */
const struct frame *quality_rest(struct quality *quality, int64_t most_bytes);
void quality_close(struct quality *quality);

#endif
