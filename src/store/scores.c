#include "store/scores.h"

#include "base/alloc.h"
#include "base/text.h"
#include "store/stored.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* 32-bit FNV-1a. It is stored, so it must never change. */
static uint32_t mix(uint32_t hash, int byte)
{
    return (hash ^ (uint32_t)byte) * 16777619U;
}

static uint32_t hash_walls(const struct board *board)
{
    uint32_t hash = mix(mix(2166136261U, board->width), board->height);
    for (int cell = 0; cell < board_cells(board); cell++)
        hash = mix(hash, board->ground[cell] == GROUND_WALL);
    return hash;
}

static struct score_table empty_table(const struct mode *mode, const char *level_name,
                                      const struct board *board)
{
    struct score_table table = {.maze = level_name[0] ? hash_walls(board) : 0};
    text_copy_printable(table.mode, sizeof table.mode, mode->name);
    text_copy_printable(table.level, sizeof table.level, level_name);
    return table;
}

static int compare_names(const struct score_table *left, const struct score_table *right)
{
    int order = strcmp(left->mode, right->mode);
    return order ? order : strcmp(left->level, right->level);
}

static int compare_tables(const struct score_table *left, const struct score_table *right)
{
    int order = compare_names(left, right);
    return order ? order : (left->maze > right->maze) - (left->maze < right->maze);
}

/* Finds the table with the same key, or else its place. It starts at the end, as a file does. */
static bool find_table(const struct scores *scores, const struct score_table *key, int *at)
{
    *at = scores->count;
    while (*at > 0 && compare_tables(&scores->tables[*at - 1], key) >= 0)
        --*at;
    return *at < scores->count && compare_tables(&scores->tables[*at], key) == 0;
}

static struct score_table *find_or_add_table(struct scores *scores, const struct score_table *key)
{
    int at;
    if (!find_table(scores, key, &at)) {
        scores->tables = alloc_resize(scores->tables, (size_t)(scores->count + 1) * sizeof *key);
        memmove(scores->tables + at + 1, scores->tables + at,
                (size_t)(scores->count++ - at) * sizeof *key);
        scores->tables[at] = *key;
    }
    return &scores->tables[at];
}

/* From 1, or SCORES_NO_RANK. */
static int rank_of(const struct score_table *table, uint64_t id)
{
    for (int i = 0; i < table->count; i++)
        if (table->entries[i].id == id)
            return i + 1;
    return SCORES_NO_RANK;
}

/* The score displaces its game's earlier one, or else the worst of a full table, if it is higher.
 */
static bool enter(struct score_table *table, const struct score *score)
{
    int rank = rank_of(table, score->id);
    if (rank == SCORES_NO_RANK && table->count < SCORES_PER_TABLE)
        table->count++;
    else if (table->entries[(rank ? rank : table->count) - 1].points >= score->points)
        return false;
    int at = (rank ? rank : table->count) - 1;
    for (; at > 0 && table->entries[at - 1].points < score->points; at--)
        table->entries[at] = table->entries[at - 1];
    table->entries[at] = *score;
    return true;
}

static void parse_score(struct score_table *table, struct reader *reader)
{
    struct score score = {.points = reader_int(reader, 1, INT_MAX)};
    reader_size(reader, &score.width, &score.height);
    reader_copy_word(reader, score.speed, sizeof score.speed);
    reader_copy_word(reader, score.date, sizeof score.date);
    score.id = reader_u64(reader);
    if (table->count == SCORES_PER_TABLE)
        reader_fail(reader, "the table has more than %d scores", SCORES_PER_TABLE);
    else if (rank_of(table, score.id) != SCORES_NO_RANK)
        reader_fail(reader, "the table has this game twice");
    else
        enter(table, &score);
}

/* `contents` is a struct scores, or begins with one. */
static void parse(void *contents, struct reader *reader)
{
    while (reader_accept(reader, "table")) {
        struct score_table key = {0};
        reader_copy_word(reader, key.mode, sizeof key.mode);
        if (reader_has_word(reader)) {
            key.maze = reader_u64(reader);
            reader_copy_rest(reader, key.level, sizeof key.level);
        }
        struct score_table *table = find_or_add_table(contents, &key);
        while (reader_accept(reader, "score"))
            parse_score(table, reader);
    }
}

