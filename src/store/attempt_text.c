/*
 * The words and signs here are stored formats: never change one. tests/fixtures has samples.
 * Version 1 of `saved` lacks `when`, `board`, `rival`, `day`, `played` and the recording.
 *
 * "recording STEPS" is followed by the game at its start. Each cell of a dash is a step, and so is
 * laying out a stage. A key is the steps since the key before, and a letter; a '!' first empties
 * that snake's queue of turns, as in a countdown. So in "keys 0u 0d! 2U", the first snake's Up is
 * changed to Down before any step, and the second's Up comes after two. Keys that changed nothing
 * are left out. A rival's are recorded like a person's, so a replay does not depend on how rivals
 * play.
 */
#include "store/attempt_text.h"

#include "base/alloc.h"
#include "game/daily.h"
#include "store/game_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define LATEST_MS 99999999999999U /* the year 5138 */

enum { MOST_TICK_MS = 60000, KEYS_A_LINE = 16 /* short enough for mail to leave alone */ };

/* The first snake's four directions, and then the second's. A later one's letter comes first. */
static const char letters[] = "urdlURDL", later_snakes[] = "CEFGHI";

/* The lines from `speed` to `day`, which say how a game is played. */
static void write_manner(const struct attempt *attempt, struct buffer *lines)
{
    buffer_printf(lines, "speed %s\ntick %d\nranked %s\n", attempt->speed->name, attempt->tick_ms,
                  reader_flag_name(attempt->ranked));
    if (attempt->size)
        buffer_printf(lines, "board %s\n", attempt->size->name);
    if (attempt->rival[0])
        buffer_printf(lines, "rival %s\n", attempt->rival);
    if (attempt->lineup[0])
        buffer_printf(lines, "lineup %s\n", attempt->lineup);
    if (attempt->day)
        buffer_printf(lines, "day %d\n", attempt->day);
}

static void parse_manner(struct attempt *attempt, struct reader *reader)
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
    if (reader_accept(reader, "lineup"))
        reader_copy_word(reader, attempt->lineup, sizeof attempt->lineup);
    if (reader_accept(reader, "day"))
        attempt->day = reader_int(reader, 1, DAILY_LAST_DAY);
}

static void write_recording(const struct recording *recording, struct buffer *lines)
{
    buffer_printf(lines, "recording %d\n", recording->steps);
    game_text_write(&recording->start, lines);
    for (int i = 0, step = 0; i < recording->key_count; step = recording->keys[i++].step) {
        struct recorded_key key = recording->keys[i];
        bool last = (i + 1) % KEYS_A_LINE == 0 || i + 1 == recording->key_count;
        buffer_printf(lines, "%s %d%.*s%c%s%s", i % KEYS_A_LINE ? "" : "keys", key.step - step,
                      key.snake > 1, &later_snakes[MAX(key.snake - 2, 0)],
                      letters[(key.snake == 1) * DIRECTION_COUNT + key.direction],
                      key.aim ? "!" : "", last ? "\n" : "");
    }
    for (int i = 0; i < recording->handover_count; i++) {
        const struct recorded_handover *handover = &recording->handovers[i];
        const struct holder *holder = &handover->holder;
        buffer_printf(lines, "handover %d %d %d %d %s %s\n", handover->step, handover->snake,
                      holder->score, holder->kills, reader_flag_name(holder->anew), holder->name);
    }
}

static void parse_handover(struct recording *recording, struct reader *reader)
{
    enum { MOST_POINTS = 1000000 };
    int count = recording->handover_count,
        earliest = count ? recording->handovers[count - 1].step : 0;
    struct recorded_handover handover = {.step = reader_int(reader, earliest, recording->steps)};
    handover.snake = reader_int(reader, 0, recording->start.arena.snakes - 1);
    handover.holder.score = reader_int(reader, 0, MOST_POINTS);
    handover.holder.kills = reader_int(reader, 0, MOST_POINTS);
    handover.holder.anew = reader_flag(reader);
    reader_copy_rest(reader, handover.holder.name, sizeof handover.holder.name);
    recording_add_handover(recording, handover);
}

static void parse_key(struct recording *recording, int all_steps, struct reader *reader)
{
    const char *word = reader_word(reader), *rest = word + strspn(word, "0123456789");
    int snakes = game_snakes(&recording->start);
    const char *later = memchr(later_snakes, *rest, (size_t)MAX(snakes - 2, 0));
    long steps = strtol(word, NULL, 10);
    bool numbered = rest != word;
    rest += later != NULL;
    const char *letter =
        memchr(letters, *rest, (size_t)(later ? 1 : MIN(snakes, 2)) * DIRECTION_COUNT);
    if (!numbered || !letter || (rest[1] && strcmp(rest + 1, "!") != 0)) {
        reader_fail(reader, "\"%.40s\" is not a key", word);
    } else if (steps > all_steps - recording->steps) {
        reader_fail(reader, "a key comes after the last step");
    } else if (recording->key_count == RECORDING_MAX_KEYS) {
        reader_fail(reader, "there are more than %d keys", RECORDING_MAX_KEYS);
    } else {
        uint8_t index = (uint8_t)(letter - letters);
        uint8_t snake = (uint8_t)(later ? 2 + later - later_snakes : index / DIRECTION_COUNT);
        recording->steps += (int)steps;
        recording_add(recording, (struct recorded_key){recording->steps, snake,
                                                       index % DIRECTION_COUNT, rest[1]});
    }
}

