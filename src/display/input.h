/*
 * Turns keys into events. Each key binding types a line into a pane of the screen's
 * server, which echoes it to us. This makes the bindings, reads the lines and queues the events.
 */
#ifndef DISPLAY_INPUT_H
#define DISPLAY_INPUT_H

#include "display/clients.h"
#include "display/event.h"
#include "display/nest.h"

/* The first letter of each line. A number may follow, and then a space and a guest's id. */
enum { LINE_KEY = 'k', LINE_AWAY = 'a', LINE_UNBOUND = 'u', LINE_STATUS = 'p', LINE_LEAVE = 'l' };
enum { LINE_COVERED = 't' }; /* from `snakemux tmux`: a mode, such as choose-tree's, is in sight */

/* These hold a key's name, or the key as typed, then a '.', lest a ';' end tmux's command. */
enum { LINE_NAME = 'n', LINE_CHARACTER = 'c', LINE_NAME_END = '.' };

/* Set `clients` in a zeroed one. */
struct input {
    struct clients *clients;
    struct link *link;                 /* to the screen, from input_bind */
    const struct binding *unconfirmed; /* the first that tmux has yet to accept */
    struct buffer events;              /* not yet taken */
    struct buffer echo;                /* not yet read */
    bool covered, dismissed; /* as LINE_COVERED says; and a key has since been taken to end that */
    bool mouse;              /* is being reported */
    int unbound;             /* keys with no binding, in the present burst */
    int64_t last_ms;         /* of the latest of those */
};

/* A key that tmux does not know will break the link. For `kept_keys` see display.h. */
void input_bind(struct input *input, struct link *screen, const struct binding *bindings, int count,
                const char *kept_keys);

/* Call with each frame, which says what input it wants. */
void input_follow(struct input *input, const struct frame *frame);

/* Posts the whole lines in `echo`. Keys amid a burst of unbound ones are a paste: dropped. */
void input_read(struct input *input, int64_t now_ms);

/* Call after input_read. Ends the panes' modes, if a key has asked for that. */
void input_uncover(struct input *input, struct nest *nest);

void input_post(struct input *input, enum display_event_kind kind, int value);

/* Takes the oldest event. False if there is none. */
bool input_next(struct input *input, struct display_event *event);
void input_close(struct input *input);

#endif
