/*
 * The file `daily`, a stored format: "played DAY BEST ID LATE" for each struct played_day, where
 * DAY is the local date, in days since 1970. Streaks are not stored, but follow from these.
 */
#include "store/days.h"

#include "store/stored.h"

#include <inttypes.h>
#include <limits.h>

#define FILE_NAME "daily"

enum { DAY_S = 24 * 60 * 60 };

int days_local(time_t when)
{
    struct tm date = {0};
    localtime_r(&when, &date);
    return (int)(timegm(&date) / DAY_S);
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

static void parse(void *contents, struct reader *reader)
{
    if (reader_accept(reader, "day"))
        parse_streak(contents, reader_int(reader, 1, DAILY_LAST_DAY), reader);
    while (reader_accept(reader, "played")) {
        struct played_day day = {.day = reader_int(reader, 1, DAILY_LAST_DAY)};
        day.best = reader_int(reader, 0, INT_MAX);
        day.id = reader_u64(reader);
        day.late = reader_flag(reader);
        calendar_enter(contents, day);
    }
}

static const struct stored_format format = {.name = FILE_NAME, .version = 2, .parse = parse};

bool days_load(struct calendar *calendar, struct error *error)
{
    *calendar = (struct calendar){0};
    if (stored_read(&format, format.name, calendar, error) != FILE_FAILED)
        return true;
    calendar_close(calendar);
    return false;
}

bool days_add(struct played_day try, struct played_day *before, struct error *error)
{
    struct calendar calendar = {0};
    struct stored_update update = stored_begin(&format, &calendar, error);
    *before = *calendar_find(&calendar, try.day);
    bool changed = calendar_enter(&calendar, try);
    for (const struct played_day *day = calendar.days; day < calendar.days + calendar.count; day++)
        buffer_printf(&update.lines, "played %d %d %" PRIu64 " %s\n", day->day, day->best, day->id,
                      reader_flag_name(day->late));
    calendar_close(&calendar);
    return stored_finish(&update, changed, error);
}
