/* What figures and snakes look like, cell by cell, in each theme and at each zoom. */
#include "unit/game/scene.h"

#include "draw/room.h"
#include "game/arena.h"

#include <locale.h>
#include <stdio.h>
#include <wchar.h>

enum { NIGHT, NOKIA, WIDTH = 12, HEIGHT = 8 };

static struct frame frame;
static struct painter painter = {&frame, themes, &game.board, 0};

struct cell {
    uint32_t code, foreground, background;
};

static struct cell cell_of(struct pixel pixel, int column, int row)
{
    struct glyph glyph = canvas_pattern(&frame.canvas, pixel.pattern)->cells[row][column];
    uint32_t ink = glyph.ink & 255;
    if (!glyph.code)
        return (struct cell){' ', pixel.colour, pixel.colour};
    return glyph.ink & INK_REVERSED ? (struct cell){glyph.code, pixel.colour, ink}
                                    : (struct cell){glyph.code, ink, pixel.colour};
}

static void paint(int theme, int zoom)
{
    painter.theme = &themes[theme];
    canvas_resize(&frame.canvas, WIDTH, HEIGHT);
    frame.canvas.zoom = zoom;
    paint_field(&painter);
    paint_pieces(&painter, &game);
}

static struct pixel pixel_at(int x, int y)
{
    return at(x, y) == frame.mark ? frame.eyes : *canvas_at(&frame.canvas, x, y);
}

static struct pixel look_of(enum figure figure)
{
    paint_figure(&painter, (struct point){0, 0}, figure);
    return pixel_at(0, 0);
}

static bool is_ground(uint32_t colour)
{
    return colour == painter.theme->field || colour == painter.theme->chequer;
}

/* Checks each cell of every figure, and of a snake with each kind of corner, from that zoom up. */
static void check_cells(int theme, int least_zoom, void (*check)(struct cell))
{
    start_bare(MODE_WALLS, WIDTH, HEIGHT);
    lay_snake(0, 1, 4, "rrddrruurrd");
    for (int zoom = least_zoom; zoom <= ZOOM_MOST; zoom++) {
        paint(theme, zoom);
        for (int i = 0; i < FIGURE_COUNT; i++)
            paint_figure(&painter, (struct point){i % WIDTH, i / WIDTH}, (enum figure)i);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            for (int cell = 0; cell < 2 * zoom * zoom; cell++)
                check(cell_of(pixel_at(i % WIDTH, i / WIDTH), cell / zoom, cell % zoom));
    }
}

/* The background shows around a block that falls short of its cell. Ink lies inside a shape. */
static void has_no_block_of_ground(struct cell cell)
{
    bool block =
        (cell.code >= u'▀' && cell.code <= u'▐') || (cell.code >= u'▖' && cell.code <= u'▟');
    if (block && is_ground(cell.foreground) && cell.foreground != painter.theme->frame.ink)
        fail_msg("U+%04X is ground over colour %u", cell.code, cell.background);
}

static void no_hairline_can_stick_out_of_a_shape(void **state)
{
    (void)state;
    for (int theme = 0; theme < THEME_COUNT; theme++)
        check_cells(theme, ZOOM_PLAIN, has_no_block_of_ground);
}

static void is_one_column(struct cell cell)
{
    assert_int_equal(wcwidth((wchar_t)cell.code), 1);
    assert_true(cell.code != '#' && cell.code != '\\');
}

static void every_glyph_is_one_column_wide(void **state)
{
    (void)state;
    assert_true(setlocale(LC_CTYPE, "C.UTF-8") || setlocale(LC_CTYPE, "en_US.UTF-8"));
    for (int theme = 0; theme < THEME_COUNT; theme++)
        check_cells(theme, ZOOM_PLAIN, is_one_column);
}

static void has_two_tones(struct cell cell)
{
    assert_true(cell.foreground == 149 || cell.foreground == 234);
    assert_true(cell.background == 149 || cell.background == 234);
}

static void nokia_tells_every_figure_apart_in_two_tones(void **state)
{
    (void)state;
    check_cells(NOKIA, ZOOM_PLAIN, has_two_tones);
    for (int zoom = ZOOM_PLAIN; zoom <= ZOOM_MOST; zoom++) {
        paint(NOKIA, zoom);
        for (enum figure one = 0; one < FIGURE_COUNT; one++)
            for (enum figure other = 0; other < one; other++)
                assert_int_not_equal(look_of(one).pattern, look_of(other).pattern);
    }
}

