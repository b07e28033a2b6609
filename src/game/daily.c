#include "game/daily.h"

#include "base/alloc.h"
#include "game/maze.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const struct weekday {
    int mode, speed;
} week[] = {
    {MODE_WRAP, SPEED_NORMAL}, /* Thursday, as day 0 was */
    {MODE_WILD, SPEED_NORMAL},  {MODE_WALLS, SPEED_FAST},  {MODE_WRAP, SPEED_SLOW},
    {MODE_WALLS, SPEED_NORMAL}, {MODE_WILD, SPEED_NORMAL}, {MODE_WALLS, SPEED_NORMAL},
};

void daily_date(int day, char date[DAILY_DATE_SIZE])
{
    time_t midnight = (time_t)day * 24 * 60 * 60;
    strftime(date, DAILY_DATE_SIZE, "%Y-%m-%d", gmtime_r(&midnight, &(struct tm){0}));
}

void daily_make(struct daily *daily, int day)
{
    struct rng rng = {(uint64_t)day};
    rng.state = rng_next(&rng);
    memset(daily, 0, sizeof *daily);
    daily_date(day, daily->date);
    daily->mode = &modes[week[day % COUNT(week)].mode];
    daily->speed = &speeds[week[day % COUNT(week)].speed];
    daily->seed = rng_next(&rng);
    maze_invent(&daily->level, day, daily->mode->wraps, &rng);
    snprintf(daily->level.name, sizeof daily->level.name, "Daily %s", daily->date);
}

void calendar_close(struct calendar *calendar)
{
    free(calendar->days);
    *calendar = (struct calendar){0};
}

/* How many of its days are that one or earlier. */
static int count_up_to(const struct calendar *calendar, int day)
{
    int count = calendar->count;
    while (count > 0 && calendar->days[count - 1].day > day)
        count--;
    return count;
}

const struct played_day *calendar_find(const struct calendar *calendar, int day)
{
    static const struct played_day unplayed;
    int count = count_up_to(calendar, day);
    return count && calendar->days[count - 1].day == day ? &calendar->days[count - 1] : &unplayed;
}

bool calendar_enter(struct calendar *calendar, struct played_day try)
{
    int at = count_up_to(calendar, try.day);
    if (at == 0 || calendar->days[at - 1].day != try.day) {
        calendar->days = alloc_resize(calendar->days, (size_t)(calendar->count + 1) * sizeof try);
        memmove(calendar->days + at + 1, calendar->days + at,
                (size_t)(calendar->count++ - at) * sizeof try);
    } else if (calendar->days[--at].best >= try.best) {
        return false;
    }
    calendar->days[at] = try;
    return true;
}

int calendar_streak(const struct calendar *calendar, int day)
{
    int count = count_up_to(calendar, day), streak = 0;
    while (streak < count && calendar->days[count - 1 - streak].day == day - streak)
        streak++;
    return streak;
}
