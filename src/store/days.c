/*
 * The file `daily`, a stored format: "played DAY BEST ID LATE" for each struct played_day and, from
 * version 3, "solved DAY STARS MOVES PAR HINTS LATE" for each struct solved_day. DAY is the local
 * date, in days since 1970. Streaks are not stored, but follow from these.
 */
#include "store/days.h"

#include "game/puzzle.h"
#include "store/stored.h"

#include <inttypes.h>
#include <limits.h>
#include <strings.h>

#define FILE_NAME "daily"

enum { DAY_S = 24 * 60 * 60 };

int days_local(time_t when)
{
    struct tm date = {0};
    localtime_r(&when, &date);
    return (int)(timegm(&date) / DAY_S);
}

int days_named(const char *name, struct error *error)
{
    int today = days_local(time(NULL));
    int day = strcasecmp(name, "today") == 0 ? today : daily_find(name, today);
    if (!day)
        error_set(error, "'%s' is not today or a past day, written in full, such as 2026-01-05",
                  name);
    return day;
}

/*
 * Version 1 has only the last day, its best and the streak, by UTC dates. East of Greenwich that
 * try may have fallen on the next local date, and the streak must then reach that far.
 */
static void parse_streak(struct calendar *calendar, int last, struct reader *reader)
{
    int best = reader_int(reader_expect(reader, "best"), 0, INT_MAX);
    int streak = reader_int(reader_expect(reader, "streak"), 1, last);
    time_t played = file_changed_s(FILE_NAME);
    int end = played / DAY_S == last ? MAX(days_local(played), last) : last;
    for (int day = end - streak + 1; day <= end; day++)
        calendar_enter(calendar, (struct played_day){.day = day});
    calendar_enter(calendar, (struct played_day){.day = last, .best = best});
}

static void parse_played(struct calendar *calendar, struct reader *reader)
{
    struct played_day day = {.day = reader_int(reader, 1, DAILY_LAST_DAY)};
    day.best = reader_int(reader, 0, INT_MAX);
    day.id = reader_u64(reader);
    day.late = reader_flag(reader);
    calendar_enter(calendar, day);
}

static void parse_solved(struct calendar *calendar, struct reader *reader)
{
    struct solved_day day = {.day = reader_int(reader, 1, DAILY_LAST_DAY)};
    day.stars = reader_int(reader, 1, PUZZLE_STARS);
    day.moves = reader_int(reader, 0, INT_MAX);
    day.par = reader_int(reader, 0, INT_MAX);
    day.hints = reader_int(reader, 0, INT_MAX);
    day.late = reader_flag(reader);
    calendar_enter_solved(calendar, day);
}

static void parse(void *contents, struct reader *reader)
{
    if (reader_accept(reader, "day"))
        parse_streak(contents, reader_int(reader, 1, DAILY_LAST_DAY), reader);
    for (;;) {
        if (reader_accept(reader, "played"))
            parse_played(contents, reader);
        else if (reader_accept(reader, "solved"))
            parse_solved(contents, reader);
        else
            return;
    }
}

static const struct stored_format format = {.name = FILE_NAME, .version = 3, .parse = parse};

bool days_load(struct calendar *calendar, struct error *error)
{
    *calendar = (struct calendar){0};
    if (stored_read(&format, format.name, calendar, error) != FILE_FAILED)
        return true;
    calendar_close(calendar);
    return false;
}

/* Ends the update with the calendar's lines, and closes the calendar. */
static bool finish(struct stored_update *update, struct calendar *calendar, bool changed,
                   struct error *error)
{
    for (int i = 0; changed && i < calendar->count; i++) {
        const struct played_day *played = &calendar->days[i].challenge;
        const struct solved_day *solved = &calendar->days[i].puzzle;
        if (played->day)
            buffer_printf(&update->lines, "played %d %d %" PRIu64 " %s\n", played->day,
                          played->best, played->id, reader_flag_name(played->late));
        if (solved->day)
            buffer_printf(&update->lines, "solved %d %d %d %d %d %s\n", solved->day, solved->stars,
                          solved->moves, solved->par, solved->hints,
                          reader_flag_name(solved->late));
    }
    calendar_close(calendar);
    return stored_finish(update, changed, error);
}

bool days_add(struct played_day try, struct played_day *before, struct error *error)
{
    struct calendar calendar = {0};
    struct stored_update update = stored_begin(&format, &calendar, error);
    *before = *calendar_find(&calendar, try.day);
    return finish(&update, &calendar, calendar_enter(&calendar, try), error);
}

bool days_add_solved(struct solved_day solution, struct error *error)
{
    struct calendar calendar = {0};
    struct stored_update update = stored_begin(&format, &calendar, error);
    return finish(&update, &calendar, calendar_enter_solved(&calendar, solution), error);
}