static void write_table(const struct score_table *table, struct buffer *lines)
{
    buffer_printf(lines, "table %s", table->mode);
    if (table->level[0])
        buffer_printf(lines, " %" PRIu64 " %s", table->maze, table->level);
    buffer_add_text(lines, "\n");
    for (int i = 0; i < table->count; i++) {
        const struct score *score = &table->entries[i];
        buffer_printf(lines, "score %d %dx%d %s %s %" PRIu64 "\n", score->points, score->width,
                      score->height, score->speed, score->date, score->id);
    }
}

static const struct stored_format format = {.name = "scores", .version = 1, .parse = parse};

bool scores_load(struct scores *scores, struct error *error)
{
    *scores = (struct scores){0};
    if (stored_read(&format, scores, error) != FILE_FAILED)
        return true;
    scores_close(scores);
    return false;
}

void scores_close(struct scores *scores)
{
    free(scores->tables);
    *scores = (struct scores){0};
}

const struct score_table *scores_table(const struct scores *scores, const struct mode *mode,
                                       const char *level_name, const struct board *board)
{
    static const struct score_table nobody;
    struct score_table key = empty_table(mode, level_name, board);
    int at;
    return find_table(scores, &key, &at) ? &scores->tables[at] : &nobody;
}

int scores_best(const struct score_table *table, uint64_t except_id)
{
    for (int i = 0; i < table->count; i++)
        if (table->entries[i].id != except_id)
            return table->entries[i].points;
    return 0;
}

struct addition {
    struct scores scores; /* first, for parse */
    struct score_table key;
    struct score score;
    int rank;
};

static enum stored_action add(void *contents, struct buffer *lines)
{
    struct addition *addition = contents;
    struct score_table *table = find_or_add_table(&addition->scores, &addition->key);
    bool entered = enter(table, &addition->score);
    addition->rank = rank_of(table, addition->score.id);
    if (!entered)
        return STORED_KEEP;
    for (int i = 0; i < addition->scores.count; i++)
        write_table(&addition->scores.tables[i], lines);
    return STORED_WRITE;
}

bool scores_add(const struct game *game, uint64_t id, const struct speed *speed, time_t when,
                int *rank, struct error *error)
{
    struct addition addition = {
        .key = empty_table(game->mode, game->level_name, &game->board),
        .score = {.id = id,
                  .points = game->snakes[0].score,
                  .width = game->board.width,
                  .height = game->board.height},
    };
    struct score *score = &addition.score;
    struct tm day = {0};
    localtime_r(&when, &day);
    strftime(score->date, sizeof score->date, "%Y-%m-%d", &day);
    text_copy_printable(score->speed, sizeof score->speed, speed->name);
    bool added = score->points == 0 || stored_update(&format, &addition, add, error);
    *rank = added ? addition.rank : SCORES_NO_RANK;
    scores_close(&addition.scores);
    return added;
}

static bool shares_name(const struct scores *scores, int at)
{
    const struct score_table *table = &scores->tables[at];
    return (at > 0 && compare_names(table - 1, table) == 0) ||
           (at + 1 < scores->count && compare_names(table, table + 1) == 0);
}

static void print_entries(const struct score_table *table, struct buffer *text)
{
    buffer_add_text(text, "\n  Rank  Score  Board    Speed   Date\n");
    for (int i = 0; i < table->count; i++) {
        const struct score *score = &table->entries[i];
        buffer_printf(text, "  %4d %6d  %3dx%-3d  %-6s  %s\n", i + 1, score->points, score->width,
                      score->height, score->speed, score->date);
    }
}

void scores_print(const struct scores *scores, struct buffer *text)
{
    if (scores->count == 0)
        buffer_add_text(text, "No scores yet.\n");
    for (int i = 0; i < scores->count; i++) {
        const struct score_table *table = &scores->tables[i];
        buffer_printf(text, "%s%s", i ? "\n" : "", table->mode);
        if (table->level[0])
            buffer_printf(text, ", %s", table->level);
        if (shares_name(scores, i))
            buffer_printf(text, " (maze %" PRIu64 ")", table->maze);
        print_entries(table, text);
    }
}
