#include "media/image.h"

#include "base/alloc.h"
#include "base/macros.h"
#include "media/blocks.h"

#include <stdlib.h>
#include <string.h>

enum { ALPHA = 3, FAINT = 56 /* a difference of colour that is hard to see, of 255 */ };

bool image_check_size(int width, int height, struct error *error)
{
    return (int64_t)width * height <= IMAGE_MAX_PIXELS ||
           FAIL(error, "it is too large: %dx%d is past the limit of %d megapixels", width, height,
                IMAGE_MAX_PIXELS / 1000000);
}

size_t image_samples(const struct image *image)
{
    return (size_t)image->width * (size_t)image->height * (size_t)image->channels;
}

void image_resize(struct image *image, int width, int height, int channels)
{
    *image = (struct image){width, height, channels, image->samples};
    image->samples = alloc_resize(image->samples, image_samples(image));
}

void image_close(struct image *image)
{
    free(image->samples);
    *image = (struct image){0};
}

/* How one axis of the image lies on the canvas. */
struct axis {
    int sources; /* the image's length */
    int targets; /* the length that it is averaged down to */
    int zoom;    /* how often each of those is then repeated */
    int start;   /* on the canvas; negative if it is cropped */
};

static int scale(int length, int to, int from)
{
    return MAX((int)(((int64_t)length * to + from / 2) / from), 1);
}

static void place(const struct image *image, const struct canvas *canvas, bool crop,
                  struct axis *across, struct axis *down)
{
    bool wider = (int64_t)image->width * canvas->height > (int64_t)image->height * canvas->width;
    /* The side whose length must become the canvas's. */
    int from = wider != crop ? image->width : image->height;
    int to = wider != crop ? canvas->width : canvas->height;
    int zoom = MAX((crop ? to + from - 1 : to) / from, 1);
    *across = (struct axis){image->width, scale(image->width, MIN(to, from), from), zoom, 0};
    *down = (struct axis){image->height, scale(image->height, MIN(to, from), from), zoom, 0};
    across->start = (canvas->width - across->targets * zoom) / 2;
    down->start = (canvas->height - down->targets * zoom) / 2;
}

/* The target under a place on the canvas, or -1. */
static int target_at(const struct axis *axis, int at)
{
    int target = (at - axis->start) / axis->zoom;
    return at >= axis->start && target < axis->targets ? target : -1;
}

/*
 * How much of a source lies under a target; not above 0 past the last that does. The units make a
 * source `targets` long and a target `sources` long, so that every share is a whole number.
 */
static int share_of(const struct axis *axis, int target, int source)
{
    int64_t begin = (int64_t)target * axis->sources, from = (int64_t)source * axis->targets;
    return (int)(MIN(from + axis->targets, begin + axis->sources) - MAX(from, begin));
}

static int first_source(const struct axis *axis, int target)
{
    return (int)((int64_t)target * axis->sources / axis->targets);
}

static void sum_rows(const struct image *image, const struct axis *down, int target, uint32_t *sums)
{
    size_t stride = (size_t)image->width * (size_t)image->channels;
    memset(sums, 0, stride * sizeof *sums);
    for (int y = first_source(down, target), share; (share = share_of(down, target, y)) > 0; y++) {
        const uint8_t *samples = image->samples + (size_t)y * stride;
        for (size_t i = 0; i < stride; i++)
            sums[i] += (uint32_t)share * samples[i];
    }
}

static uint32_t average(const struct image *image, const struct axis *across, int target,
                        const uint32_t *sums)
{
    uint64_t red = 0, green = 0, blue = 0, area = (uint64_t)image->width * (uint64_t)image->height;
    size_t step = image->channels > 1;
    for (int x = first_source(across, target), share; (share = share_of(across, target, x)) > 0;
         x++) {
        const uint32_t *sum = sums + (size_t)x * (size_t)image->channels;
        red += (uint64_t)share * sum[0];
        green += (uint64_t)share * sum[step];
        blue += (uint64_t)share * sum[2 * step];
    }
    return colour_rgb((unsigned)((red + area / 2) / area), (unsigned)((green + area / 2) / area),
                      (unsigned)((blue + area / 2) / area));
}

void image_draw(const struct image *image, struct canvas *canvas, bool crop, uint32_t backdrop)
{
    struct axis across, down;
    place(image, canvas, crop, &across, &down);
    uint32_t *sums = alloc_zeroed((size_t)image->width * (size_t)image->channels, sizeof *sums);
    for (int y = 0, summed = -1; y < canvas->height; y++) {
        int row = target_at(&down, y);
        if (row >= 0 && row != summed)
            sum_rows(image, &down, row, sums);
        summed = row;
        for (int x = 0; x < canvas->width; x++) {
            int column = row >= 0 ? target_at(&across, x) : -1;
            *canvas_at(canvas, x, y) =
                (struct pixel){.colour = column >= 0 ? average(image, &across, column, sums)
                                                     : backdrop | COLOUR_RGB};
        }
    }
    free(sums);
}

