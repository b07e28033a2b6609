#include "store/replays.h"

#include "base/text.h"
#include "store/attempt_text.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

static struct attempt *unless_failed(struct attempt *attempt, bool read)
{
    if (read)
        return attempt;
    attempt_free(attempt);
    return NULL;
}

static struct attempt *load(const char *file, struct error *error)
{
    struct attempt *attempt = attempt_new();
    error_set(error, "there is no replay yet; play a game first");
    return unless_failed(attempt,
                         stored_read(&replay_text_format, file, attempt, error) == FILE_OK);
}

struct attempt *replays_load_day(const struct played_day *day)
{
    /* Version 1 of the calendar has no ids, and its one replay had a fixed name. */
    struct attempt *best = load(day->id ? file_numbered(REPLAYS, day->id).text : REPLAYS "/daily",
                                &(struct error){""});
    return unless_failed(best, best && day->day && best->day == day->day);
}

/* Where a replay's first line begins in a line of a message, or null. */
static const char *find_opening(const char *line)
{
    const char *opening = strstr(line, "snakemux replay ");
    int version;
    return opening && text_to_int(strrchr(opening, ' ') + 1, 1, 999, &version) ? opening : NULL;
}

/*
 * What joins `line` to the one before, if it is the rest of that after a fold; or else null. That
 * one can grow long, so only its start and its last character are looked at.
 */
static const char *find_joint(const char *before, char last, const char *line)
{
    if (text_after(before, "level"))
        return text_after(line, "size ") ? NULL : " ";
    if (text_after(before, "row") && !line[strspn(line, ".-#apblx")])
        return text_after(before, "row ") ? "" : " ";
    if (text_after(before, "keys") && (*line == '!' || isdigit(last & 255)))
        return "";
    return islower(*line & 255) ? NULL : " ";
}

/*
 * Adds the replays in a mail or a chat to `replay`, without the words around them, the marks of
 * quoting and the folds in their lines. Returns how many there are.
 */
static int extract(const struct buffer *message, struct buffer *replay)
{
    struct lines lines;
    size_t last = 0; /* where the replay's latest line begins */
    int count = 0;
    bool inside = false;
    lines_init(&lines, buffer_text(message), message->length);
    for (char *text; (text = lines_next(&lines));) {
        lines_plain_spaces(text);
        const char *line = lines_trim(text + strspn(text, "> \t"));
        const char *opening = inside ? NULL : find_opening(line);
        if (!*line || (!inside && !opening))
            continue;
        const char *joint =
            opening ? NULL
                    : find_joint(replay->data + last, replay->data[replay->length - 1], line);
        last = joint ? last : replay->length + 1;
        buffer_printf(replay, "%s%s", joint ? joint : "\n", opening ? opening : line);
        count += opening != NULL;
        inside = strcmp(replay->data + last, "end") != 0;
    }
    lines_close(&lines);
    return count;
}

static struct attempt *load_message(const char *path, struct error *error)
{
    struct attempt *attempt = attempt_new();
    struct buffer text = {0}, replay = {0};
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    bool read = file_read(path, STORED_MAX_BYTES, &text, error) == FILE_OK;
    if (read && !stored_parse(&replay_text_format, name, &text, attempt, error)) {
        int count = extract(&text, &replay);
        read = count == 1 ? stored_parse(&replay_text_format, name, &replay, attempt, error)
               : count    ? FAIL(error, "%s holds %d replays; keep only one", name, count)
                       : FAIL(error, "%s holds no replay: no line says 'snakemux replay 1'", name);
    }
    buffer_close(&text);
    buffer_close(&replay);
    return unless_failed(attempt, read);
}

struct attempt *replays_load(const char *path, uint64_t id, struct error *error)
{
    return path ? load_message(path, error)
                : load(id ? file_numbered(REPLAYS, id).text : REPLAYS_LAST, error);
}

bool replays_keep(const char *file, const struct attempt *attempt, struct error *error)
{
    int lock;
    if (file_lock(REPLAYS, &lock, error) != FILE_OK)
        return false;
    struct buffer lines = {0};
    replay_text_write(attempt, &lines);
    struct stored_format format = attempt_text_format(replay_text_format, attempt);
    bool kept = stored_write(&format, file, &lines, error);
    buffer_close(&lines);
    close(lock);
    return kept;
}

bool replays_keep_best(const struct attempt *attempt, uint64_t displaced, struct error *error)
{
    return replays_keep(file_numbered(REPLAYS, attempt->id).text, attempt, error) &&
           (displaced == attempt->id ||
            stored_remove(file_numbered(REPLAYS, displaced).text, error));
}
