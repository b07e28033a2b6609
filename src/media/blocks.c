#include "media/blocks.h"

#include "base/macros.h"

enum { CHANNELS = 3 };

/*
 * Each way in which a block element splits a cell; the others are these with the colours swapped.
 * The ink has a byte for each row, from the top, and in that a bit for each point, from the left.
 * Of two that are as good the earlier is taken, so a cell that needs no more keeps its half block.
 */
static const struct block {
    uint32_t code;
    uint64_t ink;
} blocks[] = {
    {u'▄', 0x00000000ffffffff}, {u'▌', 0xf0f0f0f0f0f0f0f0}, {u'▘', 0xf0f0f0f000000000},
    {u'▝', 0x0f0f0f0f00000000}, {u'▖', 0x00000000f0f0f0f0}, {u'▗', 0x000000000f0f0f0f},
    {u'▚', 0xf0f0f0f00f0f0f0f}, {u'▁', 0x00000000000000ff}, {u'▂', 0x000000000000ffff},
    {u'▃', 0x0000000000ffffff}, {u'▅', 0x000000ffffffffff}, {u'▆', 0x0000ffffffffffff},
    {u'▇', 0x00ffffffffffffff}, {u'▏', 0x8080808080808080}, {u'▎', 0xc0c0c0c0c0c0c0c0},
    {u'▍', 0xe0e0e0e0e0e0e0e0}, {u'▋', 0xf8f8f8f8f8f8f8f8}, {u'▊', 0xfcfcfcfcfcfcfcfc},
    {u'▉', 0xfefefefefefefefe},
};

/* Some of a cell's points, to be drawn as their mean. */
struct part {
    unsigned count, sum[CHANNELS];
};

static struct part add_up(const uint32_t *points, uint64_t which)
{
    struct part part = {0};
    for (int i = BLOCK_POINTS - 1; which; i--, which >>= 1) {
        if (!(which & 1))
            continue;
        part.count++;
        part.sum[0] += points[i] >> 16 & 255;
        part.sum[1] += points[i] >> 8 & 255;
        part.sum[2] += points[i] & 255;
    }
    return part;
}

static struct part take_away(struct part whole, struct part part)
{
    whole.count -= part.count;
    for (int c = 0; c < CHANNELS; c++)
        whole.sum[c] -= part.sum[c];
    return whole;
}

/* How much less the squared error is with the part in its mean colour than in black. */
static double gain(struct part part)
{
    double squares = 0;
    for (int c = 0; c < CHANNELS; c++)
        squares += (double)part.sum[c] * part.sum[c];
    return squares / part.count;
}

static uint32_t mean(struct part part)
{
    unsigned half = part.count / 2;
    return colour_rgb((part.sum[0] + half) / part.count, (part.sum[1] + half) / part.count,
                      (part.sum[2] + half) / part.count);
}

void blocks_fit(const uint32_t points[BLOCK_POINTS], struct pixel *upper, struct pixel *lower)
{
    struct part whole = add_up(points, UINT64_MAX);
    double most = -1;
    for (int i = 0; i < COUNT(blocks); i++) {
        struct part ink = add_up(points, blocks[i].ink), paper = take_away(whole, ink);
        double gained = gain(ink) + gain(paper);
        if (gained > most) {
            most = gained;
            *upper = (struct pixel){.colour = mean(paper)};
            *lower = (struct pixel){mean(ink), i ? pattern_of_block(blocks[i].code) : 0};
        }
    }
}
