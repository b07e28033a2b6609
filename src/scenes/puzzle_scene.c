/* One puzzle in play. Its moves are all that is kept: an undo plays the rest of them again. */
#include "draw/line.h"
#include "draw/overlay.h"
#include "pilot/solver.h"
#include "scenes/layout.h"
#include "scenes/puzzle_list.h"

#include <stdlib.h>

struct puzzle_scene {
    struct scene scene;
    struct puzzle *puzzle;
    struct puzzle_record record;
    struct position position; /* after the record's moves */
    int par;                  /* or 0 if it is past the solver's bound */
    const char *remark;       /* on the last key, or null */
};

static bool is_solved(const struct puzzle_scene *self)
{
    return puzzle_is_solved(self->puzzle, &self->position);
}

static int stars_earned(const struct puzzle_scene *self)
{
    return puzzle_stars((int)self->record.moves.length, self->par, self->record.hinted);
}

static bool is_stuck(const struct puzzle_scene *self)
{
    struct position trial = self->position;
    for (const char *move = PUZZLE_MOVES; *move; move++)
        if (puzzle_move(self->puzzle, &trial, *move))
            return false;
    return true;
}

static void paint_tiles(const struct puzzle_scene *self, const struct painter *painter)
{
    for (int cell = 0; cell < board_cells(painter->board); cell++) {
        struct point at = paint_place(painter, cell);
        enum tile tile = puzzle_tile(self->puzzle, &self->position, cell);
        bool shut = puzzle_is_shut(self->puzzle, &self->position, cell);
        if (tile == TILE_EXIT)
            paint_figure(painter, at, shut ? FIGURE_EXIT_SHUT : FIGURE_EXIT);
        else if (tile == TILE_DOOR)
            paint_figure(painter, at, shut ? FIGURE_DOOR : FIGURE_DOOR_OPEN);
        else if (tile == TILE_CRATE)
            paint_figure(painter, at, FIGURE_CRATE);
        else if (tile == TILE_PLATE)
            paint_figure(painter, at, FIGURE_PLATE);
        else if (tile == TILE_WATER)
            paint_figure(painter, at, FIGURE_WATER);
    }
}

/* The body hides what it lies on, so it takes another colour on a plate and in the water. */
static void tint_body(const struct puzzle_scene *self, const struct painter *painter)
{
    const struct theme *theme = painter->theme;
    for (int behind = 1; behind < self->position.length && !theme->only_tone; behind++) {
        struct point at = paint_place(painter, self->position.snake[behind]);
        enum tile tile = puzzle_tile(self->puzzle, &self->position, self->position.snake[behind]);
        if (tile == TILE_PLATE || tile == TILE_WATER)
            canvas_at(&painter->frame->canvas, at.x, at.y)->colour =
                tile == TILE_PLATE ? theme->figures[FIGURE_PLATE] : theme->snakes[1].stripes[0];
    }
}

static void describe(const struct puzzle_scene *self, const struct context *context,
                     struct frame *frame)
{
    if (is_solved(self))
        line_add(frame, "Solved %s", puzzle_list_stars(stars_earned(self)));
    line_add(frame, "Moves %zu", self->record.moves.length);
    if (self->par)
        line_add(frame, "par %d", self->par);
    line_set_hints(frame, is_solved(self)
                              ? "Enter next,r again,Esc menu,q quit"
                              : "u undo,? help,r restart,. hint,n skip,Enter list,q quit");
    if (is_solved(self) || context->notice.text[0])
        return;
    if (self->remark || is_stuck(self))
        line_add(frame, "%s", self->remark ? self->remark : "Stuck");
    else if (!self->record.moves.length || context->columns >= LINE_ROOMY_COLUMNS)
        line_add(frame, "%s", self->puzzle->level.name);
}

static void draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    const struct puzzle_scene *self = (const struct puzzle_scene *)scene;
    const struct painter painter = {frame, context->settings.theme, &self->puzzle->game.board};
    bool fits = layout_zoomed_frame(context, frame, layout_board(painter.board));
    describe(self, context, frame);
    if (!fits)
        return;
    const struct game *game = puzzle_game(self->puzzle, &self->position);
    paint_field(&painter);
    paint_walls(&painter);
    paint_tiles(self, &painter);
    paint_pieces(&painter, game);
    tint_body(self, &painter);
    if (!is_solved(self) || context->covered)
        return;
    struct card card = {"SOLVED", painter.theme->triumph, .footer = "Enter next   r again",
                        .note = ""};
    card_add(&card, "Stars", "%s", puzzle_list_stars(stars_earned(self)));
    card_add(&card, self->record.hinted ? "Moves, with a hint" : "Moves", "%zu",
             self->record.moves.length);
    card_draw(&card, &painter, game);
}

