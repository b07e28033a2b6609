/*
 * The one way to the disk. What is to be stored waits here until it has been written. A write that
 * fails stays, and is tried again after a while.
 */
#ifndef SCENES_WRITE_QUEUE_H
#define SCENES_WRITE_QUEUE_H

#include "scenes/storage.h"

/* A zeroed one is empty. */
struct write_queue {
    struct queued_write {
        struct write_job job;
        int64_t due_ms; /* of its next try; 0 before the first */
    } * writes;         /* the oldest first */
    int count;
    int under_way;        /* 1 + the index of the write that is, or 0 */
    int64_t look_ms;      /* when to see whether that has ended */
    struct error trouble; /* of the last failure, until the queue is empty */
};

/*
 * Takes over what the job owns. The job takes the place of an earlier one for the same thing, but
 * keeps its best stars and its first solution.
 */
void write_queue_add(struct write_queue *queue, struct write_job job);

enum write_effort {
    WRITE_IN_BACKGROUND, /* whatever is due, without waiting for the disk */
    WRITE_NEW,           /* waits for the jobs that have not failed yet */
    WRITE_ALL,           /* waits for every job */
};

void write_queue_work(struct write_queue *queue, const struct storage *storage,
                      enum write_effort effort, int64_t now_ms);

/* When there is work to do in the background, or CLOCK_NEVER. */
int64_t write_queue_due_ms(const struct write_queue *queue);

/* The job that waits to store that thing, or null. */
const struct write_job *write_queue_find(const struct write_queue *queue, enum write_kind kind,
                                         uint64_t id);

/* Gives up that job, unless it is under way. */
void write_queue_drop(struct write_queue *queue, enum write_kind kind, uint64_t id);

void write_queue_close(struct write_queue *queue);

#endif
