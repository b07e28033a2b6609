/* All that differs between the versions of tmux, as far as this program is concerned. */
#ifndef TMUX_VERSION_H
#define TMUX_VERSION_H

#include <stdbool.h>

struct version {
    int since; /* 30702 is 3.7b */
    /*
     * new-session takes its size from the control client unless window-size is manual, which later
     * versions crash on. The true size would seep down the nest at a row every quarter second.
     */
    bool ignores_size;
    bool cuts_formats;  /* that take too long */
    bool messages_self; /* display-message -c takes no client */
    /*
     * Lines that make a window with no process, where new-window would fork and open a pty. The
     * last takes -t and -n.
     */
    const char *empty_window;
    const char *refusal; /* why it cannot be used and what to install; or null */
};

/* The row for what `tmux -V` printed. */
const struct version *version_find(const char *said);

#endif
