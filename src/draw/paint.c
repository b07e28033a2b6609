#include "draw/paint.h"

#include "game/arena.h"
#include "game/wild.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { FRUITS = 4 };

struct point paint_place(const struct painter *painter, int cell)
{
    const struct canvas *canvas = &painter->frame->canvas;
    const struct board *board = painter->board;
    return (struct point){(canvas->width - board->width) / 2 + cell % board->width,
                          (canvas->height + painter->top - board->height) / 2 +
                              cell / board->width};
}

static bool is_two_tone(const struct painter *painter)
{
    return painter->theme->only_tone && painter->frame->canvas.zoom != ZOOM_HALF;
}

uint32_t paint_tone(const struct painter *painter, uint32_t colour)
{
    return is_two_tone(painter) ? painter->theme->only_tone : colour;
}

/* A row is sent whole, so at ZOOM_PLAIN a chequer would treble the bytes of a move. Dots do not. */
static bool is_chequered(const struct painter *painter)
{
    return painter->board && painter->frame->canvas.zoom != ZOOM_PLAIN && !is_two_tone(painter);
}

static uint32_t ground_at(const struct painter *painter, struct point at)
{
    return is_chequered(painter) && (at.x + at.y) % 2 ? painter->theme->chequer
                                                      : painter->theme->field;
}

/* Of the 256 colours, 216 are a cube of six levels, and the greys follow from dark to light. */
static uint32_t darker(uint32_t colour)
{
    enum { CUBE = 16, GREYS = 232 };
    if (colour >= GREYS)
        return MAX(colour - 4, GREYS);
    uint32_t red = (colour - CUBE) / 36, green = (colour - CUBE) / 6 % 6,
             blue = (colour - CUBE) % 6;
    return CUBE + red * 2 / 3 * 36 + green * 2 / 3 * 6 + blue * 2 / 3;
}

struct palette paint_palette(const struct painter *painter, struct point at, uint32_t colour)
{
    const struct theme *theme = painter->theme;
    return (struct palette){paint_tone(painter, colour),
                            ground_at(painter, at),
                            is_two_tone(painter) ? theme->field : darker(colour),
                            theme->frame.ink,
                            paint_tone(painter, theme->stalk),
                            .texture = 0};
}

/* The sides of a cell on which a wrapping edge has one of its dashes. */
static unsigned dashes(const struct board *board, int x, int y)
{
    bool across = board->wraps && x % 2 == 0, down = board->wraps && y % 2 == 0;
    return (unsigned)((across && y == 0) << DIRECTION_UP |
                      (across && y == board->height - 1) << DIRECTION_DOWN |
                      (down && x == 0) << DIRECTION_LEFT |
                      (down && x == board->width - 1) << DIRECTION_RIGHT);
}

static struct pixel bare_ground(const struct painter *painter, int cell, struct point at)
{
    const struct theme *theme = painter->theme;
    struct canvas *canvas = &painter->frame->canvas;
    int x = cell % painter->board->width, y = cell / painter->board->width;
    unsigned edges = dashes(painter->board, x, y);
    bool dot = !is_chequered(painter) && x % 2 && y % 2;
    return sprite_ground(canvas, dot, edges,
                         (struct palette){.own = ground_at(painter, at),
                                          .ink = paint_tone(painter, theme->watermark),
                                          .trim = paint_tone(painter, theme->edge)});
}

void paint_field(const struct painter *painter)
{
    const struct board *board = painter->board;
    struct pixel tiles[4] = {0}; /* Away from the edge, the ground repeats every two cells. */
    for (int cell = 0; cell < board_cells(board); cell++) {
        int x = cell % board->width, y = cell / board->width;
        struct point at = paint_place(painter, cell);
        struct pixel edge = {0}, *pixel = dashes(board, x, y) ? &edge : &tiles[y % 2 * 2 + x % 2];
        if (!pixel->colour)
            *pixel = bare_ground(painter, cell, at);
        canvas_put(&painter->frame->canvas, at.x, at.y, *pixel);
    }
}

void paint_walls(const struct painter *painter)
{
    const struct board *board = painter->board;
    struct canvas *canvas = &painter->frame->canvas;
    struct point corner = paint_place(painter, 0);
    struct palette stone = paint_palette(painter, corner, painter->theme->wall);
    stone.texture = is_two_tone(painter) ? TEXTURE_SPECKLED : 0;
    struct pixel wall = sprite_wall(canvas, stone);
    for (int edge = paint_edge(board->wraps), y = -edge; y < board->height + edge; y++)
        for (int x = -edge; x < board->width + edge; x++)
            if (x < 0 || x >= board->width || y < 0 || y >= board->height ||
                board->ground[y * board->width + x] == GROUND_WALL)
                canvas_put(canvas, corner.x + x, corner.y + y, wall);
}

