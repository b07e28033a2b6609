#include "draw/sprite.h"

#include "base/macros.h"

#include <stdlib.h>
#include <string.h>

#define BIT(direction) (1U << (direction))

enum role { GROUND, SHADE, TRIM, INK, OWN, ROLE_COUNT };

/* Shapes lie in a square of SIDE, and a later one covers an earlier. */
enum { SIDE = 120, MAX_SHAPES = 8 };

struct shape {
    enum { END, BOX, DISC, DIAMOND } kind;
    enum role role;
    int left, top, right, bottom;
};

/*
 * `glyphs` has the two cells of ZOOM_PLAIN, and then the two rows of zoom 2. Above that a figure is
 * its shapes or, with none, three more rows, whose middle is repeated. Each glyph has one of the
 * `pens`: g, s, t or i draws it in ground, shade, trim or ink on the figure's own colour, and a
 * capital swaps the two.
 */
/* clang-format off */
static const struct figure_look {
    const uint16_t *glyphs;
    const char *pens;
    struct shape shapes[MAX_SHAPES];
} figures[FIGURE_COUNT] = {
    [FIGURE_APPLE] = {u"●❜|▄▆▅▄|▜██▛", "GG|GGTG|GGGG",
        {{DISC, OWN, 0, 18, 120, 124}, {BOX, TRIM, 60, 0, 84, 20}}},
    [FIGURE_ORANGE] = {u"◉ |▄▇▇▄|▜∴█▛", "GG|GGGG|GsGG",
        {{DISC, OWN, 0, 0, 120, 120}, {DISC, SHADE, 60, 20, 84, 42}}},
    [FIGURE_CHERRIES] = {u"óò| ╱╲ |▇▌▐▇", "GG|GGGG|GGGG",
        {{DIAMOND, OWN, 14, -14, 106, 190}, {DIAMOND, GROUND, 20, 10, 100, 210},
         {DISC, OWN, 0, 60, 52, 120}, {DISC, OWN, 68, 60, 120, 120}}},
    [FIGURE_BANANA] = {u"))|   ▟|▄▄█▘", "GG|GGGG|GGGG",
        {{DISC, OWN, -30, -30, 120, 120}, {DISC, GROUND, -60, -60, 92, 84}}},
    [FIGURE_LEAF] = {u"▟▛| ▄█╱|▐╱█▀", "GG|GGGs|GsGG",
        {{DISC, OWN, 14, 0, 120, 104}, {BOX, OWN, 64, 0, 120, 54}, {BOX, OWN, 0, 96, 30, 120},
         {BOX, OWN, 14, 76, 50, 104}}},
    [FIGURE_POISON] = {u"☠!|▐●●▌| ╻╻ ", "ii|GiiG|GiiG",
        {{DISC, OWN, -8, -6, 128, 100}, {BOX, OWN, 20, 60, 100, 120}, {BOX, INK, 18, 32, 50, 60},
         {BOX, INK, 70, 32, 102, 60}, {BOX, INK, 38, 96, 52, 120}, {BOX, INK, 68, 96, 82, 120}}},
    [FIGURE_PAIR] = {u"()|▟▀▀▙|▜▄▄▛", "GG|GGGG|GGGG",
        {{DISC, OWN, 0, 0, 120, 120}, {DISC, GROUND, 26, 26, 94, 94}}},
    [FIGURE_BONUS] = {u"◀▶|▗▟▙▖|▝▜▛▘", "GG|GGGG|GGGG", {{DIAMOND, OWN, -2, -2, 122, 122}}},
    [FIGURE_CRASH] = {u"✶✸|▀▄▄▀|▄▀▀▄", "GG|GGGG|GGGG",
        {{BOX, OWN, 0, 0, 120, 120}, {DIAMOND, GROUND, 18, -42, 102, 42},
         {DIAMOND, GROUND, 18, 78, 102, 162}, {DIAMOND, GROUND, -42, 18, 42, 102},
         {DIAMOND, GROUND, 78, 18, 162, 102}}},
    [FIGURE_EXIT] = {u"▚▚|▀▄▀▄|▀▄▀▄|▀▄▀▄|▀▄▀▄|▀▄▀▄", "GG|GGGG|GGGG|GGGG|GGGG|GGGG", {{0}}},
    [FIGURE_EXIT_SHUT] = {u"▚▚|▀▄▀▄|▀▄▀▄|▀▄▀▄|▀▄▀▄|▀▄▀▄", "GG|GGGG|GGGG|GGGG|GGGG|GGGG", {{0}}},
    [FIGURE_CRATE] = {u"[]|▐╲╱▌|▐╱╲▌|┏━━┓|┃╳╳┃|┗━━┛", "ii|SiiS|SiiS|SSSS|SiiS|SSSS", {{0}}},
    [FIGURE_PLATE] = {u"⊏⊐|╭▗▖╮|╰▝▘╯|╭──╮|│██│|╰──╯", "GG|GGGG|GGGG|GGGG|GGGG|GGGG", {{0}}},
    [FIGURE_DOOR] = {u"╋╋|╋╋╋╋|╋╋╋╋|╋╋╋╋|╋╋╋╋|╋╋╋╋", "ss|ssss|ssss|ssss|ssss|ssss", {{0}}},
    [FIGURE_DOOR_OPEN] = {u"┻┻|┣┻┻┫|┃  ┃|┣┻┻┫|┃  ┃|┃  ┃", "GG|GGGG|GGGG|GGGG|GGGG|GGGG", {{0}}},
    [FIGURE_WATER] = {u"~~|~~~~|~~~~|~~~~|~~~~|~~~~", "SS|SSSS|SSSS|SSSS|SSSS|SSSS", {{0}}},
    [FIGURE_SUNK_CRATE] = {u"══|╒══╕|╘══╛|╒══╕|╞══╡|╘══╛", "GG|GGGG|GGGG|GGGG|GGGG|GGGG", {{0}}},
};

