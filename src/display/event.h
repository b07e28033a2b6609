/* What the display reports, and the keys that it is asked to report. */
#ifndef DISPLAY_EVENT_H
#define DISPLAY_EVENT_H

#include <stdbool.h>

enum { KEY_NAME_SIZE = 32 };

struct display_event {
    enum display_event_kind {
        DISPLAY_KEY,  /* the value is the binding's code */
        DISPLAY_AWAY, /* the host cannot steer: no focus, a paste, or a stall */
        /* The second seat has changed hands or size, or stalled. The value is 1 if it is taken. */
        DISPLAY_PARTNER, /* `name` is an invited friend's, or empty */
        DISPLAY_TYPED,   /* `name` is tmux's for a key of the host's */
    } kind;
    int value;
    char name[KEY_NAME_SIZE];
};

enum { BINDING_UNBOUND = -1, BINDING_LEAVES = -2 };

struct binding {
    const char *key;    /* tmux's name for it */
    const char *origin; /* names the user's setting that it came from, or null */
    int host_code;
    int partner_code; /* or BINDING_UNBOUND, or BINDING_LEAVES, which holds for watchers too */
    bool rare;        /* in play, so that a burst of such keys shows a paste, as unbound ones do */
};

#endif
