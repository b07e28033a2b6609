#include "check.h"

#include "base/text.h"
#include "gfx/label.h"

#include <stdio.h>

/* What the first row's names hold after two labels, the second from that column on. */
static const char *overwrite(const char *first, int column, const char *second)
{
    static char row[32];
    struct canvas canvas = {0};
    struct buffer text = {0};
    canvas_resize(&canvas, 3, 1);
    label_write(&canvas, 0, 0, 1, "%s", first);
    label_write(&canvas, column, 0, 1, "%s", second);
    for (int i = 0; i < 6; i++) {
        uint32_t code = canvas_pattern(&canvas, canvas.pixels[i / 2].pattern)->cells[0][i % 2].code;
        buffer_add_text(&text, text_encode(code ? code : ' ').text);
    }
    snprintf(row, sizeof row, "%s", buffer_text(&text));
    buffer_close(&text);
    canvas_close(&canvas);
    return row;
}

static void no_pixel_holds_half_of_a_wide_character(void **state)
{
    (void)state;
    assert_string_equal(overwrite("田中", 0, "a"), "a 中  ");
    assert_string_equal(overwrite("田中", 3, "a"), "田 a  ");
    assert_string_equal(overwrite("abcdef", 2, "😀"), "ab😀ef");
    assert_string_equal(overwrite("", 3, "田中"), "    田");
    assert_string_equal(overwrite("", -2, "田中"), "中    ");
}

static void a_line_is_broken_by_columns_and_between_characters(void **state)
{
    (void)state;
    assert_int_equal(label_break("ệệ ệệ ệệ", 5), strlen("ệệ ệệ"));
    assert_int_equal(label_break("田中田", 5), strlen("田中"));
    assert_int_equal(label_break("田中", 1), strlen("田"));
    assert_int_equal(text_columns("ệ田e\u0301\xff"), 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_pixel_holds_half_of_a_wide_character),
        cmocka_unit_test(a_line_is_broken_by_columns_and_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
