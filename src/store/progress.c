#include "store/progress.h"

#include "base/clock.h"
#include "base/process.h"
#include "game/course.h"
#include "store/choices.h"
#include "store/days.h"
#include "store/file.h"
#include "store/level_search.h"
#include "store/puzzles.h"
#include "store/replays.h"
#include "store/saved.h"
#include "store/scores.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The child that writes in the background. It prints why it has failed. */
static struct process writer;

/* How long after midnight a daily still counts for its day. A puzzle takes longer. */
enum { GRACE_S = 5 * 60, PUZZLE_GRACE_S = 60 * 60 };

/* The try goes only once its result is safe. */
static bool record_solved(struct solved_day solved, struct error *error)
{

    solved.late = solved.day < days_local(time(NULL) - PUZZLE_GRACE_S);
    return days_add_solved(solved, error) &&
           puzzles_keep(&(struct puzzle_record){.day = solved.day}, error);
}

/* This and the next keep a best game's replay too. */
static bool record_day(const struct attempt *attempt, int64_t when_ms, struct error *error)
{
    struct played_day try = {attempt->day, attempt->game.snakes[0].score, attempt->id,
                             attempt->day < days_local((time_t)(when_ms / 1000) - GRACE_S)},
                      before;
    if (!days_add(try, &before, error))
        return false;
    bool is_best = !before.day || try.best > before.best || try.id == before.id;
    return !is_best || replays_keep_best(attempt, before.id, error);
}

static bool record_score(const struct attempt *attempt, int64_t when_ms, struct error *error)
{
    if (!scores_add(attempt, (time_t)(when_ms / 1000), error))
        return false;
    struct ranking ranking;
    struct league league = ranking_league_of(attempt);
    bool kept = scores_load(&ranking, error);
    const struct score_table *table = ranking_table(&ranking, &league);
    if (ranking_place(table, attempt->id) == 1 &&
        table->entries->points == attempt->game.snakes[0].score)
        kept = replays_keep_best(attempt, table->entries[1].id, error);
    ranking_close(&ranking);
    return kept;
}

static bool record(const struct attempt *attempt, int64_t when_ms, struct error *error)
{
    if (attempt->ranked && attempt->rival[0])
        return scores_add_match(attempt, error);
    return !attempt->ranked || (attempt->day ? record_day : record_score)(attempt, when_ms, error);
}

/* A game that has not scored is not worth a file, but one that has a file keeps it up to date. */
static bool needs_file(const struct attempt *attempt)
{
    return attempt_summary(attempt).worth || saved_exists(attempt->id);
}

/* A game that is over keeps its file only while its score cannot be recorded. */
static bool write_game(const struct attempt *attempt, struct error *error)
{
    int64_t now_ms = clock_wall_ms();
    bool recorded = record(attempt, now_ms, error);
    if (recorded && attempt_is_over(attempt)) {
        /* A file that stays loses nothing, and a second try would count a match twice. */
        saved_remove(attempt->id, &(struct error){""});
        return true;
    }
    return (!needs_file(attempt) || saved_write(attempt, now_ms, error)) && recorded;
}

static bool do_job(const struct write_job *job, struct error *error)
{
    switch (job->kind) {
    case WRITE_GAME:
        return write_game(job->attempt, error);
    case WRITE_REPLAY:
        return replays_keep(REPLAYS_LAST, job->attempt, error);
    case WRITE_PUZZLE:
        return puzzles_keep(&job->puzzle, error);
    case WRITE_SOLVED:
        return record_solved(job->solved, error);
    default:
        return choices_set((enum setting)job->id, job->name, error);
    }
}

enum write_result progress_write(const struct write_job *job, bool wait, struct error *error)
{
    if (job->kind == WRITE_GAME && needs_file(job->attempt) && !saved_claim(job->id, error))
        return WRITE_FAILED;
    int ends[2];
    if (wait)
        return do_job(job, error) ? WRITE_DONE : WRITE_FAILED;
    if (!process_pipe(ends, error))
        return WRITE_FAILED;
    writer = (struct process){fork(), .fds = {-1, ends[0], -1}};
    if (writer.pid == 0) {
        if (do_job(job, error))
            _exit(EXIT_SUCCESS);
        dprintf(ends[1], "%s", error->text);
        _exit(EXIT_FAILURE);
    }
    if (writer.pid < 0) {
        error_set(error, "cannot start a process to save: %s", strerror(errno));
        close(ends[0]);
    }
    close(ends[1]);
    return writer.pid < 0 ? WRITE_FAILED : WRITE_UNDER_WAY;
}

enum write_result progress_finish_write(bool wait, struct error *error)
{
    if (!wait && poll(&(struct pollfd){process_fd(&writer), POLLIN, 0}, 1, 0) <= 0)
        return WRITE_UNDER_WAY;
    struct string cause = {""};
    process_read_all(&writer, &cause, CLOCK_NEVER);
    if (process_end(&writer, false) == EXIT_SUCCESS)
        return WRITE_DONE;
    return FAIL_WITH(WRITE_FAILED, error, "%s",
                     cause.text[0] ? cause.text : "the process that was saving has been killed");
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
    int count = 0;
    bool whole = !with_lists || saved_list(&records->games, &count, clock_wall_ms(), error);
    for (int i = 0; i < count; i++) {
        if (!records->games[i].over)
            records->games[records->game_count++] = records->games[i];
        else if (!records->games[i].elsewhere)
            whole &= record_owed(&records->games[i], error);
    }
    records->level_count = with_lists ? level_search_list(&records->levels) : 0;
    struct course course = {0};
    whole &= !with_lists || course_load(&course, puzzles_recall, error);
    records->stars = course_tally(&course, COURSE_WHOLE).stars;
    bool has_choices = choices_read(&(struct choices){0}, error);
    bool has_tallies = scores_load_tallies(records->tallies, error);
    bool has_days = days_load(&records->calendar, error);
    bool has_scores = scores_load(&records->ranking, error);
    for (int i = 0; i < records->ranking.count; i++) {
        struct score_table *table = &records->ranking.tables[i];
        table->has_replay = file_changed_s(file_numbered(REPLAYS, table->entries->id).text) != 0;
    }
    records->has_replay = file_changed_s(REPLAYS_LAST) != 0;
    records->today = days_local(time(NULL));
    return whole && has_choices && has_tallies && has_days && has_scores;
}
