/* The words here are a stored format, described in docs/files.md: never change one. */
#include "store/attempt_text.h"

#include "game/daily.h"

enum { MOST_TICK_MS = 60000 };

void attempt_text_write(const struct attempt *attempt, struct buffer *lines)
{
    buffer_printf(lines, "speed %s\ntick %d\nranked %s\n", attempt->speed->name, attempt->tick_ms,
                  reader_flag_name(attempt->ranked));
    if (attempt->size)
        buffer_printf(lines, "board %s\n", attempt->size->name);
    if (attempt->rival[0])
        buffer_printf(lines, "rival %s\n", attempt->rival);
    if (attempt->day)
        buffer_printf(lines, "day %d\n", attempt->day);
}

void attempt_text_parse(struct attempt *attempt, struct reader *reader)
{
    const char *speed = reader_word(reader_expect(reader, "speed"));
    if (!(attempt->speed = TABLE_FIND(speeds, speed)))
        reader_fail(reader, "unknown speed \"%.40s\"", speed);
    attempt->tick_ms = reader_int(reader_expect(reader, "tick"), 0, MOST_TICK_MS);
    attempt->ranked = reader_flag(reader_expect(reader, "ranked"));
    if (reader_accept(reader, "board") &&
        !(attempt->size = TABLE_FIND(board_sizes, reader_word(reader))))
        reader_fail(reader, "unknown size of board");
    if (reader_accept(reader, "rival"))
        reader_copy_word(reader, attempt->rival, sizeof attempt->rival);
    if (reader_accept(reader, "day"))
        attempt->day = reader_int(reader, 1, DAILY_LAST_DAY);
}
