#include "scenes/write_queue.h"

#include "base/alloc.h"
#include "base/clock.h"

#include <stdlib.h>
#include <string.h>

enum { LOOK_MS = 50, RETRY_MS = 5000 };

static void remove_write(struct write_queue *queue, int index)
{
    struct queued_write *write = &queue->writes[index];
    attempt_free(write->job.attempt);
    buffer_close(&write->job.puzzle.moves);
    queue->under_way -= queue->under_way > index;
    memmove(write, write + 1, (size_t)(--queue->count - index) * sizeof *write);
}

/* Of the latest job for that thing, or -1. */
static int find(const struct write_queue *queue, enum write_kind kind, uint64_t id)
{
    int index = queue->count - 1;
    while (index >= 0 &&
           (queue->writes[index].job.kind != kind || queue->writes[index].job.id != id))
        index--;
    return index;
}

void write_queue_drop(struct write_queue *queue, enum write_kind kind, uint64_t id)
{
    int index = find(queue, kind, id);
    if (index >= 0 && index != queue->under_way - 1)
        remove_write(queue, index);
}

void write_queue_add(struct write_queue *queue, struct write_job job)
{
    int earlier = find(queue, job.kind, job.id);
    if (earlier >= 0) {
        job.puzzle.stars = MAX(job.puzzle.stars, queue->writes[earlier].job.puzzle.stars);
        job.solved = queue->writes[earlier].job.solved;
    }
    write_queue_drop(queue, job.kind, job.id);
    queue->writes = alloc_resize(queue->writes, (size_t)++queue->count * sizeof *queue->writes);
    queue->writes[queue->count - 1] = (struct queued_write){.job = job};
}

/* Tries that write, or sees how its try has gone. True if it is done with, and has been removed. */
static bool work_on(struct write_queue *queue, int index, const struct storage *storage, bool wait,
                    int64_t now_ms)
{
    struct queued_write *write = &queue->writes[index];
    struct error cause;
    enum write_result result = queue->under_way ? storage->finish_write(wait, &cause)
                                                : storage->write(&write->job, wait, &cause);
    bool outdated = find(queue, write->job.kind, write->job.id) != index;
    queue->under_way = result == WRITE_UNDER_WAY ? 1 + index : 0;
    queue->look_ms = now_ms + LOOK_MS;
    write->due_ms = now_ms + RETRY_MS;
    if (result == WRITE_FAILED)
        queue->trouble = cause;
    bool done = result == WRITE_DONE || (result == WRITE_FAILED && outdated);
    if (done)
        remove_write(queue, index);
    return done;
}

void write_queue_work(struct write_queue *queue, const struct storage *storage,
                      enum write_effort effort, int64_t now_ms)
{
    bool has_new = queue->count && !queue->writes[queue->count - 1].due_ms;
    bool wait = effort == WRITE_ALL || (effort == WRITE_NEW && has_new);
    if (queue->under_way)
        work_on(queue, queue->under_way - 1, storage, wait, now_ms);
    for (int index = 0; index < queue->count && !queue->under_way;) {
        bool is_due = effort == WRITE_ALL || queue->writes[index].due_ms <= (wait ? 0 : now_ms);
        if (!is_due || !work_on(queue, index, storage, wait, now_ms))
            index++;
    }
    if (queue->count == 0)
        queue->trouble.text[0] = '\0';
}

int64_t write_queue_due_ms(const struct write_queue *queue)
{
    int64_t due_ms = CLOCK_NEVER;
    for (int i = 0; i < queue->count; i++)
        due_ms = MIN(due_ms, queue->writes[i].due_ms);
    return queue->under_way ? queue->look_ms : due_ms;
}

const struct write_job *write_queue_find(const struct write_queue *queue, enum write_kind kind,
                                         uint64_t id)
{
    int index = find(queue, kind, id);
    return index < 0 ? NULL : &queue->writes[index].job;
}

void write_queue_close(struct write_queue *queue)
{
    while (queue->count)
        remove_write(queue, queue->count - 1);
    free(queue->writes);
    *queue = (struct write_queue){0};
}
