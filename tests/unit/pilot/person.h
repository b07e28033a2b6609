/*
 * A model of a person in the arena. They know where their own snake is, but see all else as it was
 * some moves ago, and expect other heads to have gone straight on. Some of their keys come late.
 */
#ifndef TESTS_PERSON_H
#define TESTS_PERSON_H

#include "game/arena.h"

#include <string.h>

enum { PERSON_CELLS = 40 * 20, PERSON_MEMORY = 8 };

struct person {
    int delay; /* in moves */
    int slips; /* of a hundred turns, those that are not made in time */
    struct rng rng;
    uint8_t seen[PERSON_MEMORY][PERSON_CELLS]; /* enum thing, for the first snake's player */
};

static void person_look(struct person *person, const struct game *game)
{
    uint8_t *seen = person->seen[game->moves % PERSON_MEMORY];
    memset(seen, THING_NONE, PERSON_CELLS);
    for (int cell = 0; cell < board_cells(&game->board); cell++)
        if (game->things[cell] == THING_APPLE)
            seen[cell] = THING_APPLE;
    for (int player = 1; player < game_snakes(game); player++) {
        const struct snake *other = &game->snakes[player];
        if (!snake_is_solid(other))
            continue;
        for (int behind = 0; behind < other->length - person->delay; behind++)
            seen[snake_cell(other, behind)] = THING_SNAKE;
        for (int moves = 0, cell = snake_cell(other, 0); moves <= person->delay; moves++)
            seen[cell = board_neighbour(&game->board, cell, other->heading)] = THING_SNAKE;
    }
}

/* The moves to food, or more for a way that ends sooner than the snake is long. */
static int person_rate(const struct game *game, const uint8_t *seen, int start)
{
    int queue[PERSON_CELLS] = {start}, moves[PERSON_CELLS] = {0}, count = 1, nearest = 99;
    if (seen[start] == THING_SNAKE)
        return 9999;
    moves[start] = 1;
    for (int done = 0; done < count; done++) {
        if (seen[queue[done]] == THING_APPLE)
            nearest = MIN(nearest, moves[queue[done]]);
        if (nearest < 99 && count >= game->snakes[0].length)
            return nearest;
        for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
            int next = board_neighbour(&game->board, queue[done], way);
            if (seen[next] != THING_SNAKE && !moves[next])
                moves[queue[count++] = next] = moves[queue[done]] + 1;
        }
    }
    return 999 - count;
}

static enum direction person_choose(struct person *person, const struct game *game)
{
    const struct snake *own = &game->snakes[0];
    uint8_t seen[PERSON_CELLS];
    person_look(person, game);
    memcpy(seen, person->seen[MAX(game->moves - person->delay, 0) % PERSON_MEMORY], sizeof seen);
    for (int behind = 0; behind < own->length; behind++)
        seen[snake_cell(own, behind)] = THING_SNAKE;
    enum direction best = own->heading;
    int head = snake_cell(own, 0);
    int least = person_rate(game, seen, board_neighbour(&game->board, head, best));
    /* A crash is seen coming, so the turn that avoids it is missed less often. */
    if (rng_below(&person->rng, least > 99 ? 400 : 100) < person->slips)
        return best;
    for (int quarters = 1; quarters <= 3; quarters += 2) {
        enum direction way = direction_turn(own->heading, quarters);
        int rating = person_rate(game, seen, board_neighbour(&game->board, head, way));
        if (rating < least) {
            least = rating;
            best = way;
        }
    }
    return best;
}

#endif
