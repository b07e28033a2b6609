#include "ui/saving.h"

enum { CHECKPOINT_MS = 30000 };

void saving_begin(struct saving *saving, const struct scene *scene)
{
    bool kept = match_is_played(scene->match) || match_has_program(scene->match);
    const struct match *match = saving->match = kept ? scene->match : NULL;
    saving->stored_moves = match ? match->attempt->game.moves : 0;
    saving->stored_ms = match ? match->attempt->played_ms : 0;
}

/* A game that only programs and rivals play cannot be continued, and leaves just its replay. */
static void queue(struct context *context, const struct match *match, bool with_replay)
{
    const struct attempt *attempt = match->attempt;
    struct write_queue *writes = &context->writes;
    if (with_replay)
        write_queue_add(writes, (struct write_job){WRITE_REPLAY, .attempt = attempt_copy(attempt)});
    if (match_is_played(match))
        write_queue_add(
            writes, (struct write_job){WRITE_GAME, attempt->id, .attempt = attempt_copy(attempt)});
}

bool saving_follow(struct saving *saving, struct context *context, bool moving)
{
    const struct attempt *attempt = saving->match ? saving->match->attempt : NULL;
    if (!attempt || attempt->game.moves == saving->stored_moves)
        return false;
    bool over = attempt_is_over(attempt), day_begins = attempt->day && saving->stored_moves == 0;
    if (moving && !over && !day_begins && attempt->played_ms - saving->stored_ms < CHECKPOINT_MS)
        return false;
    queue(context, saving->match, over);
    saving->stored_moves = attempt->game.moves;
    saving->stored_ms = attempt->played_ms;
    return over;
}

bool saving_leave(const struct saving *saving, struct context *context, bool quits, bool forced)
{
    struct write_queue *writes = &context->writes;
    bool under_way = saving->match && saving->match->phase != MATCH_ENDED;
    const struct attempt *attempt = under_way ? saving->match->attempt : NULL;
    if (attempt && attempt->game.moves > 0)
        queue(context, saving->match, true);
    write_queue_work(writes, context->storage, quits ? WRITE_ALL : WRITE_NEW, context->now_ms);
    bool stored =
        quits ? !writes->count : !attempt || !write_queue_find(writes, WRITE_GAME, attempt->id);
    if (attempt && forced)
        write_queue_drop(writes, WRITE_GAME, attempt->id);
    return stored;
}
