#include "game/board.h"

#include "base/alloc.h"

#include <stdlib.h>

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
