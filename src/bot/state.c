/*
 * The bot's state file: a struct state, with its times in ms since 1970. Its words are a stored
 * format: never change one. tests/fixtures/bot-v1.txt is a sample.
 */
#include "bot/live.h"

#include "base/alloc.h"
#include "store/game_text.h"
#include "store/stored.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 1000000000 };

/* Lines of one word, each left out while that is empty. */
#define WORD(key, member)                                                      \
    {                                                                          \
        key, offsetof(struct state, member), sizeof((struct state *)0)->member \
    }
static const struct word {
    const char *key;
    size_t offset, size;
} words[] = {
    WORD("server", server),  WORD("account", account.text), WORD("newest", newest.text),
    WORD("root", root.text), WORD("parent", parent.text),   WORD("poll", poll.text),
    WORD("mark", mark),
};

static int64_t parse_ms(struct reader *reader)
{
    uint64_t ms = reader_u64(reader);
    if (ms > INT64_MAX / 4)
        reader_fail(reader, "the time is out of range");
    return (int64_t)ms;
}

static void parse_series(struct series *series, struct reader *reader)
{
    series->number = reader_int(reader_expect(reader, "game"), 1, MOST);
    series->best = reader_int(reader_expect(reader, "best"), 0, MOST);
    series->best_before = reader_int(reader, 0, series->best);
    series->background = reader_int(reader_expect(reader, "looks"), 0, SERIES_BACKGROUNDS - 1);
    series->food = reader_int(reader, 0, SERIES_FOODS - 1);
    series->waiting = reader_flag(reader_expect(reader, "waiting"));
    series->dice.state = reader_u64(reader_expect(reader, "dice"));
    game_text_parse(&series->game, reader);
}

static void parse(void *contents, struct reader *reader)
{
    struct state *state = contents;
    for (int i = 0; i < COUNT(words); i++)
        if (reader_accept(reader, words[i].key))
            reader_copy_word(reader, (char *)state + words[i].offset, words[i].size);
    state->keys_spent = reader_int(reader_expect(reader, "keys"), 0, MOST);
    state->doubt_ms = parse_ms(reader_expect(reader, "doubt"));
    state->hold_since_ms = parse_ms(reader_expect(reader, "hold"));
    state->hold_ms = parse_ms(reader);
    state->record_sent = reader_int(reader_expect(reader, "record"), 0, MOST);
    parse_series(&state->series, reader);

    const struct mode *mode = state->series.game.mode;
    if (mode != &modes[MODE_WALLS] && mode != &modes[MODE_WILD])
        reader_fail(reader, "the bot does not play this mode");
    if (state->poll.text[0] && !series_game_is_on(&state->series))
        reader_fail(reader, "a game that is over has a poll");
    if (state->mark[0] && (strlen(state->mark) != POST_MARK_LENGTH || !state->newest.text[0]))
        reader_fail(reader, "the post under way cannot be looked for");
    if (!state->server[0] || (state->newest.text[0] && !state->account.text[0]))
        reader_fail(reader, "the server or the account is missing");
}

static const struct stored_format format = {.name = "bot", .version = 1, .parse = parse};

static void write_state(const struct state *state, struct buffer *lines)
{
    const struct series *series = &state->series;
    for (int i = 0; i < COUNT(words); i++) {
        const char *value = (const char *)state + words[i].offset;
        if (value[0])
            buffer_printf(lines, "%s %s\n", words[i].key, value);
    }
    buffer_printf(lines, "keys %d\ndoubt %" PRId64 "\nhold %" PRId64 " %" PRId64 "\nrecord %d\n",
                  state->keys_spent, state->doubt_ms, state->hold_since_ms, state->hold_ms,
                  state->record_sent);
    buffer_printf(lines, "game %d\nbest %d %d\nlooks %d %d\nwaiting %s\ndice %" PRIu64 "\n",
                  series->number, series->best, series->best_before, series->background,
                  series->food, reader_flag_name(series->waiting), series->dice.state);
    game_text_write(&series->game, lines);
}

/* Each save takes and drops the lock named after the file, so this lock has another name. */
bool state_claim(struct error *error)
{
    int lock;
    enum file_result result = file_lock("bot-running", &lock, error);
    if (result == FILE_BUSY)
        error_set(error, "another snakemux-bot is running (%s); stop it first", error->text);
    return result == FILE_OK;
}

enum file_result state_load(struct state *state, struct error *error)
{
    return stored_read(&format, format.name, state, error);
}

bool state_save(const struct state *state, struct error *error)
{
    struct state *before = alloc_zeroed(1, sizeof *before);
    struct stored_update update = stored_begin(&format, before, error);
    free(before);
    write_state(state, &update.lines);
    return stored_finish(&update, true, error);
}
