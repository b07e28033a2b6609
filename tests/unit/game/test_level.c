#include "unit/game/scene.h"

#define GRID "#######\n#     #\n#  @  #\n#  ## #\n#     #\n#######\n"
#define CLEAN "name = Café\nstart\n" GRID "end\n"
#define PRINTED "name = Café\n; The board is 5x4, inside its frame.\nstart\n" GRID "end\n"

static void assert_prints(const char *expected)
{
    struct buffer text = {0};
    level_print(&level, &text);
    assert_string_equal(buffer_text(&text), expected);
    buffer_close(&text);
}

static void assert_refused(const char *text, size_t length, const char *message)
{
    assert_false(level_parse(&level, NULL, text, length, "a.nsnake", &error));
    assert_contains(error.text, message);
}

static void the_frame_is_not_part_of_the_board(void **state)
{
    (void)state;
    parse_level(CLEAN);
    assert_int_equal(level.board.width, 5);
    assert_int_equal(level.board.height, 4);
    assert_int_equal(level.start, 1 * 5 + 2);
    assert_int_equal(level.start_line, 2);
    for (int cell = 0; cell < 20; cell++)
        assert_int_equal(board_can_enter(&level.board, cell), cell != 12 && cell != 13);
}

static void fields_stand_before_or_after_the_grid_among_comments(void **state)
{
    (void)state;
    parse_level("; name = no\nauthor=Me\n# date = no\nsize = 3\nstart\n" GRID
                "end\n  Date\t= Jul 22, 2014\ncomment = a = b ; c\n");
    assert_string_equal(level.author, "Me");
    assert_string_equal(level.date, "Jul 22, 2014");
    assert_string_equal(level.comment, "a = b ; c");
}

static void the_name_defaults_to_the_files(void **state)
{
    (void)state;
    static const char text[] = "name =\nstart\n" GRID "end\n";
    assert_true(level_parse(&level, NULL, text, strlen(text), "a.b/My maze.NSNAKE", &error));
    assert_string_equal(level.name, "My maze");
    assert_true(level_parse(&level, NULL, text, strlen(text), "", &error));
    assert_string_equal(level.name, "unnamed");
}

static void a_name_cannot_carry_escape_sequences(void **state)
{
    (void)state;
    parse_level("name = a\033[2Jb\nstart\n" GRID "end\n");
    assert_string_equal(level.name, "a?[2Jb");
}

static void untidy_files_give_the_same_level_as_a_clean_one(void **state)
{
    (void)state;
    static const char *const texts[] = {
        CLEAN,
        PRINTED,
        "\xef\xbb\xbf" CLEAN,
        "name\u00a0=\u00a0Café\u00a0\nstart\u00a0\n" GRID "\u00a0\nend\n",
        "name = Café\nSTART\n" GRID "End",
        "name = Café\r\nstart\r\n#######\r\n#     #\r\n#  @  #\r\n#  ## #\r\n#     #\r\n"
        "#######\r\nend\r\n",
        "name = Café \n start \n#######  \n#     # \n#  @  #\t\n#  ## #\n#     #\n#######\nend \n",
        "\nname = Café\n\nstart\n\n#######\n\n#     #\n  \n#  @  #\n#  ## #\n#     #\n#######\n\n"
        "end\n\n",
        "name = Café\nstart\n+-----+\n|.....|\n|é·@x |\n|  ## |\n|     |\n+-----+\nend\n",
        "name = Café\nstart\n### ###\n       \n#  @  #\n   ##  \n#     #\n### ###\nend\n",
    };
    for (int i = 0; i < COUNT(texts); i++) {
        parse_level(texts[i]);
        assert_prints(PRINTED);
    }
}

static void an_indent_is_no_part_of_the_maze(void **state)
{
    (void)state;
    static const char *const indents[] = {" ", "    ", "\t", "\u00a0 \u00a0 "};
    static const char *const rows[] = {"  ## ##", "       ", "",    "#  @  #",    "   ##  ",
                                       "#     #", "#######", "end", "name = Café"};
    for (int i = 0; i < COUNT(indents) * 2; i++) {
        struct buffer text = {0};
        /* A selection often leaves out the first line's indent. */
        buffer_printf(&text, "%sstart\n", i % 2 ? indents[i / 2] : "");
        for (int y = 0; y < COUNT(rows); y++)
            buffer_printf(&text, "%s%s\n", indents[i / 2], rows[y]);
        parse_level(text.data);
        assert_prints(PRINTED);
        buffer_close(&text);
    }
}

