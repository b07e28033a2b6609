/* One puzzle in play. Its moves are all that is kept: an undo plays the rest of them again. */
#include "draw/line.h"
#include "draw/overlay.h"
#include "draw/room.h"
#include "pilot/solver.h"
#include "scenes/layout.h"
#include "scenes/puzzle_list.h"

#include <stdlib.h>
#include <string.h>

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
    int par;            /* or 0 if it is past the solver's bound */
    const char *remark; /* on the last key, or null */
};

static bool is_solved(const struct puzzle_scene *self)
{
    return puzzle_is_solved(self->puzzle, &self->position);
}

static int stars_earned(const struct puzzle_scene *self)
{
    return puzzle_stars((int)self->path.length, self->par, self->record.hinted);
}

static bool is_stuck(const struct puzzle_scene *self)
{
    struct position trial = self->position;
    for (const char *move = PUZZLE_MOVES; *move; move++)
        if (puzzle_move(self->puzzle, &trial, *move))
            return false;
    return true;
}

static void describe(const struct puzzle_scene *self, const struct context *context,
                     struct frame *frame)
{
    if (is_solved(self))
        line_add(frame, "Solved %s", puzzle_list_stars(stars_earned(self)));
    line_add(frame, "Moves %zu", self->path.length);
    if (self->par)
        line_add(frame, "par %d", self->par);
    line_set_hints(frame, is_solved(self)
                              ? "Enter next,r again,Esc menu,q quit"
                              : "u undo,? help,r restart,. hint,n skip,Enter list,q quit");
    if (is_solved(self) || *context_notice(context))
        return;
    if (self->remark || is_stuck(self))
        line_add(frame, "%s", self->remark ? self->remark : "Stuck");
    else if (!self->path.length || context->columns >= LINE_ROOMY_COLUMNS)
        line_add(frame, "%s", self->puzzle->level.name);
}

static void draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    const struct puzzle_scene *self = (const struct puzzle_scene *)scene;
    const struct painter painter = {frame, context->settings.theme, &self->puzzle->game.board, 0};
    bool fits = layout_zoomed_frame(context, frame, layout_board(painter.board));
    describe(self, context, frame);
    if (!fits)
        return;
    const struct game *game = room_paint(&painter, self->puzzle, &self->position);
    if (!is_solved(self) || context->covered)
        return;
    struct card card = {"SOLVED", painter.theme->triumph, .footer = "Enter next   r again",
                        .note = ""};
    card_add(&card, "Stars", "%s", puzzle_list_stars(stars_earned(self)));
    card_add(&card, self->record.hinted ? "Moves, with a hint" : "Moves", "%zu", self->path.length);
    card_draw(&card, &painter, game);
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
    if (is_solved(self)) {
        self->record.hinted = false;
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

/* Makes the next move of a shortest solution or, where there is none, takes the last one back. */
static void hint(struct puzzle_scene *self)
{
    struct advice *advice = consult(self, self->position);
    if (advice->result != SOLVER_PAST_BOUND)
        self->record.hinted = true;
    if (advice->result == SOLVER_SOLVED) {
        play(self, advice->moves.data[0]);
        buffer_drop(&advice->moves, 1);
        advice->position = self->position;
    } else if (advice->result == SOLVER_UNSOLVABLE) {
        go_back_to(self, self->path.length - 1); /* The start has a solution. */
        self->remark = "Dead end: undone";
    } else {
        self->remark = "Too big for hints";
    }
}

/* A solved puzzle is stored as its stars alone, so that it opens afresh. */
static void keep(const struct puzzle_scene *self, struct context *context)
{
    struct puzzle_record kept = {.id = self->record.id};
    if (is_solved(self)) {
        kept.stars = stars_earned(self);
    } else {
        kept.hinted = self->record.hinted;
        buffer_add_text(&kept.moves, buffer_text(&self->record.moves));
    }
    context->notice.text[0] = '\0';
    write_queue_add(&context->writes, (struct write_job){WRITE_PUZZLE, kept.id, .puzzle = kept});
}

/* False if the key has changed nothing that is stored. */
static bool press(struct puzzle_scene *self, struct context *context, const struct ui_event *event)
{
    int next = self->puzzle->number % PUZZLE_COUNT ? self->puzzle->number + 1 : 0;
    int letter = event->action == ACTION_LETTER ? event->letter : 0;
    self->remark = NULL;
    if (event->action <= ACTION_LEFT)
        return play(self, PUZZLE_MOVES[event->action]);
    if (letter == 'u') {
        undo(self);
    } else if (event->action == ACTION_REPLAY) {
        restart(self);
    } else if (event->action == ACTION_STEP && !is_solved(self)) {
        hint(self);
        return self->advice.result != SOLVER_PAST_BOUND;
    } else {
        if (letter == 'n' || event->action == ACTION_CONFIRM)
            context->next = (struct destination){
                GO_PUZZLE, .puzzle = letter == 'n' || is_solved(self) ? next : 0};
        return false;
    }
    return true;
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    struct puzzle_scene *self = (struct puzzle_scene *)scene;
    if (event->kind == UI_KEY && press(self, context, event))
        keep(self, context);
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
    if (to->puzzle)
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
    self->record.hinted = job->puzzle.hinted;
    buffer_add_text(&self->record.moves, buffer_text(&job->puzzle.moves));
    return true;
}

struct scene *puzzle_scene_new(struct context *context, const struct destination *to,
                               struct error *error)
{
    static const struct scene_kind kind = {.draw = draw, .hear = hear, .close = close_scene};
    if (!to->puzzle && !to->text)
        return puzzle_list_new(context);
    struct puzzle_scene *self = scene_new(&kind, sizeof *self);
    self->puzzle = alloc_zeroed(1, sizeof *self->puzzle);
    if (!load(self, context, to, error)) {
        close_scene(&self->scene);
        free(self);
        return NULL;
    }
    self->record.id = self->puzzle->id;
    self->scene.mode = &puzzle_mode;
    self->scene.keys = "Arrows, WASD or hjkl move; u undoes; r restarts\n"
                       ". makes the next move for you, as a hint\n"
                       "n skips to the next puzzle; Enter lists them all\n"
                       "Esc opens the menu; q quits, and every move is saved";
    bool recalled = recall(self, context);
    follow_record(self);
    if (recalled) /* The list opens on the puzzle that was stored last. */
        keep(self, context);
    return &self->scene;
}
