/*
 * The files `scores` and `rivals`, of which tests/fixtures has samples. Their words are a stored
 * format: never change one.
 *
 *     table MODE [MAZE LEVEL]           a struct league, with its level's hash and name
 *     size NAME                         only for a named size, and from version 2
 *     score POINTS WxH SPEED DATE ID    best first, and never 0
 *
 *     rival NAME WON LOST DRAWN         of the matches that were played to the end
 */
#include "store/scores.h"

#include "store/stored.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

/* In version 1 a table holds all speeds, and so may become several. */
static void parse_score(struct ranking *ranking, struct league *league, struct reader *reader)
{
    struct score score = {.points = reader_int(reader, 1, INT_MAX)};
    reader_size(reader, &score.width, &score.height);
    reader_copy_word(reader, league->speed, sizeof league->speed);
    reader_copy_word(reader, score.date, sizeof score.date);
    score.id = reader_u64(reader);
    const struct score_table *table = ranking_table(ranking, league);
    if (table->count == RANKING_PLACES)
        reader_fail(reader, "the table has more than %d scores", RANKING_PLACES);
    else if (ranking_place(table, score.id) != NO_RANK)
        reader_fail(reader, "the table has this game twice");
    else
        ranking_enter(ranking, league, &score);
}

static void parse(void *contents, struct reader *reader)
{
    while (reader_accept(reader, "table")) {
        struct league league = {0};
        reader_copy_word(reader, league.mode, sizeof league.mode);
        if (reader_has_word(reader)) {
            league.maze = reader_u64(reader);
            reader_copy_rest(reader, league.level, sizeof league.level);
        }
        if (reader_accept(reader, "size"))
            reader_copy_word(reader, league.size, sizeof league.size);
        while (reader_accept(reader, "score"))
            parse_score(contents, &league, reader);
    }
}

static void write_table(const struct score_table *table, struct buffer *lines)
{
    const struct league *league = &table->league;
    buffer_printf(lines, "table %s", league->mode);
    if (league->level[0])
        buffer_printf(lines, " %" PRIu64 " %s", league->maze, league->level);
    buffer_printf(lines, "%s%s\n", league->size[0] ? "\nsize " : "", league->size);
    for (int i = 0; i < table->count; i++) {
        const struct score *score = &table->entries[i];
        buffer_printf(lines, "score %d %dx%d %s %s %" PRIu64 "\n", score->points, score->width,
                      score->height, league->speed, score->date, score->id);
    }
}

static const struct stored_format format = {.name = "scores", .version = 2, .parse = parse};

bool scores_load(struct ranking *ranking, struct error *error)
{
    *ranking = (struct ranking){0};
    if (stored_read(&format, format.name, ranking, error) != FILE_FAILED)
        return true;
    ranking_close(ranking);
    return false;
}

bool scores_add(const struct attempt *attempt, time_t when, struct error *error)
{
    const struct game *game = &attempt->game;
    struct score score = {attempt->id, game->snakes[0].score, game->board.width, game->board.height,
                          ""};
    if (!score.points)
        return true;
    strftime(score.date, sizeof score.date, "%Y-%m-%d", localtime_r(&when, &(struct tm){0}));
    struct league league = ranking_league_of(attempt);
    struct ranking ranking = {0};
    struct stored_update update = stored_begin(&format, &ranking, error);
    bool changed = ranking_enter(&ranking, &league, &score);
    for (int i = 0; i < ranking.count; i++)
        write_table(&ranking.tables[i], &update.lines);
    ranking_close(&ranking);
    return stored_finish(&update, changed, error);
}

static void parse_tallies(void *contents, struct reader *reader)
{
    struct rival_tally *first = contents;
    for (struct rival_tally *tally = first;
         tally < first + RECORDS_RIVALS && reader_accept(reader, "rival"); tally++) {
        reader_copy_word(reader, tally->rival, sizeof tally->rival);
        tally->won = reader_int(reader, 0, INT_MAX - 1);
        tally->lost = reader_int(reader, 0, INT_MAX - 1);
        tally->drawn = reader_int(reader, 0, INT_MAX - 1);
    }
}

static const struct stored_format tallies_format = {"rivals", 1, parse_tallies};

bool scores_load_tallies(struct rival_tally *tallies, struct error *error)
{
    return stored_read(&tallies_format, tallies_format.name, tallies, error) != FILE_FAILED;
}

bool scores_add_match(const struct attempt *attempt, struct error *error)
{
    if (!attempt_is_over(attempt))
        return true;
    struct rival_tally tallies[RECORDS_RIVALS + 1] = {0};
    struct stored_update update = stored_begin(&tallies_format, tallies, error);
    struct rival_tally *tally = tallies, *last = tally + RECORDS_RIVALS - 1;
    while (tally < last && tally->rival[0] && strcmp(tally->rival, attempt->rival) != 0)
        tally++;
    int winner = game_match_winner(&attempt->game);
    snprintf(tally->rival, sizeof tally->rival, "%s", attempt->rival);
    ++*(winner == GAME_NOBODY ? &tally->drawn : winner == 0 ? &tally->won : &tally->lost);
    for (tally = tallies; tally->rival[0]; tally++)
        buffer_printf(&update.lines, "rival %s %d %d %d\n", tally->rival, tally->won, tally->lost,
                      tally->drawn);
    return stored_finish(&update, true, error);
}
