/* Reads a puzzle: a level whose grid has more signs than a maze's. */
#include "game/puzzle.h"

#include <ctype.h>
#include <string.h>

/* By direction: each part of the body points to the next one towards the head. */
static const char arrows[] = "^>v<";

struct puzzle_parser {
    struct puzzle *puzzle;
    struct level_grid grid;
    int line; /* of the fault */
    struct error cause;
};

/* For a fault at one cell. Any other is reported at the grid's start. */
#define FAIL_AT(parser, cell, ...)                                                        \
    ((parser)->line = (parser)->grid.lines[(cell) / (parser)->puzzle->level.board.width], \
     FAIL(&(parser)->cause, __VA_ARGS__))

/* Follows the body from the head, and leaves floor in its place. */
static bool take_snake(struct puzzle_parser *parser)
{
    struct puzzle *puzzle = parser->puzzle;
    struct position *start = &puzzle->start;
    for (int cell = puzzle->level.start, behind; cell != NO_CELL; cell = behind) {
        if (start->length == PUZZLE_MAX_LENGTH)
            return FAIL_AT(parser, cell, "the snake is longer than %d cells", PUZZLE_MAX_LENGTH);
        start->snake[start->length++] = (uint8_t)cell;
        puzzle->tiles[cell] = TILE_FLOOR;
        behind = NO_CELL;
        for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
            int from = board_neighbour(&puzzle->level.board, cell, direction_turn(way, 2));
            if (from == NO_CELL || puzzle->tiles[from] != arrows[way])
                continue;
            if (behind != NO_CELL)
                return FAIL_AT(parser, cell, "the snake forks; two arrows point at one cell");
            behind = from;
            start->heading = start->length == 1 ? (uint8_t)way : start->heading;
        }
    }
    return start->length > 1 ||
           FAIL_AT(parser, puzzle->level.start,
                   "the snake has no body; draw one of arrows that lead to the head, as in >>@");
}

static bool take_tile(struct puzzle_parser *parser, int cell)
{
    static const char tiles[] = {TILE_FLOOR, TILE_WALL,  TILE_EXIT, TILE_APPLE, TILE_PAIR,
                                 TILE_CRATE, TILE_PLATE, TILE_DOOR, TILE_WATER};
    struct puzzle *puzzle = parser->puzzle;
    char sign = puzzle->tiles[cell];
    if (!memchr(tiles, sign, sizeof tiles))
        return FAIL_AT(parser, cell, "the '%c' in the grid's column %d %s",
                       sign > ' ' && sign <= '~' ? parser->grid.signs[cell] : '?',
                       cell % puzzle->level.board.width + 2,
                       strchr(arrows, sign) ? "does not lead to the snake's head"
                                            : "is none of # . @ ^ > v < e a p c _ d ~");
    if (sign == TILE_CRATE && puzzle->crate_count == PUZZLE_MAX_CRATES)
        return FAIL_AT(parser, cell, "there are more than %d crates", PUZZLE_MAX_CRATES);
    if (sign == TILE_CRATE)
        puzzle->start.crates[puzzle->crate_count++] = (uint8_t)cell;
    else if (sign == TILE_PLATE)
        puzzle->plates[puzzle->plate_count++] = (uint8_t)cell;
    else if (sign == TILE_APPLE || sign == TILE_PAIR)
        puzzle->food[puzzle->food_count++] = (uint8_t)cell;
    return true;
}

static int count(const struct puzzle *puzzle, enum tile tile)
{
    int found = 0;
    for (int cell = 0; cell < PUZZLE_MAX_CELLS; cell++)
        found += puzzle->tiles[cell] == (char)tile;
    return found;
}

static bool check_pieces(struct puzzle_parser *parser)
{
    const struct puzzle *puzzle = parser->puzzle;
    int pair = count(puzzle, TILE_PAIR),
        grown = puzzle->start.length + puzzle->food_count - pair / 2;
    if (!count(puzzle, TILE_EXIT))
        return FAIL(&parser->cause, "there is no exit; put an 'e' inside the frame");
    if (pair != 0 && pair != 2)
        return FAIL(&parser->cause, "a pair is two 'p', and the grid has %d", pair);
    if (!count(puzzle, TILE_DOOR) != !puzzle->plate_count)
        return FAIL(&parser->cause, "a door 'd' and a plate '_' need each other");
    return grown <= PUZZLE_MAX_LENGTH ||
           FAIL(&parser->cause, "the snake would grow to %d cells, and the limit is %d", grown,
                PUZZLE_MAX_LENGTH);
}

static bool take_grid(struct puzzle_parser *parser)
{
    struct puzzle *puzzle = parser->puzzle;
    const struct board *board = &puzzle->level.board;
    if (board->width > PUZZLE_MAX_WIDTH || board->height > PUZZLE_MAX_HEIGHT)
        return FAIL(&parser->cause, "the room is %dx%d inside its frame, and the limit is %dx%d",
                    board->width, board->height, PUZZLE_MAX_WIDTH, PUZZLE_MAX_HEIGHT);
    puzzle->id = (uint64_t)board->width << 8;
    for (int cell = 0; cell < board_cells(board); cell++) {
        unsigned char sign = (unsigned char)parser->grid.signs[cell];
        sign = sign == ' ' ? TILE_FLOOR : sign < 0x80 ? (unsigned char)tolower(sign) : '?';
        puzzle->tiles[cell] = (char)sign;
        puzzle->id = rng_next(&(struct rng){puzzle->id ^ sign}); /* stored: it must never change */
    }
    bool taken = take_snake(parser);
    for (int cell = 0; taken && cell < board_cells(board); cell++)
        taken = take_tile(parser, cell);
    return taken && check_pieces(parser);
}

bool puzzle_parse(struct puzzle *puzzle, const char *text, size_t length, const char *file_name,
                  struct error *error)
{
    struct puzzle_parser parser = {.puzzle = puzzle};
    memset(puzzle, 0, sizeof *puzzle);
    if (!level_parse(&puzzle->level, &parser.grid, text, length, file_name, error))
        return false;
    parser.line = puzzle->level.start_line;
    if (!take_grid(&parser))
        return FAIL(error, "%s:%d: %s", puzzle->level.file, parser.line, parser.cause.text);
    puzzle->start.food = (1U << puzzle->food_count) - 1;
    puzzle->game.mode = &puzzle_mode;
    puzzle->game.board = puzzle->level.board;
    return true;
}

void puzzle_built_in(struct puzzle *puzzle, int number)
{
    const struct embedded *file = &puzzle_files[number - 1];
    puzzle_parse(puzzle, file->text, strlen(file->text), file->name, &(struct error){""});
    puzzle->number = number;
}
