/*
 * The words and signs here are a stored format: never change one. Each value is a member of struct
 * game, and tests/fixtures/saved-* are samples. A cell is "X Y", from 0 at the top left, a body
 * runs from tail to head, and `random` is the state of SplitMix64. The rows hold the walls, so a
 * game does not need its level's file.
 */
#include "store/game_text.h"

#include "game/arena.h"
#include "game/audit.h"

#include <inttypes.h>
#include <string.h>

/*
 * More than any game reaches, and far enough below INT_MAX for play to go on. A count that
 * passes it is stored as this.
 */
enum { MOST = 1000000000 };

static const char *const fates[FATE_COUNT] = {
    [FATE_ALIVE] = "alive",     [FATE_WALL] = "wall",       [FATE_SELF] = "self",
    [FATE_POISON] = "poison",   [FATE_GLUTTED] = "glutted", [FATE_RIVAL] = "rival",
    [FATE_HEAD_ON] = "head-on",
};
static const char *const surprises[SURPRISE_COUNT] = {
    [SURPRISE_NONE] = "none",
    [SURPRISE_DEVIL] = "devil",
    [SURPRISE_GLUTTED] = "glutted",
    [SURPRISE_CHARGED] = "charged",
};
static const char *const statuses[] = {
    [GAME_PLAYING] = "playing",
    [GAME_STAGE_OVER] = "stage-over",
    [GAME_OVER] = "over",
    [GAME_WON] = "won",
};

/* A cell shows its food, which lies only on open ground, or else its ground. */
static const char ground_signs[] = {
    [GROUND_OPEN] = '.', [GROUND_BARREN] = '-', [GROUND_WALL] = '#'};
static const char food_signs[THING_COUNT] = {
    [THING_APPLE] = 'a', [THING_LEAF] = 'l',  [THING_POISON] = 'x',
    [THING_PAIR] = 'p',  [THING_BONUS] = 'b',
};

static void write_board(const struct game *game, struct buffer *text)
{
    const struct board *board = &game->board;
    for (int y = 0, cell = 0; y < board->height; y++) {
        char row[BOARD_MAX_WIDTH];
        for (int x = 0; x < board->width; x++, cell++) {
            const char *food = &food_signs[game->things[cell]];
            row[x] = *(*food ? food : &ground_signs[board->ground[cell]]);
        }
        buffer_printf(text, "row %.*s\n", board->width, row);
    }
}

static void write_cell(const struct board *board, int cell, struct buffer *text)
{
    buffer_printf(text, " %d %d", cell % board->width, cell / board->width);
}

static void write_snake(const struct game *game, int player, struct buffer *text)
{
    const struct snake *snake = &game->snakes[player];
    if (game->mode->arena)
        buffer_printf(text, "seat %d %d %d %d %s\n", MIN(snake->kills, MOST), snake->killer,
                      snake->away_moves, snake->harmless_moves, snake->name);
    buffer_printf(text, "snake %s\nscore %d\nrounds %d\nstart", fates[snake->fate],
                  MIN(snake->score, MOST), snake->rounds_won);
    write_cell(&game->board, game->starts[player].head, text);
    buffer_printf(text, " %s\nheading %s\nturns", direction_names[game->starts[player].heading],
                  direction_names[snake->heading]);
    for (int i = 0; i < snake->turn_count; i++)
        buffer_printf(text, " %s", direction_names[snake->turns[i]]);
    buffer_printf(text, "\nlength %d\nsteps %d\nbody", snake->length, MIN(snake->steps, MOST));
    for (int behind = MAX(snake->length - 1, 0); behind >= 0; behind--)
        write_cell(&game->board, snake_cell(snake, behind), text);
    buffer_add_text(text, "\n");
}

static void write_wild(const struct wild *wild, struct buffer *text)
{
    buffer_printf(text, "brief %s\nsurprise %s %d %d\ndash %d\nbonus %d %d\n",
                  reader_flag_name(wild->brief), surprises[wild->surprise], wild->wait_moves,
                  wild->surprise_moves, wild->dash_steps, wild->bonus_moves, wild->bonus_bites);
}

