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

void write_queue_add(struct write_queue *queue, struct write_job job)
{
    int earlier = find(queue, job.kind, job.id);
    if (earlier >= 0) {
        struct queued_write *write = &queue->writes[earlier];
        job.puzzle.stars = MAX(job.puzzle.stars, write->job.puzzle.stars);
        write->outdated = true;
        if (!write->under_way)
            remove_write(queue, earlier);
    }
    queue->writes = alloc_resize(queue->writes, (size_t)++queue->count * sizeof *queue->writes);
    queue->writes[queue->count - 1] = (struct queued_write){.job = job};
}

/* Notes how a try has gone, and leaves `index` at the next job. True if it has failed. */
static bool note_result(struct write_queue *queue, int *index, enum write_result result,
                        int64_t now_ms)
{
    struct queued_write *write = &queue->writes[*index];
    write->under_way = result == WRITE_UNDER_WAY;
    write->due_ms = now_ms + RETRY_MS;
    queue->look_ms = now_ms + LOOK_MS;
    if (result == WRITE_DONE || (result == WRITE_FAILED && write->outdated)) {
        remove_write(queue, *index);
        return false;
    }
    ++*index;
    return result == WRITE_FAILED;
}

static int find_under_way(const struct write_queue *queue)
{
    int index = queue->count - 1;
    while (index >= 0 && !queue->writes[index].under_way)
        index--;
    return index;
}

bool write_queue_work(struct write_queue *queue, const struct storage *storage,
                      enum write_effort effort, int64_t now_ms)
{
    bool has_new = queue->count && !queue->writes[queue->count - 1].due_ms;
    bool wait = effort == WRITE_ALL || (effort == WRITE_NEW && has_new), failed = false;
    int index = find_under_way(queue);
    if (index >= 0) {
        enum write_result result = storage->finish_write(wait, &queue->writes[index].cause);
        failed = note_result(queue, &index, result, now_ms);
    }
    for (index = 0; index < queue->count && find_under_way(queue) < 0;) {
        struct queued_write *write = &queue->writes[index];
        if (effort == WRITE_ALL || write->due_ms <= (wait ? 0 : now_ms)) {
            enum write_result result = storage->write(&write->job, wait, &write->cause);
            failed |= note_result(queue, &index, result, now_ms);
        } else {
            index++;
        }
    }
    return failed;
}

int64_t write_queue_due_ms(const struct write_queue *queue)
{
    int64_t due_ms = CLOCK_NEVER;
    for (int i = 0; i < queue->count; i++)
        due_ms = MIN(due_ms, queue->writes[i].due_ms);
    return find_under_way(queue) < 0 ? due_ms : queue->look_ms;
}

const struct error *write_queue_trouble(const struct write_queue *queue)
{
    for (int i = queue->count - 1; i >= 0; i--)
        if (queue->writes[i].cause.text[0])
            return &queue->writes[i].cause;
    return NULL;
}

const struct write_job *write_queue_find(const struct write_queue *queue, enum write_kind kind,
                                         uint64_t id)
{
    int index = find(queue, kind, id);
    return index < 0 ? NULL : &queue->writes[index].job;
}

void write_queue_drop(struct write_queue *queue, const struct write_job *job)
{
    remove_write(queue, find(queue, job->kind, job->id));
}

void write_queue_close(struct write_queue *queue)
{
    while (queue->count)
        remove_write(queue, queue->count - 1);
    free(queue->writes);
    *queue = (struct write_queue){0};
}