/* The same axis on a canvas that is so many times as fine. */
static struct axis refine(struct axis axis, int times)
{
    return (struct axis){axis.sources, axis.targets * times, axis.zoom, axis.start * times};
}

void image_sharpen(const struct image *image, struct canvas *canvas, bool crop)
{
    struct axis across, down;
    place(image, canvas, crop, &across, &down);
    if (across.targets == across.sources && down.targets == down.sources)
        return;
    struct axis fine_across = refine(across, BLOCK_SIDE), fine_down = refine(down, BLOCK_SIDE / 2);
    int left = MAX(across.start, 0), right = MIN(across.start + across.targets, canvas->width);
    uint32_t *sums = alloc_zeroed((size_t)image->width * (size_t)image->channels, sizeof *sums);
    uint32_t(*cells)[BLOCK_POINTS] = alloc_zeroed((size_t)canvas->width, sizeof *cells);
    for (int y = 0; y + 1 < canvas->height; y += 2) {
        if (target_at(&down, y) < 0 || target_at(&down, y + 1) < 0)
            continue;
        for (int row = 0; row < BLOCK_SIDE; row++) {
            sum_rows(image, &fine_down, y / 2 * BLOCK_SIDE + row - fine_down.start, sums);
            for (int x = left * BLOCK_SIDE; x < right * BLOCK_SIDE; x++)
                cells[x / BLOCK_SIDE][row * BLOCK_SIDE + x % BLOCK_SIDE] =
                    average(image, &fine_across, x - fine_across.start, sums);
        }
        for (int x = left; x < right; x++)
            blocks_fit(cells[x], canvas_at(canvas, x, y), canvas_at(canvas, x, y + 1));
    }
    free(cells);
    free(sums);
}

/* What may lie behind a transparent picture, the most preferred first. */
static const uint8_t backdrops[][3] = {{0, 0, 0}, {255, 255, 255}, {128, 128, 128}, {0, 135, 215}};

static bool is_lost_on(const uint8_t *dot, const uint8_t *backdrop)
{
    int red = dot[0] - backdrop[0], green = dot[1] - backdrop[1], blue = dot[2] - backdrop[2];
    int hue = MAX(MAX(red, green), blue) - MIN(MIN(red, green), blue);
    return abs(3 * red + 6 * green + blue) < 10 * FAINT && hue < 3 * FAINT;
}

/* A dot that is part clear, or beside a clearer one. Only these must stand out from a backdrop. */
static bool is_outline(const struct image *image, const uint8_t *dot, int x, int y)
{
    const ptrdiff_t across = 4, down = 4 * (ptrdiff_t)image->width;
    const uint8_t *alpha = dot + ALPHA;
    return (*alpha > 0 && *alpha < 255) || (x > 0 && alpha[-across] < *alpha) ||
           (x + 1 < image->width && alpha[across] < *alpha) || (y > 0 && alpha[-down] < *alpha) ||
           (y + 1 < image->height && alpha[down] < *alpha);
}

uint32_t image_choose_backdrop(const struct image *image)
{
    int64_t lost[COUNT(backdrops)] = {0}, outline = 0;
    const uint8_t *dot = image->samples;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, dot += 4) {
            if (!is_outline(image, dot, x, y))
                continue;
            outline += dot[ALPHA];
            for (int i = 0; i < COUNT(backdrops); i++)
                lost[i] += is_lost_on(dot, backdrops[i]) ? dot[ALPHA] : 0;
        }
    }
    int best = 0;
    for (int i = 1; i < COUNT(backdrops); i++)
        if (lost[i] + outline / 50 < lost[best])
            best = i;
    return outline ? colour_rgb(backdrops[best][0], backdrops[best][1], backdrops[best][2]) : 0;
}

void image_flatten(struct image *image, uint32_t colour)
{
    const unsigned backdrop[] = {colour >> 16 & 255, colour >> 8 & 255, colour & 255};
    const uint8_t *from = image->samples, *end = from + image_samples(image);
    for (uint8_t *to = image->samples; from < end; from += 4, to += 3) {
        unsigned alpha = from[ALPHA];
        for (int i = 0; i < 3; i++)
            to[i] = alpha == 255
                        ? from[i]
                        : (uint8_t)((from[i] * alpha + backdrop[i] * (255 - alpha) + 127) / 255);
    }
    image->channels = 3;
}
