#include "check.h"

#include "media/draw_protocol.h"

#include <stdio.h>
#include <string.h>

/* Feeds a byte at a time, and returns the fault, or "". */
static const char *feed(struct draw_protocol *pad, const char *bytes, size_t count)
{
    static struct error error;
    draw_protocol_resize(pad, 2, 2);
    for (size_t i = 0; i < count; i++)
        if (!draw_protocol_feed(pad, (const uint8_t *)bytes + i, 1, &error))
            return error.text;
    return draw_protocol_finish(pad, &error) ? "" : error.text;
}

static void colours_go_by_tmux_s_names(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        uint32_t colour;
    } table[] = {{"black", 0},
                 {"White", 7},
                 {"brightcyan", 14},
                 {"colour255", 255},
                 {"COLOR9", 9},
                 {"default", 16},
                 {"208", 208},
                 {"#f08", COLOUR_RGB | 0xff0088},
                 {"orange", COLOUR_RGB | 0xffa500},
                 {"Grey", COLOUR_RGB | 0xbebebe},
                 {"gray0", COLOUR_RGB},
                 {"aliceblue", COLOUR_RGB | 0xf0f8ff},
                 {"YellowGreen", COLOUR_RGB | 0x9acd32},
                 {"#20C040", COLOUR_RGB | 0x20c040}};
    for (int i = 0; i < COUNT(table); i++) {
        struct draw_protocol pad = {0};
        char lines[64];
        snprintf(lines, sizeof lines, "fill red\r\n\tpixel 1  1 %s \r\nshow", table[i].name);
        assert_string_equal(feed(&pad, lines, strlen(lines)), "");
        assert_int_equal(canvas_at(&pad.shown.canvas, 1, 1)->colour, table[i].colour);
        assert_int_equal(canvas_at(&pad.shown.canvas, 0, 1)->colour, 1);
        draw_protocol_close(&pad);
    }
}

static void a_rect_is_clipped(void **state)
{
    (void)state;
    struct draw_protocol pad = {0};
    const char lines[] = "rect 1 -5 2147483647 6 red\nrect 1 1 -1 -1 blue\nshow";
    assert_string_equal(feed(&pad, lines, strlen(lines)), "");
    for (int i = 0; i < 4; i++)
        assert_int_equal(pad.shown.canvas.pixels[i].colour, i == 1 ? 1 : 16);
    draw_protocol_close(&pad);
}

/* Feeds lines to a grid of 6x1 at ZOOM_PLAIN, and returns its characters, with dots for blanks. */
static const char *spell(struct draw_protocol *pad, const char *lines)
{
    static char row[13];
    struct canvas canvas = {0};
    pad->zoom = ZOOM_PLAIN;
    draw_protocol_resize(pad, 6, 1);
    assert_true(
        draw_protocol_feed(pad, (const uint8_t *)lines, strlen(lines), &(struct error){""}));
    canvas_resize(&canvas, 6, 1);
    labels_draw(&pad->shown.labels, &pad->shown.canvas, &canvas);
    for (int i = 0; i < 12; i++) {
        uint32_t code = canvas_pattern(&canvas, canvas.pixels[i / 2].pattern)->cells[0][i % 2].code;
        row[i] = (char)(code ? code : '.');
    }
    canvas_close(&canvas);
    return row;
}

static void a_label_stays_until_its_pixels_are_drawn_again(void **state)
{
    (void)state;
    struct draw_protocol pad = {0};
    assert_string_equal(spell(&pad, "label -1 0 red abcdefghijklmnop\nshow\n"), "cdefghijklmn");
    assert_string_equal(spell(&pad, "rect 1 0 2 1 blue\nlabel 4 0 red  Z\nshow\n"), "cd....ij.Zmn");
    assert_string_equal(spell(&pad, "label 0 0 red AB\nlabel 9 0 red x\n"), "cd....ij.Zmn");
    for (int i = 0; i < 20000; i++)
        assert_string_equal(spell(&pad, "label 1 0 red 12\nshow\n"), "AB12..ij.Zmn");
    assert_true(pad.draft.labels.all.length < 20000);
    assert_string_equal(spell(&pad, "fill red\nshow\n"), "............");
    draw_protocol_close(&pad);
}

static void a_bad_line_has_a_number_and_a_cause(void **state)
{
    (void)state;
    static const char *const table[][2] = {
        {"\nshow\nline 1\n", "line 3: 'line' is not a command; see snakemux run --help"},
        {"fill 256\n", "line 1: '256' is not a colour"},
        {"fill range\n", "line 1: 'range' is not a colour"},
        {"rect 0 0 1 red\n", "line 1: 'red' is not a whole number"},
        {"label 0 0\n", "line 1: it lacks a colour"},
        {"mouse yes\n", "line 1: 'yes' is not on or off"},
        {"fill\n", "line 1: it lacks a colour"},
        {"fill colour256\n", "line 1: 'colour256' is not a colour"},
        {"fill #12345\n", "line 1: '#12345' is not a colour"},
        {"fill \033[2J\n", "line 1: '?[2J' is not a colour"},
        {"pixel 1.5 1 red\n", "line 1: '1.5' is not a whole number"},
        {"pixel 1 99999999999 red\n", "line 1: '99999999999' is not a whole number"},
        {"show now\n", "line 1: 'now' is not wanted"},
        {"mark 1 1 #[\n", "line 1: '#[' is not eyes"},
        {"mark 1 1 ooo\n", "line 1: 'ooo' is not eyes"},
        {"P5 1 1 255\n\nP6 32769 1 255\n", "line 2, an image: its width is past the limit"},
        {"P6 1 1 255\nab", "line 1, an image: it is truncated"},
    };
    for (int i = 0; i < COUNT(table); i++) {
        struct draw_protocol pad = {0};
        const char *fault = feed(&pad, table[i][0], strlen(table[i][0]));
        assert_memory_equal(fault, table[i][1], strlen(table[i][1]));
        draw_protocol_close(&pad);
    }
}

static void a_line_has_a_limit_and_no_nul(void **state)
{
    (void)state;
    char line[DRAW_PROTOCOL_MAX_LINE + 3];
    struct draw_protocol pad = {0};
    snprintf(line, sizeof line, "text %0*d\r\n", DRAW_PROTOCOL_MAX_LINE - 5, 0);
    assert_string_equal(feed(&pad, line, sizeof line - 1), "");
    line[DRAW_PROTOCOL_MAX_LINE] = '0';
    assert_non_null(strstr(feed(&pad, line, DRAW_PROTOCOL_MAX_LINE + 1), "limit of 1024 bytes"));
    draw_protocol_close(&pad);
    pad = (struct draw_protocol){0};
    assert_string_equal(feed(&pad, "show\0x\n", 7), "line 1: it holds a NUL");
    draw_protocol_close(&pad);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_go_by_tmux_s_names),
        cmocka_unit_test(a_rect_is_clipped),
        cmocka_unit_test(a_label_stays_until_its_pixels_are_drawn_again),
        cmocka_unit_test(a_bad_line_has_a_number_and_a_cause),
        cmocka_unit_test(a_line_has_a_limit_and_no_nul),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
