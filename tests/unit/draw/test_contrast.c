/* Any two things that can share a board differ: in colour or, where there are any, in pattern. */
#include "unit/draw/sight.h"
#include "unit/game/scene.h"

#include "draw/paint.h"
#include "game/arena.h"

#include <stdio.h>

enum { WIDTH = 12, HEIGHT = 8, MOST_LOOKS = 100, COLOURBLIND = 3 };

/* The least distances between colours. The second also holds for the ghost, which is meant to be
 * faint. */
enum { CLEARLY = 20, NOTICEABLY = 13 };

/* Where a thing can be. */
enum {
    GARDEN = 1,
    WILD = 2,
    ARENA = 4,
    PUZZLE = 8,
    SOLO = GARDEN | WILD,
    ANY = SOLO | ARENA | PUZZLE
};

/* Looks of one thing need not differ. */
enum { GROUND, WALL, GHOST, FIGURE, SNAKE = FIGURE + FIGURE_COUNT, MOOD = SNAKE + GAME_MAX_SNAKES };

static struct look {
    const char *name;
    int thing;
    unsigned places;
    bool is_detail; /* of a snake, which is told from other snakes by the rest of it */
    struct pixel pixel;
} looks[MOST_LOOKS];
static int look_count;

static struct frame frame;
static struct painter painter = {&frame, themes, &game.board, 0};

static void add(const char *name, int thing, unsigned places, bool is_detail, int x)
{
    struct pixel pixel = at(x, 0) == frame.mark ? frame.eyes : *canvas_at(&frame.canvas, x, 0);
    assert_true(look_count < MOST_LOOKS);
    looks[look_count++] = (struct look){name, thing, places, is_detail, pixel};
    frame.mark = at(x, 0) == frame.mark ? FRAME_NO_MARK : frame.mark;
}

/* Its head is in the first row, and both of its stripes lie under that, or would at half size. */
static void add_snake(const char *name, int player, int thing, unsigned places)
{
    for (int other = 0; other < GAME_MAX_SNAKES; other++)
        game.snakes[other].length = 0;
    lay_snake(player, 0, 0, "rrrrr");
    paint_pieces(&painter, &game);
    add(name, thing, places, true, 5);
    add(name, thing, places, false, 1);
    if (frame.canvas.zoom == ZOOM_HALF) {
        lay_snake(player, 1, 1, "uu");
        paint_pieces(&painter, &game);
    }
    add(name, thing, places, true, frame.canvas.zoom == ZOOM_HALF ? 1 : 3);
}

static void add_figures(void)
{
    static const struct {
        const char *name;
        unsigned places;
    } figures[FIGURE_COUNT] = {
        [FIGURE_APPLE] = {"apple", WILD | ARENA | PUZZLE},
        [FIGURE_ORANGE] = {"orange", WILD},
        [FIGURE_CHERRIES] = {"cherries", WILD},
        [FIGURE_BANANA] = {"banana", WILD},
        [FIGURE_LEAF] = {"leaf", GARDEN},
        [FIGURE_POISON] = {"poison", SOLO},
        [FIGURE_PAIR] = {"pair", WILD | PUZZLE},
        [FIGURE_BONUS] = {"bonus", WILD},
        [FIGURE_CRASH] = {"crash", GARDEN}, /* It lasts only where it has ended the game. */
        [FIGURE_EXIT] = {"exit", PUZZLE},
        [FIGURE_EXIT_SHUT] = {"shut exit", PUZZLE},
        [FIGURE_CRATE] = {"crate", PUZZLE},
        [FIGURE_PLATE] = {"plate", PUZZLE},
        [FIGURE_DOOR] = {"door", PUZZLE},
        [FIGURE_DOOR_OPEN] = {"open door", PUZZLE},
        [FIGURE_WATER] = {"water", PUZZLE},
        [FIGURE_SUNK_CRATE] = {"sunk crate", PUZZLE},
    };
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        assert_non_null(figures[figure].name);
        paint_figure(&painter, (struct point){0, 0}, figure);
        add(figures[figure].name, FIGURE + (figure <= FIGURE_BANANA ? FIGURE_APPLE : (int)figure),
            figures[figure].places, false, 0);
    }
}

static void gather_looks(const struct theme *theme, int zoom)
{
    painter.theme = theme;
    look_count = 0;
    canvas_resize(&frame.canvas, WIDTH, HEIGHT);
    frame.canvas.zoom = zoom;
    frame.mark = FRAME_NO_MARK;
    start_bare(MODE_WILD, WIDTH, HEIGHT);
    game.board.ground[7] = GROUND_WALL;
    paint_field(&painter);
    paint_walls(&painter);
    add("wall", WALL, ANY, false, 7);
    looks[look_count++] = (struct look){"field", GROUND, ANY, false, {theme->field, 0}};
    if (zoom == ZOOM_HALF || (zoom > ZOOM_PLAIN && !theme->only_tone))
        looks[look_count++] = (struct look){"chequer", GROUND, ANY, false, {theme->chequer, 0}};
    add_figures();
    lay_snake(0, 0, 0, "rrr");
    paint_ghost(&painter, &game);
    add("ghost", GHOST, SOLO, false, 1);
    add("ghost's head", GHOST, SOLO, false, 3);
    add_snake("snake", 0, SNAKE, ANY);
    for (int mood = 0; mood < THEME_MOODS; mood++) {
        game.wild = (struct wild){.surprise = (enum surprise)(mood + 1)};
        add_snake("mood", 0, theme->only_tone && zoom ? MOOD : MOOD + mood, WILD);
    }
    start_bare(MODE_VERSUS_WRAP, WIDTH, HEIGHT);
    add_snake("rival", 1, SNAKE + 1, ARENA);
    game.mode = &modes[MODE_ARENA];
    game.arena = (struct arena){GAME_MAX_SNAKES, 100};
    for (int player = 0; player < GAME_MAX_SNAKES; player++) {
        char *name = game.snakes[player].name;
        snprintf(name, SNAKE_NAME_SIZE, "%s", arena_names[player]);
        add_snake("computer", player, SNAKE + player, ARENA);
        snprintf(name, SNAKE_NAME_SIZE, "%c", 'a' + player);
        add_snake("person", player, SNAKE + player, ARENA);
    }
}