static void at_zoom_1_food_is_a_shape_on_the_ground_and_no_square(void **state)
{
    (void)state;
    const enum figure foods[] = {FIGURE_APPLE, FIGURE_ORANGE, FIGURE_CHERRIES, FIGURE_BANANA,
                                 FIGURE_LEAF,  FIGURE_PAIR,   FIGURE_BONUS};
    start_bare(MODE_WALLS, WIDTH, HEIGHT);
    for (int theme = 0; theme < THEME_COUNT; theme++) {
        paint(theme, ZOOM_PLAIN);
        for (int i = 0; i < COUNT(foods); i++) {
            struct pixel food = look_of(foods[i]);
            assert_true(is_ground(cell_of(food, 0, 0).background));
            assert_true(is_ground(cell_of(food, 1, 0).background));
            assert_false(is_ground(food.colour));
        }
        assert_int_equal(cell_of(look_of(FIGURE_APPLE), 0, 0).code, u'●');
        assert_int_equal(cell_of(look_of(FIGURE_POISON), 0, 0).code, u'☠');
        assert_int_equal(cell_of(look_of(FIGURE_CRASH), 1, 0).code, u'✸');
    }
}

static void at_zoom_1_the_tail_narrows_away_from_the_body_and_the_eyes_lead(void **state)
{
    (void)state;
    static const struct {
        const char *path, *eyes;
        const uint16_t *tail;
    } snakes[] = {
        {"uu", "''", u"▜▛"}, {"rr", " :", u"■ "}, {"dd", "..", u"▟▙"}, {"ll", ": ", u" ■"}};
    start_bare(MODE_WALLS, WIDTH, HEIGHT);
    for (int i = 0; i < COUNT(snakes); i++) {
        lay_snake(0, 4, 4, snakes[i].path);
        paint(NIGHT, ZOOM_PLAIN);
        for (int column = 0; column < 2; column++) {
            assert_int_equal(cell_of(pixel_at(4, 4), column, 0).code, snakes[i].tail[column]);
            assert_int_equal(cell_of(frame.eyes, column, 0).code, snakes[i].eyes[column]);
            assert_int_equal(cell_of(frame.eyes, column, 0).background, themes->snakes[0].head);
        }
    }
}

static bool shows_ground(struct cell cell)
{
    return is_ground(cell.background) || (cell.code != ' ' && is_ground(cell.foreground));
}

static void head_body_and_tail_are_centred_on_one_line(void **state)
{
    (void)state;
    start_bare(MODE_WALLS, WIDTH, HEIGHT);
    for (int level = 0; level < 2; level++) {
        lay_snake(0, 4, 4, level ? "rr" : "dd");
        for (int zoom = 2; zoom <= ZOOM_MOST; zoom++) {
            paint(NIGHT, zoom);
            for (int i = 0; i < 3 * 2 * zoom * zoom; i++) {
                int piece = i % 3, row = i / 3 % zoom, column = i / 3 / zoom;
                struct pixel pixel = level ? pixel_at(4 + piece, 4) : pixel_at(4, 4 + piece);
                struct cell mirrored = level ? cell_of(pixel, column, zoom - 1 - row)
                                             : cell_of(pixel, 2 * zoom - 1 - column, row);
                assert_int_equal(shows_ground(cell_of(pixel, column, row)), shows_ground(mirrored));
            }
        }
    }
}

static void food_looks_like_poison_only_while_it_kills(void **state)
{
    (void)state;
    start_bare(MODE_WILD, WIDTH, HEIGHT);
    put(THING_APPLE, 2, 0);
    put(THING_PAIR, 4, 0);
    put(THING_BONUS, 6, 0);
    game.wild.surprise = SURPRISE_GLUTTED;
    for (game.wild.wait_moves = 0; game.wild.wait_moves < 2; game.wild.wait_moves++) {
        for (int zoom = ZOOM_HALF; zoom <= ZOOM_MOST; zoom++) {
            paint(NIGHT, zoom);
            for (int x = 2; x <= 6; x += 2)
                assert_int_equal(pixel_equal(pixel_at(x, 0), look_of(FIGURE_POISON)),
                                 game.wild.wait_moves == 0);
        }
    }
}