/* With no colour of its own, an apple keeps clear of its pixel's sides, or it joins the snake. */
static const struct figure_look small_apple = {u"●❜|▗▞▚▖| ▝▘ ", "GG|GGGG|GGGG",
    {{DISC, OWN, 12, 14, 108, 106}, {BOX, OWN, 60, 0, 72, 24}}};
/* clang-format on */

static bool covers(const struct shape *shape, int x, int y)
{
    long width = shape->right - shape->left, height = shape->bottom - shape->top;
    long across = labs(2L * x - shape->left - shape->right) * height;
    long down = labs(2L * y - shape->top - shape->bottom) * width, reach = width * height;
    if (shape->kind == DISC)
        return across * across + down * down <= reach * reach;
    return (shape->kind == DIAMOND ? across + down : MAX(across, down)) < reach;
}

static enum role role_at(const struct shape *shapes, int x, int y)
{
    enum role role = GROUND;
    for (int i = 0; i < MAX_SHAPES && shapes[i].kind != END; i++)
        if (covers(&shapes[i], x, y))
            role = shapes[i].role;
    return role;
}

/* A cell has one colour besides the pixel's own: this role's, for the glyph or else behind it. */
static struct glyph glyph_in(const struct palette *palette, uint32_t code, enum role role,
                             bool behind)
{
    const uint32_t inks[] = {palette->ground, palette->shade, palette->trim, palette->ink};
    if (code == u'█') /* In some fonts a full block leaves hairlines. */
        return (struct glyph){0};
    return (struct glyph){code, inks[role] | (behind ? INK_REVERSED : 0)};
}

static struct glyph texture_in(const struct palette *palette)
{
    bool is_shading = palette->texture >= TEXTURE_DENSE && palette->texture <= TEXTURE_FAINT;
    return glyph_in(palette, palette->texture, GROUND, !is_shading);
}

/*
 * Many fonts' blocks stop short of the cell's top or bottom, where its background shows. So at a
 * shape's edge the ground is the background, or a hairline would stick out of the shape.
 */
