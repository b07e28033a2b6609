/* The words here are a stored format, described in docs/files.md: never change one. */
#include "store/saved_text.h"

#include "store/attempt_text.h"
#include "store/game_text.h"
#include "store/replay.h"

#include <inttypes.h>

#define LATEST_MS 99999999999999U /* the year 5138 */

static int64_t parse_ms(struct reader *reader)
{
    uint64_t ms = reader_u64(reader);
    return (int64_t)MIN(ms, LATEST_MS);
}

static void parse(void *contents, struct reader *reader)
{
    struct saved_text *text = contents;
    struct attempt *attempt = text->attempt;
    attempt->id = reader_u64(reader_expect(reader, "id"));
    if (reader_accept(reader, "when"))
        text->saved_ms = parse_ms(reader);
    attempt_text_parse(attempt, reader);
    if (reader_accept(reader, "played"))
        attempt->played_ms = parse_ms(reader);
    game_text_parse(&attempt->game, reader);
    if (text->skim)
        reader_skip_to(reader, "end");
    else if (!reader->failed)
        replay_parse_recording(&attempt->recording, &attempt->game, reader);
}

const struct stored_format saved_text_format = {.name = "saved", .version = 2, .parse = parse};

void saved_text_write(const struct attempt *attempt, int64_t saved_ms, struct buffer *lines)
{
    buffer_printf(lines, "id %" PRIu64 "\nwhen %" PRId64 "\n", attempt->id, saved_ms);
    attempt_text_write(attempt, lines);
    buffer_printf(lines, "played %" PRId64 "\n", attempt->played_ms);
    game_text_write(&attempt->game, lines);
    if (attempt->recording.steps)
        replay_write_recording(&attempt->recording, lines);
}
