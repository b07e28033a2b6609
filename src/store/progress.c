#include "store/progress.h"

#include "base/clock.h"
#include "store/choices.h"
#include "store/days.h"
#include "store/file.h"
#include "store/level_search.h"
#include "store/replays.h"
#include "store/saved.h"
#include "store/scores.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t checkpoint_pid; /* of the child that writes the latest, or not above 0 */

/* This and the next keep a best game's replay too, whose failure only sets `error`. */
static bool record_day(const struct attempt *attempt, int64_t when_ms, struct error *error)
{
    enum { GRACE_S = 300 }; /* for a first move just after midnight */
    struct played_day try = {attempt->day, attempt->game.snakes[0].score, attempt->id,
                             attempt->day < days_local((time_t)(when_ms / 1000) - GRACE_S)},
                      before;
    if (!days_add(try, &before, error))
        return false;
    if (!before.day || try.best > before.best || try.id == before.id)
        replays_keep_best(attempt, before.id, error);
    return true;
}

static bool record_score(const struct attempt *attempt, int64_t when_ms, struct error *error)
{
    if (!scores_add(attempt, (time_t)(when_ms / 1000), error))
        return false;
    struct ranking ranking;
    struct league league = ranking_league_of(attempt);
    scores_load(&ranking, error);
    const struct score_table *table = ranking_table(&ranking, &league);
    if (ranking_place(table, attempt->id) == 1 &&
        table->entries->points == attempt->game.snakes[0].score)
        replays_keep_best(attempt, table->entries[1].id, error);
    ranking_close(&ranking);
    return true;
}

static bool record(const struct attempt *attempt, int64_t when_ms, struct error *error)
{
    if (attempt->ranked && attempt->rival[0])
        return scores_add_match(attempt, error);
    return !attempt->ranked || (attempt->day ? record_day : record_score)(attempt, when_ms, error);
}

/* Of the games that have not scored, only the latest is kept. */
static void drop_other_unscored(uint64_t id)
{
    struct summary *games;
    struct error ignored;
    int count;
    saved_list(&games, &count, clock_wall_ms(), &ignored);
    for (int i = 0; i < count; i++)
        if (!games[i].worth && !games[i].over && games[i].id != id)
            saved_discard(games[i].id, &ignored);
    free(games);
}

void progress_wait(void)
{
    if (checkpoint_pid > 0)
        waitpid(checkpoint_pid, NULL, 0);
    checkpoint_pid = 0;
}

enum stored_game progress_store(const struct attempt *attempt, struct error *error)
{
    progress_wait();
    replays_keep(REPLAYS_LAST, attempt, error);
    int64_t now_ms = clock_wall_ms();
    bool over = attempt_is_over(attempt), recorded = record(attempt, now_ms, error), safe = true;
    if (recorded && over)
        saved_remove(attempt->id, error);
    else
        safe = saved_claim(attempt->id, error) && saved_write(attempt, now_ms, error);
    if (over)
        saved_release(attempt->id);
    else if (safe && !attempt_summary(attempt).worth)
        drop_other_unscored(attempt->id);
    return !safe ? STORED_NOTHING : recorded ? STORED_WHOLE : STORED_UNRECORDED;
}

void progress_checkpoint(const struct attempt *attempt)
{
    struct error ignored;
    progress_wait();
    if (!saved_claim(attempt->id, &ignored) || (checkpoint_pid = fork()) != 0)
        return;
    saved_write(attempt, clock_wall_ms(), &ignored);
    record(attempt, clock_wall_ms(), &ignored);
    _exit(EXIT_SUCCESS);
}

static bool record_owed(const struct summary *game, struct error *error)
{
    struct attempt *attempt = saved_open(game->id, error);
    int64_t when_ms = game->saved_ms ? game->saved_ms : clock_wall_ms();
    bool recorded = attempt && record(attempt, when_ms, error) && saved_remove(game->id, error);
    saved_release(game->id);
    attempt_free(attempt);
    return recorded;
}

bool progress_load(struct records *records, bool with_lists, struct error *error)
{
    progress_wait();
    int count = 0;
    bool whole = !with_lists || saved_list(&records->games, &count, clock_wall_ms(), error);
    for (int i = 0; i < count; i++) {
        if (!records->games[i].over)
            records->games[records->game_count++] = records->games[i];
        else if (!records->games[i].elsewhere)
            whole &= record_owed(&records->games[i], error);
    }
    records->level_count = with_lists ? level_search_list(&records->levels) : 0;
    whole &= choices_read(&(struct choices){0}, error);
    whole &= scores_load_tallies(records->tallies, error);
    whole &= days_load(&records->calendar, error);
    whole &= scores_load(&records->ranking, error);
    for (int i = 0; i < records->ranking.count; i++) {
        struct score_table *table = &records->ranking.tables[i];
        table->has_replay = file_changed_s(file_numbered(REPLAYS, table->entries->id).text) != 0;
    }
    records->has_replay = file_changed_s(REPLAYS_LAST) != 0;
    records->today = days_local(time(NULL));
    return whole;
}
