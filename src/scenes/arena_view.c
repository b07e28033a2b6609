#include "scenes/arena_view.h"

#include "base/text.h"
#include "draw/line.h"
#include "draw/overlay.h"
#include "gfx/label.h"

#include <stdio.h>
#include <string.h>

#define CROWN "♛"

enum { PODIUM_PLACES = 3, PODIUM_STEP_COLUMNS = 14, PODIUM_ROWS = 14 };

struct badge arena_badge(const struct game *game, int snake, const struct theme *theme)
{
    struct badge badge = {.paper = theme->snakes[snake].stripes[0], .ink = theme->frame.ink};
    if (theme->only_tone)
        badge = (struct badge){.paper = theme->field, .ink = theme->only_tone};
    snprintf(badge.text, sizeof badge.text, "%s  %.4s", game->snakes[snake].name,
             line_ordinal(arena_place(game, snake)).text);
    return badge;
}

static void describe_death(const struct game *game, int dead, struct frame *frame)
{
    const struct snake *snake = &game->snakes[dead];
    if (snake->killer != dead)
        line_add(frame, "%s got %s", game->snakes[snake->killer].name,
                 strcmp(snake->name, ARENA_YOU) == 0 ? "you" : snake->name);
    else if (snake->fate == FATE_HEAD_ON)
        line_add(frame, "%s met an equal head on", snake->name);
    else
        line_add(frame, "%s %s", snake->name,
                 snake->fate == FATE_SELF ? "got tangled" : fate_describe(snake->fate));
}

static struct string headline(const struct game *game)
{
    int winner = arena_leader(game);
    if (winner == GAME_NOBODY)
        return text_printf("A tie");
    const char *name = game->snakes[winner].name;
    return text_printf("%s %s", name, strcmp(name, ARENA_YOU) ? "wins" : "win");
}

void arena_describe(const struct match *match, const struct context *context, struct frame *frame)
{
    const struct game *game = &match->attempt->game;
    int seconds = (arena_moves_left(game) * game->arena.move_ms + 999) / 1000;
    int dead = arena_latest_death(game);
    if (match_is_played(match))
        frame->badge = arena_badge(game, 0, context->settings.theme);
    if (game->status == GAME_OVER)
        line_add(frame, "%s", headline(game).text);
    else
        line_add(frame, "%d:%02d%s", seconds / 60, seconds % 60,
                 arena_is_finishing(game) ? "  Double points" : "");
    if (match->phase == MATCH_ENDED && match_beats_record(match))
        line_add(frame, "New record!");
    else if (match->phase == MATCH_COUNTDOWN && !match->paused)
        line_add(frame, "Ready in %d", match->beats - match->beat);
    else if (match->phase == MATCH_RUNNING && dead != GAME_NOBODY)
        describe_death(game, dead, frame);
    else if (match->phase == MATCH_WAITING && match_counts(match) && match->best)
        line_add(frame, "Best %d", match->best);
}

static void write_centred(struct canvas *canvas, int middle, int row, int room, uint32_t ink,
                          const char *text)
{
    label_write(canvas, middle - MIN(text_columns(text), room) / 2, row, ink, "%.*s",
                (int)text_fit(text, room), text);
}

/* A piece of the snake, its name, and its points; in so many pixels. */
static void draw_entry(const struct painter *painter, const struct game *game, int snake,
                       struct point at, int width)
{
    const struct theme *theme = painter->theme;
    const struct snake *listed = &game->snakes[snake];
    struct canvas *canvas = &painter->frame->canvas;
    int zoom = canvas->zoom, column = zoom_columns(zoom, at.x + 1) + 1;
    int row = zoom == ZOOM_HALF ? 0 : zoom * at.y + (zoom - 1) / 2;
    int room =
        zoom_columns(zoom, width - 1) - 7; /* besides the margins, the points and the crown */
    bool leads = snake == arena_leader(game), stands_out = leads || paint_sign(game, snake);
    uint32_t ink = stands_out ? theme->frame.status : theme->frame.hints;
    if (leads && !theme->only_tone)
        ink = theme->triumph;
    paint_sample(painter, at, game, snake);
    if (zoom == ZOOM_HALF) { /* A cell is two pixels, and there is no room for names. */
        paint_sample(painter, (struct point){at.x, 1}, game, snake);
        label_write(canvas, column - 1, row, ink, "%d%s", listed->score, leads ? CROWN : "");
        return;
    }
    room = MIN(room, 12);
    label_write(canvas, column, row, ink, "%.*s", (int)text_fit(listed->name, room), listed->name);
    label_write(canvas, column + MAX(room, 0), row, ink | INK_BOLD, "%4d%s", listed->score,
                leads ? CROWN : "");
}

void arena_draw_standings(const struct painter *painter, const struct game *game)
{
    struct canvas *canvas = &painter->frame->canvas;
    int count = game_snakes(game), order[GAME_MAX_SNAKES];
    int across = canvas->zoom == ZOOM_HALF ? count : (count + 1) / 2,
        width = canvas->width / across;
    canvas_box(canvas, 0, 0, canvas->width, painter->top, painter->theme->frame.bar);
    arena_rank(game, order);
    for (int i = 0; i < count; i++)
        draw_entry(painter, game, order[i], (struct point){i % across * width, i / across}, width);
}

