#include "check.h"

#include "display/diff.h"

#define DIFF_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static struct frame frame;
static struct canvas drawn;
static struct band upper, lower;

static int set_up(void **state)
{
    (void)state;
    frame = (struct frame){.mark = FRAME_NO_MARK};
    canvas_resize(&frame.canvas, 10, 6);
    canvas_copy(&drawn, &frame.canvas);
    upper = (struct band){.top = 0, .bottom = 3, .stack = 1, .mark = FRAME_NO_MARK};
    lower = (struct band){.top = 3, .bottom = 6, .stack = 1, .mark = FRAME_NO_MARK};
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    canvas_close(&frame.canvas);
    canvas_close(&drawn);
    return 0;
}

static void expect(struct band *band, const char *wanted)
{
    struct buffer commands = {0};
    diff_band(band, &drawn, &frame, &(struct diff){.commands = &commands});
    assert_string_equal(buffer_text(&commands), wanted);
    buffer_close(&commands);
}

static struct pixel signed_pixel(uint32_t colour, const char *sign)
{
    struct pattern pattern = {{{{sign[0], 16}, {sign[1], 16}}}};
    return (struct pixel){colour, canvas_learn(&frame.canvas, &pattern)};
}

static void only_changed_pixels_are_renamed_each_by_its_own_server_and_once(void **state)
{
    (void)state;
    canvas_put(&frame.canvas, 9, 2, (struct pixel){.colour = 40});
    canvas_put(&frame.canvas, 0, 3, (struct pixel){.colour = colour_rgb(1, 2, 255)});
    canvas_put(&frame.canvas, 1, 5, signed_pixel(0, "$$"));
    expect(&upper, "rename-window -t r02:9 \"colour40\"\n");
    expect(&lower, "rename-window -t r03:0 \"##0102ff\"\n"
                   "rename-window -t r05:1 \"colour0   #[fg=colour16]\\$#[]\\$#[]\"\n");
    expect(&upper, "");
    expect(&lower, "");
}

static void the_mark_is_set_once_and_cleared_on_the_server_that_it_leaves(void **state)
{
    (void)state;
    frame.mark = 24;
    frame.eyes = signed_pixel(155, "..");
    expect(&upper,
           "set-environment -g eyes \"colour155 #[fg=colour16]..\"\nselect-pane -m -t r02:4\n");
    expect(&upper, "");
    frame.mark = 34;
    expect(&upper, "select-pane -M\n");
    expect(&lower,
           "set-environment -g eyes \"colour155 #[fg=colour16]..\"\nselect-pane -m -t r03:4\n");
}

static void a_mark_that_moves_alone_redraws_the_stack_it_leaves_and_the_one_it_enters(void **state)
{
    (void)state;
    upper.stack = 2;
    upper.mark = 12;
    frame.mark = 22;
    expect(&upper, "select-pane -m -t r02:2\nrename-window -t s00:0 redraw\n"
                   "rename-window -t s02:0 redraw\n");
}

static void eyes_that_turn_in_place_redraw_their_row_with_one_rename(void **state)
{
    (void)state;
    upper.mark = frame.mark = 12;
    frame.eyes = signed_pixel(155, " :");
    expect(&upper, "set-environment -g eyes \"colour155 #[fg=colour16] :\"\nrename-window -t r01:2 "
                   "\"colour0\"\n");
}

static void a_pattern_has_every_line_of_its_zoom_and_a_style_only_where_that_changes(void **state)
{
    (void)state;
    frame.canvas.zoom = 2;
    struct pattern pattern = {{{{'a', 1 | INK_BOLD}, {0, 0}, {'b', 1}}, {{0xe9, 1}, {'c', 2}}}};
    canvas_put(&frame.canvas, 0, 0,
               (struct pixel){colour_rgb(1, 2, 3), canvas_learn(&frame.canvas, &pattern)});
    expect(&upper, "rename-window -t r00:0 \"##010203   #[fg=colour1 bold]a#[none fg=colour1] b "
                   "\\303\\251#[fg=colour2]c  \"\n");
}

static void a_stack_is_redrawn_once_after_its_last_rename(void **state)
{
    (void)state;
    lower.stack = 3;
    canvas_box(&frame.canvas, 0, 4, 1, 2, 7);
    expect(&lower, "rename-window -t r04:0 \"colour7\"\n"
                   "rename-window -t r05:0 \"colour7\"\n"
                   "rename-window -t s03:0 redraw\n");
}

static void a_run_is_renamed_whole_and_gives_a_colour_only_where_that_changes(void **state)
{
    (void)state;
    upper.runs = 2; /* of two cells and of three */
    canvas_fill(&frame.canvas, 1);
    canvas_copy(&drawn, &frame.canvas);
    static const uint32_t cells[] = {1, 1, 1, 1, 1, 2, 3, 3, 1, 2};
    for (int x = 0; x < 10; x++)
        canvas_at(&frame.canvas, x, 1)->colour = cells[x];
    canvas_at(&frame.canvas, 3, 2)->colour = 4;
    expect(&upper, "rename-window -t r01:1 \"#[bg=colour1 fg=colour2]\\342\\226\\204"
                   "#[bg=colour3] #[bg=colour1]\\342\\226\\204\"\n"
                   "rename-window -t r02:0 \"#[bg=colour1] #[fg=colour4]\\342\\226\\204\"\n");
    expect(&upper, "");
}

static void what_was_renamed_and_marked_is_listed_in_the_order_sent(void **state)
{
    (void)state;
    struct buffer commands = {0};
    struct diff diff = {.commands = &commands};
    upper.stack = 3;
    frame.mark = 12;
    canvas_put(&frame.canvas, 9, 2, (struct pixel){.colour = 40});
    diff_band(&upper, &drawn, &frame, &diff);
    assert_true(diff.count == 3 && diff.renames == 1 && diff.marked);
    assert_int_equal(diff.changes[0].pixel.colour, 40);
    assert_string_equal(change_command(diff.changes[0], true).text, "r02:9");
    assert_string_equal(change_command(diff.changes[1], true).text, "select-pane -m -t r01:2");
    assert_string_equal(change_command(diff.changes[2], true).text, "s00:0 redraw");
    buffer_close(&commands);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DIFF_TEST(only_changed_pixels_are_renamed_each_by_its_own_server_and_once),
        DIFF_TEST(the_mark_is_set_once_and_cleared_on_the_server_that_it_leaves),
        DIFF_TEST(a_mark_that_moves_alone_redraws_the_stack_it_leaves_and_the_one_it_enters),
        DIFF_TEST(eyes_that_turn_in_place_redraw_their_row_with_one_rename),
        DIFF_TEST(a_pattern_has_every_line_of_its_zoom_and_a_style_only_where_that_changes),
        DIFF_TEST(a_stack_is_redrawn_once_after_its_last_rename),
        DIFF_TEST(a_run_is_renamed_whole_and_gives_a_colour_only_where_that_changes),
        DIFF_TEST(what_was_renamed_and_marked_is_listed_in_the_order_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
