#include "check.h"

#include "base/buffer.h"
#include "media/pnm.h"

#define CHECK(bytes, wanted) check(bytes, sizeof(bytes) - 1, wanted)

/* Describes each image, or the failure. */
static void read_in_pieces(const char *bytes, size_t count, size_t piece, struct buffer *text)
{
    struct pnm pnm = {0};
    struct error error;
    enum pnm_result result = PNM_MORE;
    for (size_t at = 0, used = 1; at <= count && result != PNM_FAILED; at += used) {
        const uint8_t *rest = (const uint8_t *)bytes + at;
        result = at < count ? pnm_feed(&pnm, rest, MIN(piece, count - at), &used, &error)
                            : pnm_finish(&pnm, &error);
        if (result != PNM_IMAGE)
            continue;
        buffer_printf(text, "%dx%dx%d:", pnm.image.width, pnm.image.height, pnm.image.channels);
        for (size_t i = 0; i < image_samples(&pnm.image); i++)
            buffer_printf(text, " %d", pnm.image.samples[i]);
        buffer_add_text(text, ";");
    }
    if (result == PNM_FAILED)
        buffer_add_text(text, error.text);
    image_close(&pnm.image);
}

static void check(const char *bytes, size_t count, const char *wanted)
{
    for (size_t piece = 1; piece <= count; piece++) {
        struct buffer text = {0};
        read_in_pieces(bytes, count, piece, &text);
        assert_string_equal(buffer_text(&text), wanted);
        buffer_close(&text);
    }
}

static void any_white_space_and_comments_may_part_the_header(void **state)
{
    (void)state;
    CHECK("P6\n1 1\n255\n\1\2\3", "1x1x3: 1 2 3;");
    CHECK("P5#a\r\t\v\f002#b 9\n#\n1\r\n255#c\n\n#", "2x1x1: 10 35;");
}

static void one_byte_ends_the_header_even_if_the_raster_looks_like_space(void **state)
{
    (void)state;
    CHECK("P5 2 1 255 \n ", "2x1x1: 10 32;");
}

static void any_maximum_is_scaled_to_255(void **state)
{
    (void)state;
    CHECK("P5 3 1 1 \0\1\2", "3x1x1: 0 255 255;");
    CHECK("P5 2 1 256 \0\200\1\0", "2x1x1: 128 255;");
    CHECK("P6 1 1 65535 \xff\xff\x80\0\0\0", "1x1x3: 255 128 0;");
}

static void images_of_different_kinds_follow_one_another(void **state)
{
    (void)state;
    CHECK("P5 1 1 255 aP6 1 1 255 bcd\r\nP5 1 2 255 ef\n",
          "1x1x1: 97;1x1x3: 98 99 100;1x2x1: 101 102;");
}

static void text_images_may_have_comments_and_need_no_last_newline(void **state)
{
    (void)state;
    CHECK("P3\r\n1 1\r\n255\r\n1 #red\r\n 02\t3\r\nP2 2 1 1000 500 1000",
          "1x1x3: 1 2 3;2x1x1: 128 255;");
}

static void ffmpegs_images_have_alpha(void **state)
{
    (void)state;
    CHECK("P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n\1\2\3\4",
          "1x1x4: 1 2 3 4;");
}

static void a_bad_image_is_refused_with_its_cause(void **state)
{
    (void)state;
    CHECK("P4 1 1 0", "it is not a PPM or PGM image");
    CHECK("P7\nWIDTH 1\nHEIGHT 1\nDEPTH 3\n", "it is not a PPM or PGM image");
    CHECK("P3 1 1 255 0 0", "it is truncated: an image has 2 of its 3 samples");
    CHECK("P2 1 1 255 0.5", "its sample is not a number");
    CHECK("P6 32769 1 255 ", "its width is past the limit of 32768");
    CHECK("P6 20000 12501 ", "it is too large: 20000x12501 is past the limit of 250 megapixels");
    CHECK("P6 1 99999999999999", "its height is past the limit of 32768");
    CHECK("P6 1 -1 255 ", "its height is not a number");
    CHECK("P6 1 1 0 ", "its maximum value is 0");
    CHECK("P6 1 1 65536 ", "its maximum value is past the limit of 65535");
    CHECK("P6 1 1 25", "it is truncated inside a header");
    CHECK("P6 7680 4320 255 abc", "it is truncated: an image has 3 of its 99532800 bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_white_space_and_comments_may_part_the_header),
        cmocka_unit_test(one_byte_ends_the_header_even_if_the_raster_looks_like_space),
        cmocka_unit_test(any_maximum_is_scaled_to_255),
        cmocka_unit_test(images_of_different_kinds_follow_one_another),
        cmocka_unit_test(text_images_may_have_comments_and_need_no_last_newline),
        cmocka_unit_test(ffmpegs_images_have_alpha),
        cmocka_unit_test(a_bad_image_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
