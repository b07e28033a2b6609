/* A puzzle's moves are all that is kept: an undo plays the rest of them again. */
#include "scenes/puzzle_scene.h"

#include "base/clock.h"
#include "game/refusal.h"
#include "pilot/puzzle_maker.h"
#include "scenes/puzzle_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void tick(struct scene *scene, struct context *context)
{
    (void)context;
    struct response *response = &((struct puzzle_scene *)scene)->response;
    response->beat++;
    scene->due_ms = response->beat < response->beats ? scene->due_ms + MOMENT_BEAT_MS : CLOCK_NEVER;
}

/* Sets the path and the position from the record, passing over any move that cannot be made. */
static void follow_record(struct puzzle_scene *self)
{
    struct buffer wanted = {0};
    size_t length = 0;
    buffer_add_text(&wanted, buffer_text(&self->record.moves));
    for (size_t i = 0; i < wanted.length; i++) {
        if (wanted.data[i] != *PUZZLE_BACK)
            wanted.data[length++] = wanted.data[i];
        else if (length > 0)
            length--;
    }
    self->position = self->puzzle->start;
    buffer_clear(&self->path);
    for (size_t i = 0; i < length; i++)
        if (puzzle_move(self->puzzle, &self->position, wanted.data[i]))
            buffer_add(&self->path, &wanted.data[i], 1);
    buffer_close(&wanted);
}

/* Goes back to the path's first `count` moves, in a way that undo can reverse. */
static void go_back_to(struct puzzle_scene *self, size_t count)
{
    for (size_t i = count; i < self->path.length; i++)
        buffer_add_text(&self->record.moves, PUZZLE_BACK);
    follow_record(self);
}

static void undo(struct puzzle_scene *self)
{
    struct buffer *moves = &self->record.moves;
    if (moves->length == 0)
        return;
    moves->length--;
    while (moves->length > 0 && moves->data[moves->length] == *PUZZLE_BACK &&
           moves->data[moves->length - 1] == *PUZZLE_BACK)
        moves->length--;
    moves->data[moves->length] = '\0';
    follow_record(self);
}

/* A try that has been solved is over, and the next owes nothing to its hints. */
static void restart(struct puzzle_scene *self)
{
    if (puzzle_scene_is_solved(self)) {
        self->record.hints = 0;
        buffer_clear(&self->record.moves);
        buffer_clear(&self->path);
    }
    go_back_to(self, 0);
}

static bool play(struct puzzle_scene *self, char letter)
{
    bool made = puzzle_move(self->puzzle, &self->position, letter);
    buffer_add(&self->record.moves, &letter, made);
    buffer_add(&self->path, &letter, made);
    return made;
}

static void bump(struct puzzle_scene *self, enum direction way)
{
    struct response *response = &self->response;
    struct refusal refusal = refusal_explain(self->puzzle, &self->position, way);
    snprintf(response->remark, sizeof response->remark, "%s", refusal.words ? refusal.words : "");
    memcpy(response->lit, refusal.causes, sizeof response->lit);
    response->bumps = true;
    response->way = way;
    response->beats =
        memchr(refusal.causes, true, sizeof refusal.causes) ? LIGHT_BEATS : BUMP_BEATS;
}

static struct advice *consult(struct puzzle_scene *self, struct position position)
{
    struct advice *advice = &self->advice;
    if (memcmp(&advice->position, &position, sizeof position) != 0) {
        buffer_clear(&advice->moves);
        advice->position = position;
        advice->result = solver_solve(self->puzzle, position, &advice->moves);
    }
    return advice;
}

static struct position position_after(const struct puzzle_scene *self, size_t moves)
{
    struct position position = self->puzzle->start;
    for (size_t i = 0; i < moves; i++)
        puzzle_move(self->puzzle, &position, self->path.data[i]);
    return position;
}

