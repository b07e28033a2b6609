#include "game/ranking.h"

#include "base/alloc.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ranking_close(struct ranking *ranking)
{
    free(ranking->tables);
    *ranking = (struct ranking){0};
}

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

struct league ranking_league(const struct mode *mode, const struct speed *speed,
                             const struct board_size *size, const char *level_name,
                             const struct board *board)
{
    struct league league = {.maze = level_name[0] ? hash_walls(board) : 0};
    text_copy_printable(league.mode, sizeof league.mode, mode->name);
    text_copy_printable(league.level, sizeof league.level, level_name);
    text_copy_printable(league.speed, sizeof league.speed, speed->name);
    text_copy_printable(league.size, sizeof league.size, size && !level_name[0] ? size->name : "");
    return league;
}

struct league ranking_league_of(const struct attempt *attempt)
{
    const struct game *game = &attempt->game;
    struct league league =
        ranking_league(game->mode, attempt->speed, attempt->size, game->level_name, &game->board);
    const char *rivals = attempt->lineup + 1;
    if (game->mode->arena &&
        (game->arena.snakes != game->mode->snakes || !text_after(&ATTEMPT_USUAL_LINEUP[1], rivals)))
        snprintf(league.mode, sizeof league.mode, "%s-%s", game->mode->name, rivals);
    return league;
}

static int compare_names(const struct league *left, const struct league *right)
{
    int order = strcmp(left->mode, right->mode);
    return order ? order : strcmp(left->level, right->level);
}

static int compare(const struct league *left, const struct league *right)
{
    int order = compare_names(left, right);
    order = order ? order : (left->maze > right->maze) - (left->maze < right->maze);
    order = order ? order : strcmp(left->size, right->size);
    return order ? order : strcmp(left->speed, right->speed);
}

/* Finds the league's table, or else its place. It starts at the end, as a file does. */
static bool find_table(const struct ranking *ranking, const struct league *league, int *at)
{
    *at = ranking->count;
    while (*at > 0 && compare(&ranking->tables[*at - 1].league, league) >= 0)
        --*at;
    return *at < ranking->count && compare(&ranking->tables[*at].league, league) == 0;
}

const struct score_table *ranking_table(const struct ranking *ranking, const struct league *league)
{
    static const struct score_table nobody;
    int at;
    return find_table(ranking, league, &at) ? &ranking->tables[at] : &nobody;
}

static struct score_table *find_or_add_table(struct ranking *ranking, const struct league *league)
{
    size_t size = sizeof *ranking->tables;
    int at;
    if (!find_table(ranking, league, &at)) {
        ranking->tables = alloc_resize(ranking->tables, (size_t)(ranking->count + 1) * size);
        memmove(ranking->tables + at + 1, ranking->tables + at,
                (size_t)(ranking->count++ - at) * size);
        ranking->tables[at] = (struct score_table){.league = *league};
    }
    return &ranking->tables[at];
}

/* The score displaces its game's earlier one, or else a full table's worst, if it is higher. */
bool ranking_enter(struct ranking *ranking, const struct league *league, const struct score *score)
{
    struct score_table *table = find_or_add_table(ranking, league);
    int rank = ranking_place(table, score->id);
    if (rank == NO_RANK && table->count < RANKING_PLACES)
        table->count++;
    else if (table->entries[(rank ? rank : table->count) - 1].points >= score->points)
        return false;
    int at = (rank ? rank : table->count) - 1;
    for (; at > 0 && table->entries[at - 1].points < score->points; at--)
        table->entries[at] = table->entries[at - 1];
    table->entries[at] = *score;
    return true;
}

int ranking_place(const struct score_table *table, uint64_t id)
{
    for (int i = 0; i < table->count; i++)
        if (table->entries[i].id == id)
            return i + 1;
    return NO_RANK;
}

int ranking_best(const struct score_table *table, uint64_t except_id)
{
    for (int i = 0; i < table->count; i++)
        if (table->entries[i].id != except_id)
            return table->entries[i].points;
    return 0;
}

static bool shares_name(const struct ranking *ranking, const struct league *league)
{
    for (int i = 0; i < ranking->count; i++) {
        const struct league *other = &ranking->tables[i].league;
        if (compare_names(league, other) == 0 && league->maze != other->maze)
            return true;
    }
    return false;
}

struct string ranking_heading(const struct ranking *ranking, int index)
{
    const struct league *league = &ranking->tables[index].league;
    const char *size = league->size[0] ? league->size : "other sizes";
    struct string maze = text_printf(" (maze %" PRIu64 ")", league->maze);
    return text_printf("%s, %s%s, %s", league->mode, league->level[0] ? league->level : size,
                       shares_name(ranking, league) ? maze.text : "", league->speed);
}

void ranking_print(const struct ranking *ranking, const char *replay_folder, struct buffer *text)
{
    if (ranking->count == 0)
        buffer_add_text(text, "No scores yet.\n");
    for (int index = 0; index < ranking->count; index++) {
        const struct score_table *table = &ranking->tables[index];
        buffer_printf(text, "%s%s\n  Rank  Score  Board    Speed   Date\n", index ? "\n" : "",
                      ranking_heading(ranking, index).text);
        for (int i = 0; i < table->count; i++) {
            const struct score *score = &table->entries[i];
            buffer_printf(text, "  %4d %6d  %3dx%-3d  %-6s  %s\n", i + 1, score->points,
                          score->width, score->height, table->league.speed, score->date);
        }
        if (table->has_replay)
            buffer_printf(text, "  The best: snakemux replay %s/%" PRIu64 "\n", replay_folder,
                          table->entries->id);
    }
}
