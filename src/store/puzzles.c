/*
 * The file `puzzles`, a stored format: "puzzle ID STARS HINTS [MOVES]" for each record, the latest
 * last. It is rewritten after every move, so the daily puzzles stay out of it: an unfinished try at
 * one is the only line of a file `tries/DAY`, in the same format and under the same lock.
 */
#include "store/puzzles.h"

#include "base/text.h"
#include "store/stored.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

bool puzzles_load(struct puzzle *puzzle, const char *number_or_file, struct error *error)
{
    int number;
    if (text_to_int(number_or_file, 1, PUZZLE_COUNT, &number)) {
        puzzle_built_in(puzzle, number);
        return true;
    }
    if (!number_or_file[strspn(number_or_file, "0123456789")])
        return FAIL(error, "there is no puzzle \"%s\"; give a number from 1 to %d, or a file",
                    number_or_file, PUZZLE_COUNT);
    struct buffer text = {0};
    bool loaded = file_read(number_or_file, LEVEL_MAX_BYTES, &text, error) == FILE_OK &&
                  puzzle_parse(puzzle, buffer_text(&text), text.length, number_or_file, error);
    buffer_close(&text);
    return loaded;
}

/* One pass over the file. It fills in the records that are wanted, and copies all others. */
struct pass {
    struct puzzle_record *wanted;
    int count;
    struct buffer others;
};

static void write_line(struct buffer *lines, const struct puzzle_record *record)
{
    buffer_printf(lines, "puzzle %" PRIu64 " %d %d%s%s\n", record->id, record->stars, record->hints,
                  record->moves.length ? " " : "", buffer_text(&record->moves));
}

/* Version 1 says only whether there was a hint. */
static int parse_hints(struct reader *reader)
{
    bool is_flag = *reader->rest == 'y' || *reader->rest == 'n';
    return is_flag ? reader_flag(reader) : reader_int(reader, 0, INT_MAX - 1);
}

static void parse(void *contents, struct reader *reader)
{
    struct pass *pass = contents;
    for (int recency = 1; reader_accept(reader, "puzzle"); recency++) {
        struct puzzle_record other = {.id = reader_u64(reader)}, *record = &other;
        for (int i = 0; i < pass->count; i++)
            record = pass->wanted[i].id == other.id ? &pass->wanted[i] : record;
        if (record->recency)
            reader_fail(reader, "this puzzle has a line already");
        record->recency = recency;
        record->stars = reader_int(reader, 0, PUZZLE_STARS);
        record->hints = parse_hints(reader);
        const char *moves = reader_has_word(reader) ? reader_word(reader) : "";
        if (moves[strspn(moves, PUZZLE_MOVES PUZZLE_BACK)])
            reader_fail(reader, "\"%.40s\" is not a list of moves", moves);
        if (*moves)
            buffer_add_text(&record->moves, moves);
        if (record == &other)
            write_line(&pass->others, record);
        buffer_close(&other.moves);
    }
}

/* Version 1 lacks PUZZLE_BACK. */
static const struct stored_format format = {.name = "puzzles", .version = 2, .parse = parse};

static struct string try_file(int day)
{
    return file_numbered("tries", (uint64_t)day);
}

bool puzzles_recall(struct puzzle_record *records, int count, struct error *error)
{
    struct pass pass = {.wanted = records, .count = count};
    struct string file = try_file(records->day);
    bool read =
        stored_read(&format, records->day ? file.text : format.name, &pass, error) != FILE_FAILED;
    buffer_close(&pass.others);
    return read;
}

/* A try that has not begun needs no file. One that is damaged is left alone. */
static bool keep_try(const struct puzzle_record *record, struct error *error)
{
    struct string file = try_file(record->day);
    struct puzzle_record stored = {.id = record->id, .day = record->day};
    struct buffer line = {0};
    int lock;
    if (file_lock(format.name, &lock, error) != FILE_OK)
        return false;
    write_line(&line, record);
    bool kept =
        puzzles_recall(&stored, 1, error) &&
        (record->moves.length || record->hints ? stored_write(&format, file.text, &line, error)
                                               : stored_remove(file.text, error));
    close(lock);
    buffer_close(&stored.moves);
    buffer_close(&line);
    return kept;
}

bool puzzles_keep(const struct puzzle_record *record, struct error *error)
{
    if (record->day)
        return keep_try(record, error);
    struct puzzle_record stored = {.id = record->id}, merged = *record;
    struct pass pass = {.wanted = &stored, .count = 1};
    struct stored_update update = stored_begin(&format, &pass, error);
    merged.stars = MAX(merged.stars, stored.stars);
    update.lines = pass.others;
    write_line(&update.lines, &merged);
    buffer_close(&stored.moves);
    return stored_finish(&update, true, error);
}