static void at_half_size_a_chequer_runs_to_an_edge_that_wraps(void **state)
{
    (void)state;
    start_bare(MODE_WRAP, WIDTH, HEIGHT);
    for (int theme = 0; theme < THEME_COUNT; theme++) {
        paint(theme, ZOOM_HALF);
        assert_int_not_equal(pixel_at(0, 0).colour, pixel_at(1, 0).colour);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_true(game.things[i] || is_ground(frame.canvas.pixels[i].colour));
    }
}

static void a_door_and_its_plate_share_a_colour_except_where_colour_is_all(void **state)
{
    (void)state;
    start_bare(MODE_WALLS, WIDTH, HEIGHT);
    for (int theme = 0; theme < THEME_COUNT; theme++) {
        paint(theme, ZOOM_PLAIN);
        assert_int_equal(look_of(FIGURE_PLATE).colour, look_of(FIGURE_DOOR).colour);
        assert_int_equal(look_of(FIGURE_DOOR_OPEN).colour, look_of(FIGURE_DOOR).colour);
        paint(theme, ZOOM_HALF);
        for (enum figure one = FIGURE_EXIT; one < FIGURE_COUNT; one++)
            for (enum figure other = 0; other < one; other++)
                if (other == FIGURE_APPLE || other == FIGURE_PAIR || other >= FIGURE_EXIT)
                    assert_int_not_equal(look_of(one).colour, look_of(other).colour);
    }
}

static void water_has_waves_and_no_border(void **state)
{
    (void)state;
    start_bare(MODE_WALLS, WIDTH, HEIGHT);
    for (int zoom = ZOOM_PLAIN; zoom <= ZOOM_MOST; zoom++) {
        paint(NIGHT, zoom);
        struct pixel water = look_of(FIGURE_WATER);
        assert_int_equal(cell_of(water, 0, 0).code, '~');
        for (int i = 0; i < 2 * zoom * zoom; i++) {
            struct cell cell = cell_of(water, i / zoom, i % zoom);
            assert_int_equal(cell.code, cell_of(water, i / zoom % 2, 0).code);
            assert_int_equal(cell.background, cell_of(water, 0, 0).background);
        }
    }
}

/* Whether the quarter of a cell, counted from the pixel's corner, shows the pixel's own colour. */
static bool is_filled(struct pixel pixel, int x, int y)
{
    static const uint16_t quarters[] = u" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
    struct cell cell = cell_of(pixel, x / 2, y / 2);
    int mask = 0;
    while (quarters[mask] && quarters[mask] != cell.code)
        mask++;
    if (!quarters[mask])
        return true;
    return (mask >> (y % 2 * 2 + x % 2) & 1 ? cell.foreground : cell.background) == pixel.colour;
}

static bool touches(struct pixel pixel, enum direction side)
{
    int across = 4 * frame.canvas.zoom, down = 2 * frame.canvas.zoom;
    bool found = false;
    for (int x = 0; x < across; x++) {
        for (int y = 0; y < down; y++) {
            const bool on[DIRECTION_COUNT] = {[DIRECTION_UP] = y == 0,
                                              [DIRECTION_RIGHT] = x == across - 1,
                                              [DIRECTION_DOWN] = y == down - 1,
                                              [DIRECTION_LEFT] = x == 0};
            found |= on[side] && is_filled(pixel, x, y);
        }
    }
    return found;
}

static void from_zoom_2_a_piece_of_body_touches_only_the_pieces_before_and_after(void **state)
{
    (void)state;
    start_bare(MODE_WALLS, WIDTH, HEIGHT);
    lay_snake(0, 1, 1, "ddruurddrrruuldlu");
    for (int i = 0; i < THEME_COUNT * (ZOOM_MOST - 1); i++) {
        paint(i % THEME_COUNT, 2 + i / THEME_COUNT);
        for (int behind = 1; behind < snake->length - 1; behind++) {
            int cell = snake_cell(snake, behind);
            for (enum direction way = 0; way < DIRECTION_COUNT; way++) {
                int next = board_neighbour(&game.board, cell, way);
                assert_int_equal(touches(frame.canvas.pixels[cell], way),
                                 next == snake_cell(snake, behind - 1) ||
                                     next == snake_cell(snake, behind + 1));
            }
        }
    }
}

