#include "media/pnm.h"

#include <ctype.h>
#include <string.h>

enum { MAX_MAXVAL = 65535 };

static const struct pnm_kind {
    uint8_t digit;
    bool is_text;
    int channels;
    const char *labels[PNM_RASTER + 1]; /* the very words that come before a stage */
} kinds[] = {
    {'2', true, .channels = 1},
    {'3', true, .channels = 3},
    {'5', false, .channels = 1},
    {'6', false, .channels = 3},
    {'7', false, 4,
     .labels = {[PNM_WIDTH] = "\nWIDTH ",
                [PNM_HEIGHT] = "HEIGHT ",
                [PNM_MAXVAL] = "DEPTH 4\nMAXVAL ",
                [PNM_RASTER] = "TUPLTYPE RGB_ALPHA\nENDHDR\n"}},
};

static const char *const number_names[] = {[PNM_WIDTH] = "width",
                                           [PNM_HEIGHT] = "height",
                                           [PNM_MAXVAL] = "maximum value",
                                           [PNM_RASTER] = "sample"};

#define NOT_PNM "it is not a PPM or PGM image"

static const struct pnm_kind *find_kind(uint8_t digit)
{
    for (int i = 0; i < COUNT(kinds); i++)
        if (kinds[i].digit == digit)
            return &kinds[i];
    return NULL;
}

bool pnm_begins(const char *text)
{
    while (isspace((uint8_t)*text))
        text++;
    const struct pnm_kind *kind = text[0] == 'P' ? find_kind((uint8_t)text[1]) : NULL;
    return kind && !kind->labels[PNM_WIDTH];
}

static bool take_magic(struct pnm *pnm, uint8_t byte, struct error *error)
{
    if (pnm->stage == PNM_P && isspace(byte))
        return true;
    pnm->kind = find_kind(byte);
    return (pnm->stage++ == PNM_P ? byte == 'P' : pnm->kind != NULL) || FAIL(error, NOT_PNM);
}

/* The next byte of the words before this stage, or 0 once they have passed. */
static uint8_t label_byte(const struct pnm *pnm)
{
    const char *label = pnm->kind ? pnm->kind->labels[pnm->stage] : NULL;
    return label ? (uint8_t)label[pnm->label_bytes] : 0;
}

static void put_sample(struct pnm *pnm, size_t at, unsigned value)
{
    unsigned maxval = (unsigned)pnm->numbers[PNM_MAXVAL];
    pnm->image.samples[at] = (uint8_t)((MIN(value, maxval) * 255 + maxval / 2) / maxval);
}

static bool take_number(struct pnm *pnm, uint8_t byte, struct error *error)
{
    int *number = &pnm->numbers[pnm->stage];
    int limit = pnm->stage >= PNM_MAXVAL ? MAX_MAXVAL : PNM_MAX_SIDE;
    const char *name = number_names[pnm->stage];
    /* A comment runs to the end of its line, and then counts as one space. */
    if (pnm->in_comment || byte == '#') {
        pnm->in_comment = byte != '\n' && byte != '\r';
        if (pnm->in_comment)
            return true;
    }
    if (byte >= '0' && byte <= '9') {
        *number = (pnm->in_number ? *number * 10 : 0) + (byte - '0');
        pnm->in_number = true;
        return *number <= limit || FAIL(error, "its %s is past the limit of %d", name, limit);
    }
    if (!isspace(byte))
        return FAIL(error, "its %s is not a number", name);
    if (!pnm->in_number)
        return true;
    pnm->in_number = false;
    pnm->label_bytes = 0;
    if (pnm->stage == PNM_RASTER) {
        put_sample(pnm, pnm->raster_bytes++, (unsigned)*number);
        return true;
    }
    if (pnm->stage == PNM_HEIGHT && !image_check_size(pnm->numbers[PNM_WIDTH], *number, error))
        return false;
    if (++pnm->stage == PNM_RASTER)
        image_resize(&pnm->image, pnm->numbers[PNM_WIDTH], pnm->numbers[PNM_HEIGHT],
                     pnm->kind->channels);
    return *number > 0 || FAIL(error, "its %s is 0", name);
}

static bool take_header(struct pnm *pnm, uint8_t byte, struct error *error)
{
    uint8_t wanted = label_byte(pnm);
    if (++pnm->header_bytes > PNM_MAX_HEADER)
        return FAIL(error, "its header is longer than %d KiB", PNM_MAX_HEADER / 1024);
    if (!wanted)
        return (pnm->stage < PNM_WIDTH ? take_magic : take_number)(pnm, byte, error);
    pnm->label_bytes++;
    return byte == wanted || FAIL(error, NOT_PNM);
}

static size_t sample_size(const struct pnm *pnm)
{
    return !pnm->kind->is_text && pnm->numbers[PNM_MAXVAL] > 255 ? 2 : 1;
}

static size_t raster_size(const struct pnm *pnm)
{
    return image_samples(&pnm->image) * sample_size(pnm);
}

static size_t take_binary(struct pnm *pnm, const uint8_t *bytes, size_t count)
{
    size_t size = sample_size(pnm), done = pnm->raster_bytes;
    count = MIN(count, raster_size(pnm) - done);
    pnm->raster_bytes += count;
    if (pnm->numbers[PNM_MAXVAL] == 255) {
        memcpy(pnm->image.samples + done, bytes, count);
        return count;
    }
    for (size_t i = 0; i < count; i++, done++) {
        if (size == 2 && done % 2 == 0)
            pnm->high_byte = bytes[i];
        else
            put_sample(pnm, done / size, size == 2 ? pnm->high_byte << 8 | bytes[i] : bytes[i]);
    }
    return count;
}

enum pnm_result pnm_feed(struct pnm *pnm, const uint8_t *bytes, size_t count, size_t *used,
                         struct error *error)
{
    for (*used = 0; *used < count;) {
        bool good = true;
        if (pnm->stage != PNM_RASTER || label_byte(pnm))
            good = take_header(pnm, bytes[(*used)++], error);
        else if (pnm->kind->is_text)
            good = take_number(pnm, bytes[(*used)++], error);
        else
            *used += take_binary(pnm, bytes + *used, count - *used);
        if (!good)
            return PNM_FAILED;
        if (pnm->stage == PNM_RASTER && pnm->raster_bytes == raster_size(pnm)) {
            *pnm = (struct pnm){.image = pnm->image};
            return PNM_IMAGE;
        }
    }
    return PNM_MORE;
}

enum pnm_result pnm_finish(struct pnm *pnm, struct error *error)
{
    size_t used;
    if (pnm->stage == PNM_P)
        return PNM_MORE;
    if (pnm->stage != PNM_RASTER)
        error_set(error, "it is truncated inside a header");
    else if (pnm->kind->is_text &&
             pnm_feed(pnm, (const uint8_t *)"\n", 1, &used, error) == PNM_IMAGE)
        return PNM_IMAGE;
    else
        error_set(error, "it is truncated: an image has %zu of its %zu %s", pnm->raster_bytes,
                  raster_size(pnm), pnm->kind->is_text ? "samples" : "bytes");
    return PNM_FAILED;
}
