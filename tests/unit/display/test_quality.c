#include "check.h"

#include "base/macros.h"
#include "base/rng.h"
#include "display/pace.h"

#include <stdlib.h>

#define QUALITY_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

enum { WIDTH = 61, HEIGHT = 22, DOTS = WIDTH * HEIGHT };

static struct frame frame;
static struct quality quality;
static struct pace pace;
static struct rng rng;
static int64_t now_ms, most_bytes;

static int set_up(void **state)
{
    (void)state;
    frame = (struct frame){.restless = true, .lossy = true, .runs = true};
    canvas_resize(&frame.canvas, WIDTH, HEIGHT);
    quality = (struct quality){0};
    pace = (struct pace){0};
    rng = (struct rng){1};
    now_ms = 1000;
    most_bytes = INT64_MAX;
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    canvas_close(&frame.canvas);
    quality_close(&quality);
    return 0;
}

static int count_stretches(const struct canvas *canvas)
{
    int count = 1;
    for (int i = 1; i < DOTS; i++)
        count += canvas->pixels[i].colour != canvas->pixels[i - 1].colour;
    return count;
}

static int worst_error(const struct frame *shown)
{
    int worst = 0;
    for (int i = 0; i < DOTS; i++)
        worst = MAX(worst, abs((int)(shown->canvas.pixels[i].colour & 255) -
                               (int)(frame.canvas.pixels[i].colour & 255)));
    return worst;
}

static bool is_coarse(const struct frame *shown)
{
    for (int x = 0; x < WIDTH; x++)
        if (!pixel_equal(*canvas_at(&shown->canvas, x, 0), *canvas_at(&shown->canvas, x, 1)))
            return false;
    return true;
}

static const struct frame *choose(int64_t at_ms)
{
    pace_land(&pace, at_ms);
    struct budget budget = pace_budget(&pace, &(struct client){0}, at_ms);
    budget.bytes = most_bytes;
    const struct frame *shown = quality_choose(&quality, &frame, budget);
    if (quality.stretches)
        pace_send(&pace, quality.stretches, at_ms);
    return shown;
}

/* Plays a random walk along each row, on a display that takes `full_ms` to draw all of one. */
static const struct frame *play(int frames, int period_ms, int full_ms)
{
    const struct frame *shown = NULL;
    for (int64_t due_ms = now_ms; frames-- > 0; due_ms = MAX(due_ms + period_ms, now_ms)) {
        for (int i = 0, blue = 0; i < DOTS; i++) {
            blue = i % WIDTH ? blue + rng_below(&rng, 9) - 4 : 100 + rng_below(&rng, 50);
            frame.canvas.pixels[i].colour = colour_rgb(0, 0, (unsigned)blue & 255);
        }
        shown = choose(now_ms = due_ms);
        now_ms += full_ms * count_stretches(&shown->canvas) / DOTS;
        pace_land(&pace, now_ms);
    }
    return shown;
}

static void colours_are_shared_before_dots_grow_and_both_come_back(void **state)
{
    (void)state;
    assert_in_range(worst_error(play(30, 33, 20)), 0, 2);
    const struct frame *shown = play(30, 33, 100);
    assert_false(is_coarse(shown));
    assert_in_range(worst_error(shown), 3, 22);
    assert_true(is_coarse(play(30, 33, 4000)));
    assert_in_range(worst_error(play(80, 33, 20)), 0, 2);
}

static void a_slow_clip_has_the_quality_that_it_leaves_time_for(void **state)
{
    (void)state;
    assert_in_range(worst_error(play(30, 200, 100)), 0, 2);
}

static void a_huge_picture_is_coarse_within_a_few_frames(void **state)
{
    (void)state;
    assert_true(is_coarse(play(4, 33, 4000)));
}

static void one_stall_does_not_make_it_coarse(void **state)
{
    (void)state;
    play(30, 33, 20);
    play(1, 33, 60000);
    assert_false(is_coarse(play(1, 33, 20)));
}

static void a_picture_rests_though_its_frame_is_repeated(void **state)
{
    (void)state;
    play(30, 33, 4000);
    int64_t rest_ms = pace_land(&pace, now_ms);
    assert_in_range(rest_ms, now_ms + 1, now_ms + 500);
    assert_true(is_coarse(choose(now_ms + 100)));
    assert_int_equal(pace_land(&pace, now_ms + 100), rest_ms);
    assert_int_equal(worst_error(quality_rest(&quality, most_bytes)), 0);
    assert_false(quality.unsettled);
    now_ms = rest_ms + 1;
    assert_int_equal(worst_error(choose(now_ms)), 0);
}

