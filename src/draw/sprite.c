#include "draw/sprite.h"

#include "base/macros.h"

#include <stdlib.h>

#define BIT(direction) (1U << (direction))

enum role { GROUND, OWN, TRIM, INK, ROLE_COUNT };

/* Shapes lie in a square of SIDE, and a later one covers an earlier. */
enum { SIDE = 120, MAX_SHAPES = 8 };

struct shape {
    enum { END, BOX, DISC, DIAMOND } kind;
    enum role role;
    int left, top, right, bottom;
};

/* clang-format off */
static const struct {
    const char *sign; /* for ZOOM_PLAIN */
    struct shape shapes[MAX_SHAPES];
} figures[FIGURE_COUNT] = {
    [FIGURE_APPLE] = {"  ", {{DISC, OWN, 2, 22, 118, 124}, {BOX, TRIM, 60, 0, 92, 22}}},
    [FIGURE_ORANGE] = {"()", {{DISC, OWN, 4, 8, 116, 120}, {BOX, TRIM, 46, 0, 74, 20}}},
    [FIGURE_CHERRIES] = {"oo", {{BOX, TRIM, 30, 0, 90, 16}, {BOX, TRIM, 30, 0, 44, 60},
                                {BOX, TRIM, 76, 0, 90, 60}, {DISC, OWN, -2, 54, 56, 122},
                                {DISC, OWN, 64, 54, 122, 122}}},
    [FIGURE_BANANA] = {"))", {{DISC, OWN, -10, -10, 120, 120}, {DISC, GROUND, -50, -50, 84, 84}}},
    [FIGURE_LEAF] = {"()", {{DISC, OWN, 8, 2, 118, 112}, {BOX, OWN, 60, 2, 118, 60},
                            {BOX, TRIM, 0, 96, 32, 120}}},
    [FIGURE_POISON] = {"XX", {{DISC, OWN, -8, -6, 128, 100}, {BOX, OWN, 30, 60, 90, 120},
                              {BOX, GROUND, 18, 32, 50, 60}, {BOX, GROUND, 70, 32, 102, 60},
                              {BOX, GROUND, 52, 96, 68, 120}}},
    [FIGURE_PAIR] = {"<>", {{DISC, OWN, 0, 0, 120, 120}, {DISC, GROUND, 34, 34, 86, 86}}},
    [FIGURE_BONUS] = {"$$", {{DIAMOND, OWN, -8, -8, 128, 128}}},
    [FIGURE_CRASH] = {"><", {{BOX, OWN, 0, 0, 120, 120}, {DIAMOND, GROUND, 18, -42, 102, 42},
                             {DIAMOND, GROUND, 18, 78, 102, 162}, {DIAMOND, GROUND, -42, 18, 42, 102},
                             {DIAMOND, GROUND, 78, 18, 162, 102}}},
    [FIGURE_EXIT] = {"/^", {{BOX, OWN, 0, 0, 120, 60}, {BOX, OWN, 0, 0, 16, 120}}},
    [FIGURE_EXIT_SHUT] = {"/^", {{BOX, OWN, 0, 0, 120, 60}, {BOX, OWN, 0, 0, 16, 120}}},
    [FIGURE_CRATE] = {"[]", {{BOX, OWN, 0, 0, 120, 120}, {BOX, GROUND, 30, 30, 90, 90}}},
    [FIGURE_PLATE] = {"__", {{BOX, OWN, 15, 30, 105, 90}}},
    [FIGURE_DOOR] = {"||", {{BOX, OWN, 0, 0, 120, 120}, {BOX, GROUND, 45, 30, 75, 90}}},
    [FIGURE_DOOR_OPEN] = {"::", {{BOX, OWN, 0, 0, 120, 120}, {BOX, GROUND, 15, 0, 105, 120}}},
    [FIGURE_WATER] = {"~~", {{BOX, OWN, 0, 0, 120, 120}}},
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

/* A cell has four quarters, and one colour besides the pixel's own. */
static struct glyph draw_cell(const struct shape *shapes, int zoom, int column, int row,
                              const struct palette *palette)
{
    static const uint16_t quarters[] = u" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟";
    const uint32_t inks[] = {
        [GROUND] = palette->ground, [TRIM] = palette->trim, [INK] = palette->ink};
    int masks[ROLE_COUNT] = {0};
    for (int i = 0; i < 4; i++)
        masks[role_at(shapes, (4 * column + 2 * (i % 2) + 1) * SIDE / (8 * zoom),
                      (4 * row + 2 * (i / 2) + 1) * SIDE / (4 * zoom))] |= 1 << i;
    enum role role = masks[INK] ? INK : masks[TRIM] ? TRIM : GROUND;
    int mask = role == INK ? masks[INK] : 15 & ~masks[OWN];
    if (!mask)
        return palette->speckled ? (struct glyph){u'▒', palette->ground} : (struct glyph){0};
    if (mask == 15) /* In some fonts a full block leaves hairlines. */
        return (struct glyph){' ', inks[role] | INK_REVERSED};
    return (struct glyph){quarters[mask], inks[role]};
}

static struct pixel draw(struct canvas *canvas, const struct shape *shapes, struct palette palette)
{
    struct pattern pattern = {0};
    for (int row = 0; row < canvas->zoom; row++)
        for (int column = 0; column < 2 * canvas->zoom; column++)
            pattern.cells[row][column] = draw_cell(shapes, canvas->zoom, column, row, &palette);
    return (struct pixel){palette.own, canvas_learn(canvas, &pattern)};
}

/* What ZOOM_PLAIN has room for. ZOOM_HALF has only the colour. */
static struct pixel two_glyphs(struct canvas *canvas, uint32_t colour, uint32_t left,
                               uint32_t right, uint32_t ink)
{
    struct pattern pattern = {{{{left, ink}, {right, ink}}}};
    bool blank =
        canvas->zoom == ZOOM_HALF || (left == ' ' && right == ' ' && !(ink & INK_UNDERLINED));
    return (struct pixel){colour, blank ? 0 : canvas_learn(canvas, &pattern)};
}

static struct pixel sign(struct canvas *canvas, const char *text, struct palette palette)
{
    return two_glyphs(canvas, palette.own, (uint32_t)text[0], (uint32_t)text[1],
                      palette.ink | INK_BOLD);
}

struct pixel sprite_figure(struct canvas *canvas, enum figure figure, struct palette palette)
{
    if (canvas->zoom > ZOOM_PLAIN)
        return draw(canvas, figures[figure].shapes, palette);
    /* A plain apple of the snake's own colour would be taken for a piece of it. */
    bool needs_sign = figure == FIGURE_APPLE && palette.trim == palette.own;
    return sign(canvas, figures[needs_sign ? FIGURE_ORANGE : figure].sign, palette);
}

/*
 * The body is round, and leaves a seam of ground to its right and below, and from zoom 4 all round.
 * Fills in that shape and what joins it to its neighbours, and returns how many shapes that makes.
 */
static int outline(struct shape *shapes, int zoom, unsigned links)
{
    int dot = SIDE / (2 * zoom), low = zoom >= 4 ? dot : 0, high = SIDE - dot, count = 0;
    int middle = (low + high) / 2;
    const struct shape joints[DIRECTION_COUNT] = {
        [DIRECTION_UP] = {BOX, OWN, low, 0, high, middle + 1},
        [DIRECTION_RIGHT] = {BOX, OWN, middle - 1, low, SIDE, high},
        [DIRECTION_DOWN] = {BOX, OWN, low, middle - 1, high, SIDE},
        [DIRECTION_LEFT] = {BOX, OWN, 0, low, middle + 1, high},
    };
    shapes[count++] = (struct shape){DISC, OWN, low, low, high, high};
    for (enum direction way = 0; way < DIRECTION_COUNT; way++)
        if (links & BIT(way))
            shapes[count++] = joints[way];
    return count;
}

/* A point whose base is the side where the body goes on. */
static struct shape taper(struct shape joint, unsigned links)
{
    joint.kind = DIAMOND;
    if (links & (BIT(DIRECTION_LEFT) | BIT(DIRECTION_RIGHT))) {
        joint.left = links & BIT(DIRECTION_LEFT) ? -SIDE * 3 / 2 : -SIDE / 2;
        joint.right = joint.left + 3 * SIDE;
    } else {
        joint.top = links & BIT(DIRECTION_UP) ? -SIDE * 3 / 2 : -SIDE / 2;
        joint.bottom = joint.top + 3 * SIDE;
    }
    return joint;
}

struct pixel sprite_body(struct canvas *canvas, unsigned links, bool tail, struct palette palette)
{
    if (canvas->zoom <= ZOOM_PLAIN) {
        uint32_t fill = tail ? u'▒' : palette.speckled ? u'░' : ' ';
        return two_glyphs(canvas, palette.own, fill,
                          tail || links & BIT(DIRECTION_RIGHT) ? fill : u'▕',
                          palette.ground | (links & BIT(DIRECTION_DOWN) ? 0 : INK_UNDERLINED));
    }
    struct shape shapes[MAX_SHAPES] = {0};
    outline(shapes, canvas->zoom, links);
    if (tail && links) {
        shapes[0] = taper(shapes[1], links);
        shapes[1].kind = END;
    }
    return draw(canvas, shapes, palette);
}

struct pixel sprite_head(struct canvas *canvas, unsigned links, enum direction gaze, bool dead,
                         struct palette palette)
{
    static const char *const eyes[DIRECTION_COUNT] = {[DIRECTION_UP] = "''",
                                                      [DIRECTION_RIGHT] = " :",
                                                      [DIRECTION_DOWN] = "..",
                                                      [DIRECTION_LEFT] = ": "};
    int zoom = canvas->zoom;
    if (zoom <= ZOOM_PLAIN)
        return sign(canvas, dead ? "xx" : eyes[gaze], palette);
    bool level = gaze == DIRECTION_LEFT || gaze == DIRECTION_RIGHT;
    bool far = gaze == DIRECTION_RIGHT || gaze == DIRECTION_DOWN;
    if (zoom == 2) { /* Too few dots for eyes, so they are characters. */
        struct pattern pattern = {0};
        for (int eye = 0; eye < 2; eye++)
            pattern.cells[level ? eye : far][level ? 3 * far : 3 * eye] =
                (struct glyph){dead ? 'x' : u'●', palette.ink};
        return (struct pixel){palette.own, canvas_learn(canvas, &pattern)};
    }
    /* In square dots, the two places that eyes take on either axis. */
    static const int places[ZOOM_MOST + 1][2] = {[3] = {1, 3}, [4] = {2, 5}, [5] = {3, 6}};
    struct shape shapes[MAX_SHAPES] = {0};
    int dot = SIDE / (2 * zoom), count = outline(shapes, zoom, links);
    for (int eye = 0; eye < 2; eye++) {
        int x = places[zoom][level ? far : eye] * dot, y = places[zoom][level ? eye : far] * dot;
        shapes[count++] = (struct shape){BOX, dead ? TRIM : INK, x, y, x + dot, y + dot};
    }
    palette.speckled = false;
    return draw(canvas, shapes, palette);
}

struct pixel sprite_wall(struct canvas *canvas, struct palette palette)
{
    static const struct shape whole[MAX_SHAPES] = {{BOX, OWN, 0, 0, SIDE, SIDE}};
    return palette.speckled && canvas->zoom != ZOOM_HALF ? draw(canvas, whole, palette)
                                                         : (struct pixel){palette.own, 0};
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
