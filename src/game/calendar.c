#include "game/calendar.h"

#include "base/alloc.h"
#include "game/puzzle.h"

#include <stdlib.h>
#include <string.h>

void calendar_close(struct calendar *calendar)
{
    free(calendar->days);
    *calendar = (struct calendar){0};
}

/* How many of its days are that one or earlier. */
static int count_up_to(const struct calendar *calendar, int day)
{
    int low = 0, high = calendar->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (calendar->days[middle].day > day)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static const struct calendar_day *find_day(const struct calendar *calendar, int day)
{
    static const struct calendar_day blank;
    int count = count_up_to(calendar, day);
    return count && calendar->days[count - 1].day == day ? &calendar->days[count - 1] : &blank;
}

static struct calendar_day *find_or_add_day(struct calendar *calendar, int day)
{
    int at = count_up_to(calendar, day);
    size_t size = sizeof *calendar->days;
    if (at > 0 && calendar->days[at - 1].day == day)
        return &calendar->days[at - 1];
    calendar->days = alloc_resize(calendar->days, (size_t)(calendar->count + 1) * size);
    memmove(calendar->days + at + 1, calendar->days + at, (size_t)(calendar->count++ - at) * size);
    calendar->days[at] = (struct calendar_day){.day = day};
    return &calendar->days[at];
}

const struct played_day *calendar_find(const struct calendar *calendar, int day)
{
    return &find_day(calendar, day)->challenge;
}

const struct solved_day *calendar_find_solved(const struct calendar *calendar, int day)
{
    return &find_day(calendar, day)->puzzle;
}

bool calendar_enter(struct calendar *calendar, struct played_day try)
{
    struct played_day *best = &find_or_add_day(calendar, try.day)->challenge;
    if (best->day && best->best >= try.best)
        return false;
    if (best->day)
        try.late = best->late;
    *best = try;
    return true;
}

bool calendar_enter_solved(struct calendar *calendar, struct solved_day solution)
{
    struct solved_day *first = &find_or_add_day(calendar, solution.day)->puzzle;
    if (first->day)
        return false;
    *first = solution;
    return true;
}

static bool keeps_streak(const struct calendar_day *day)
{
    return (day->challenge.day && !day->challenge.late) || (day->puzzle.day && !day->puzzle.late);
}

int calendar_streak(const struct calendar *calendar, int day)
{
    int count = count_up_to(calendar, day), streak = 0;
    while (streak < count && calendar->days[count - 1 - streak].day == day - streak &&
           keeps_streak(&calendar->days[count - 1 - streak]))
        streak++;
    return streak;
}

int calendar_current_streak(const struct calendar *calendar, int today)
{
    int streak = calendar_streak(calendar, today);
    return streak ? streak : calendar_streak(calendar, today - 1);
}

int calendar_longest_streak(const struct calendar *calendar)
{
    int longest = 0;
    for (int last = calendar->count - 1; last >= 0;) {
        int streak = calendar_streak(calendar, calendar->days[last].day);
        longest = MAX(longest, streak);
        last -= MAX(streak, 1);
    }
    return longest;
}

struct string calendar_describe(const struct played_day *played)
{
    int medals = daily_medals(played->day, played->best);
    return text_printf("%s %d", medals ? daily_medal_names[medals - 1] : "best", played->best);
}

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static struct string share(const struct calendar *calendar, const char *command, int day, bool late,
                           const char *result)
{
    int streak = late ? 0 : calendar_streak(calendar, day);
    struct string running = text_printf(", %d day%s running", streak, plural(streak));
    if (!day)
        return (struct string){""};
    return text_printf("snakemux %s %s: %s%s", command, daily_date(day).text, result,
                       streak ? running.text : "");
}

struct string calendar_share(const struct calendar *calendar, int day)
{
    const struct played_day *played = calendar_find(calendar, day);
    int medals = daily_medals(day, played->best);
    struct string result = text_printf("%d%s%s", played->best, medals ? ", " : "",
                                       medals ? daily_medal_names[medals - 1] : "");
    return share(calendar, "daily", played->day, played->late, result.text);
}

struct string calendar_share_solved(const struct calendar *calendar, int day)
{
    const struct solved_day *solved = calendar_find_solved(calendar, day);
    struct string result =
        text_printf("%s, %d moves, par %d, %d hint%s", puzzle_star_row(solved->stars),
                    solved->moves, solved->par, solved->hints, plural(solved->hints));
    return share(calendar, "puzzle", solved->day, solved->late, result.text);
}
