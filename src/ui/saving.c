#include "ui/saving.h"

enum { CHECKPOINT_MS = 30000 };

void saving_begin(struct saving *saving, const struct scene *scene)
{
    const struct match *match = saving->match = match_is_played(scene->match) ? scene->match : NULL;
    saving->stored_moves = match ? match->attempt->game.moves : 0;
    saving->stored_ms = match ? match->attempt->played_ms : 0;
}

static void queue(struct context *context, enum write_kind kind, const struct attempt *attempt)
{
    write_queue_add(&context->writes, (struct write_job){kind, kind == WRITE_GAME ? attempt->id : 0,
                                                         .attempt = attempt_copy(attempt)});
}

bool saving_follow(struct saving *saving, struct context *context, bool moving)
{
    const struct attempt *attempt = saving->match ? saving->match->attempt : NULL;
    if (!attempt || attempt->game.moves == saving->stored_moves)
        return false;
    bool over = attempt_is_over(attempt), day_begins = attempt->day && saving->stored_moves == 0;
    if (moving && !over && !day_begins && attempt->played_ms - saving->stored_ms < CHECKPOINT_MS)
        return false;
    if (over)
        queue(context, WRITE_REPLAY, attempt);
    queue(context, WRITE_GAME, attempt);
    saving->stored_moves = attempt->game.moves;
    saving->stored_ms = attempt->played_ms;
    return over;
}

/* The job that waits to store the game under way, or null. */
static const struct write_job *find_job(const struct saving *saving, const struct context *context)
{
    return match_is_live(saving->match)
               ? write_queue_find(&context->writes, WRITE_GAME, saving->match->attempt->id)
               : NULL;
}

bool saving_leave(struct saving *saving, struct context *context, bool quits)
{
    if (match_is_live(saving->match) && saving->match->attempt->game.moves > 0) {
        queue(context, WRITE_REPLAY, saving->match->attempt);
        queue(context, WRITE_GAME, saving->match->attempt);
    }
    write_queue_work(&context->writes, context->storage, quits ? WRITE_ALL : WRITE_NEW,
                     context->now_ms);
    return quits ? context->writes.count == 0 : !find_job(saving, context);
}

void saving_give_up(const struct saving *saving, struct context *context)
{
    const struct write_job *job = find_job(saving, context);
    if (job)
        write_queue_drop(&context->writes, job);
}
