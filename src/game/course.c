#include "game/course.h"

#include "base/alloc.h"

#include <stdlib.h>

const char *const course_chapters[PUZZLE_CHAPTERS] = {"Apples", "The pair", "Crates", "Doors",
                                                      "Water"};

/*
 * It keeps each chapter's own order, and brings every piece within the first ten. Both orders are a
 * model's estimate of difficulty, not the result of trials with people. Most rooms were found by a
 * computer search for the idea that their file in conf/puzzles gives away in a comment, and
 * tests/unit/pilot/test_solver.c shows that each needs its chapter's piece.
 */
static const int order[PUZZLE_COUNT] = {1,  2,  7,  13, 14, 19, 8,  25, 20, 3,  15, 9,  26, 21, 4,
                                        16, 27, 22, 10, 17, 5,  11, 28, 6,  12, 23, 18, 29, 24, 30};

bool course_load(struct course *course,
                 bool (*recall)(struct puzzle_record *records, int count, struct error *error),
                 struct error *error)
{
    struct puzzle *puzzle = alloc_zeroed(1, sizeof *puzzle);
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        puzzle_built_in(puzzle, i + 1);
        course->records[i] = (struct puzzle_record){.id = puzzle->id};
    }
    free(puzzle);
    bool recalled = recall(course->records, PUZZLE_COUNT, error);
    for (int i = 0; i < PUZZLE_COUNT; i++)
        buffer_close(&course->records[i].moves);
    return recalled;
}

struct course_tally course_tally(const struct course *course, int chapter)
{
    struct course_tally tally = {0};
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        if (chapter == COURSE_WHOLE || i / CHAPTER_PUZZLES == chapter) {
            tally.stars += course->records[i].stars;
            tally.unsolved += !course->records[i].stars;
        }
    }
    return tally;
}

int course_next(const struct course *course, int number)
{
    static const int enough[] = {1, PUZZLE_STARS};
    int first = 0;
    for (int i = 0; i < PUZZLE_COUNT; i++)
        first = order[i] == number ? i + 1 : first;
    for (int round = 0; round < COUNT(enough); round++) {
        for (int i = 0; i < PUZZLE_COUNT; i++) {
            int next = order[(first + i) % PUZZLE_COUNT];
            if (next != number && course->records[next - 1].stars < enough[round])
                return next;
        }
    }
    return 0;
}
