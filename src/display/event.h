/* What the display reports, and the keys that it is asked to report. */
#ifndef DISPLAY_EVENT_H
#define DISPLAY_EVENT_H

#include "gfx/guest.h"

#include <stdbool.h>

enum { KEY_NAME_SIZE = 32 };

struct display_event {
    enum display_event_kind {
        DISPLAY_KEY,   /* the value is the binding's code */
        DISPLAY_AWAY,  /* the host cannot steer: no focus, a paste, or a stall */
        DISPLAY_GUEST, /* one has come, gone or changed */
        DISPLAY_TYPED, /* `name` is tmux's for a key of the host's */
    } kind;
    int value;
    char name[KEY_NAME_SIZE];
    struct guest guest; /* whom it is from; zeroed for the host */
};

/* What a guest can do with a key. */
enum guest_use { GUEST_LACKS, GUEST_PRESSES, GUEST_LEAVES };

struct binding {
    char key[128];      /* tmux's name for it */
    const char *origin; /* names the user's setting that it came from, or null */
    int code;
    enum guest_use guest_use;
    bool rare; /* in play, so that a burst of such keys shows a paste, as unbound ones do */
};

#endif
