#include "pilot/request.h"

#include "game/wild.h"

#include <stdbool.h>

/* Coordinates are most of a request, and printf would take longer than the program's answer. */
static void add_coordinate(struct buffer *line, int number)
{
    char digits[] = {(char)('0' + number / 100), (char)('0' + number / 10 % 10),
                     (char)('0' + number % 10)};
    size_t zeros = (size_t)(number < 100) + (size_t)(number < 10);
    buffer_add(line, digits + zeros, sizeof digits - zeros);
}

/* Adds the comma too, unless it begins a list or a value. Its y counts up from the bottom row. */
static void add_point(struct buffer *line, const struct board *board, int cell)
{
    buffer_add_text(line, line->data[line->length - 1] == '}' ? ",{\"x\":" : "{\"x\":");
    add_coordinate(line, cell % board->width);
    buffer_add_text(line, ",\"y\":");
    add_coordinate(line, board->height - 1 - cell / board->width);
    buffer_add_text(line, "}");
}

/* A snake's name is printable UTF-8. */
static void add_name(struct buffer *line, const char *name)
{
    for (; *name; name++) {
        if (*name == '"' || *name == '\\')
            buffer_add_text(line, "\\");
        buffer_add(line, name, 1);
    }
}

static void add_snake(struct buffer *line, const struct game *game, int player)
{
    const struct snake *snake = &game->snakes[player];
    const char id[] = {'P', (char)('1' + player), '\0'};
    buffer_add_text(line, "{\"id\":\"");
    buffer_add_text(line, id);
    buffer_add_text(line, "\",\"name\":\"");
    add_name(line, snake->name[0] ? snake->name : id);
    buffer_add_text(line, "\",\"health\":100,\"body\":[");
    for (int behind = 0; behind < snake->length; behind++)
        add_point(line, &game->board, snake_cell(snake, behind));
    buffer_add_text(line, "],\"head\":");
    add_point(line, &game->board, snake_cell(snake, 0));
    buffer_printf(line, ",\"length\":%d", snake->length);
    buffer_add_text(line, ",\"latency\":\"0\",\"shout\":\"\",\"squad\":\"\",\"customizations\":"
                          "{\"color\":\"#888888\",\"head\":\"default\",\"tail\":\"default\"}}");
}

/* Lists the walls and the food that kills, or else the food that does not. */
static void add_cells(struct buffer *line, const struct game *game, bool deadly)
{
    bool glutted = wild_surprise(game) == SURPRISE_GLUTTED;
    for (int cell = 0, cells = board_cells(&game->board); cell < cells; cell++) {
        bool wall = game->board.ground[cell] == GROUND_WALL;
        if (!wall && game->things[cell] <= THING_SNAKE)
            continue;
        if ((wall || glutted || game->things[cell] == THING_POISON) == deadly)
            add_point(line, &game->board, cell);
    }
}

void request_write(const struct game *game, struct request request, struct buffer *line)
{
    const struct board *board = &game->board;
    const char *ruleset = board->wraps ? "wrapped" : game_snakes(game) > 1 ? "standard" : "solo";
    buffer_printf(line,
                  "{\"game\":{\"id\":\"%d\",\"ruleset\":{\"name\":\"%s\","
                  "\"version\":\"" SNAKEMUX_VERSION "\",\"settings\":{\"foodSpawnChance\":0,"
                  "\"minimumFood\":%d,\"hazardDamagePerTurn\":100}},\"map\":\"standard\","
                  "\"timeout\":%d,\"source\":\"\"},\"turn\":%d,"
                  "\"board\":{\"width\":%d,\"height\":%d,\"food\":[",
                  request.game_id, ruleset, game_snakes(game), request.timeout_ms, request.turn,
                  board->width, board->height);
    add_cells(line, game, false);
    buffer_add_text(line, "],\"hazards\":[");
    add_cells(line, game, true);
    buffer_add_text(line, "],\"snakes\":[");
    for (int player = 0, listed = 0; player < game_snakes(game); player++) {
        if (!game->snakes[player].length)
            continue;
        buffer_add_text(line, listed++ ? "," : "");
        add_snake(line, game, player);
    }
    buffer_add_text(line, "]},\"you\":");
    add_snake(line, game, request.you);
    buffer_add_text(line, "}\n");
}