static struct glyph draw_cell(const struct shape *shapes, int zoom, int column, int row,
                              const struct palette *palette)
{
    static const uint16_t quarters[] = u" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
    enum { LOWER_HALF = 12 };
    int masks[ROLE_COUNT] = {0};
    for (int i = 0; i < 4; i++)
        masks[role_at(shapes, (4 * column + 2 * (i % 2) + 1) * SIDE / (8 * zoom),
                      (4 * row + 2 * (i / 2) + 1) * SIDE / (4 * zoom))] |= 1 << i;
    if (palette->texture) /* It takes whole cells: one of the two rows that an edge cuts. */
        return masks[OWN] & LOWER_HALF ? texture_in(palette) : glyph_in(palette, ' ', GROUND, true);
    enum role role = masks[INK] ? INK : masks[TRIM] ? TRIM : masks[SHADE] ? SHADE : GROUND;
    bool inside = (role == INK || role == SHADE) && masks[role] != 15;
    return glyph_in(palette, quarters[masks[inside ? role : OWN]], role, !inside);
}

static struct pattern draw(const struct shape *shapes, int zoom, const struct palette *palette)
{
    struct pattern pattern = {0};
    for (int row = 0; row < zoom; row++)
        for (int column = 0; column < 2 * zoom; column++)
            pattern.cells[row][column] = draw_cell(shapes, zoom, column, row, palette);
    return pattern;
}

/* ZOOM_HALF has room only for the colour. */
static struct pixel finish(struct canvas *canvas, uint32_t colour, struct pattern pattern)
{
    bool blank =
        canvas->zoom == ZOOM_HALF || !memcmp(&pattern, &(struct pattern){0}, sizeof pattern);
    return (struct pixel){colour, blank ? 0 : canvas_learn(canvas, &pattern)};
}

struct pixel sprite_figure(struct canvas *canvas, enum figure figure, struct palette palette)
{
    static const char pens[] = "gstiGSTI";
    bool small = figure == FIGURE_APPLE && palette.shade == palette.ground;
    const struct figure_look *look = small ? &small_apple : &figures[figure];
    int zoom = canvas->zoom;
    if (palette.texture)
        return sprite_wall(canvas, palette);
    if (zoom > 2 && look->shapes[0].kind != END)
        return finish(canvas, palette.own, draw(look->shapes, zoom, &palette));
    struct pattern pattern = {0};
    for (int row = 0; row < zoom; row++) {
        for (int column = 0; column < 2 * zoom; column++) {
            int across = !column ? 0 : column == 2 * zoom - 1 ? 3 : 2 - column % 2;
            int line = zoom == 2 ? row : !row ? 2 : row == zoom - 1 ? 4 : 3;
            int at = zoom == ZOOM_PLAIN ? column : 3 + 5 * line + across;
            long pen = strchr(pens, look->pens[at]) - pens;
            uint32_t code = look->glyphs[at];
            pattern.cells[row][column] =
                glyph_in(&palette, code, (enum role)(pen % OWN), pen >= OWN);
            /* Letters are thin, and with 8 colours a shade shows only by being bold. */
            if ((code > ' ' && code <= u'ÿ') || pen == SHADE)
                pattern.cells[row][column].ink |= INK_BOLD;
        }
    }
    return finish(canvas, palette.own, pattern);
}

enum piece { PIECE_BODY, PIECE_TAIL, PIECE_HEAD };

/* From zoom 2 the body keeps this far from its pixel's sides, in whole columns and half rows. */
static int margin_at(int zoom)
{
    return zoom <= ZOOM_PLAIN ? 0 : zoom < ZOOM_MOST ? SIDE / (2 * zoom) : SIDE / zoom;
}

static struct shape disc_at(enum role role, int x, int y, int radius)
{
    return (struct shape){DISC, role, x - radius, y - radius, x + radius, y + radius};
}

/* As wide as the body. Its middle is on that side of the pixel, and it reaches so far in. */
static struct shape limb(enum direction way, int margin, int reach, bool tapers)
{
    int side = way == DIRECTION_RIGHT || way == DIRECTION_DOWN ? SIDE : 0;
    if (way == DIRECTION_UP || way == DIRECTION_DOWN)
        return (struct shape){tapers ? DISC : BOX, OWN,           margin,
                              side - reach,        SIDE - margin, side + reach};
    return (struct shape){tapers ? DISC : BOX, OWN,          side - reach, margin,
                          side + reach,        SIDE - margin};
}

