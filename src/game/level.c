#include "game/level.h"

#include "base/lines.h"
#include "base/text.h"

#include <string.h>
#include <strings.h>

enum { FRAME = 2 }; /* the rows, or the columns, that the frame adds to a board */

static const struct level_key {
    const char *key;
    size_t offset; /* in struct level */
} fields[] = {
    {"name", offsetof(struct level, name)},
    {"author", offsetof(struct level, author)},
    {"date", offsetof(struct level, date)},
    {"comment", offsetof(struct level, comment)},
};

struct parser {
    struct level *level;
    struct level_grid *grid; /* or null for a maze */
    struct lines lines;
    int at_line;        /* of the '@', or 0 */
    struct error cause; /* of a fault on the line `lines.number` */
};

/* For a fault that is not on the line last read. */
#define FAIL_AT(parser, line, ...) \
    ((parser)->lines.number = (line), FAIL(&(parser)->cause, __VA_ARGS__))

static size_t indent_of(const char *line)
{
    return strspn(line, " \t");
}

static bool is_keyword(const char *line, const char *word)
{
    line += indent_of(line);
    size_t length = strlen(word);
    return strncasecmp(line, word, length) == 0 && !line[length + indent_of(line + length)];
}

/* Trims after cutting to size, since the cut may fall behind a space. */
static void set_text(char *field, const char *value)
{
    text_copy_printable(field, LEVEL_TEXT_SIZE, value + indent_of(value));
    lines_trim(field);
}

/* Keys that we do not know are passed over. */
static bool parse_field(struct parser *parser, char *line)
{
    char *equals = strchr(line, '=');
    if (!equals)
        return FAIL(&parser->cause, "expected %s\"key = value\" or a comment",
                    parser->level->start_line ? "" : "\"start\", ");
    *equals = '\0';
    for (int i = 0; i < COUNT(fields); i++)
        if (is_keyword(line, fields[i].key))
            set_text((char *)parser->level + fields[i].offset, equals + 1);
    return true;
}

/* A cell is one character, or one byte that is not part of any. */
static const char *next_cell(const char *row)
{
    return row + MAX(text_character_length(row), 1);
}

/* Counts a row's cells: all of them, and those up to the last that is not blank. */
static void measure(const char *row, int *all, int *drawn)
{
    for (*all = *drawn = 0; *row; row = next_cell(row)) {
        ++*all;
        if (*row != ' ' && *row != '\t')
            *drawn = *all;
    }
}

/* The cells of the grid's row `y`, where the top of the frame is -1. */
static bool parse_row(struct parser *parser, const char *row, int y)
{
    struct level *level = parser->level;
    int width = level->board.width;
    for (int x = -1; x <= width; x++, row = next_cell(row)) {
        bool inside = x >= 0 && x < width && y >= 0 && y < BOARD_MAX_HEIGHT;
        if (inside && *row == '#')
            level->board.ground[y * width + x] = GROUND_WALL;
        if (inside && parser->grid) {
            parser->grid->signs[y * width + x] = *row;
            parser->grid->lines[y] = parser->lines.number;
        }
        if (*row != '@')
            continue;
        if (parser->at_line)
            return FAIL(&parser->cause, "a second '@'; the first is on line %d", parser->at_line);
        parser->at_line = parser->lines.number;
        level->start = inside ? y * width + x : NO_CELL;
    }
    return true;
}

/* Sets the height, and clears the last row, which is now known to be the frame. */
static bool end_grid(struct parser *parser, int rows)
{
    struct level *level = parser->level;
    struct board *board = &level->board;
    board->height = rows - FRAME;
    if (board->width < BOARD_MIN_WIDTH || board->height < BOARD_MIN_HEIGHT)
        return FAIL_AT(parser, level->start_line,
                       "no room for the snake; the grid needs at least %dx%d cells with its frame",
                       BOARD_MIN_WIDTH + FRAME, BOARD_MIN_HEIGHT + FRAME);
    int cells = board_cells(board);
    memset(board->ground + cells, GROUND_OPEN, (size_t)(BOARD_MAX_CELLS - cells));
    if (!parser->at_line)
        return FAIL_AT(parser, level->start_line,
                       "the grid has no '@' to show where the snake starts");
    if (level->start == NO_CELL || level->start >= cells)
        return FAIL_AT(parser, parser->at_line, "the '@' is in the frame; move it inside");
    return true;
}

/*
 * Finds the indent that all rows of the grid ahead share. Those spaces could also be the left side
 * of a frame drawn with spaces, so it fails unless "start" or "end" has the same indent.
 */
static bool find_indent(struct parser *parser, size_t start_indent, size_t *indent)
{
    struct lines ahead;
    lines_init(&ahead, parser->lines.next, strlen(parser->lines.next));
    const char *row;
    *indent = SIZE_MAX;
    while ((row = lines_next(&ahead)) && !is_keyword(row, "end"))
        if (row[indent_of(row)])
            *indent = MIN(*indent, indent_of(row));
    bool certain = *indent == 0 || *indent == SIZE_MAX || *indent == start_indent || !row ||
                   *indent == indent_of(row);
    lines_close(&ahead);
    return certain || FAIL(&parser->cause,
                           "the grid's indent is not that of \"start\"; line them up, or draw the "
                           "frame's left side");
}

