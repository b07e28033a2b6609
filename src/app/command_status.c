/*
 * `snakemux status`. tmux runs it every few seconds and expands what it prints, so it only reads
 * one file, and its line has no '#' or '%'. With a clock, that fits the default
 * status-right-length.
 */
#include "app/commands.h"

#include "store/days.h"

#include <stdio.h>

int command_status(struct invocation *invocation, struct error *error)
{
    static const char *const left[2][2] = {{"to do: daily, puzzle", "to do: daily"},
                                           {"to do: puzzle", "all done"}};
    (void)invocation;
    struct calendar calendar;
    if (!days_load(&calendar, error)) {
        puts("snakemux: cannot read daily file"); /* tmux shows no standard error. */
        return -1;
    }
    int today = days_local(time(NULL)), streak = calendar_current_streak(&calendar, today);
    bool played = calendar_find(&calendar, today)->day != 0;
    bool solved = calendar_find_solved(&calendar, today)->day != 0;
    calendar_close(&calendar);
    if (streak)
        printf("streak %d, ", streak);
    puts(left[played][solved]);
    return 0;
}