static void the_picture_after_a_rest_is_exact(void **state)
{
    (void)state;
    assert_in_range(worst_error(play(30, 33, 100)), 3, 22);
    now_ms = pace_land(&pace, now_ms);
    assert_int_equal(worst_error(play(1, 33, 100)), 0);
}

static int64_t weigh(const struct frame *shown)
{
    return canvas_weigh(&shown->canvas, 0, HEIGHT);
}

static void every_kind_of_moving_picture_is_made_to_fit_the_link(void **state)
{
    for (int kind = 0; kind < 3; kind++) {
        tear_down(state);
        set_up(state);
        frame.runs = kind == 0;
        frame.lossy = kind < 2;
        play(30, 33, 20);
        for (most_bytes = 20000; most_bytes > 3500; most_bytes -= 2000)
            assert_in_range(weigh(play(1, 33, 20)), most_bytes / 5, most_bytes);
        most_bytes = INT64_MAX;
        assert_in_range(worst_error(play(30, 33, 20)), 0, frame.lossy ? 2 : 0);
    }
}

/* The grade at which one picture settles, under a budget that stays the same. */
static int grade_for(int64_t bytes, double stretch_ms)
{
    for (int i = 0; i < 20; i++) {
        for (int dot = 0; dot < DOTS; dot++)
            frame.canvas.pixels[dot].colour ^= 0xff0000;
        quality_choose(&quality, &frame, (struct budget){bytes, 33, stretch_ms});
    }
    return quality.grade;
}

static void the_tighter_of_time_and_bytes_sets_the_grade(void **state)
{
    (void)state;
    play(1, 33, 20);
    int free = grade_for(INT64_MAX, 0), by_time = grade_for(INT64_MAX, 0.08);
    assert_true(free < by_time);
    assert_in_range(grade_for(20000, 0), free + 1, by_time - 1);
    assert_int_equal(grade_for(20000, 0.08), by_time);
    int by_bytes = grade_for(4000, 0);
    assert_true(by_time < by_bytes);
    assert_int_equal(grade_for(4000, 0.08), by_bytes);
}

static void a_sharp_part_stays_so_when_another_must_be_coarse(void **state)
{
    (void)state;
    play(1, 33, 20);
    for (int i = DOTS / 2; i < DOTS; i++)
        frame.canvas.pixels[i].colour = colour_rgb(0, (unsigned)rng_below(&rng, 256), 0);
    const struct frame *shown = quality_choose(&quality, &frame, (struct budget){4000, 33, 0});
    assert_in_range(quality.bytes, 1, 4000);
    assert_memory_equal(shown->canvas.pixels, frame.canvas.pixels, WIDTH * sizeof(struct pixel));
}

static void a_slow_link_gets_an_exact_picture_only_at_rest_and_in_parts(void **state)
{
    (void)state;
    most_bytes = 5000;
    play(30, 33, 20);
    for (int rows = NEST_MAX_STACK; rows < HEIGHT; rows += NEST_MAX_STACK) {
        now_ms = pace_land(&pace, now_ms);
        const struct frame *shown = quality_rest(&quality, most_bytes);
        assert_memory_equal(shown->canvas.pixels, frame.canvas.pixels,
                            (size_t)(rows * WIDTH) * sizeof(struct pixel));
        assert_int_not_equal(worst_error(shown), 0);
    }
    assert_int_equal(worst_error(quality_rest(&quality, most_bytes)), 0);
    assert_false(quality.unsettled);
    assert_in_range(weigh(play(1, 33, 20)), 1, most_bytes);
}

static void sharpen(void *context, struct canvas *canvas)
{
    ++*(int *)context;
    for (int i = 0; i < DOTS; i++)
        canvas->pixels[i].pattern = pattern_of_block(u'▌');
}

static void a_picture_is_sharpened_only_at_rest_and_stays_so_when_repeated(void **state)
{
    (void)state;
    int calls = 0;
    frame.sharpener = (struct sharpener){sharpen, &calls};
    most_bytes = 1000000;
    play(1, 33, 20);
    assert_true(quality.unsettled);
    play(30, 33, 20);
    assert_int_equal(calls, 0);
    now_ms = pace_land(&pace, now_ms);
    assert_true(quality_rest(&quality, most_bytes)->canvas.pixels[DOTS - 1].pattern);
    assert_false(quality.unsettled);
    assert_true(choose(++now_ms)->canvas.pixels[DOTS - 1].pattern);
    assert_false(play(1, 33, 20)->canvas.pixels[DOTS - 1].pattern);
}

static void a_picture_that_moves_only_in_one_place_gets_sharp_on_a_slow_link(void **state)
{
    (void)state;
    frame.runs = false;
    most_bytes = 8000;
    const struct frame *shown = play(3, 33, 20);
    assert_in_range(worst_error(shown), 3, 255);
    for (unsigned step = 0; step < HEIGHT; step++) {
        frame.canvas.pixels[DOTS - 1].colour = colour_rgb(10 * step, 0, 0);
        shown = choose(now_ms += 33);
    }
    assert_in_range(worst_error(shown), 0, 2);
}

