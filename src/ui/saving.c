#include "ui/saving.h"

enum { CHECKPOINT_MS = 30000 };

void saving_begin(struct saving *saving, const struct scene *scene)
{
    const struct match *match = saving->match = match_is_played(scene->match) ? scene->match : NULL;
    saving->stored_moves = match ? match->attempt->game.moves : 0;
    saving->stored_ms = match ? match->attempt->played_ms : 0;
}

static void queue(struct context *context, const struct attempt *attempt, bool with_replay)
{
    struct write_queue *writes = &context->writes;
    if (with_replay)
        write_queue_add(writes, (struct write_job){WRITE_REPLAY, .attempt = attempt_copy(attempt)});
    write_queue_add(writes,
                    (struct write_job){WRITE_GAME, attempt->id, .attempt = attempt_copy(attempt)});
}

bool saving_follow(struct saving *saving, struct context *context, bool moving)
{
    const struct attempt *attempt = saving->match ? saving->match->attempt : NULL;
    if (!attempt || attempt->game.moves == saving->stored_moves)
        return false;
    bool over = attempt_is_over(attempt), day_begins = attempt->day && saving->stored_moves == 0;
    if (moving && !over && !day_begins && attempt->played_ms - saving->stored_ms < CHECKPOINT_MS)
        return false;
    queue(context, attempt, over);
    saving->stored_moves = attempt->game.moves;
    saving->stored_ms = attempt->played_ms;
    return over;
}

bool saving_leave(const struct saving *saving, struct context *context, bool quits, bool forced)
{
    struct write_queue *writes = &context->writes;
    const struct attempt *attempt = match_is_live(saving->match) ? saving->match->attempt : NULL;
    if (attempt && attempt->game.moves > 0)
        queue(context, attempt, true);
    write_queue_work(writes, context->storage, quits ? WRITE_ALL : WRITE_NEW, context->now_ms);
    bool stored =
        quits ? !writes->count : !attempt || !write_queue_find(writes, WRITE_GAME, attempt->id);
    if (attempt && forced)
        write_queue_drop(writes, WRITE_GAME, attempt->id);
    return stored;
}
