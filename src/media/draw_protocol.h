/* Reads the lines and images with which a program draws, however the bytes are cut. docs/run.md. */
#ifndef MEDIA_DRAW_PROTOCOL_H
#define MEDIA_DRAW_PROTOCOL_H

#include "gfx/source.h"
#include "media/pnm.h"

enum { DRAW_PROTOCOL_MAX_LINE = 1024 };

/* Give a zeroed one a size, and it is ready for use. */
struct draw_protocol {
    struct drawing shown;         /* the last complete frame */
    bool fresh;                   /* that is new; the owner clears this */
    bool hears_mouse, hears_away; /* the program has asked to */
    int zoom;                     /* the owner sets this */

    struct drawing draft;
    char line[DRAW_PROTOCOL_MAX_LINE + 2];
    size_t length;
    uint64_t lines; /* that have ended. An image counts as one */
    bool in_image;
    struct pnm pnm;
};

/* Keeps what has been drawn, from the top left. */
void draw_protocol_resize(struct draw_protocol *protocol, int width, int height);

/* A failure gives the line's number and the cause. After one, only draw_protocol_close is left. */
bool draw_protocol_feed(struct draw_protocol *protocol, const uint8_t *bytes, size_t count,
                        struct error *error);

/* At the end of input, which also ends a line. */
bool draw_protocol_finish(struct draw_protocol *protocol, struct error *error);

void draw_protocol_close(struct draw_protocol *protocol);

/* For `run --help`. */
extern const char draw_protocol_help[];

#endif
