#include "check.h"

#include "gfx/font.h"
#include "media/image.h"

#include <stdlib.h>

#define IMAGE_TEST(test) cmocka_unit_test_teardown(test, tear_down)

static const bool PLAIN = false, CROP = true;

static struct canvas canvas;

static int tear_down(void **state)
{
    (void)state;
    canvas_close(&canvas);
    return 0;
}

static void assert_greys(const unsigned *greys)
{
    for (int i = 0; i < canvas.width * canvas.height; i++)
        assert_int_equal(canvas.pixels[i].colour, colour_rgb(greys[i], greys[i], greys[i]));
}

static void a_source_pixel_is_shared_by_area(void **state)
{
    (void)state;
    canvas_resize(&canvas, 2, 2);
    image_draw(&(struct image){3, 3, 1, (uint8_t[]){90, 0, 0, 0, 180, 0, 0, 0, 0}}, &canvas, PLAIN,
               0);
    assert_greys((unsigned[]){60, 20, 20, 20});
}

static void a_small_image_grows_and_is_centred_on_black(void **state)
{
    (void)state;
    canvas_resize(&canvas, 4, 2);
    image_draw(&(struct image){1, 1, 1, (uint8_t[]){9}}, &canvas, PLAIN, 0);
    assert_greys((unsigned[]){0, 9, 9, 0, 0, 9, 9, 0});
}

static void it_grows_only_by_a_whole_number(void **state)
{
    (void)state;
    struct image image = {2, 1, 1, (uint8_t[]){10, 90}};
    canvas_resize(&canvas, 5, 2);
    image_draw(&image, &canvas, PLAIN, 0);
    assert_greys((unsigned[]){10, 10, 90, 90, 0, 10, 10, 90, 90, 0});
    canvas_resize(&canvas, 5, 1);
    image_draw(&image, &canvas, CROP, 0);
    assert_greys((unsigned[]){10, 10, 10, 90, 90});
}

static void cropping_keeps_the_middle(void **state)
{
    (void)state;
    canvas_resize(&canvas, 1, 1);
    image_draw(&(struct image){6, 2, 1, (uint8_t[]){9, 9, 10, 20, 9, 9, 9, 9, 30, 40, 9, 9}},
               &canvas, CROP, 0);
    assert_greys((unsigned[]){25});
}

static void sharpen(const struct image *image, int width, int height, bool crop)
{
    canvas_resize(&canvas, width, height);
    image_draw(image, &canvas, crop, 0);
    image_sharpen(image, &canvas, crop);
}

static void a_cell_gets_the_block_of_least_error_and_each_part_its_mean(void **state)
{
    (void)state;
    uint8_t samples[16 * 8];
    for (int i = 0; i < COUNT(samples); i++)
        samples[i] = i % 8 < 3 ? 200 + i / 8 % 2 * 20 : i < 64 ? 10 : 30;
    sharpen(&(struct image){8, 16, 1, samples}, 1, 2, PLAIN);
    assert_greys((unsigned[]){20, 210});
    assert_int_equal(canvas_code(&canvas, canvas.pixels[1].pattern), u'▍');
}

static void pixel_art_and_the_edge_of_a_picture_stay_in_dots(void **state)
{
    (void)state;
    sharpen(&(struct image){2, 2, 1, (uint8_t[]){10, 90, 50, 70}}, 2, 2, PLAIN);
    assert_greys((unsigned[]){10, 90, 50, 70});
    assert_int_equal(canvas.pixels[2].pattern | canvas.pixels[3].pattern, 0);
    sharpen(&(struct image){2, 2, 1, (uint8_t[]){0, 200, 0, 200}}, 1, 2, PLAIN);
    assert_greys((unsigned[]){100, 0});
    assert_int_equal(canvas.pixels[1].pattern, 0);
}

static void the_longest_image_is_sharpened_in_its_middle(void **state)
{
    (void)state;
    enum { LONG = 32768 };
    static uint8_t samples[3 * LONG];
    for (int i = 0; i < COUNT(samples); i++)
        samples[i] = abs(i % LONG - LONG / 2) < 9 ? 77 : 0;
    sharpen(&(struct image){LONG, 3, 1, samples}, 2, 2, CROP);
    assert_greys((unsigned[]){77, 77, 77, 77});
}