static void a_bad_file_is_refused_with_file_line_and_cause(void **state)
{
    (void)state;
    static const struct {
        const char *text, *message;
    } cases[] = {
        {"", "a.nsnake:1: no grid"},
        {"name = x\n" GRID, "a.nsnake:7: no grid"},
        {"; x\nhello\n", "a.nsnake:2: expected \"start\""},
        {"start\n" GRID, "a.nsnake:7: no \"end\" for the \"start\" on line 1"},
        {"start\n" GRID "######\nend\n", "a.nsnake:8: ragged row: it has 6 cells"},
        {"start\n" GRID "########\nend\n", "a.nsnake:8: ragged row: it has 8 cells"},
        {"start\n" GRID GRID "end\n", "a.nsnake:10: a second '@'; the first is on line 4"},
        {CLEAN "start\n", "a.nsnake:10: a second grid"},
        {"start\n######\n#    #\n#    #\n######\nend\n", "a.nsnake:1: the grid has no '@'"},
        {"start\n######\n@    #\n#    #\n######\nend\n", "a.nsnake:3: the '@' is in the frame"},
        {"start\n######\n#    #\n#    #\n##@###\nend\n", "a.nsnake:5: the '@' is in the frame"},
        {"start\n  ######\n  # @  #\n  #    #\n  ######\nend\n", "a.nsnake:1: the grid's indent"},
        {"start\nend\n", "a.nsnake:1: no room for the snake"},
        {"start\n###\n#@#\n###\nend\n", "a.nsnake:1: no room for the snake"},
        {"start\n######\n######\n# @ ##\n######\nend\n", "a.nsnake:4: no room for the snake"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_refused(cases[i].text, strlen(cases[i].text), cases[i].message);
}

static void utf16_is_refused_with_the_fix(void **state)
{
    (void)state;
    assert_refused("\xff\xfes\0t\0", 6, "a.nsnake:1: this is not plain text; save the file as");
}

static void draw_grid(struct buffer *text, int columns, int rows)
{
    buffer_clear(text);
    buffer_add_text(text, "start\n");
    for (int y = 0; y < rows; y++)
        buffer_printf(text, "#%*s#\n", columns - 2, y == rows - 2 ? "@" : "");
    buffer_add_text(text, "end\n");
}

static void the_largest_grid_loads_and_a_larger_one_is_refused(void **state)
{
    (void)state;
    struct buffer text = {0};
    draw_grid(&text, 202, 102);
    parse_level(text.data);
    assert_int_equal(level.start, BOARD_MAX_CELLS - 1);
    draw_grid(&text, 203, 102);
    assert_refused(text.data, text.length, "a.nsnake:2: the grid is larger than 202x102");
    draw_grid(&text, 202, 103);
    assert_refused(text.data, text.length, "a.nsnake:104: the grid is larger than 202x102");
    buffer_close(&text);
}

static void a_file_past_the_size_limit_is_refused(void **state)
{
    (void)state;
    struct buffer text = {0};
    buffer_printf(&text, CLEAN ";%*s", LEVEL_MAX_BYTES - (int)sizeof CLEAN, "");
    parse_level(text.data);
    buffer_add_text(&text, " ");
    assert_refused(text.data, text.length, "a.nsnake:10: the file passes the limit of 128 KiB");
    buffer_close(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_is_not_part_of_the_board),
        cmocka_unit_test(fields_stand_before_or_after_the_grid_among_comments),
        cmocka_unit_test(the_name_defaults_to_the_files),
        cmocka_unit_test(a_name_cannot_carry_escape_sequences),
        cmocka_unit_test(untidy_files_give_the_same_level_as_a_clean_one),
        cmocka_unit_test(an_indent_is_no_part_of_the_maze),
        cmocka_unit_test(a_bad_file_is_refused_with_file_line_and_cause),
        cmocka_unit_test(utf16_is_refused_with_the_fix),
        cmocka_unit_test(the_largest_grid_loads_and_a_larger_one_is_refused),
        cmocka_unit_test(a_file_past_the_size_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
