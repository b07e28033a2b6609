/* One puzzle in play, as its two files share it: puzzle_scene.c plays, and puzzle_view.c draws. */
#ifndef SCENES_PUZZLE_SCENE_H
#define SCENES_PUZZLE_SCENE_H

#include "draw/moment.h"
#include "game/course.h"
#include "pilot/solver.h"
#include "scenes/scene.h"

/* In a moment's beats. A solved puzzle's card comes once the snake has slid into the exit. */
enum { SLIDE_BEATS = 4, BUMP_BEATS = 3 };

/* A cause blinks three times. */
enum { LIT_BEATS = 3, BLINK_BEATS = 5, LIGHT_BEATS = 2 * BLINK_BEATS + LIT_BEATS };

/* What the last key has brought about, besides a position. */
struct response {
    char remark[40];
    bool bumps;
    enum direction way;         /* of that bump, or of the mistake that a hint has undone */
    bool lit[PUZZLE_MAX_CELLS]; /* the cells that blink */
    enum prize prize;           /* of a solution */
    int beat, beats;            /* passed, and in all */
};

struct puzzle_scene {
    struct scene scene;
    struct puzzle *puzzle;
    struct puzzle_record record;
    struct buffer path;       /* the record's moves, without those that were taken back */
    struct position position; /* at its end */
    /* The solver's last answer, which can take long, and the position for which it holds. */
    struct advice {
        struct position position;
        enum solver_result result;
        struct buffer moves;
    } advice;
    int par; /* or 0 if it is past the solver's bound */

    struct course course;
    struct response response;
};

static inline bool puzzle_scene_is_solved(const struct puzzle_scene *self)
{
    return puzzle_is_solved(self->puzzle, &self->position);
}

static inline int puzzle_scene_stars(const struct puzzle_scene *self)
{
    return puzzle_stars((int)self->path.length, self->par, self->record.hints > 0);
}

static inline int puzzle_scene_chapter(const struct puzzle_scene *self)
{
    return (self->puzzle->number - 1) / CHAPTER_PUZZLES;
}

/* Where a skip leads, and Enter once it is solved: to a number, or with 0 to the list. */
static inline int puzzle_scene_next(const struct puzzle_scene *self)
{
    bool ends = !self->puzzle->number || self->response.prize == PRIZE_CROWN;
    return ends ? 0 : course_next(&self->course, self->puzzle->number);
}

void puzzle_view_draw(const struct scene *scene, const struct context *context,
                      struct frame *frame);

#endif