static void at_zoom_3_a_level_tail_leaves_only_ascii_in_its_middle_row(void **state)
{
    (void)state;
    for (enum direction way = DIRECTION_RIGHT; way <= DIRECTION_LEFT; way += 2) {
        paint(NIGHT, 3);
        struct pixel tail =
            sprite_body(&frame.canvas, 1U << way, true, (struct palette){.own = 71, .ground = 234});
        for (int column = 0; column < 6; column++)
            assert_int_equal(cell_of(tail, column, 1).code, ' ');
    }
}

static void a_bend_is_round(void **state)
{
    (void)state;
    start_bare(MODE_WALLS, WIDTH, HEIGHT);
    lay_snake(0, 1, 3, "uurr");
    for (int zoom = 2; zoom <= ZOOM_MOST; zoom++) {
        paint(NIGHT, zoom);
        int left = 0, top = 0;
        while (!is_filled(pixel_at(1, 2), left, 0))
            left++;
        while (!is_filled(pixel_at(2, 1), 0, top))
            top++;
        assert_false(is_filled(pixel_at(1, 1), left, top));
        assert_true(is_filled(pixel_at(1, 1), left, 2 * zoom - 1));
        assert_true(is_filled(pixel_at(1, 1), 4 * zoom - 1, top));
    }
}

static void in_two_tones_an_apple_keeps_clear_of_its_neighbours(void **state)
{
    (void)state;
    start_bare(MODE_WALLS, WIDTH, HEIGHT);
    for (int zoom = 2; zoom <= ZOOM_MOST; zoom++) {
        paint(NOKIA, zoom);
        for (enum direction side = DIRECTION_RIGHT; side <= DIRECTION_LEFT; side++)
            assert_false(touches(look_of(FIGURE_APPLE), side));
    }
}

static int count_glyphs(struct pixel pixel, uint32_t code)
{
    int count = 0, zoom = frame.canvas.zoom;
    for (int i = 0; i < 2 * zoom * zoom; i++)
        count += cell_of(pixel, i / zoom, i % zoom).code == code;
    return count;
}

static void the_ghost_has_a_head(void **state)
{
    (void)state;
    start_bare(MODE_WALLS, WIDTH, HEIGHT);
    lay_snake(0, 1, 1, "rrr");
    for (int i = 0; i < THEME_COUNT * (ZOOM_MOST + 1); i++) {
        int zoom = i / THEME_COUNT;
        paint(i % THEME_COUNT, zoom);
        paint_ghost(&painter, &game);
        struct pixel front = frame.canvas.pixels[head(0)];
        if (zoom == ZOOM_HALF)
            assert_int_not_equal(front.colour, pixel_at(3, 1).colour);
        else
            assert_int_equal(count_glyphs(front, zoom == ZOOM_PLAIN ? ':' : u'●'), MIN(zoom, 2));
    }
}

/* How the sixth cell of the room's first open row looks after the moves. */
static struct pixel sixth_cell(const char *row, const char *moves, int theme, int zoom)
{
    static struct puzzle puzzle;
    char text[128];
    snprintf(text, sizeof text, "start\n############\n%s\n#......._de#\n############\nend\n", row);
    if (!puzzle_parse(&puzzle, text, strlen(text), "room", &error))
        fail_msg("%s", error.text);
    struct position position = puzzle.start;
    for (; *moves; moves++)
        assert_true(puzzle_move(&puzzle, &position, *moves));
    canvas_resize(&frame.canvas, 12, 4);
    frame.canvas.zoom = zoom;
    room_paint(&(struct painter){&frame, &themes[theme], &puzzle.game.board, 0}, &puzzle,
               &position);
    return frame.mark == 12 + 5 ? frame.eyes : frame.canvas.pixels[12 + 5];
}

