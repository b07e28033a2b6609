#include "pilot/arena_pilot.h"

#include "game/food.h"

#include <limits.h>

static bool is_open(const struct game *game, int cell)
{
    return board_can_enter(&game->board, cell) && game->things[cell] != THING_SNAKE;
}

/* The moves from a cell to the nearest food. One that is shut in with too little room is far off.
 */
static int distance_to_food(const struct game *game, int start, int room, int sight)
{
    uint16_t queue[BOARD_MAX_CELLS], moves[BOARD_MAX_CELLS] = {0};
    int count = 1, nearest = sight;
    moves[queue[0] = (uint16_t)start] = 1;
    for (int done = 0; done < count; done++) {
        if (food_lengthens(game->things[queue[done]]))
            nearest = MIN(nearest, moves[queue[done]]);
        if (moves[queue[done]] >= nearest && count >= room)
            break;
        for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
            int next = board_neighbour(&game->board, queue[done], way);
            if (is_open(game, next) && !moves[next])
                moves[queue[count++] = (uint16_t)next] = (uint16_t)(moves[queue[done]] + 1);
        }
    }
    return count < room ? BOARD_MAX_CELLS - count : nearest;
}

enum direction arena_pilot_choose(const struct game *game, int snake, int skill)
{
    const struct snake *own = &game->snakes[snake];
    enum direction best = own->heading;
    int least = INT_MAX;
    for (int quarters = 0; own->length && quarters < DIRECTION_COUNT; quarters++) {
        enum direction way = direction_turn(own->heading, quarters);
        int cell = board_neighbour(&game->board, snake_cell(own, 0), way);
        int cost = quarters != 2 && is_open(game, cell)
                       ? distance_to_food(game, cell, skill * own->length, 6 + 12 * skill)
                       : INT_MAX;
        if (cost < least) {
            least = cost;
            best = way;
        }
    }
    return best;
}