enum figure paint_figure_of(enum thing thing, const struct game *game)
{
    static const enum figure figures[THING_COUNT] = {[THING_LEAF] = FIGURE_LEAF,
                                                     [THING_POISON] = FIGURE_POISON,
                                                     [THING_PAIR] = FIGURE_PAIR,
                                                     [THING_BONUS] = FIGURE_BONUS};
    bool changes = thing == THING_APPLE && game && game->mode->rules->changes_fruit;
    return changes ? (enum figure)(game->bites % FRUITS) : figures[thing];
}

/* Where shapes tell things apart, a leaf can be green, and things that belong together match. */
static uint32_t colour_of(const struct theme *theme, enum figure figure, int zoom)
{
    if (zoom == ZOOM_HALF)
        return theme->figures[figure];
    if (figure == FIGURE_PLATE || figure == FIGURE_DOOR_OPEN)
        return theme->figures[FIGURE_DOOR];
    if (figure == FIGURE_SUNK_CRATE)
        return theme->figures[FIGURE_CRATE];
    return figure == FIGURE_LEAF ? theme->stalk : theme->figures[figure];
}

void paint_figure(const struct painter *painter, struct point at, enum figure figure)
{
    struct canvas *canvas = &painter->frame->canvas;
    struct palette palette =
        paint_palette(painter, at, colour_of(painter->theme, figure, canvas->zoom));
    if (figure == FIGURE_EXIT_SHUT && is_two_tone(painter)) /* It cannot be dim. */
        palette.texture = TEXTURE_FAINT;
    if (figure == FIGURE_CRASH && !is_two_tone(painter))
        palette.ground = darker(painter->theme->alarm);
    canvas_put(canvas, at.x, at.y, sprite_figure(canvas, figure, palette));
}

/*
 * From zoom 2 the figure's colour shows around the piece. Below that there is no room, so the piece
 * takes the colours of another snake. It also bears the figure's sign.
 */
void paint_under(const struct painter *painter, struct point at, enum figure figure)
{
    static const struct {
        uint32_t sign;
        int snake;
    } traces[FIGURE_COUNT] = {[FIGURE_WATER] = {'~', 1},
                              [FIGURE_PLATE] = {u'□', 2},
                              [FIGURE_DOOR_OPEN] = {u'┻', 3},
                              [FIGURE_SUNK_CRATE] = {'=', 4},
                              [FIGURE_EXIT] = {u'▚', 0}};
    const struct theme *theme = painter->theme;
    struct frame *frame = painter->frame;
    struct canvas *canvas = &frame->canvas;
    if (!canvas_holds(canvas, at.x, at.y))
        return;
    bool is_head = frame->mark == at.y * canvas->width + at.x;
    struct pixel *piece = is_head ? &frame->eyes : canvas_at(canvas, at.x, at.y);
    bool surrounds = canvas->zoom > ZOOM_PLAIN && !is_two_tone(painter);
    if (surrounds) {
        uint32_t colour = colour_of(theme, figure, canvas->zoom);
        colour = figure == FIGURE_WATER ? darker(colour) : colour; /* as between its waves */
        *piece = sprite_backed(canvas, *piece, ground_at(painter, at), colour);
        *piece = sprite_backed(canvas, *piece, darker(piece->colour), colour); /* a crate's rim */
    } else {
        const struct skin *skin = &theme->snakes[traces[figure].snake];
        piece->colour = paint_tone(painter, is_head ? skin->head : skin->stripes[0]);
    }
    struct glyph sign = {traces[figure].sign, theme->frame.ink | INK_BOLD};
    *piece = sprite_signed(canvas, *piece, sign, !surrounds);
}

/* All that sets a snake's look. */
struct coat {
    struct skin skin;
    uint32_t eyes;
    uint32_t texture; /* of the body, or 0 */
    char signs[2];    /* on each of its stripes, or 0 */
};

static struct skin plain_skin(uint32_t head, uint32_t body)
{
    return (struct skin){head, {body, body}, body};
}

static uint32_t if_two_tone(const struct painter *painter, uint32_t texture)
{
    return is_two_tone(painter) ? texture : 0;
}

static struct pixel with_sign(const struct painter *painter, struct pixel piece, char sign)
{
    struct glyph letter = {(uint32_t)sign, painter->theme->frame.ink | INK_BOLD};
    return sign ? sprite_signed(&painter->frame->canvas, piece, letter, true) : piece;
}