static void any_image_crops_to_cover_any_canvas(void **state)
{
    (void)state;
    static const int sides[] = {1, 2, 3, 7, 199, 400, 401, 8192};
    static uint8_t samples[8192 * 401];
    memset(samples, 200, sizeof samples);
    for (int i = 0; i < 8 * 8 - 1; i++) {
        for (int j = 0; j < 6 * 5; j += 7) {
            canvas_resize(&canvas, sides[(j + i) % 6], sides[j / 6]);
            image_draw(&(struct image){sides[i % 8], sides[i / 8], 1, samples}, &canvas, CROP, 0);
            for (int at = 0; at < canvas.width * canvas.height; at++)
                assert_int_equal(canvas.pixels[at].colour, colour_rgb(200, 200, 200));
        }
    }
}

/* Each grey is a dot of a logo, between clear dots. */
static uint32_t backdrop_for(const char *greys, size_t count)
{
    uint8_t samples[8 * 4] = {0};
    for (size_t i = 0; i < count; i++)
        memcpy(samples + 8 * i, (char[]){greys[i], greys[i], greys[i], '\xff'}, 4);
    return image_choose_backdrop(&(struct image){2 * (int)count, 1, 4, samples});
}

static void the_backdrop_is_one_that_the_whole_logo_stands_out_on(void **state)
{
    (void)state;
    assert_int_equal(backdrop_for("\xff", 1), colour_rgb(0, 0, 0));
    assert_int_equal(backdrop_for("\x20", 1), colour_rgb(255, 255, 255));
    assert_int_equal(backdrop_for("\0\xff", 2), colour_rgb(128, 128, 128));
    assert_int_equal(backdrop_for("\0\x80\xff", 3), colour_rgb(0, 135, 215));
    assert_int_equal(image_choose_backdrop(&(struct image){1, 1, 4, (uint8_t[]){0, 0, 0, 255}}), 0);
}

static void a_half_clear_dot_is_mixed_with_the_backdrop(void **state)
{
    (void)state;
    struct image image = {3, 1, 4, (uint8_t[]){1, 2, 3, 255, 0, 0, 0, 51, 9, 9, 9, 0}};
    image_flatten(&image, colour_rgb(100, 200, 250));
    assert_int_equal(image_samples(&image), 9);
    assert_memory_equal(image.samples, ((uint8_t[]){1, 2, 3, 80, 160, 200, 100, 200, 250}), 9);
}

static void a_sliver_keeps_one_row(void **state)
{
    (void)state;
    uint8_t samples[100];
    memset(samples, 255, sizeof samples);
    canvas_resize(&canvas, 2, 3);
    image_draw(&(struct image){100, 1, 1, samples}, &canvas, PLAIN, 0);
    assert_greys((unsigned[]){0, 0, 255, 255, 0, 0});
}

static void every_ascii_glyph_stays_inside_its_own_box(void **state)
{
    (void)state;
    for (char letter[2] = "!"; letter[0] <= '~'; letter[0]++) {
        canvas_resize(&canvas, 8, 8);
        canvas_fill(&canvas, 0);
        assert_int_equal(font_draw(&canvas, 0, 0, 1, 1, letter), font_width(letter) + 1);
        int lit = 0;
        for (int i = 0; i < 64; i++) {
            lit += (int)canvas.pixels[i].colour;
            assert_true(!canvas.pixels[i].colour ||
                        (i % 8 < font_width(letter) && i / 8 < FONT_HEIGHT));
        }
        assert_true(lit > 0);
    }
    assert_int_equal(font_width("\xc3\xa9\xff"), font_width("??"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMAGE_TEST(a_source_pixel_is_shared_by_area),
        IMAGE_TEST(a_small_image_grows_and_is_centred_on_black),
        IMAGE_TEST(it_grows_only_by_a_whole_number),
        IMAGE_TEST(cropping_keeps_the_middle),
        IMAGE_TEST(a_cell_gets_the_block_of_least_error_and_each_part_its_mean),
        IMAGE_TEST(pixel_art_and_the_edge_of_a_picture_stay_in_dots),
        IMAGE_TEST(the_longest_image_is_sharpened_in_its_middle),
        IMAGE_TEST(any_image_crops_to_cover_any_canvas),
        IMAGE_TEST(the_backdrop_is_one_that_the_whole_logo_stands_out_on),
        IMAGE_TEST(a_half_clear_dot_is_mixed_with_the_backdrop),
        IMAGE_TEST(a_sliver_keeps_one_row),
        IMAGE_TEST(every_ascii_glyph_stays_inside_its_own_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