void game_text_write(const struct game *game, struct buffer *text)
{
    buffer_printf(text, "mode %s\n", game->mode->name);
    if (game->level_name[0])
        buffer_printf(text, "level %s\n", game->level_name);
    buffer_printf(text, "size %dx%d\nwraps %s\n", game->board.width, game->board.height,
                  reader_flag_name(game->board.wraps));
    write_board(game, text);
    if (game->mode->arena)
        buffer_printf(text, "arena %d %d\n", game->arena.snakes, game->arena.move_ms);
    for (int player = 0; player < game_snakes(game); player++)
        write_snake(game, player, text);
    if (game->mode->rules->surprises)
        write_wild(&game->wild, text);
    buffer_printf(text, "stage %d\nbites %d\nmoves %d\nrandom %" PRIu64 "\nstill %s\nstatus %s\n",
                  MIN(game->stage, MOST), MIN(game->bites, MOST), MIN(game->moves, MOST),
                  game->rng.state, reader_flag_name(game->still), statuses[game->status]);
}

static void parse_row(struct game *game, int y, struct reader *reader)
{
    const char *row = reader_word(reader_expect(reader, "row"));
    int width = game->board.width;
    if (strlen(row) != (size_t)width)
        reader_fail(reader, "the row is not %d cells wide", width);
    for (int x = 0; x < width && !reader->failed; x++) {
        const char *ground = memchr(ground_signs, row[x], sizeof ground_signs);
        const char *food = memchr(food_signs, row[x], sizeof food_signs);
        if (ground)
            game->board.ground[y * width + x] = (uint8_t)(ground - ground_signs);
        else if (food)
            game->things[y * width + x] = (uint8_t)(food - food_signs);
        else
            reader_fail(reader, "unknown sign \"%c\"", row[x]);
    }
}

static void parse_board(struct game *game, struct reader *reader)
{
    struct board *board = &game->board;
    reader_size(reader_expect(reader, "size"), &board->width, &board->height);
    if (board->width < game->mode->min_width || board->width > BOARD_MAX_WIDTH ||
        board->height < game->mode->min_height || board->height > BOARD_MAX_HEIGHT)
        reader_fail(reader, "the size is out of range");
    board->wraps = reader_flag(reader_expect(reader, "wraps"));
    for (int y = 0; y < board->height && !reader->failed; y++)
        parse_row(game, y, reader);
}

static int parse_cell(const struct board *board, struct reader *reader)
{
    int x = reader_int(reader, 0, board->width - 1);
    return reader_int(reader, 0, board->height - 1) * board->width + x;
}

static enum direction parse_direction(struct reader *reader)
{
    return (enum direction)reader_name(reader, direction_names, COUNT(direction_names));
}

/* For a snake that is away from the arena, the body is the cell where its head last was. */
static void parse_body(struct game *game, struct snake *snake, struct reader *reader)
{
    int least = snake->away_moves ? 0 : SNAKE_START_LENGTH;
    int length = reader_int(reader_expect(reader, "length"), least, board_cells(&game->board));
    snake->steps = reader_int(reader_expect(reader, "steps"), length, MOST) - length;
    reader_expect(reader, "body");
    if (length == 0)
        snake->ring[snake->steps % BOARD_MAX_CELLS] = (uint16_t)parse_cell(&game->board, reader);
    while (snake->length < length && !reader->failed) {
        int cell = parse_cell(&game->board, reader);
        uint8_t thing = game->things[cell];
        if (!board_can_enter(&game->board, cell) || (thing != THING_NONE && !snake->harmless_moves))
            reader_fail(reader, "the snake lies on something");
        game_extend_snake(game, snake, cell);
        if (snake->harmless_moves)
            game->things[cell] = thing;
    }
}

