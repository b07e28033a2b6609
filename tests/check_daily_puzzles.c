/*
 * check_daily_puzzles [FIRST_DAY [DAYS]]
 *
 * Checks the puzzles of those days, or of the three years from 2027, for flaws and for repeats.
 * Prints each that fails, and then par and the CPU time to make and solve one, by weekday.
 */
#include "puzzle_check.h"

#include "base/alloc.h"
#include "game/daily.h"
#include "pilot/puzzle_maker.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { NEW_YEAR_2027 = 20819, THREE_YEARS = 1096, WEEK = 7 };

struct spread {
    int count, least, most;
    long sum;
};

static void add(struct spread *spread, int value)
{
    spread->least = spread->count++ ? MIN(spread->least, value) : value;
    spread->most = MAX(spread->most, value);
    spread->sum += value;
}

static void print_spread(const char *name, struct spread spread)
{
    printf("  %s %d to %d, mean %ld", name, spread.least, spread.most,
           spread.sum / MAX(spread.count, 1));
}

int main(int argc, char **argv)
{
    static const char *const weekdays[WEEK] = {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
    static struct puzzle puzzle;
    long first = argc > 1 ? strtol(argv[1], NULL, 10) : NEW_YEAR_2027;
    long days = argc > 2 ? strtol(argv[2], NULL, 10) : THREE_YEARS;
    if (first < 1 || days < 1 || days - 1 > DAILY_LAST_DAY - first) {
        fprintf(stderr, "usage: check_daily_puzzles [FIRST_DAY [DAYS]], with days from 1970\n");
        return 2;
    }
    uint64_t *likenesses = alloc_zeroed((size_t)days, sizeof *likenesses);
    struct spread pars[WEEK] = {{0}}, times[WEEK] = {{0}};
    int flawed = 0, repeats = 0;
    for (int i = 0; i < days; i++) {
        int day = (int)first + i, weekday = (day + 3) % WEEK;
        clock_t start = clock();
        puzzle_make_daily(&puzzle, day);
        add(&pars[weekday], puzzle_least_moves(&puzzle));
        add(&times[weekday], (int)((clock() - start) * 1000 / CLOCKS_PER_SEC));
        unsigned flaws = puzzle_flaws(&puzzle);
        bool repeat = false;
        likenesses[i] = puzzle_likeness(&puzzle);
        for (int earlier = 0; earlier < i; earlier++)
            repeat |= likenesses[earlier] == likenesses[i];
        flawed += flaws != 0;
        repeats += repeat;
        if (flaws || repeat) {
            struct buffer text = {0};
            puzzle_print(&puzzle, &text);
            printf("; flaws %#x%s\n%s", flaws, repeat ? ", a repeat" : "", text.data);
            buffer_close(&text);
        }
    }
    for (int weekday = 0; weekday < WEEK; weekday++) {
        printf("%s", weekdays[weekday]);
        print_spread("par", pars[weekday]);
        print_spread("ms", times[weekday]);
        printf("\n");
    }
    printf("%ld days, %d flawed, %d repeats\n", days, flawed, repeats);
    free(likenesses);
    return flawed || repeats;
}