/*
 * A tail ends on a whole column. Once a cell has held a block element, tmux sends it again with
 * every change to its row, and a tail passes through all that the snake does.
 */
static struct pattern draw_piece(int zoom, unsigned links, enum piece piece,
                                 const struct palette *palette)
{
    static const uint16_t *const plain_tails[DIRECTION_COUNT] = {[DIRECTION_UP] = u"▜▛",
                                                                 [DIRECTION_RIGHT] = u"■█",
                                                                 [DIRECTION_DOWN] = u"▟▙",
                                                                 [DIRECTION_LEFT] = u"█■"};
    int margin = margin_at(zoom), middle = SIDE / 2;
    bool left = links & BIT(DIRECTION_LEFT), right = links & BIT(DIRECTION_RIGHT);
    bool up = links & BIT(DIRECTION_UP), down = links & BIT(DIRECTION_DOWN);
    if (piece == PIECE_BODY && margin && left != right && up != down) { /* around that corner */
        struct shape bend[MAX_SHAPES] = {disc_at(OWN, right * SIDE, down * SIDE, SIDE - margin),
                                         disc_at(GROUND, right * SIDE, down * SIDE, margin)};
        return draw(bend, zoom, palette);
    }
    struct shape shapes[MAX_SHAPES] = {
        disc_at(OWN, middle, middle, piece == PIECE_HEAD ? middle + 2 : middle - margin)};
    int count = piece == PIECE_TAIL && links ? 0 : 1;
    for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
        if (links == BIT(way) && piece == PIECE_TAIL && zoom == ZOOM_PLAIN && !palette->texture)
            return (struct pattern){{{glyph_in(palette, plain_tails[way][0], GROUND, true),
                                      glyph_in(palette, plain_tails[way][1], GROUND, true)}}};
        if (links & BIT(way))
            shapes[count++] = piece == PIECE_TAIL ? limb(way, margin, SIDE - margin, true)
                                                  : limb(way, margin, middle + 1, false);
    }
    return draw(shapes, zoom, palette);
}

/* At ZOOM_PLAIN, thin lines to a piece's right and below part it from a run that lies beside it. */
static void add_seams(struct glyph *cells, unsigned links, uint32_t ground)
{
    if (!(links & BIT(DIRECTION_RIGHT)) && !(cells[1].ink & INK_REVERSED))
        cells[1] = (struct glyph){u'▕', ground};
    for (int i = 0; i < PIXEL_COLUMNS && !(links & BIT(DIRECTION_DOWN)); i++)
        if (!(cells[i].ink & INK_REVERSED))
            cells[i] = (struct glyph){cells[i].code ? cells[i].code : ' ', ground | INK_UNDERLINED};
}

struct pixel sprite_body(struct canvas *canvas, unsigned links, bool tail, struct palette palette)
{
    struct pattern pattern =
        draw_piece(canvas->zoom, links, tail ? PIECE_TAIL : PIECE_BODY, &palette);
    if (canvas->zoom == ZOOM_PLAIN && palette.texture != TEXTURE_FAINT) /* A seam fills its cell. */
        add_seams(pattern.cells[0], links, palette.ground);
    return finish(canvas, palette.own, pattern);
}

