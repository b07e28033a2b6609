/* Lays the one-way lanes that autopilot.h describes. */
#include "pilot/autopilot.h"

#include <string.h>

enum { NO_JUNCTION = UINT16_MAX };

/*
 * An odd side has a spare last row or column. Traffic along that edge swerves through it, two
 * cells at a time. The lanes cross only an edge that wraps and joins an odd line to an even one.
 */
static bool is_lane(const struct board *board, int x, int y, enum direction way)
{
    int width = board->width, height = board->height;
    bool odd_x = x % 2, odd_y = y % 2, spare_column = width % 2, spare_row = height % 2;
    if (spare_row && y == height - 1)
        return way == (odd_x || x == width - 1 ? DIRECTION_LEFT : DIRECTION_UP);
    if (spare_column && x == width - 1)
        return way == (odd_y ? DIRECTION_LEFT : DIRECTION_DOWN) ||
               (way == DIRECTION_DOWN && spare_row && y == height - 2);
    bool wraps_x = board->wraps && !spare_column;
    bool wraps_y = board->wraps && !spare_row && height > 2;
    switch (way) {
    case DIRECTION_UP:
        return !odd_x && (y > 0 || wraps_y);
    case DIRECTION_RIGHT:
        return !odd_y && (x < width - 1 || wraps_x);
    case DIRECTION_DOWN:
        return odd_x && (y < height - 1 || wraps_y) && !(spare_column && x == width - 2 && !odd_y);
    default:
        return odd_y && (x > 0 || wraps_x) && !(spare_row && y == height - 2 && odd_x);
    }
}

static void join(struct lanes *lanes, const struct board *board, int cell)
{
    uint16_t exits[2] = {0};
    int count = 0;
    for (enum direction way = 0; way < DIRECTION_COUNT && count < 2; way++)
        if (is_lane(board, cell % board->width, cell / board->width, way))
            exits[count++] = (uint16_t)board_neighbour(board, cell, way);
    if (count == 1)
        exits[1] = exits[0];

    uint16_t index = lanes->before[exits[0]];
    if (index == NO_JUNCTION) {
        index = lanes->before[exits[0]] = lanes->before[exits[1]] =
            (uint16_t)lanes->junction_count++;
        lanes->junctions[index] =
            (struct junction){.entries = {(uint16_t)cell}, .exits = {exits[0], exits[1]}};
    }
    lanes->junctions[index].entries[1] = (uint16_t)cell;
    lanes->after[cell] = index;
}

void lanes_lay(struct lanes *lanes, const struct board *board)
{
    lanes->cell_count = board_cells(board);
    lanes->junction_count = 0;
    memset(lanes->before, 0xff, sizeof lanes->before);
    for (int cell = 0; cell < lanes->cell_count; cell++)
        join(lanes, board, cell);
    bool odd = lanes->cell_count % 2;
    lanes->twins[0] = odd ? lanes->cell_count - 1 : NO_CELL;
    lanes->twins[1] = odd ? lanes->cell_count - board->width - 2 : NO_CELL;
}

static void swap(uint16_t *first, uint16_t *second)
{
    uint16_t held = *first;
    *first = *second;
    *second = held;
}

void lanes_reverse(struct lanes *lanes)
{
    for (int cell = 0; cell < lanes->cell_count; cell++)
        swap(&lanes->before[cell], &lanes->after[cell]);
    for (int i = 0; i < lanes->junction_count; i++)
        for (int side = 0; side < 2; side++)
            swap(&lanes->junctions[i].entries[side], &lanes->junctions[i].exits[side]);
}

int lanes_twin(const struct lanes *lanes, int cell)
{
    if (cell == lanes->twins[0])
        return lanes->twins[1];
    return cell == lanes->twins[1] ? lanes->twins[0] : NO_CELL;
}
