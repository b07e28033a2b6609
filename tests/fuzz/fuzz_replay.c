/* Any bytes are refused, or give a replay that ends in a sound game and can be stored again. */
#include "game/audit.h"
#include "store/attempt_text.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    struct attempt *attempt = attempt_new();
    struct buffer text = {0};
    struct error error;
    buffer_add(&text, bytes, count);
    bool read = stored_parse(&replay_text_format, "replay", &text, attempt, &error);
    /* Few inputs pass their check, but all that get as far as it have been played. */
    if (attempt->game.mode) {
        assert(!audit_game(&attempt->game));
        buffer_clear(&text);
        buffer_add_text(&text, "snakemux replay 1\n");
        replay_text_write(attempt, &text);
        buffer_add_text(&text, "end\n");
        bool read_again = stored_parse(&replay_text_format, "replay", &text, attempt, &error);
        assert(read_again || !read);
    }
    buffer_close(&text);
    attempt_free(attempt);
    return 0;
}
