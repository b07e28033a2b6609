/*
 * The file `puzzles` is a stored format: "puzzle ID STARS HINTED [MOVES]" for each struct
 * puzzle_record, the latest played last.
 */
#include "store/puzzles.h"

#include "base/text.h"
#include "store/stored.h"

#include <inttypes.h>
#include <string.h>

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
    buffer_printf(lines, "puzzle %" PRIu64 " %d %s%s%s\n", record->id, record->stars,
                  reader_flag_name(record->hinted), record->moves.length ? " " : "",
                  buffer_text(&record->moves));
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
        record->hinted = reader_flag(reader);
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

bool puzzles_recall(struct puzzle_record *records, int count, struct error *error)
{
    struct pass pass = {.wanted = records, .count = count};
    bool read = stored_read(&format, format.name, &pass, error) != FILE_FAILED;
    buffer_close(&pass.others);
    return read;
}

bool puzzles_keep(const struct puzzle_record *record, struct error *error)
{
    struct puzzle_record stored = {.id = record->id}, merged = *record;
    struct pass pass = {.wanted = &stored, .count = 1};
    struct stored_update update = stored_begin(&format, &pass, error);
    merged.stars = MAX(merged.stars, stored.stars);
    update.lines = pass.others;
    write_line(&update.lines, &merged);
    buffer_close(&stored.moves);
    return stored_finish(&update, true, error);
}