/* Keeps the first `count` moves, or as many of them as can be made. */
static void rewind_to(struct puzzle_scene *self, size_t count)
{
    struct buffer *moves = &self->record.moves, kept = {0};
    self->position = self->puzzle->start;
    while (kept.length < count &&
           puzzle_move(self->puzzle, &self->position, moves->data[kept.length]))
        buffer_add(&kept, &moves->data[kept.length], 1);
    buffer_close(moves);
    *moves = kept;
}

static bool play(struct puzzle_scene *self, char letter)
{
    bool made = puzzle_move(self->puzzle, &self->position, letter);
    buffer_add(&self->record.moves, &letter, made);
    return made;
}

/* Makes the next move of a shortest solution or, where there is none, takes the last one back. */
static void hint(struct puzzle_scene *self)
{
    struct buffer moves = {0};
    enum solver_result result = solver_solve(self->puzzle, self->position, &moves);
    self->record.hinted |= result != SOLVER_PAST_BOUND;
    if (result == SOLVER_SOLVED) {
        play(self, moves.data[0]);
    } else if (result == SOLVER_UNSOLVABLE) {
        rewind_to(self, self->record.moves.length - 1); /* The start has a solution. */
        self->remark = "Dead end: undone";
    } else {
        self->remark = "Too big for hints";
    }
    buffer_close(&moves);
}

/* A solved puzzle is stored as its stars alone, so that it opens afresh. */
static void keep(const struct puzzle_scene *self, struct context *context)
{
    struct puzzle_record solved = {.id = self->record.id, .stars = stars_earned(self)};
    context->notice.text[0] = '\0';
    context->storage->keep_puzzle(is_solved(self) ? &solved : &self->record, &context->notice);
}

/* False if the key has changed nothing that is stored. */
static bool press(struct puzzle_scene *self, struct context *context, const struct ui_event *event)
{
    int next = self->puzzle->number ? self->puzzle->number + 1 : 0;
    int letter = event->action == ACTION_LETTER ? event->letter : 0;
    self->remark = NULL;
    if (event->action <= ACTION_LEFT)
        return play(self, PUZZLE_MOVES[event->action]);
    if (letter == 'u') {
        rewind_to(self, MAX(self->record.moves.length, 1) - 1);
    } else if (event->action == ACTION_REPLAY) {
        self->record.hinted &= !is_solved(self);
        rewind_to(self, 0);
    } else if (event->action == ACTION_STEP && !is_solved(self)) {
        hint(self);
    } else {
        if (letter == 'n' || event->action == ACTION_CONFIRM)
            puzzle_list_go(context, letter == 'n' || is_solved(self) ? next : 0);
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
    free(self->puzzle);
}

/* Fails if there is no solution. */
static bool find_par(struct puzzle *puzzle, int *par, struct error *error)
{
    struct buffer moves = {0};
    enum solver_result result = solver_solve(puzzle, puzzle->start, &moves);
    *par = (int)moves.length;
    buffer_close(&moves);
    return result != SOLVER_UNSOLVABLE || FAIL(error, "%s:%d: this puzzle has no solution",
                                               puzzle->level.file, puzzle->level.start_line);
}

struct scene *puzzle_scene_new(struct context *context, const char *operand, struct error *error)
{
    static const struct scene_kind kind = {.draw = draw, .hear = hear, .close = close_scene};
    if (!operand)
        return puzzle_list_new(context);
    struct puzzle *puzzle = alloc_zeroed(1, sizeof *puzzle);
    int par;
    if (!context->storage->load_puzzle(puzzle, operand, error) || !find_par(puzzle, &par, error)) {
        free(puzzle);
        return NULL;
    }
    struct puzzle_scene *self = scene_new(&kind, sizeof *self);
    *self = (struct puzzle_scene){self->scene, puzzle, .record = {.id = puzzle->id}, .par = par};
    self->scene.mode = &puzzle_mode;
    self->scene.keys = "Arrows, WASD or hjkl move; u undoes; r restarts\n"
                       ". makes the next move for you, as a hint\n"
                       "n skips to the next puzzle; Enter lists them all\n"
                       "Esc opens the menu; q quits, and every move is saved";
    bool recalled = context->storage->recall_puzzles(&self->record, 1, &context->notice);
    rewind_to(self, self->record.moves.length);
    if (recalled) /* The list opens on the puzzle that was stored last. */
        keep(self, context);
    return &self->scene;
}