static void a_label_goes_though_the_colour_under_it_stays(void **state)
{
    (void)state;
    frame.runs = false;
    frame.canvas.pixels[0].pattern = 1;
    play(3, 33, 20);
    frame.canvas.pixels[0].pattern = 0;
    const struct frame *shown = choose(++now_ms);
    assert_int_equal(shown->canvas.pixels[0].pattern, 0);
}

static void pixels_are_never_blended_and_small_changes_wait_until_they_add_up(void **state)
{
    (void)state;
    frame.runs = false;
    assert_in_range(worst_error(play(30, 33, 4000)), 0, 2);
    static const unsigned shown[] = {0, 0, 0, 3, 3, 3, 6};
    for (unsigned blue = 0; blue < COUNT(shown); blue++) {
        canvas_fill(&frame.canvas, colour_rgb(9, 0, blue));
        assert_int_equal(choose(++now_ms)->canvas.pixels[0].colour, colour_rgb(9, 0, shown[blue]));
    }
}

static void a_picture_that_only_flickers_unseen_does_not_rest_and_costs_nothing(void **state)
{
    (void)state;
    play(30, 33, 20);
    for (int i = 0; i < 30; i++) {
        frame.canvas.pixels[0].colour ^= 0x10000;
        choose(now_ms += 33);
        assert_true(pace_land(&pace, now_ms) > now_ms + 33);
        assert_int_equal(quality.bytes, 0);
    }
}

static void a_cell_of_two_near_dots_is_a_blank_while_frames_are_slow(void **state)
{
    (void)state;
    frame.canvas.zoom = ZOOM_HALF;
    const struct frame *shown = NULL;
    for (unsigned red = 0; red < 200; red += 50) {
        for (int i = 0; i < DOTS; i++) {
            int x = i % WIDTH, lower = i / WIDTH % 2;
            frame.canvas.pixels[i].colour =
                colour_rgb(red, 0, (unsigned)(x % 2 * 100 + lower * (x == 7 ? 50 : 3)));
        }
        shown = quality_choose(&quality, &frame, (struct budget){INT64_MAX, 33, 30.0 / DOTS});
    }
    for (int x = 0; x < WIDTH; x++)
        assert_int_equal(
            pixel_equal(*canvas_at(&shown->canvas, x, 0), *canvas_at(&shown->canvas, x, 1)),
            x != 7);
    assert_int_equal(worst_error(shown), 3);
}

static void a_game_is_left_alone(void **state)
{
    (void)state;
    play(30, 33, 4000);
    frame.restless = frame.lossy = frame.runs = false;
    assert_ptr_equal(choose(now_ms), &frame);
    assert_false(quality.unsettled);
}

static void a_programs_picture_is_exact_while_it_moves(void **state)
{
    (void)state;
    frame.lossy = frame.runs = false;
    assert_int_equal(worst_error(play(30, 33, 4000)), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        QUALITY_TEST(colours_are_shared_before_dots_grow_and_both_come_back),
        QUALITY_TEST(a_slow_clip_has_the_quality_that_it_leaves_time_for),
        QUALITY_TEST(a_huge_picture_is_coarse_within_a_few_frames),
        QUALITY_TEST(one_stall_does_not_make_it_coarse),
        QUALITY_TEST(a_picture_rests_though_its_frame_is_repeated),
        QUALITY_TEST(the_picture_after_a_rest_is_exact),
        QUALITY_TEST(every_kind_of_moving_picture_is_made_to_fit_the_link),
        QUALITY_TEST(the_tighter_of_time_and_bytes_sets_the_grade),
        QUALITY_TEST(a_sharp_part_stays_so_when_another_must_be_coarse),
        QUALITY_TEST(a_slow_link_gets_an_exact_picture_only_at_rest_and_in_parts),
        QUALITY_TEST(a_picture_that_moves_only_in_one_place_gets_sharp_on_a_slow_link),
        QUALITY_TEST(a_label_goes_though_the_colour_under_it_stays),
        QUALITY_TEST(pixels_are_never_blended_and_small_changes_wait_until_they_add_up),
        QUALITY_TEST(a_programs_picture_is_exact_while_it_moves),
        QUALITY_TEST(a_picture_that_only_flickers_unseen_does_not_rest_and_costs_nothing),
        QUALITY_TEST(a_picture_is_sharpened_only_at_rest_and_stays_so_when_repeated),
        QUALITY_TEST(a_cell_of_two_near_dots_is_a_blank_while_frames_are_slow),
        QUALITY_TEST(a_game_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