/* The first row sets the width. Blanks count as cells up to that width, and not beyond. */
static bool parse_grid(struct parser *parser, size_t start_indent)
{
    struct level *level = parser->level;
    size_t indent;
    if (level->start_line)
        return FAIL(&parser->cause, "a second grid; a file holds one level");
    level->start_line = parser->lines.number;
    if (!find_indent(parser, start_indent, &indent))
        return false;
    int rows = 0, columns = 0, all, drawn;
    for (const char *row; (row = lines_next(&parser->lines));) {
        if (is_keyword(row, "end"))
            return end_grid(parser, rows);
        row += MIN(indent, indent_of(row));
        measure(row, &all, &drawn);
        if (drawn == 0 && (rows == 0 || all != columns))
            continue;
        columns = rows ? columns : drawn;
        if (drawn > columns || all < columns)
            return FAIL(&parser->cause, "ragged row: it has %d cells, and the first row has %d",
                        drawn, columns);
        if (columns > BOARD_MAX_WIDTH + FRAME || rows == BOARD_MAX_HEIGHT + FRAME)
            return FAIL(&parser->cause, "the grid is larger than %dx%d cells with its frame",
                        BOARD_MAX_WIDTH + FRAME, BOARD_MAX_HEIGHT + FRAME);
        level->board.width = columns - FRAME;
        if (!parse_row(parser, row, rows++ - 1))
            return false;
    }
    return FAIL(&parser->cause, "no \"end\" for the \"start\" on line %d", level->start_line);
}

static bool parse_lines(struct parser *parser)
{
    const struct level *level = parser->level;
    for (char *line; (line = lines_next(&parser->lines));) {
        size_t indent = indent_of(line);
        line = lines_trim(line);
        if (!*line || *line == ';' || *line == '#')
            continue;
        if (!(is_keyword(line, "start") ? parse_grid(parser, indent) : parse_field(parser, line)))
            return false;
    }
    if (!level->start_line)
        return FAIL_AT(parser, MAX(parser->lines.number, 1),
                       "no grid; draw it between a \"start\" line and an \"end\" line");
    if (parser->grid)
        return true;
    /* A maze that has no room when the edges wrap has none in any mode. */
    struct board board = level->board;
    struct start starts[2];
    board.wraps = true;
    return start_in_maze(&board, level->start, 1, starts) ||
           FAIL_AT(parser, parser->at_line,
                   "no room for the snake; it needs three cells in a line and a loop to run");
}

size_t level_stem_length(const char *file_name)
{
    size_t length = strlen(file_name), suffix = strlen(LEVEL_SUFFIX);
    bool has_suffix = length > suffix && strcasecmp(file_name + length - suffix, LEVEL_SUFFIX) == 0;
    return has_suffix ? length - suffix : length;
}

static void name_after_file(struct level *level, const char *file_name)
{
    const char *slash = strrchr(file_name, '/'), *base = slash ? slash + 1 : file_name;
    set_text(level->name, text_printf("%.*s", (int)level_stem_length(base), base).text);
    if (!level->name[0])
        set_text(level->name, "unnamed");
}

bool level_parse(struct level *level, struct level_grid *grid, const char *text, size_t length,
                 const char *file_name, struct error *error)
{
    struct parser parser = {.level = level, .grid = grid};
    memset(level, 0, sizeof *level);
    text_copy_printable(level->file, sizeof level->file, file_name);
    size_t usable = length > LEVEL_MAX_BYTES ? LEVEL_MAX_BYTES : strnlen(text, length);
    int line = 1;
    for (size_t i = 0; i < usable; i++)
        line += text[i] == '\n';
    if (length > LEVEL_MAX_BYTES)
        return FAIL(error, "%s:%d: the file passes the limit of %d KiB", level->file, line,
                    LEVEL_MAX_BYTES / 1024);
    if (usable < length)
        return FAIL(error, "%s:%d: this is not plain text; save the file as UTF-8", level->file,
                    line);
    lines_init(&parser.lines, text, length);
    lines_plain_spaces(parser.lines.next);
    bool parsed = parse_lines(&parser) ||
                  FAIL(error, "%s:%d: %s", level->file, parser.lines.number, parser.cause.text);
    lines_close(&parser.lines);
    if (!level->name[0])
        name_after_file(level, file_name);
    return parsed;
}

void level_print(const struct level *level, struct buffer *text)
{
    const struct board *board = &level->board;
    for (int i = 0; i < COUNT(fields); i++) {
        const char *value = (const char *)level + fields[i].offset;
        if (*value)
            buffer_printf(text, "%s = %s\n", fields[i].key, value);
    }
    buffer_printf(text, "; The board is %dx%d, inside its frame.\nstart\n", board->width,
                  board->height);
    for (int y = -1; y <= board->height; y++) {
        for (int x = -1; x <= board->width; x++) {
            bool inside = x >= 0 && x < board->width && y >= 0 && y < board->height;
            int cell = inside ? y * board->width + x : NO_CELL;
            buffer_add_text(text, cell == level->start           ? "@"
                                  : board_can_enter(board, cell) ? " "
                                                                 : "#");
        }
        buffer_add_text(text, "\n");
    }
    buffer_add_text(text, "end\n");
}