static void what_lies_under_head_body_or_crate_shows_and_so_does_a_sunk_crate(void **state)
{
    (void)state;
    static const struct {
        const char *moves, *rows[3];
    } cases[] = {
        {"rr", {"#>>@.......#", "#>>@._.....#", "#>>@.~.....#"}},
        {"rrr", {"#>>@.......#", "#>>@._.....#", "#>>@.~.....#"}},
        {"r", {"#>>@c......#", "#>>@c_.....#", "#>>@c~.....#"}},
        {"r", {"#>>@.......#", "#>>@.~.....#", "#>>@c~.....#"}},
        {"rr", {"#>>@.......#", "#>>@.~.....#", "#>>@c~.....#"}},
    };
    for (int i = 0; i < THEME_COUNT * (ZOOM_MOST + 1); i++) {
        for (int c = 0; c < COUNT(cases); c++) {
            struct pixel seen[3];
            for (int row = 0; row < 3; row++)
                seen[row] = sixth_cell(cases[c].rows[row], cases[c].moves, i % THEME_COUNT,
                                       i / THEME_COUNT);
            for (int row = 0; row < 3; row++)
                if (pixel_equal(seen[row], seen[(row + 1) % 3]))
                    fail_msg("case %d, row %d, theme %d, zoom %d", c, row, i % THEME_COUNT,
                             i / THEME_COUNT);
        }
    }
}

static void a_sample_is_of_its_snake_and_only_a_person_has_stripes_and_a_letter(void **state)
{
    (void)state;
    start_bare(MODE_WRAP, WIDTH, HEIGHT);
    game.mode = &modes[MODE_ARENA];
    game.arena = (struct arena){GAME_MAX_SNAKES, 100};
    for (int i = 0; i < THEME_COUNT * ZOOM_MOST * 2; i++) {
        bool people = i % 2;
        for (int player = 0; player < GAME_MAX_SNAKES; player++) {
            lay_snake(player, 1, player, "rrrrr");
            snprintf(game.snakes[player].name, SNAKE_NAME_SIZE, "%s",
                     people ? (char[]){(char)('a' + player), '\0'} : arena_names[player]);
        }
        paint(i / 2 % THEME_COUNT, ZOOM_PLAIN + i / 2 / THEME_COUNT);
        for (int player = 0; player < GAME_MAX_SNAKES; player++) {
            paint_sample(&painter, (struct point){0, player}, &game, player);
            struct pixel sample = pixel_at(0, player), one = pixel_at(2, player);
            struct pixel other = pixel_at(4, player);
            uint32_t texture = cell_of(sample, 0, 0).code;
            assert_true(sample.colour == one.colour || sample.colour == other.colour);
            assert_true(texture == ' ' || count_glyphs(one, texture));
            assert_int_equal(count_glyphs(sample, (uint32_t)('a' + player)), people);
            assert_int_equal(count_glyphs(one, (uint32_t)('a' + player)), people);
            assert_int_equal(one.colour != other.colour, people && !painter.theme->only_tone);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_hairline_can_stick_out_of_a_shape),
        cmocka_unit_test(every_glyph_is_one_column_wide),
        cmocka_unit_test(nokia_tells_every_figure_apart_in_two_tones),
        cmocka_unit_test(at_zoom_1_food_is_a_shape_on_the_ground_and_no_square),
        cmocka_unit_test(at_zoom_1_the_tail_narrows_away_from_the_body_and_the_eyes_lead),
        cmocka_unit_test(head_body_and_tail_are_centred_on_one_line),
        cmocka_unit_test(food_looks_like_poison_only_while_it_kills),
        cmocka_unit_test(at_half_size_a_chequer_runs_to_an_edge_that_wraps),
        cmocka_unit_test(a_door_and_its_plate_share_a_colour_except_where_colour_is_all),
        cmocka_unit_test(water_has_waves_and_no_border),
        cmocka_unit_test(from_zoom_2_a_piece_of_body_touches_only_the_pieces_before_and_after),
        cmocka_unit_test(at_zoom_3_a_level_tail_leaves_only_ascii_in_its_middle_row),
        cmocka_unit_test(a_bend_is_round),
        cmocka_unit_test(in_two_tones_an_apple_keeps_clear_of_its_neighbours),
        cmocka_unit_test(the_ghost_has_a_head),
        cmocka_unit_test(what_lies_under_head_body_or_crate_shows_and_so_does_a_sunk_crate),
        cmocka_unit_test(a_sample_is_of_its_snake_and_only_a_person_has_stripes_and_a_letter),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    canvas_close(&frame.canvas);
    return failures;
}
