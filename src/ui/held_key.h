/*
 * Tells a held key from one that is pressed again, which a terminal sends alike. A held key repeats
 * after a long delay and then at short gaps. So a press that comes after such a delay waits for one
 * short gap, and counts only if no other follows it.
 */
#ifndef UI_HELD_KEY_H
#define UI_HELD_KEY_H

#include <stdbool.h>
#include <stdint.h>

/* A zeroed one has not been pressed. */
struct held_key {
    enum { KEY_IDLE, KEY_PRESSED, KEY_IN_DOUBT, KEY_HELD } state;
    int64_t last_ms; /* when it last came */
};

/* Notes a press. True if it counts at once. */
bool held_key_press(struct held_key *key, int64_t now_ms);

/* When the press that is in doubt counts, or CLOCK_NEVER. */
int64_t held_key_due_ms(const struct held_key *key);

/* True, once, if that press counts by now. Another key ends a hold, and so any doubt. */
bool held_key_settle(struct held_key *key, bool other_key, int64_t now_ms);

#endif
