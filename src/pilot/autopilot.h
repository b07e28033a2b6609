/* The pilot for a snake that has the board to itself. It takes 1.2 MB. */
#ifndef PILOT_AUTOPILOT_H
#define PILOT_AUTOPILOT_H

#include "game/game.h"

enum {
    ROUTE_MAX_LENGTH = BOARD_MAX_CELLS,
    TRAIL_MAX_LENGTH = BOARD_MAX_CELLS + ROUTE_MAX_LENGTH,
    TRAIL_NOWHERE = -1,
    TOUR_MEMORY_BITS = 10,
};

/* Cells to enter, each next to the one before. */
struct route {
    int length;
    uint16_t cells[ROUTE_MAX_LENGTH];
};

/*
 * The snake's body, and after it moves that the autopilot only imagines and can take back.
 * Places count along the trail from the real tail, which is 0. A snake whose tail is at some place
 * covers the cells with that place or a later one, so moving the tail costs nothing.
 */
struct trail {
    int cell_count;
    int head;                        /* the last place */
    int places[BOARD_MAX_CELLS + 1]; /* by cell: its latest place, or TRAIL_NOWHERE */
    uint16_t cells[TRAIL_MAX_LENGTH];
    int former_places[TRAIL_MAX_LENGTH]; /* by place: what its cell had in `places` before */
    uint16_t neighbours[BOARD_MAX_CELLS][DIRECTION_COUNT];
};

void trail_init(struct trail *trail, const struct board *board);

/* Makes the trail the snake's body and no more. */
void trail_load(struct trail *trail, const struct snake *snake);

static inline void trail_push(struct trail *trail, int cell)
{
    trail->cells[++trail->head] = (uint16_t)cell;
    trail->former_places[trail->head] = trail->places[cell];
    trail->places[cell] = trail->head;
}

/* Takes back every push after the one that made this place the head. */
static inline void trail_rewind(struct trail *trail, int head)
{
    for (int place = trail->head; place > head; place--)
        trail->places[trail->cells[place]] = trail->former_places[place];
    trail->head = head;
}

/* A junction with a single entry or exit names it twice. */
struct junction {
    uint16_t entries[2], exits[2];
};

/*
 * One-way lanes over an empty board: even rows run right, odd rows left, even columns up and odd
 * columns down, or all the other way. This is driving on the right through 2x2 blocks, the idea of
 * twanvl/snake.
 *
 * Each cell leads from one junction to another, every junction has as many entries as exits, and
 * all are connected. So when a snake that lies along the lanes comes to a junction, its body holds
 * at most the exit that belongs to the other entry. One exit is always free, or holds the tail.
 */
struct lanes {
    int cell_count, junction_count;
    struct junction junctions[BOARD_MAX_CELLS];
    uint16_t before[BOARD_MAX_CELLS], after[BOARD_MAX_CELLS]; /* each cell's two junctions */
    /*
     * No tour covers a board with two odd sides, so there two cells share one place in the lanes,
     * and a snake must not lie on both until its last move. Elsewhere NO_CELL.
     */
    int twins[2];
};

/* The board must have no walls inside it. */
void lanes_lay(struct lanes *lanes, const struct board *board);

void lanes_reverse(struct lanes *lanes);

static inline bool lanes_lead(const struct lanes *lanes, int from, int to)
{
    return lanes->after[from] == lanes->before[to];
}

/* The cell that shares its place with this one, or NO_CELL. */
int lanes_twin(const struct lanes *lanes, int cell);

/* The play that fills an empty board. It begins zeroed, but for its lanes and its trail. */
struct tour {
    struct lanes lanes;
    struct trail *trail;             /* borrowed */
    uint8_t rotors[BOARD_MAX_CELLS]; /* by junction: the exit whose turn it is */

    /* The rest is for the search for a route. */
    struct rng rng;
    int apple, length;
    uint16_t distances[BOARD_MAX_CELLS]; /* to the apple, or FAR */

    struct route current;
    int leaving_steps[BOARD_MAX_CELLS]; /* by cell: when the current route last leaves it, or -1 */
    uint16_t forks[ROUTE_MAX_LENGTH];   /* the steps at which it has a choice */
    int fork_count;
    uint64_t priced[1 << TOUR_MEMORY_BITS]; /* hashes of routes, as many tries repeat another */

    uint16_t queue[BOARD_MAX_CELLS + 1];
    uint8_t marks[BOARD_MAX_CELLS]; /* by junction */
};

/*
 * Plans at least one move. The trail must hold just the body. False if the snake is off the lanes
 * and too long to join them, which happens only if something else has steered it.
 */
bool tour_plan(struct tour *tour, const struct game *game, struct route *route);

/*
 * The move of tour_plan when its search fails, for a snake on the lanes: each junction's exits in
 * turn. Such a walk settles into a tour of the whole board, so it cannot miss the apple for ever.
 */
int tour_follow_rotor(struct tour *tour, int apple);

/* A zeroed one is ready for a game. It is sure to win only one that it began. */
struct autopilot {
    struct trail trail;
    struct tour tour; /* has no trail unless the game suits it */

    struct route route;
    int moves_before; /* the game's count when the route began */
    bool to_food;     /* the route is dropped if the food at its end vanishes */

    struct rng rng;
    uint16_t queue[BOARD_MAX_CELLS];
    uint16_t moves[BOARD_MAX_CELLS + 1]; /* by cell: when a flood reached it, or 0 */
    uint16_t sources[BOARD_MAX_CELLS];   /* and from where */
};

enum direction autopilot_choose(struct autopilot *self, const struct game *game);

#endif