/* Goes back from a dead end to just before the move that lost the puzzle, and lights that move. */
static void undo_mistake(struct puzzle_scene *self)
{
    struct response *response = &self->response;
    size_t sound = 0, lost = self->path.length; /* All that follows a lost position is lost. */
    while (lost - sound > 1) {
        size_t middle = sound + (lost - sound) / 2;
        if (consult(self, position_after(self, middle))->result == SOLVER_UNSOLVABLE)
            lost = middle;
        else
            sound = middle;
    }
    snprintf(response->remark, sizeof response->remark, "Dead end: back %zu",
             self->path.length - sound);
    response->way = (enum direction)position_after(self, lost).heading;
    response->lit[board_neighbour(&self->puzzle->game.board, position_after(self, sound).snake[0],
                                  response->way)] = true;
    response->beats = LIGHT_BEATS;
    go_back_to(self, sound);
}

/* Makes the next move of a shortest solution, or undoes a mistake. False if it does neither. */
static bool hint(struct puzzle_scene *self, bool may_warn)
{
    struct advice *advice = consult(self, self->position);
    bool costs = self->par && !self->record.hints && self->record.stars < PUZZLE_STARS;
    if (advice->result == SOLVER_PAST_BOUND) {
        snprintf(self->response.remark, sizeof self->response.remark, "Too big for hints");
        return false;
    }
    if (costs && may_warn) {
        self->scene.warns = true;
        return false;
    }
    self->record.hints++;
    if (advice->result == SOLVER_SOLVED) {
        play(self, advice->moves.data[0]);
        buffer_drop(&advice->moves, 1);
        advice->position = self->position;
    } else {
        undo_mistake(self);
    }
    return true;
}

/* Counts the stars of a solution, and chooses its prize by what it completes. */
static void reward(struct puzzle_scene *self)
{
    int before = self->record.stars, number = self->puzzle->number;
    self->record.stars = MAX(before, puzzle_scene_stars(self));
    self->response = (struct response){.prize = PRIZE_STARS, .beats = SLIDE_BEATS + MOMENT_BEATS};
    if (!number || self->record.stars == before)
        return;
    self->course.records[number - 1].stars = self->record.stars;
    struct course_tally whole = course_tally(&self->course, COURSE_WHOLE);
    if (whole.stars == COURSE_STARS || (!before && !whole.unsolved))
        self->response.prize = PRIZE_CROWN;
    else if (!before && !course_tally(&self->course, puzzle_scene_chapter(self)).unsolved)
        self->response.prize = PRIZE_FLAG;
}

/* A solved puzzle is stored as its stars alone, or as its day's result, so that it opens afresh. */
static void keep(const struct puzzle_scene *self, struct context *context)
{
    int day = self->record.day;
    struct write_job job = {WRITE_PUZZLE, self->record.id, .puzzle = {self->record.id, .day = day}};
    if (!puzzle_scene_is_solved(self)) {
        job.puzzle.hints = self->record.hints;
        buffer_add_text(&job.puzzle.moves, buffer_text(&self->record.moves));
    } else if (day) {
        job = (struct write_job){WRITE_SOLVED, (uint64_t)day,
                                 .solved = {day, puzzle_scene_stars(self), (int)self->path.length,
                                            self->par, .hints = self->record.hints}};
    } else {
        job.puzzle.stars = puzzle_scene_stars(self);
    }
    context->notice.text[0] = '\0';
    write_queue_add(&context->writes, job);
}

