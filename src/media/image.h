/* A picture at its own size, and its scaling to a canvas. */
#ifndef MEDIA_IMAGE_H
#define MEDIA_IMAGE_H

#include "base/error.h"
#include "gfx/canvas.h"

/* For every format. It is above a phone's 200 megapixels, and within what ffmpeg can hold. */
enum { IMAGE_MAX_PIXELS = 250 * 1000 * 1000 };

/* A zeroed image is empty. */
struct image {
    int width, height;
    int channels;     /* 1 for grey, 3 for red, green and blue, 4 with alpha after those */
    uint8_t *samples; /* row by row */
};

/* Fails if that is past the limit. */
bool image_check_size(int width, int height, struct error *error);

size_t image_samples(const struct image *image);

/* Leaves the samples undefined. */
void image_resize(struct image *image, int width, int height, int channels);
void image_close(struct image *image);

/*
 * The colour that an image with alpha stands out on best, and black if that will do. It is 0 if
 * the image leaves no choice to make, being wholly opaque or wholly clear.
 */
uint32_t image_choose_backdrop(const struct image *image);

/* Lays an image with alpha on a colour, which leaves it three channels. */
void image_flatten(struct image *image, uint32_t colour);

/*
 * Draws an image without alpha, centred and with its aspect kept, on a canvas of any size. One that
 * must shrink is averaged by area; any other grows by a whole number. With `crop` it fills the
 * canvas, and is not seen whole. The rest gets `backdrop`, which is RGB or 0 for black.
 */
void image_draw(const struct image *image, struct canvas *canvas, bool crop, uint32_t backdrop);

/*
 * After image_draw on a canvas of dots, gives each cell within the image the best of the block
 * elements. An image that did not have to shrink is exact already, and keeps its hard edges.
 */
void image_sharpen(const struct image *image, struct canvas *canvas, bool crop);

#endif