/* The bit of the way to another part of the snake: none past its ends, or through a pair. */
static unsigned link_to(const struct board *board, const struct snake *snake, int behind, int other)
{
    unsigned link = 0;
    for (enum direction way = 0;
         !link && other >= 0 && other < snake->length && way < DIRECTION_COUNT; way++)
        if (board_neighbour(board, snake_cell(snake, behind), way) == snake_cell(snake, other))
            link = 1U << way;
    return link;
}

/*
 * A move renames three windows: the old tail's, the new tail's and the new head's. The old head's
 * needs none, because the head lies over a piece of body that already leads the way it will go, and
 * because a stripe stays on the cell where it was laid.
 */
static void paint_body(const struct painter *painter, const struct snake *snake, struct coat coat)
{
    struct canvas *canvas = &painter->frame->canvas;
    enum direction next = snake->turn_count ? snake->turns[0] : snake->heading;
    struct pixel known[1 << DIRECTION_COUNT][2][2] = {0}; /* by links, stripe and ground */
    for (int behind = 0; behind < snake->length; behind++) {
        struct point at = paint_place(painter, snake_cell(snake, behind));
        bool tail = behind == snake->length - 1;
        int stripe = (snake->steps - behind) / 2 % 2;
        unsigned links = link_to(painter->board, snake, behind, behind + 1) |
                         (behind ? link_to(painter->board, snake, behind, behind - 1) : 1U << next);
        /* With no room for seams, the stripes run lengthways, so that runs side by side differ. */
        if (canvas->zoom == ZOOM_HALF)
            stripe = (links & (1U << DIRECTION_LEFT | 1U << DIRECTION_RIGHT) ? at.y : at.x) % 2;
        struct pixel *pixel = &known[links][stripe][(at.x + at.y) % 2];
        bool dims = tail && canvas->zoom == ZOOM_HALF;
        struct palette palette =
            paint_palette(painter, at, dims ? coat.skin.muted : coat.skin.stripes[stripe]);
        palette.texture = coat.texture;
        if (tail)
            *pixel = sprite_body(canvas, links, true, palette);
        else if (!pixel->colour)
            *pixel =
                with_sign(painter, sprite_body(canvas, links, false, palette), coat.signs[stripe]);
        canvas_put(canvas, at.x, at.y, *pixel);
    }
}

char paint_sign(const struct game *game, int player)
{
    const char *name = game->snakes[player].name;
    if (!game->mode->arena || strcmp(name, arena_names[player]) == 0)
        return 0;
    /* It depends on no other snake, so that it stays the same when somebody comes. */
    char last = name[MAX(strlen(name), 1) - 1];
    return (char)(isdigit(last & 255) ? last : isalpha(*name & 255) ? *name : '1' + player);
}

/* What every other stripe bears: the same, or where two have one sign, the name's next letter. */
static char second_sign(const struct game *game, int player)
{
    char sign = paint_sign(game, player), next = game->snakes[player].name[1];
    for (int other = 0; sign && other < game_snakes(game); other++)
        if (other != player && paint_sign(game, other) == sign && isalnum(next & 255))
            return next;
    return sign;
}

/*
 * In the arena a person's snake is bright, striped and lettered. The computer's are plain, and
 * muted or textured; that also spares tmux their changes of colour.
 */
static struct coat coat_of(const struct painter *painter, const struct game *game, int player)
{
    static const uint16_t textures[GAME_MAX_SNAKES] = {TEXTURE_DENSE, u'▚', u'╬', u'▌',
                                                       u'╳',          u'◆', '@',  u'▟'};
    assert(player >= 0 && player < GAME_MAX_SNAKES);
    const struct theme *theme = painter->theme;
    const struct skin *skin = &theme->snakes[player];
    struct coat coat = {*skin, theme->frame.ink,
                        .signs = {paint_sign(game, player), second_sign(game, player)}};
    if (!game->mode->arena || coat.signs[0]) {
        coat.texture = player && !coat.signs[0] ? if_two_tone(painter, textures[player]) : 0;
    } else if (painter->frame->canvas.zoom == ZOOM_HALF) {
        coat.skin = plain_skin(skin->stripes[1], skin->muted);
    } else if (theme->patterned) {
        coat.skin = plain_skin(skin->stripes[1], skin->stripes[1]);
        coat.texture = textures[player];
    } else {
        coat.skin = plain_skin(skin->muted, skin->muted);
        coat.eyes = skin->head;
    }
    return coat;
}

