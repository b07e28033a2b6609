#include "draw/moment.h"

#include "base/text.h"
#include "gfx/font.h"
#include "gfx/label.h"

#include <string.h>

/* A prize is drawn in dots, which are a column wide and half a row high. 0 is no dot. */
enum { USUAL_DOTS = 8, MEDAL_DOTS = 10 }; /* from top to bottom */

/* Stars and medals stand in a row of places, a dot apart. */
enum { PLACES = 3 };

/* In beats. A prize falls, lands with a flash, and glints when all have landed. */
enum { FALL_BEATS = 2, PLACE_BEATS = 3, GLINT_BEAT = 9, COUNT_BEATS = 7 };

/* '#' has the prize's colour and '+' a second one. A terminal's cell can hold only one of them. */
/* clang-format off */
static const char *const pictures[][MEDAL_DOTS] = {
    [PRIZE_STARS] = {"    #    ",
                     "    #    ",
                     "   ###   ",
                     "#########",
                     " ####### ",
                     "  #####  ",
                     "  ## ##  ",
                     " ##   ## "},
    [PRIZE_MEDAL] = {"++     ++",
                     " ++   ++ ",
                     "  ++ ++  ",
                     "   +++   ",
                     "  #####  ",
                     " ####### ",
                     " ####### ",
                     " ####### ",
                     " ####### ",
                     "  #####  "},
    [PRIZE_CUP] =   {"#############",
                     "# ######### #",
                     "# ######### #",
                     " ########### ",
                     "    #####    ",
                     "      #      ",
                     "     ###     ",
                     "   #######   "},
    [PRIZE_FLAG] =  {"+####       ",
                     "+########   ",
                     "+###########",
                     "+########   ",
                     "+####       ",
                     "+           ",
                     "+           ",
                     "+           "},
    [PRIZE_CROWN] = {"#      #      #",
                     "##    ###    ##",
                     "###  #####  ###",
                     "###############",
                     " ## ### ### ## ",
                     " ############# ",
                     "               ",
                     " +++++++++++++ "},
};
/* clang-format on */

static bool has_places(enum prize prize)
{
    return prize == PRIZE_STARS || prize == PRIZE_MEDAL;
}

int moment_rows(const struct moment *moment)
{
    return (moment->prize == PRIZE_MEDAL ? MEDAL_DOTS : USUAL_DOTS) / 2;
}

int moment_columns(const struct moment *moment)
{
    if (moment->prize == PRIZE_SCORE)
        return font_width(text_printf("%d", moment->amount).text);
    int width = moment->prize ? (int)strlen(pictures[moment->prize][0]) : 0;
    return has_places(moment->prize) ? PLACES * (width + 1) - 1 : width;
}

uint32_t moment_colour(const struct moment *moment, const struct theme *theme)
{
    enum { BLACK = 16 };
    static const uint32_t metals[][3] = {{173, 252, 220}, {131, 243, 136}}; /* on dark, on light */
    if (theme->only_tone)
        return theme->frame.status;
    return metals[theme->frame.status == BLACK]
                 [moment->prize == PRIZE_MEDAL ? moment->amount - 1 : 2];
}

uint32_t moment_gold(const struct theme *theme)
{
    return moment_colour(&(struct moment){.prize = PRIZE_STARS}, theme);
}

static void stamp(struct canvas *dots, enum prize prize, struct point at, uint32_t colour,
                  uint32_t second)
{
    for (int y = 0; y < dots->height; y++)
        for (int x = 0; pictures[prize][y][x]; x++)
            if (pictures[prize][y][x] != ' ')
                canvas_box(dots, at.x + x, at.y + y, 1, 1,
                           pictures[prize][y][x] == '#' ? colour : second);
}

/* One picture, which began to fall at the moment's first beat. */
static void drop(struct canvas *dots, const struct moment *moment, const struct theme *theme,
                 int left)
{
    int age = moment->beat;
    uint32_t colour = age == FALL_BEATS ? theme->frame.status : moment_colour(moment, theme);
    uint32_t second =
        moment->prize == PRIZE_FLAG || theme->only_tone ? theme->frame.hints : theme->alarm;
    struct point at = {left, -2 * MAX(FALL_BEATS - age, 0)};
    stamp(dots, moment->prize, at, colour, second);
}

/* A place is dim until it is filled. With two tones, it has only a dot. */
static void fill_places(struct canvas *dots, const struct moment *moment, const struct theme *theme)
{
    int width = (int)strlen(pictures[moment->prize][0]);
    for (int place = 0; place < PLACES; place++) {
        int left = place * (width + 1);
        int age = place < moment->amount ? moment->beat - place * PLACE_BEATS : -1;
        if (age >= 0)
            drop(dots, &(struct moment){moment->prize, place + 1, age}, theme, left);
        else if (theme->only_tone)
            canvas_box(dots, left + width / 2, dots->height - 4, 1, 1, theme->frame.hints);
        else
            stamp(dots, moment->prize, (struct point){left, 0}, theme->watermark, theme->watermark);
    }
}