/* Whatever their colours. */
static bool patterns_differ(struct pixel one, struct pixel other)
{
    int zoom = frame.canvas.zoom;
    for (int i = 0; i < 2 * zoom * zoom; i++) {
        struct glyph a = canvas_pattern(&frame.canvas, one.pattern)->cells[i % zoom][i / zoom];
        struct glyph b = canvas_pattern(&frame.canvas, other.pattern)->cells[i % zoom][i / zoom];
        if (MAX(a.code, ' ') != MAX(b.code, ' ') || (a.ink ^ b.ink) & INK_REVERSED)
            return true;
    }
    return false;
}

static bool must_differ(const struct look *one, const struct look *other)
{
    bool are_snakes = one->thing >= SNAKE && other->thing >= SNAKE;
    return one->thing != other->thing && one->places & other->places &&
           !(are_snakes && (one->is_detail || other->is_detail));
}

static bool differ(const struct look *one, const struct look *other, enum sight sight)
{
    bool faint = one->thing == GHOST || other->thing == GHOST;
    return look_apart(one->pixel.colour, other->pixel.colour, sight,
                      faint || sight != SIGHT_FULL ? NOTICEABLY : CLEARLY) ||
           patterns_differ(one->pixel, other->pixel);
}

static int count_clashes(const struct theme *theme, enum sight sight)
{
    int clashes = 0;
    for (int zoom = ZOOM_HALF; zoom <= ZOOM_MOST; zoom++) {
        gather_looks(theme, zoom);
        for (const struct look *one = looks; one < looks + look_count; one++) {
            for (const struct look *other = looks; other < one; other++) {
                if (!must_differ(one, other) || differ(one, other, sight))
                    continue;
                print_error("%s, zoom %d, sight %d: %s (%u) is like %s (%u)\n", theme->name, zoom,
                            sight, one->name, one->pixel.colour, other->name, other->pixel.colour);
                clashes++;
            }
        }
    }
    return clashes;
}

static void things_differ_in_every_theme(void **state)
{
    (void)state;
    int clashes = 0;
    for (int theme = 0; theme < THEME_COUNT; theme++)
        clashes += count_clashes(&themes[theme], SIGHT_FULL);
    assert_int_equal(clashes, 0);
}

static void things_differ_in_colourblind_under_each_deficiency(void **state)
{
    (void)state;
    int clashes = 0;
    for (enum sight sight = SIGHT_PROTAN; sight < SIGHT_COUNT; sight++)
        clashes += count_clashes(&themes[COLOURBLIND], sight);
    assert_int_equal(clashes, 0);
}

/* Waves are thin, so it is the colour behind them that fills the eye. */
static void water_is_not_the_colour_of_wall_or_field(void **state)
{
    (void)state;
    for (const struct theme *theme = themes; theme < themes + THEME_COUNT; theme++) {
        gather_looks(theme, 2);
        uint32_t water =
            paint_palette(&painter, (struct point){0, 0}, theme->figures[FIGURE_WATER]).shade;
        int sights = theme == &themes[COLOURBLIND] ? SIGHT_COUNT : !theme->only_tone;
        for (enum sight sight = 0; (int)sight < sights; sight++) {
            assert_true(look_apart(water, theme->wall, sight, CLEARLY));
            assert_true(look_apart(water, theme->chequer, sight, CLEARLY));
        }
    }
}

static void ink_can_be_read_on_every_snake(void **state)
{
    (void)state;
    for (const struct theme *theme = themes; theme < themes + THEME_COUNT; theme++) {
        double ink = seen_as(theme->frame.ink, SIGHT_FULL).parts[0];
        for (int player = 0; !theme->only_tone && player < GAME_MAX_SNAKES; player++) {
            double paper = seen_as(theme->snakes[player].stripes[0], SIGHT_FULL).parts[0];
            assert_in_range((int)MAX(ink - paper, paper - ink), 37, 100); /* in lightness */
        }
    }
}

static void the_measure_sees_what_each_deficiency_confuses(void **state)
{
    (void)state;
    enum { TEAL = 30, GREY = 244, RED = 160, GREEN = 64, BLUE = 39, SEA_GREEN = 37 };
    assert_true(look_apart(TEAL, GREY, SIGHT_FULL, CLEARLY));
    assert_false(look_apart(TEAL, GREY, SIGHT_PROTAN, NOTICEABLY));
    assert_true(look_apart(RED, GREEN, SIGHT_FULL, CLEARLY));
    assert_false(look_apart(RED, GREEN, SIGHT_DEUTAN, NOTICEABLY));
    assert_true(look_apart(BLUE, SEA_GREEN, SIGHT_FULL, CLEARLY));
    assert_false(look_apart(BLUE, SEA_GREEN, SIGHT_TRITAN, NOTICEABLY));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(things_differ_in_every_theme),
        cmocka_unit_test(things_differ_in_colourblind_under_each_deficiency),
        cmocka_unit_test(water_is_not_the_colour_of_wall_or_field),
        cmocka_unit_test(ink_can_be_read_on_every_snake),
        cmocka_unit_test(the_measure_sees_what_each_deficiency_confuses),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    canvas_close(&frame.canvas);
    return failures;
}
