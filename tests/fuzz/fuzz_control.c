/* Any bytes give the same events whole as in pieces, and no event is longer than the limit. */
#include "tmux/control.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

static void record(void *context, const struct control_event *event)
{
    assert(strlen(event->text) <= CONTROL_TEXT_LIMIT);
    buffer_printf(context, "%d%d%s\n", event->kind, event->asked, event->text);
}

static struct buffer parse(const uint8_t *bytes, size_t count, size_t piece)
{
    struct control control = {0};
    struct buffer events = {0};
    for (size_t at = 0; at < count; at += piece)
        control_feed(&control, (const char *)bytes + at, MIN(piece, count - at), record, &events);
    control_close(&control);
    return events;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    struct buffer whole = parse(bytes, count, count), cut = parse(bytes, count, 1 + count % 7);
    assert(strcmp(buffer_text(&whole), buffer_text(&cut)) == 0);
    buffer_close(&whole);
    buffer_close(&cut);
    return 0;
}