static void glint(struct canvas *dots, int beat, uint32_t colour, uint32_t light)
{
    int middle = (beat - GLINT_BEAT + 1) * dots->width / (MOMENT_BEATS - GLINT_BEAT + 1);
    for (int y = 0; beat >= GLINT_BEAT && beat < MOMENT_BEATS && y < dots->height; y++)
        for (int x = middle - y / 2; x < middle - y / 2 + 3; x++)
            if (canvas_holds(dots, x, y) && canvas_at(dots, x, y)->colour == colour)
                canvas_at(dots, x, y)->colour = light;
}

/* Gives a terminal's cell its two dots. */
static void put_dots(struct canvas *canvas, int column, int row, uint32_t upper, uint32_t lower)
{
    if (canvas->zoom == ZOOM_HALF) {
        canvas_box(canvas, column, 2 * row, 1, upper != 0, upper);
        canvas_box(canvas, column, 2 * row + 1, 1, lower != 0, lower);
    } else if (upper && lower) { /* In some fonts a full block leaves hairlines. */
        label_write(canvas, column, row, upper | INK_REVERSED, " ");
    } else if (upper || lower) {
        label_write(canvas, column, row, upper | lower, "%s", upper ? "▀" : "▄");
    }
}

void moment_draw_prize(const struct moment *moment, const struct painter *painter, int column,
                       int row, int scale)
{
    const struct theme *theme = painter->theme;
    uint32_t colour = moment_colour(moment, theme);
    struct canvas dots = {0};
    canvas_resize(&dots, moment_columns(moment), 2 * moment_rows(moment));
    if (has_places(moment->prize)) {
        fill_places(&dots, moment, theme);
    } else if (moment->prize == PRIZE_SCORE) {
        struct string shown =
            text_printf("%d", moment->amount * MIN(moment->beat + 1, COUNT_BEATS) / COUNT_BEATS);
        font_draw(&dots, dots.width - font_width(shown.text), 2, 1, colour, shown.text);
    } else {
        drop(&dots, moment, theme, 0);
    }
    glint(&dots, moment->beat, colour, theme->frame.status);
    for (int y = 0; y < scale * dots.height; y += 2)
        for (int x = 0; x < scale * dots.width; x++)
            put_dots(&painter->frame->canvas, column + x, row + y / 2,
                     canvas_at(&dots, x / scale, y / scale)->colour,
                     canvas_at(&dots, x / scale, (y + 1) / scale)->colour);
    canvas_close(&dots);
}

void moment_draw_confetti(const struct painter *painter, int beat)
{
    enum { MOST_PIECES = 120, CELLS_A_PIECE = 16, WHOLE = 100 };
    static const char *const shapes[] = {"▀", "▚", "▄", "▞"};
    const struct theme *theme = painter->theme;
    const uint32_t colours[] = {theme->triumph, theme->alarm, theme->snakes[1].stripes[0],
                                theme->snakes[0].stripes[0], theme->snakes[3].stripes[0]};
    struct canvas *canvas = &painter->frame->canvas;
    int columns = zoom_columns(canvas->zoom, canvas->width);
    int rows = zoom_rows(canvas->zoom, canvas->height);
    /* In hundredths: of its time, and of its flight, which the air slows. */
    int time = WHOLE * (beat + 1) / MOMENT_BEATS, flown = time * (2 * WHOLE - time) / WHOLE;
    struct rng rng = {1};
    for (int i = 0; i < MIN(columns * rows / CELLS_A_PIECE, MOST_PIECES); i++) {
        int across = rng_below(&rng, columns + columns / 4) - (columns + columns / 4) / 2;
        int up = rng_below(&rng, rows), life = MOMENT_BEATS - rng_below(&rng, 4);
        int column = columns / 2 + across * flown / WHOLE;
        int row = rows / 2 - up * flown / WHOLE + rows * 2 / 3 * time * time / (WHOLE * WHOLE);
        uint32_t colour = paint_tone(painter, colours[i % COUNT(colours)]);
        if (beat < life && canvas->zoom == ZOOM_HALF)
            canvas_box(canvas, column, 2 * row + (i + beat) % 2, 1, 1, colour);
        else if (beat < life)
            label_write(canvas, column, row, colour, "%s", shapes[(i + beat) % COUNT(shapes)]);
    }
}