struct pixel sprite_head(struct canvas *canvas, unsigned links, enum direction gaze, bool dead,
                         struct palette palette)
{
    static const char *const eyes[DIRECTION_COUNT] = {[DIRECTION_UP] = "''",
                                                      [DIRECTION_RIGHT] = " :",
                                                      [DIRECTION_DOWN] = "..",
                                                      [DIRECTION_LEFT] = ": "};
    int zoom = canvas->zoom;
    bool level = gaze == DIRECTION_LEFT || gaze == DIRECTION_RIGHT;
    bool far = gaze == DIRECTION_RIGHT || gaze == DIRECTION_DOWN;
    /* The two columns, and the two rows, that eyes take. */
    int columns[] = {zoom / 2, 2 * zoom - 1 - zoom / 2}, rows[] = {zoom / 4, zoom - 1 - zoom / 4};
    uint32_t ink = palette.texture ? palette.ground | INK_REVERSED : palette.ink;
    struct pattern pattern = draw_piece(zoom, links, PIECE_HEAD, &palette);
    for (int eye = 0; eye < 2; eye++) {
        if (zoom > ZOOM_PLAIN)
            pattern.cells[rows[level ? eye : far]][columns[level ? far : eye]] =
                (struct glyph){dead ? 'x' : u'●', ink};
        else if (!palette.texture || eyes[gaze][eye] != ' ')
            pattern.cells[0][eye] =
                (struct glyph){dead ? 'x' : (uint32_t)eyes[gaze][eye], ink | INK_BOLD};
    }
    return finish(canvas, palette.own, pattern);
}

struct pixel sprite_backed(struct canvas *canvas, struct pixel pixel, uint32_t from, uint32_t to)
{
    struct pattern pattern = *canvas_pattern(canvas, pixel.pattern);
    for (int row = 0; row < canvas->zoom; row++)
        for (int column = 0; column < 2 * canvas->zoom; column++)
            if (pattern.cells[row][column].ink == (from | INK_REVERSED))
                pattern.cells[row][column].ink = to | INK_REVERSED;
    return finish(canvas, pixel.colour, pattern);
}

struct pixel sprite_signed(struct canvas *canvas, struct pixel pixel, struct glyph sign,
                           bool anyway)
{
    int zoom = canvas->zoom;
    if (zoom == ZOOM_HALF)
        return pixel;
    struct pattern pattern = *canvas_pattern(canvas, pixel.pattern);
    struct glyph *middle[] = {&pattern.cells[(zoom - 1) / 2][zoom - 1],
                              &pattern.cells[(zoom - 1) / 2][zoom],
                              &pattern.cells[zoom / 2][zoom - 1], &pattern.cells[zoom / 2][zoom]};
    struct glyph *place = NULL;
    for (int i = 0; !place && i < COUNT(middle); i++)
        if (middle[i]->code <= ' ' && !(middle[i]->ink & INK_REVERSED))
            place = middle[i];
    for (int i = 0; !place && anyway && zoom > ZOOM_PLAIN && i < COUNT(middle); i++)
        *middle[i] = (struct glyph){0}; /* A level run swells evenly to make room. */
    if (place || anyway)
        *(place ? place : middle[0]) = sign;
    return finish(canvas, pixel.colour, pattern);
}

struct pixel sprite_wall(struct canvas *canvas, struct palette palette)
{
    static const struct shape whole[MAX_SHAPES] = {{BOX, OWN, 0, 0, SIDE, SIDE}};
    return finish(canvas, palette.own, draw(whole, canvas->zoom, &palette));
}

struct pixel sprite_ground(struct canvas *canvas, bool dot, unsigned edges, struct palette palette)
{
    int rows = canvas->zoom, columns = 2 * rows;
    if (rows == ZOOM_HALF || (!dot && !edges))
        return (struct pixel){palette.own, 0};
    struct pattern pattern = {0};
    if (dot && !edges) /* tmux takes a third longer over a move if this is not ASCII. */
        pattern.cells[rows - 1][columns - 1] = (struct glyph){'.', palette.ink};
    for (int i = 0; i < columns; i++) {
        if (edges & BIT(DIRECTION_UP))
            pattern.cells[0][i] = (struct glyph){u'▔', palette.trim};
        if (edges & BIT(DIRECTION_DOWN))
            pattern.cells[rows - 1][i] = (struct glyph){u'▁', palette.trim};
    }
    for (int i = 0; i < rows; i++) {
        if (edges & BIT(DIRECTION_LEFT))
            pattern.cells[i][0] = (struct glyph){u'▏', palette.trim};
        if (edges & BIT(DIRECTION_RIGHT))
            pattern.cells[i][columns - 1] = (struct glyph){u'▕', palette.trim};
    }
    return (struct pixel){palette.own, canvas_learn(canvas, &pattern)};
}
