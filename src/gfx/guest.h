/* A further terminal that shows the frames: what the display knows of it, and is told. */
#ifndef GFX_GUEST_H
#define GFX_GUEST_H

#include <stdint.h>

enum { GUEST_NAME_SIZE = 32, GUEST_HINTS_SIZE = 96 };

enum presence {
    PRESENCE_HERE,
    PRESENCE_STALLED, /* its terminal is a second behind, or silent */
    PRESENCE_DROPPED, /* its connection has closed */
    PRESENCE_LEFT,    /* by a key */
};

struct guest {
    int id;                     /* of one connection; never 0 */
    char name[GUEST_NAME_SIZE]; /* of an invited friend, or empty */
    int columns, rows;
    int64_t since_ms; /* when it began to wait, from 1970 */
    enum presence presence;
};

/* What begins one terminal's text line, in colours of its own. A zeroed one is none. */
struct badge {
    char text[48];
    uint32_t paper, ink;
};

/* A guest's own parts of the text line, in a list. */
struct guest_line {
    int id;
    struct badge badge;
    char hints[GUEST_HINTS_SIZE];
    const struct guest_line *next;
};

#endif
