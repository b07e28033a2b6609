/*
 * Reads PGM and PPM images, as text (P2, P3) or binary (P5, P6), and PAM with alpha (P7) as ffmpeg
 * writes it: one after another, however the bytes are cut.
 */
#ifndef MEDIA_PNM_H
#define MEDIA_PNM_H

#include "base/error.h"
#include "media/image.h"

/* So that a side times 255 fits the sums of image_draw, with room to spare. */
enum { PNM_MAX_SIDE = 32768, PNM_MAX_HEADER = 64 * 1024 };

enum pnm_result { PNM_MORE, PNM_IMAGE, PNM_FAILED };

/* A zeroed reader is ready for use. It holds no memory but its image, which the caller closes. */
struct pnm {
    struct image image; /* whole after PNM_IMAGE; the caller may swap it for another, or for none */

    enum { PNM_P, PNM_KIND, PNM_WIDTH, PNM_HEIGHT, PNM_MAXVAL, PNM_RASTER } stage;
    const struct pnm_kind *kind;
    int numbers[PNM_RASTER + 1]; /* by stage */
    bool in_number;
    int label_bytes; /* taken of the words that come before it */
    bool in_comment;
    int header_bytes;
    size_t raster_bytes; /* for text, samples */
    unsigned high_byte;
};

/* Whether a file that starts with this text is a PGM or a PPM. */
bool pnm_begins(const char *text);

/* Takes bytes until they run out or an image is whole, and says how many in `used`. */
enum pnm_result pnm_feed(struct pnm *pnm, const uint8_t *bytes, size_t count, size_t *used,
                         struct error *error);

/* At the end of input, which may end a text image's last number. Fails inside an image. */
enum pnm_result pnm_finish(struct pnm *pnm, struct error *error);

#endif
