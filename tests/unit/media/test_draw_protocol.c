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

static void a_bad_line_has_a_number_and_a_cause(void **state)
{
    (void)state;
    static const char *const table[][2] = {
        {"\nshow\nline 1\n", "line 3: 'line' is not fill, pixel, mark, text, show or a PPM"},
        {"fill\n", "line 1: it lacks a colour"},
        {"fill colour256\n", "line 1: 'colour256' is not a colour"},
        {"fill #12345\n", "line 1: '#12345' is not a colour"},
        {"fill \033[2J\n", "line 1: '?[2J' is not a colour"},
        {"pixel 1.5 1 red\n", "line 1: '1.5' is not a whole number"},
        {"pixel 1 99999999999 red\n", "line 1: '99999999999' is not a whole number"},
        {"show now\n", "line 1: 'now' is not wanted"},
        {"mark 1 1 #[\n", "line 1: '#[' is not eyes"},
        {"mark 1 1 ooo\n", "line 1: 'ooo' is not eyes"},
        {"P5 1 1 255\n\nP6 9000 1 255\n", "line 2, an image: its width is past the limit"},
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
        cmocka_unit_test(a_bad_line_has_a_number_and_a_cause),
        cmocka_unit_test(a_line_has_a_limit_and_no_nul),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
