/* The best ten scores of each kind of game. */
#ifndef GAME_RANKING_H
#define GAME_RANKING_H

#include "base/text.h"
#include "game/attempt.h"

enum { RANKING_PLACES = 10, RANKING_WORD_SIZE = 32, NO_RANK = 0 };

struct score {
    uint64_t id; /* of the game */
    int points;
    int width, height;
    char date[RANKING_WORD_SIZE]; /* YYYY-MM-DD, in local time */
};

/* What makes scores comparable. */
struct league {
    char mode[RANKING_WORD_SIZE];
    char level[LEVEL_TEXT_SIZE]; /* empty for the open board */
    uint64_t maze;               /* a hash of the walls, which tells levels of one name apart */
    char speed[RANKING_WORD_SIZE];
    char size[RANKING_WORD_SIZE]; /* empty for a maze, and for all sizes that have no name */
};

struct score_table {
    struct league league;
    bool has_replay; /* of its best */
    int count;
    struct score entries[RANKING_PLACES]; /* best first; of equals, the earlier */
};

/* A zeroed one is empty. */
struct ranking {
    struct score_table *tables; /* sorted by league */
    int count;
};

void ranking_close(struct ranking *ranking);

/* The name and the board are a game's or a level's; `size` may be null. */
struct league ranking_league(const struct mode *mode, const struct speed *speed,
                             const struct board_size *size, const char *level_name,
                             const struct board *board);
struct league ranking_league_of(const struct attempt *attempt);

/* An empty table, never null, if nobody has scored there. It lasts until the ranking changes. */
const struct score_table *ranking_table(const struct ranking *ranking, const struct league *league);

/* A game has one entry, with its highest score. False if the score changes nothing. */
bool ranking_enter(struct ranking *ranking, const struct league *league, const struct score *score);

/* A game's place, from 1, or NO_RANK. */
int ranking_place(const struct score_table *table, uint64_t id);

/* The best points of any game but that one, or 0. */
int ranking_best(const struct score_table *table, uint64_t except_id);

/* A table's heading, and every table, for a person to read. */
struct string ranking_heading(const struct ranking *ranking, int index);
void ranking_print(const struct ranking *ranking, const char *replay_folder, struct buffer *text);

#endif
