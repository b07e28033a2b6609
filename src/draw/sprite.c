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
 * its shapes or, with none, those rows with more of the middle and of the second. Each glyph has
 * one of the `pens`: g, s, t or i draws it in ground, shade, trim or ink on the figure's own
 * colour, and a capital swaps the two.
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
    [FIGURE_LEAF] = {u"◢◤| ▄█╱|▐╱█▀", "GG|GGGs|GsGG",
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
    [FIGURE_EXIT] = {u"▚▚|▀▄▀▄|▀▄▀▄", "GG|GGGG|GGGG", {{0}}},
    [FIGURE_EXIT_SHUT] = {u"▚▚|▀▄▀▄|▀▄▀▄", "GG|GGGG|GGGG", {{0}}},
    [FIGURE_CRATE] = {u"[]|▐╲╱▌|▐╱╲▌", "ii|SiiS|SiiS",
        {{BOX, OWN, 0, 0, 120, 120}, {DIAMOND, SHADE, -104, -104, 104, 104},
         {DIAMOND, SHADE, 16, 16, 224, 224}, {BOX, OWN, 0, 0, 120, 14},
         {BOX, OWN, 0, 106, 120, 120}, {BOX, OWN, 0, 0, 12, 120}, {BOX, OWN, 108, 0, 120, 120}}},
    [FIGURE_PLATE] = {u"▄▄| ▂▂ |▄██▄", "GG|GGGG|GGGG",
        {{BOX, OWN, 20, 60, 100, 120}, {BOX, OWN, 0, 100, 120, 120}}},
    [FIGURE_DOOR] = {u"╋╋|╋╋╋╋|╋╋╋╋", "ss|ssss|ssss", {{0}}},
    [FIGURE_DOOR_OPEN] = {u"┻┻|┣┻┻┫|┃  ┃", "GG|GGGG|GGGG", {{0}}},
    [FIGURE_WATER] = {u"~~|~~~~|~~~~", "SS|SSSS|SSSS", {{0}}},
};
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
        return palette->speckled ? (struct glyph){u'▒', palette->ground} : (struct glyph){0};
    return (struct glyph){code, inks[role] | (behind ? INK_REVERSED : 0)};
}

/*
 * Many fonts' blocks stop short of the cell's top or bottom, where its background shows. So at a
 * shape's edge the ground is the background, or a hairline would stick out of the shape.
 */
static struct glyph draw_cell(const struct shape *shapes, int zoom, int column, int row,
                              const struct palette *palette)
{
    static const uint16_t quarters[] = u" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
    int masks[ROLE_COUNT] = {0};
    for (int i = 0; i < 4; i++)
        masks[role_at(shapes, (4 * column + 2 * (i % 2) + 1) * SIDE / (8 * zoom),
                      (4 * row + 2 * (i / 2) + 1) * SIDE / (4 * zoom))] |= 1 << i;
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
    const struct figure_look *look = &figures[figure];
    int zoom = canvas->zoom;
    if (zoom > 2 && look->shapes[0].kind != END)
        return finish(canvas, palette.own, draw(look->shapes, zoom, &palette));
    struct pattern pattern = {0};
    for (int row = 0; row < zoom; row++) {
        for (int column = 0; column < 2 * zoom; column++) {
            int across = !column ? 0 : column == 2 * zoom - 1 ? 3 : 2 - column % 2;
            int at = zoom == ZOOM_PLAIN ? column : (row ? 8 : 3) + across;
            long pen = strchr(pens, look->pens[at]) - pens;
            uint32_t code = palette.speckled ? u'░' : look->glyphs[at];
            pattern.cells[row][column] =
                glyph_in(&palette, code, (enum role)(pen % OWN), pen >= OWN);
            /* Letters are thin, and with 8 colours a shade shows only by being bold. */
            if ((code > ' ' && code <= u'ÿ') || pen == SHADE)
                pattern.cells[row][column].ink |= INK_BOLD;
        }
    }
    return finish(canvas, palette.own, pattern);
}

/* A piece of snake is as wide as its pixel, so that its sides are those of whole cells. */
static struct pattern draw_piece(int zoom, unsigned links, bool tail, const struct palette *palette)
{
    static const struct {
        struct shape joint, point;
        const uint16_t *tip; /* the point at ZOOM_PLAIN */
    } ways[DIRECTION_COUNT] = {
        [DIRECTION_UP] = {{BOX, OWN, 0, 0, 120, 61}, {DIAMOND, OWN, -8, -150, 128, 150}, u"▜▛"},
        [DIRECTION_RIGHT] = {{BOX, OWN, 59, 0, 120, 120}, {DIAMOND, OWN, -30, -8, 270, 128}, u"■█"},
        [DIRECTION_DOWN] = {{BOX, OWN, 0, 59, 120, 120}, {DIAMOND, OWN, -8, -30, 128, 270}, u"▟▙"},
        [DIRECTION_LEFT] = {{BOX, OWN, 0, 0, 61, 120}, {DIAMOND, OWN, -150, -8, 150, 128}, u"█■"},
    };
    struct shape shapes[MAX_SHAPES] = {{DISC, OWN, -6, -6, 126, 126}};
    int count = tail ? 0 : 1;
    for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
        if (links == BIT(way) && tail && zoom == ZOOM_PLAIN)
            return (struct pattern){{{glyph_in(palette, ways[way].tip[0], GROUND, true),
                                      glyph_in(palette, ways[way].tip[1], GROUND, true)}}};
        if (links & BIT(way))
            shapes[count++] = tail ? ways[way].point : ways[way].joint;
    }
    return draw(shapes, zoom, palette);
}

/*
 * Seams to a piece's right and below part it from a run that lies beside it. They are thin lines of
 * ground or, where there is room and a shade, bands of that. A band is bold, so that it shows where
 * 8 colours make the shade the snake's own.
 */
static void add_seams(struct pattern *pattern, int zoom, unsigned links,
                      const struct palette *palette)
{
    bool thin = zoom == ZOOM_PLAIN || palette->shade == palette->ground;
    uint32_t ink = thin ? palette->ground : palette->shade | INK_BOLD;
    for (int row = 0; row < zoom && !(links & BIT(DIRECTION_RIGHT)); row++) {
        struct glyph *cell = &pattern->cells[row][2 * zoom - 1];
        if (!(cell->ink & INK_REVERSED))
            *cell = (struct glyph){thin ? u'▕' : u'▐', ink};
    }
    for (int column = 0; column < 2 * zoom && !(links & BIT(DIRECTION_DOWN)); column++) {
        struct glyph *cell = &pattern->cells[zoom - 1][column];
        if (!(cell->ink & INK_REVERSED))
            *cell = thin ? (struct glyph){cell->code ? cell->code : ' ', ink | INK_UNDERLINED}
                         : (struct glyph){u'▂', ink};
    }
}

struct pixel sprite_body(struct canvas *canvas, unsigned links, bool tail, struct palette palette)
{
    struct pattern pattern = draw_piece(canvas->zoom, links, tail, &palette);
    add_seams(&pattern, canvas->zoom, links, &palette);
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
    struct pattern pattern = draw_piece(zoom, links, false, &palette);
    for (int eye = 0; eye < 2; eye++) {
        if (zoom > ZOOM_PLAIN)
            pattern.cells[rows[level ? eye : far]][columns[level ? far : eye]] =
                (struct glyph){dead ? 'x' : u'●', palette.ink};
        else
            pattern.cells[0][eye] =
                (struct glyph){dead ? 'x' : (uint32_t)eyes[gaze][eye], palette.ink | INK_BOLD};
    }
    return finish(canvas, palette.own, pattern);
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
