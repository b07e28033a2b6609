#include "ui/held_key.h"

#include "base/clock.h"

/* By default X waits 660 ms and repeats every 40, and macOS 500 and 83. */
enum { LEAST_DELAY_MS = 150, MOST_DELAY_MS = 750, MOST_GAP_MS = 110 };

bool held_key_press(struct held_key *key, int64_t now_ms)
{
    int64_t gap_ms = now_ms - key->last_ms;
    key->last_ms = now_ms;
    if (key->state >= KEY_IN_DOUBT && gap_ms < LEAST_DELAY_MS)
        key->state = KEY_HELD;
    else if (key->state != KEY_IDLE && gap_ms >= LEAST_DELAY_MS && gap_ms <= MOST_DELAY_MS)
        key->state = KEY_IN_DOUBT;
    else
        key->state = KEY_PRESSED;
    return key->state == KEY_PRESSED;
}

int64_t held_key_due_ms(const struct held_key *key)
{
    return key->state == KEY_IN_DOUBT ? key->last_ms + MOST_GAP_MS : CLOCK_NEVER;
}

bool held_key_settle(struct held_key *key, bool other_key, int64_t now_ms)
{
    bool counts = key->state == KEY_IN_DOUBT && (other_key || now_ms >= held_key_due_ms(key));
    if (other_key)
        key->state = KEY_IDLE;
    else if (counts)
        key->state = KEY_PRESSED;
    return counts;
}
