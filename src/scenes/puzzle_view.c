/* What a puzzle in play looks like: the text line, the room, and the card of a solution. */
#include "draw/line.h"
#include "draw/overlay.h"
#include "draw/room.h"
#include "gfx/label.h"
#include "scenes/layout.h"
#include "scenes/puzzle_scene.h"

#include <stdio.h>

/* What a daily puzzle's card needs for its line to share, in terminal cells. */
enum { DAILY_CARD_COLUMNS = 46, DAILY_CARD_ROWS = CARD_ROWS + 3 };

static bool is_stuck(const struct puzzle_scene *self)
{
    struct position trial = self->position;
    for (const char *move = PUZZLE_MOVES; *move; move++)
        if (puzzle_move(self->puzzle, &trial, *move))
            return false;
    return true;
}

/* Zeroed, unless this is a day's puzzle that has been solved. */
static const struct solved_day *day_result(const struct puzzle_scene *self,
                                           const struct context *context)
{
    return calendar_find_solved(&context->records.calendar, self->record.day);
}

static void describe(const struct puzzle_scene *self, const struct context *context,
                     struct frame *frame)
{
    const char *remark = self->response.remark;
    if (self->scene.warns) {
        line_add(frame, "A hint costs the third star");
        line_set_hints(frame, ". again takes it");
        return;
    }
    if (puzzle_scene_is_solved(self))
        line_add(frame, "Solved %s", puzzle_star_row(puzzle_scene_stars(self)));
    line_add(frame, "Moves %zu", self->path.length);
    if (self->par)
        line_add(frame, "par %d", self->par);
    if (puzzle_scene_is_solved(self)) {
        line_set_hints(frame, puzzle_scene_next(self) ? "Enter next,r again,Esc menu,q quit"
                                                      : "Enter list,r again,Esc menu,q quit");
        return;
    }
    line_set_hints(frame, self->puzzle->number
                              ? "u undo,? help,r restart,. hint,n skip,Enter list,q quit"
                              : "u undo,? help,r restart,. hint,Esc menu,q quit");
    if (*remark || is_stuck(self))
        line_add(frame, "%s", *remark ? remark : "Stuck");
    else if (!self->path.length || context->columns >= LINE_ROOMY_COLUMNS)
        line_add(frame, "%s%s", self->puzzle->level.name,
                 day_result(self, context)->day ? " ✓" : "");
}

static void draw_card(const struct puzzle_scene *self, const struct context *context,
                      const struct painter *painter, int beat)
{
    const struct solved_day *first = day_result(self, context);
    struct string share = calendar_share_solved(&context->records.calendar, self->record.day);
    int stars = puzzle_scene_stars(self), moves = (int)self->path.length;
    int total = course_tally(&self->course, COURSE_WHOLE).stars;
    enum prize prize = self->response.prize;
    struct card card = {.moment = {prize, stars, beat},
                        .note = share.text,
                        .footer = puzzle_scene_next(self) ? "Enter next   r again"
                                                          : "Enter list   r again"};
    if (prize == PRIZE_FLAG)
        snprintf(card.title, sizeof card.title, "%s: all solved",
                 course_chapters[puzzle_scene_chapter(self)]);
    else if (prize == PRIZE_CROWN)
        snprintf(card.title, sizeof card.title, "EVERY %s",
                 total == COURSE_STARS ? "STAR WON" : "PUZZLE SOLVED");
    else if (first->day && (first->moves != moves || first->hints != self->record.hints))
        snprintf(card.title, sizeof card.title, "SOLVED AGAIN");
    else
        snprintf(card.title, sizeof card.title, "%s", stars == PUZZLE_STARS ? "PERFECT" : "SOLVED");
    if (prize != PRIZE_STARS)
        card_add(&card, "This puzzle", "%s", puzzle_star_row(stars));
    card_add(&card, self->record.hints ? "Moves, with a hint" : "Moves", "%d", moves);
    if (self->par && moves > self->par)
        card_add(&card, "Par", "%d", self->par);
    if (self->puzzle->number)
        card_add(&card, "Stars", "%d of %d", total, COURSE_STARS);
    if (stars == PUZZLE_STARS || prize != PRIZE_STARS)
        moment_draw_confetti(painter, beat);
    card_draw(&card, painter, NULL);
}

/* The head is in the exit, and the body follows it. */
static void draw_solved(const struct puzzle_scene *self, const struct context *context,
                        const struct painter *painter)
{
    int beat = context->covered ? SLIDE_BEATS : self->response.beat;
    struct position rest = self->position;
    rest.length = (uint8_t)(rest.length * MAX(SLIDE_BEATS - beat, 0) / SLIDE_BEATS);
    room_paint(painter, self->puzzle, &rest);
    if (beat > 0) {
        painter->frame->mark = FRAME_NO_MARK;
        paint_figure(painter, paint_place(painter, rest.snake[0]), FIGURE_EXIT);
    }
    if (beat >= SLIDE_BEATS && !context->covered)
        draw_card(self, context, painter, beat - SLIDE_BEATS);
}

static void draw_unsolved(const struct puzzle_scene *self, const struct painter *painter)
{
    const struct response *response = &self->response;
    struct position shown = self->position;
    bool moving = response->beat < response->beats;
    if (moving && response->bumps)
        shown.heading = (uint8_t)response->way;
    room_paint(painter, self->puzzle, &shown);
    int ahead = board_neighbour(painter->board, shown.snake[0], response->way);
    for (int cell = 0; moving && cell < board_cells(painter->board); cell++)
        if (response->lit[cell] && response->beat % BLINK_BEATS < LIT_BEATS)
            effect_light(painter, cell,
                         cell == ahead ? painter->theme->alarm : painter->theme->frame.status);
    if (response->bumps && response->beat < BUMP_BEATS)
        effect_bump(painter, shown.snake[0], response->way);
}

/* A small room gets a margin so that its card fits, as far as that leaves the room its zoom. */
static struct extent frame_extent(const struct puzzle_scene *self, const struct context *context)
{
    struct extent room = layout_board(&self->puzzle->game.board);
    int zoom = layout_zoom(context, room);
    if (zoom == ZOOM_NONE)
        return room;
    struct extent fill = layout_fill(context, zoom == ZOOM_HALF);
    int width = label_width(zoom, self->record.day ? DAILY_CARD_COLUMNS : CARD_COLUMNS);
    int height = label_height(zoom, self->record.day ? DAILY_CARD_ROWS : CARD_ROWS);
    return (struct extent){MAX(room.width, MIN(width, fill.width / MAX(zoom, 1))),
                           MAX(room.height, MIN(height, fill.height / MAX(zoom, 1)))};
}

void puzzle_view_draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    const struct puzzle_scene *self = (const struct puzzle_scene *)scene;
    const struct painter painter = {frame, context->settings.theme, &self->puzzle->game.board, 0};
    bool fits = layout_zoomed_frame(context, frame, frame_extent(self, context));
    describe(self, context, frame);
    if (fits && puzzle_scene_is_solved(self))
        draw_solved(self, context, &painter);
    else if (fits)
        draw_unsolved(self, &painter);
}