static void parse_seat(const struct game *game, struct snake *snake, struct reader *reader)
{
    snake->kills = reader_int(reader_expect(reader, "seat"), 0, MOST);
    snake->killer = reader_int(reader, 0, game->arena.snakes - 1);
    snake->away_moves = reader_int(reader, 0, arena_moves(game, ARENA_AWAY_MS));
    snake->harmless_moves = reader_int(reader, 0, arena_moves(game, ARENA_HARMLESS_MS));
    reader_copy_rest(reader, snake->name, sizeof snake->name);
}

static void parse_snake(struct game *game, int player, struct reader *reader)
{
    struct snake *snake = &game->snakes[player];
    if (game->mode->arena)
        parse_seat(game, snake, reader);
    snake->fate = (enum fate)reader_name(reader_expect(reader, "snake"), fates, COUNT(fates));
    snake->score = reader_int(reader_expect(reader, "score"), 0, MOST);
    snake->rounds_won = reader_int(reader_expect(reader, "rounds"), 0, GAME_ROUNDS_TO_WIN);
    game->starts[player].head = parse_cell(&game->board, reader_expect(reader, "start"));
    game->starts[player].heading = parse_direction(reader);
    snake->heading = parse_direction(reader_expect(reader, "heading"));
    reader_expect(reader, "turns");
    while (snake->turn_count < SNAKE_MAX_TURNS && reader_has_word(reader))
        snake->turns[snake->turn_count++] = parse_direction(reader);
    parse_body(game, snake, reader);
}

static void parse_wild(struct game *game, struct reader *reader)
{
    struct wild *wild = &game->wild;
    int span = game->board.width + game->board.height;
    wild->brief = reader_flag(reader_expect(reader, "brief"));
    wild->surprise =
        (enum surprise)reader_name(reader_expect(reader, "surprise"), surprises, COUNT(surprises));
    wild->wait_moves = reader_int(reader, 0, MOST);
    wild->surprise_moves = reader_int(reader, 1, MOST);
    wild->dash_steps = reader_int(reader_expect(reader, "dash"), 0, span);
    wild->bonus_moves = reader_int(reader_expect(reader, "bonus"), 0, span);
    wild->bonus_bites = reader_int(reader, 0, MOST);
}

static void parse_progress(struct game *game, struct reader *reader)
{
    game->stage = reader_int(reader_expect(reader, "stage"), 1, MOST);
    game->bites = reader_int(reader_expect(reader, "bites"), 0, MOST);
    game->moves = reader_int(reader_expect(reader, "moves"), 0, MOST);
    game->rng.state = reader_u64(reader_expect(reader, "random"));
    game->still = reader_flag(reader_expect(reader, "still"));
    game->status =
        (enum game_status)reader_name(reader_expect(reader, "status"), statuses, COUNT(statuses));
}

void game_text_parse(struct game *game, struct reader *reader)
{
    memset(game, 0, sizeof *game);
    const char *mode = reader_word(reader_expect(reader, "mode"));
    game->mode = TABLE_FIND(modes, mode);
    if (!game->mode) {
        reader_fail(reader, "unknown mode \"%.40s\"", mode);
        return;
    }
    if (reader_accept(reader, "level"))
        reader_copy_rest(reader, game->level_name, sizeof game->level_name);
    parse_board(game, reader);
    if (game->mode->arena) {
        game->arena.snakes = reader_int(reader_expect(reader, "arena"), 2, GAME_MAX_SNAKES);
        game->arena.move_ms =
            reader_int(reader, speeds[SPEED_FAST].move_ms, speeds[SPEED_SLOW].move_ms);
    }
    for (int player = 0; player < game_snakes(game); player++)
        parse_snake(game, player, reader);
    if (game->mode->rules->surprises)
        parse_wild(game, reader);
    parse_progress(game, reader);
    const char *fault = reader->failed ? NULL : audit_game(game);
    if (fault)
        reader_fail(reader, "%s", fault);
}