/* For a key that acts on the position. False if it has changed nothing that is stored. */
static bool act(struct puzzle_scene *self, const struct context *context, enum action action)
{
    bool may_warn = !self->scene.warns &&
                    !calendar_find_solved(&context->records.calendar, self->record.day)->day;
    self->scene.warns = false;
    self->response = (struct response){0};
    if (action == ACTION_STEP)
        return hint(self, may_warn);
    if (action == ACTION_REPLAY) {
        restart(self);
    } else if (action == ACTION_LETTER) {
        undo(self);
    } else if (!play(self, PUZZLE_MOVES[action])) {
        bump(self, (enum direction)action);
        return false;
    }
    return true;
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    struct puzzle_scene *self = (struct puzzle_scene *)scene;
    enum action action = event->action;
    int letter = action == ACTION_LETTER ? event->letter : 0;
    bool moves = (action <= ACTION_LEFT || action == ACTION_STEP) && !puzzle_scene_is_solved(self);
    if (event->kind != UI_KEY)
        return;
    if (letter == 'n' || action == ACTION_CONFIRM)
        context->next = (struct destination){
            GO_PUZZLE,
            .puzzle = letter == 'n' || puzzle_scene_is_solved(self) ? puzzle_scene_next(self) : 0};
    if (!moves && letter != 'u' && action != ACTION_REPLAY)
        return;
    if (act(self, context, action))
        keep(self, context);
    if (puzzle_scene_is_solved(self))
        reward(self);
    scene->due_ms = self->response.beats ? context->now_ms + MOMENT_BEAT_MS : CLOCK_NEVER;
}

static void close_scene(struct scene *scene)
{
    struct puzzle_scene *self = (struct puzzle_scene *)scene;
    buffer_close(&self->record.moves);
    buffer_close(&self->path);
    buffer_close(&self->advice.moves);
    free(self->puzzle);
}

/* Loads the puzzle, and finds its par. Fails if it has no solution. */
static bool load(struct puzzle_scene *self, const struct context *context,
                 const struct destination *to, struct error *error)
{
    const struct level *level = &self->puzzle->level;
    if (self->record.day)
        puzzle_make_daily(self->puzzle, self->record.day);
    else if (to->puzzle)
        puzzle_built_in(self->puzzle, to->puzzle);
    else if (!context->storage->load_puzzle(self->puzzle, to->text, error))
        return false;
    const struct advice *advice = consult(self, self->puzzle->start);
    self->par = (int)advice->moves.length;
    return advice->result != SOLVER_UNSOLVABLE ||
           FAIL(error, "%s:%d: this puzzle has no solution", level->file, level->start_line);
}

/* What has yet to be written is newer than what is on the disk. */
static bool recall(struct puzzle_scene *self, struct context *context)
{
    const struct write_job *job = write_queue_find(&context->writes, WRITE_PUZZLE, self->record.id);
    if (!job)
        return context->storage->recall_puzzles(&self->record, 1, &context->notice);
    self->record.stars = job->puzzle.stars;
    self->record.hints = job->puzzle.hints;
    buffer_add_text(&self->record.moves, buffer_text(&job->puzzle.moves));
    return true;
}

struct scene *puzzle_scene_new(struct context *context, const struct destination *to,
                               struct error *error)
{
    static const struct scene_kind kind = {
        .draw = puzzle_view_draw, .hear = hear, .tick = tick, .close = close_scene};
    if (to->kind == GO_PUZZLE && !to->puzzle && !to->text)
        return puzzle_list_new(context);
    struct puzzle_scene *self = scene_new(&kind, sizeof *self);
    self->puzzle = alloc_zeroed(1, sizeof *self->puzzle);
    if (to->kind == GO_DAILY_PUZZLE)
        self->scene.puzzle_day = self->record.day = to->day ? to->day : context->records.today;
    if (!load(self, context, to, error)) {
        close_scene(&self->scene);
        free(self);
        return NULL;
    }
    self->record.id = self->puzzle->id;
    self->scene.mode = &puzzle_mode;
    self->scene.keys = "Arrows, WASD or hjkl move; u undoes; r restarts\n"
                       ". is a hint: the next move, or back to your mistake\n"
                       "Enter lists the course, in which n skips to the next\n"
                       "Esc opens the menu; q quits, and every move is saved";
    course_load(&self->course, context->storage->recall_puzzles, &context->notice);
    bool recalled = recall(self, context);
    follow_record(self);
    if (puzzle_scene_is_solved(self)) /* Only a file that was written by hand has it so. */
        reward(self);
    self->response.beat = self->response.beats;
    if (recalled) /* The list opens on the puzzle that was stored last. */
        keep(self, context);
    return &self->scene;
}