void arena_draw_tags(const struct painter *painter, const struct game *game)
{
    struct canvas *canvas = &painter->frame->canvas;
    int zoom = canvas->zoom;
    for (int player = 0; player < game_snakes(game); player++) {
        const struct snake *snake = &game->snakes[player];
        if (!paint_sign(game, player) || !(snake->harmless_moves || game->still))
            continue;
        struct badge badge = arena_badge(game, player, painter->theme);
        struct point head = paint_place(painter, snake_cell(snake, 0));
        int columns = text_columns(snake->name) + 2, width = label_width(zoom, columns);
        /* It lies above a snake that goes across, and beside one that goes up or down. */
        bool across = snake->heading == DIRECTION_LEFT || snake->heading == DIRECTION_RIGHT;
        int height = label_height(zoom, 1), y = head.y - (across ? height : 0);
        int x = across ? head.x - width / 2 : head.x + 1;
        if (x + width > canvas->width)
            x = (across ? canvas->width : head.x) - width;
        x = MAX(x, 0);
        y = y < painter->top ? head.y + height : y;
        y -= y % height;
        uint32_t paper = painter->theme->only_tone ? badge.ink : painter->theme->frame.status;
        canvas_box(canvas, x, y, width, height, paper);
        write_centred(canvas, zoom_columns(zoom, 2 * x + width) / 2,
                      zoom_rows(zoom, y) + (zoom_rows(zoom, height) - 1) / 2, columns,
                      painter->theme->field, snake->name);
    }
}

/* A step of the podium, on which the snake's name and points stand. `floor` is a row of pixels. */
static void draw_step(const struct painter *painter, const struct game *game, int snake, int left,
                      int floor, int rows)
{
    struct canvas *canvas = &painter->frame->canvas;
    const struct snake *placed = &game->snakes[snake];
    struct badge badge = arena_badge(game, snake, painter->theme);
    int zoom = canvas->zoom, width = label_width(zoom, PODIUM_STEP_COLUMNS);
    int height = label_height(zoom, rows), row = zoom_rows(zoom, floor - height);
    int middle = zoom_columns(zoom, 2 * left + width) / 2;
    canvas_box(canvas, left, floor - height, width, height, badge.paper);
    write_centred(canvas, middle, row - 1, PODIUM_STEP_COLUMNS - 2, painter->theme->frame.status,
                  placed->name);
    struct string text =
        text_printf("%s  %d", line_ordinal(arena_place(game, snake)).text, placed->score);
    write_centred(canvas, middle, row, PODIUM_STEP_COLUMNS, badge.ink, text.text);
    if (snake == arena_leader(game))
        write_centred(canvas, middle, row - 2, 1, painter->theme->frame.status, CROWN);
}

void arena_draw_podium(const struct match *match, const struct context *context,
                       const struct painter *painter, int beat)
{
    static const int steps[PODIUM_PLACES] = {1, 0, 2}; /* from the left, by place */
    const struct game *game = &match->attempt->game;
    const struct frame_colours *colours = &painter->theme->frame;
    struct canvas *canvas = &painter->frame->canvas;
    int zoom = canvas->zoom, step = label_width(zoom, PODIUM_STEP_COLUMNS), order[GAME_MAX_SNAKES];
    int width = PODIUM_PLACES * step + 2, height = label_height(zoom, PODIUM_ROWS) + (zoom > 1);
    int left = (canvas->width - width) / 2;
    int top = painter->top + (canvas->height - painter->top - height) / 4 * 2;
    if (height > canvas->height - painter->top || width > canvas->width + 4)
        return; /* The standings and the text line say it all. */
    overlay_box(painter->frame, left, top, width, height, painter->theme->card);
    int middle = zoom_columns(zoom, 2 * left + width) / 2, room = zoom_columns(zoom, width) - 2;
    int floor = top + height - label_height(zoom, 4), row = zoom_rows(zoom, floor) + 1;
    write_centred(canvas, middle, zoom_rows(zoom, top) + 1, room, colours->status,
                  headline(game).text);
    arena_rank(game, order);
    for (int i = 0; i < MIN(game->arena.snakes, PODIUM_PLACES); i++) {
        int place = arena_place(game, order[i]);
        draw_step(painter, game, order[i], left + 1 + steps[i] * step, floor,
                  MIN(2 * (PODIUM_PLACES - place) + 1, 1 + beat));
    }
    write_centred(
        canvas, middle, row, room, colours->status,
        match->replay ? "" : sitting_list_wins(&context->sitting, game->snakes[0].name, room).text);
    write_centred(canvas, middle, row + 1, room, colours->hints,
                  context->exporting       ? "q quit"
                  : match_has_guest(match) ? "The host's Enter plays again"
                                           : "Enter again   r replay");
}