void paint_sample(const struct painter *painter, struct point at, const struct game *game,
                  int player)
{
    struct canvas *canvas = &painter->frame->canvas;
    struct coat coat = coat_of(painter, game, player);
    struct palette palette = paint_palette(painter, at, coat.skin.stripes[0]);
    palette.texture = coat.texture;
    canvas_put(canvas, at.x, at.y, with_sign(painter, sprite_wall(canvas, palette), coat.signs[0]));
}

static struct pixel head_of(const struct painter *painter, const struct snake *snake,
                            struct coat coat)
{
    struct point at = paint_place(painter, snake_cell(snake, 0));
    struct palette palette = paint_palette(painter, at, coat.skin.head);
    palette.ink = coat.eyes;
    palette.texture = coat.texture;
    return sprite_head(&painter->frame->canvas, link_to(painter->board, snake, 0, 1),
                       snake_gaze(snake), snake->fate != FATE_ALIVE, palette);
}

static void paint_snake(const struct painter *painter, const struct game *game, int player)
{
    const struct theme *theme = painter->theme;
    const struct snake *snake = &game->snakes[player];
    struct frame *frame = painter->frame;
    enum surprise now = wild_surprise(game), next = wild_warning(game);
    struct coat coat = coat_of(painter, game, player);
    if (now) {
        coat.skin = theme->moods[now - 1];
        coat.texture = if_two_tone(painter, TEXTURE_DENSE);
    }
    if (next && game->wild.wait_moves % 2)
        coat.skin.head = theme->moods[next - 1].stripes[0];
    if (snake->harmless_moves && game->moves % 2) { /* A person's flashes; the computer's fades. */
        coat.skin =
            plain_skin(coat.skin.head, coat.signs[0] ? theme->frame.status : theme->watermark);
        coat.texture = if_two_tone(painter, TEXTURE_FAINT);
    }
    paint_body(painter, snake, coat);

    struct point at = paint_place(painter, snake_cell(snake, 0));
    coat.texture = 0; /* A head that can bite is solid. */
    struct pixel head = head_of(painter, snake, coat);
    if (player == 0) {
        frame->mark = at.y * frame->canvas.width + at.x;
        frame->eyes = head;
    } else { /* A server has one mark. */
        canvas_put(&frame->canvas, at.x, at.y, head);
    }
}

static void paint_crash(const struct painter *painter, const struct snake *snake)
{
    int head = snake_cell(snake, 0), ahead = board_neighbour(painter->board, head, snake->heading);
    struct point at = paint_place(painter, ahead == NO_CELL ? head : ahead);
    if (ahead == NO_CELL) {
        at.x += (snake->heading == DIRECTION_RIGHT) - (snake->heading == DIRECTION_LEFT);
        at.y += (snake->heading == DIRECTION_DOWN) - (snake->heading == DIRECTION_UP);
    }
    paint_figure(painter, at, FIGURE_CRASH);
}

void paint_pieces(const struct painter *painter, const struct game *game)
{
    bool deadly = wild_surprise(game) == SURPRISE_GLUTTED;
    for (int cell = 0; cell < board_cells(&game->board); cell++)
        if (game->things[cell] > THING_SNAKE)
            paint_figure(painter, paint_place(painter, cell),
                         deadly ? FIGURE_POISON : paint_figure_of(game->things[cell], game));
    int count = game_snakes(game);
    for (int player = count - 1; player >= 0; player--) {
        const struct snake *snake = &game->snakes[player];
        bool just_died = game->mode->arena && snake->fate != FATE_ALIVE &&
                         2 * snake->away_moves > arena_moves(game, ARENA_AWAY_MS);
        if (just_died && game->things[snake_cell(snake, 0)] == THING_NONE)
            paint_figure(painter, paint_place(painter, snake_cell(snake, 0)), FIGURE_CRASH);
    }
    for (int player = 0; player < count; player++)
        if (game->snakes[player].length)
            paint_snake(painter, game, player);
    for (int player = 0; player < count; player++)
        if (game->snakes[player].length && game->snakes[player].fate != FATE_ALIVE)
            paint_crash(painter, &game->snakes[player]);
}

void paint_ghost(const struct painter *painter, const struct game *game)
{
    const struct theme *theme = painter->theme;
    struct canvas *canvas = &painter->frame->canvas;
    uint32_t head = canvas->zoom == ZOOM_HALF ? theme->ghost_head : theme->watermark;
    struct coat coat = {plain_skin(head, theme->watermark), theme->frame.status,
                        .texture = if_two_tone(painter, TEXTURE_FAINT)};
    struct point at = paint_place(painter, snake_cell(game->snakes, 0));
    paint_body(painter, game->snakes, coat);
    canvas_put(canvas, at.x, at.y, head_of(painter, game->snakes, coat));
}