/* The reader is at the line that opens it. */
static void parse_recording(struct recording *recording, struct reader *reader)
{
    int steps = reader_int(reader, 0, RECORDING_MAX_STEPS);
    recording_close(recording);
    game_text_parse(&recording->start, reader);
    while (!reader->failed && reader_accept(reader, "keys"))
        while (reader_has_word(reader))
            parse_key(recording, steps, reader);
    recording->steps = steps;
    while (reader_accept(reader, "handover"))
        parse_handover(recording, reader);
}

/* 64-bit FNV-1a of the game's text. A replay's `check` is that of the game at its end. */
static uint64_t check_of(const struct game *game)
{
    struct buffer text = {0};
    uint64_t hash = 0xcbf29ce484222325U;
    game_text_write(game, &text);
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (unsigned char)text.data[i]) * 0x100000001b3U;
    buffer_close(&text);
    return hash;
}

/* Plays it through in `end`. */
static bool passes(const struct recording *recording, uint64_t check, struct game *end)
{
    struct playback playback = playback_begin(recording, end);
    while (playback_step(&playback, end))
        continue;
    return playback.steps == recording->steps && check_of(end) == check;
}

/*
 * If a saved game's recording is not there, or does not lead to `game`, it begins at `game`
 * instead: a change in the rules may cost a saved game its past, but not its future.
 */
static void parse_past(struct recording *recording, const struct game *game, struct reader *reader)
{
    struct game *end = alloc_zeroed(1, sizeof *end);
    bool found = reader_accept(reader, "recording");
    if (found)
        parse_recording(recording, reader);
    if (!found || reader->failed || !passes(recording, check_of(game), end))
        recording_begin(recording, game);
    free(end);
}

static void parse_replay(void *contents, struct reader *reader)
{
    struct attempt *attempt = contents;
    attempt->id = reader_u64(reader_expect(reader, "id"));
    parse_manner(attempt, reader);
    parse_recording(&attempt->recording, reader_expect(reader, "recording"));
    uint64_t check = reader_u64(reader_expect(reader, "check"));
    if (!reader->failed && !passes(&attempt->recording, check, &attempt->game))
        reader_fail(reader, "the replay does not match the rules: it ends otherwise than it did");
}

const struct stored_format replay_text_format = {
    .name = "replay", .version = 2, .parse = parse_replay};

void replay_text_write(const struct attempt *attempt, struct buffer *lines)
{
    buffer_printf(lines, "id %" PRIu64 "\n", attempt->id);
    write_manner(attempt, lines);
    write_recording(&attempt->recording, lines);
    buffer_printf(lines, "check %" PRIu64 "\n", check_of(&attempt->game));
}

static int64_t parse_ms(struct reader *reader)
{
    uint64_t ms = reader_u64(reader);
    return (int64_t)MIN(ms, LATEST_MS);
}

static void parse_saved(void *contents, struct reader *reader)
{
    struct saved_text *text = contents;
    struct attempt *attempt = text->attempt;
    attempt->id = reader_u64(reader_expect(reader, "id"));
    if (reader_accept(reader, "when"))
        text->saved_ms = parse_ms(reader);
    parse_manner(attempt, reader);
    if (reader_accept(reader, "played"))
        attempt->played_ms = parse_ms(reader);
    game_text_parse(&attempt->game, reader);
    if (text->skim)
        reader_skip_to(reader, "end");
    else if (!reader->failed)
        parse_past(&attempt->recording, &attempt->game, reader);
}

const struct stored_format saved_text_format = {
    .name = "saved", .version = 3, .parse = parse_saved};

void saved_text_write(const struct attempt *attempt, int64_t saved_ms, struct buffer *lines)
{
    buffer_printf(lines, "id %" PRIu64 "\nwhen %" PRId64 "\n", attempt->id, saved_ms);
    write_manner(attempt, lines);
    buffer_printf(lines, "played %" PRId64 "\n", attempt->played_ms);
    game_text_write(&attempt->game, lines);
    if (attempt->recording.steps)
        write_recording(&attempt->recording, lines);
}

struct stored_format attempt_text_format(struct stored_format newest, const struct attempt *attempt)
{
    newest.version -= !attempt->game.mode->arena;
    return newest;
}
