#include "pilot/request.h"

#include "game/wild.h"

#include <string.h>

/* Adds the text, and then the number. printf would take longer than a quick program's answer. */
static void add_number(struct buffer *line, const char *text, int number)
{
    char digits[12], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    buffer_add(line, text, strlen(text));
    buffer_add(line, first, (size_t)(digits + sizeof digits - first));
}

/* Adds the comma too, unless it begins a list or a value. Its y counts up from the bottom row. */
static void add_point(struct buffer *line, const struct board *board, int cell)
{
    bool follows = line->data[line->length - 1] == '}';
    add_number(line, follows ? ",{\"x\":" : "{\"x\":", cell % board->width);
    add_number(line, ",\"y\":", board->height - 1 - cell / board->width);
    buffer_add(line, "}", 1);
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
    add_number(line, ",\"length\":", snake->length);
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
    add_number(line, "{\"game\":{\"id\":\"", request.game_id);
    buffer_add_text(line, "\",\"ruleset\":{\"name\":\"");
    buffer_add_text(line, ruleset);
    buffer_add_text(line, "\",\"version\":\"" SNAKEMUX_VERSION "\",\"settings\":{");
    add_number(line, "\"foodSpawnChance\":0,\"minimumFood\":", game_snakes(game));
    buffer_add_text(line, ",\"hazardDamagePerTurn\":100}},\"map\":\"standard\",\"source\":\"\"");
    add_number(line, ",\"timeout\":", request.timeout_ms);
    add_number(line, "},\"turn\":", request.turn);
    add_number(line, ",\"board\":{\"width\":", board->width);
    add_number(line, ",\"height\":", board->height);
    buffer_add_text(line, ",\"food\":[");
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
