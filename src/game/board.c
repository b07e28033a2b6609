#include "game/board.h"

#include "base/alloc.h"
#include "base/macros.h"

#include <limits.h>
#include <stdlib.h>

const char *const direction_names[DIRECTION_COUNT] = {"up", "right", "down", "left"};

int board_neighbour(const struct board *board, int cell, enum direction direction)
{
    static const int step_x[] = {0, 1, 0, -1}, step_y[] = {-1, 0, 1, 0};
    int x = cell % board->width + step_x[direction], y = cell / board->width + step_y[direction];
    if (x >= 0 && x < board->width && y >= 0 && y < board->height)
        return y * board->width + x;
    if (!board->wraps)
        return NO_CELL;
    return (y + board->height) % board->height * board->width + (x + board->width) % board->width;
}

bool board_can_enter(const struct board *board, int cell)
{
    return cell != NO_CELL && board->ground[cell] != GROUND_WALL;
}

void board_list_neighbours(const struct board *board, uint16_t neighbours[][DIRECTION_COUNT])
{
    for (int cell = 0; cell < board_cells(board); cell++) {
        for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
            int next = board_neighbour(board, cell, way);
            neighbours[cell][way] = (uint16_t)(board_can_enter(board, next) ? next : BOARD_WALL);
        }
    }
}

int board_mirror(const struct board *board, int cell)
{
    return board_cells(board) - 1 - cell;
}

static void open_reachable(struct board *board, int start)
{
    int *queue = alloc_zeroed((size_t)board_cells(board), sizeof *queue), count = 0;
    queue[count++] = start;
    board->ground[start] = GROUND_OPEN;
    for (int done = 0; done < count; done++) {
        for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
            int next = board_neighbour(board, queue[done], way);
            if (next != NO_CELL && board->ground[next] == GROUND_BARREN) {
                board->ground[next] = GROUND_OPEN;
                queue[count++] = next;
            }
        }
    }
    free(queue);
}

/* Closes a cell with only one way out, and then the rest of its corridor. */
static void close_dead_end(struct board *board, int cell)
{
    while (cell != NO_CELL && board->ground[cell] == GROUND_OPEN) {
        int exits = 0, exit = NO_CELL;
        for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
            int next = board_neighbour(board, cell, way);
            /* On a board two cells high that wraps, up and down are the same way out. */
            if (next != NO_CELL && next != exit && board->ground[next] == GROUND_OPEN) {
                exits++;
                exit = next;
            }
        }
        if (exits > 1)
            return;
        board->ground[cell] = GROUND_BARREN;
        cell = exit;
    }
}

void board_mark_barren(struct board *board, int start)
{
    for (int cell = 0; cell < board_cells(board); cell++)
        if (board->ground[cell] == GROUND_OPEN)
            board->ground[cell] = GROUND_BARREN;
    open_reachable(board, start);
    for (int cell = 0; cell < board_cells(board); cell++)
        close_dead_end(board, cell);
}

int start_cell(const struct board *board, struct start start, int behind)
{
    int cell = start.head;
    for (; behind > 0 && cell != NO_CELL; behind--)
        cell = board_neighbour(board, cell, direction_turn(start.heading, 2));
    return cell;
}

static struct start mirror(const struct board *board, struct start start)
{
    return (struct start){board_mirror(board, start.head), direction_turn(start.heading, 2)};
}

void start_on_open_board(const struct board *board, int snakes, struct start starts[2])
{
    int share = snakes > 1 ? 4 : 2;
    int x = MAX(board->width / 4, SNAKE_START_LENGTH - 1), y = board->height / share;
    starts[0] = (struct start){y * board->width + x, DIRECTION_RIGHT};
    starts[1] = mirror(board, starts[0]);
}

static int distance(const struct board *board, int from, int to)
{
    return abs(from % board->width - to % board->width) +
           abs(from / board->width - to / board->width);
}

/* The body does not cross the edge, and the cell ahead is not in a dead end. */
static bool is_safe(const struct board *board, struct start start)
{
    int ahead = board_neighbour(board, start.head, start.heading);
    if (ahead == NO_CELL || board->ground[ahead] != GROUND_OPEN)
        return false;
    for (int behind = 0; behind < SNAKE_START_LENGTH; behind++) {
        int cell = start_cell(board, start, behind);
        if (!board_can_enter(board, cell) || distance(board, cell, start.head) != behind)
            return false;
    }
    return true;
}

/* The safe start nearest to `wanted`. Another heading costs as much as a body's length. */
static bool find_nearest(const struct board *board, struct start wanted, const struct start *rival,
                         struct start *found)
{
    int least = INT_MAX;
    for (int cell = 0; cell < board_cells(board); cell++) {
        for (enum direction heading = 0; heading < DIRECTION_COUNT; heading++) {
            struct start start = {cell, heading};
            int cost = distance(board, cell, wanted.head) +
                       (heading == wanted.heading ? 0 : SNAKE_START_LENGTH);
            bool apart = !rival || distance(board, cell, rival->head) >= 2 * SNAKE_START_LENGTH;
            if (cost < least && apart && is_safe(board, start)) {
                least = cost;
                *found = start;
            }
        }
    }
    return least < INT_MAX;
}

bool start_in_maze(struct board *board, int wanted, int snakes, struct start starts[2])
{
    struct start *first = &starts[0];
    board_mark_barren(board, wanted);
    int open = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        open += board->ground[cell] == GROUND_OPEN;
    if (open <= snakes * SNAKE_START_LENGTH || /* no room for food */
        !find_nearest(board, (struct start){wanted, DIRECTION_RIGHT}, NULL, first))
        return false;
    return snakes == 1 || find_nearest(board, mirror(board, *first), first, &starts[1]);
}
