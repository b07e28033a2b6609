#include "draw/overlay.h"

#include "base/text.h"
#include "gfx/font.h"
#include "gfx/label.h"

#include <string.h>

enum { NO_ROW = -1, TEXT_COLUMNS = 22, MARGIN_COLUMNS = 2 };

/* True if a head, or what it has hit, might be hidden by a box in the middle of those rows. */
static bool hides_a_head(const struct painter *painter, const struct game *game, int top, int width,
                         int height)
{
    int left = (painter->frame->canvas.width - width) / 2;
    bool hides = false;
    for (int player = 0; player < game->mode->snakes; player++) {
        struct point head = paint_place(painter, snake_cell(&game->snakes[player], 0));
        hides |= head.x >= left - 1 && head.x <= left + width && head.y >= top - 1 &&
                 head.y <= top + height;
    }
    return hides;
}

/* The top row for a box of that size that is as near the middle as it can be, and hides no head. */
static int clear_row(const struct painter *painter, const struct game *game, int width, int height)
{
    int spare = painter->frame->canvas.height - height;
    for (int i = 0; i <= spare; i++) {
        int top = spare / 2 + (i % 2 ? (i + 1) / 2 : -i / 2);
        if (!hides_a_head(painter, game, top, width, height))
            return top;
    }
    return NO_ROW;
}

void effect_banner(const struct painter *painter, const struct game *game, const char *text,
                   uint32_t colour, bool plate)
{
    struct canvas *canvas = &painter->frame->canvas;
    int scale = MAX(MIN(canvas->width / 48, canvas->height / 22), 1);
    int width = (font_width(text) + 2) * scale, height = (FONT_HEIGHT + 2) * scale;
    if (width > game->board.width || height > game->board.height)
        return;
    int left = (canvas->width - width) / 2, top = clear_row(painter, game, width, height);
    if (top == NO_ROW && plate)
        return;
    top = top == NO_ROW ? (canvas->height - height) / 2 : top;
    if (plate)
        canvas_box(canvas, left, top, width + (canvas->width - width) % 2, height,
                   painter->theme->frame.paper);
    font_draw(canvas, left + scale, top + scale, scale, colour, text);
}

void effect_bite(const struct painter *painter, int cell, int age)
{
    const struct board *board = painter->board;
    struct canvas *canvas = &painter->frame->canvas;
    int zoom = canvas->zoom;
    for (int near = 0; near < 9; near++) {
        int across = near % 3 - 1, down = near / 3 - 1;
        int x = cell % board->width + across * (age + 1),
            y = cell / board->width + down * (age + 1);
        if (near == 4 || x < 0 || x >= board->width || y < 0 || y >= board->height ||
            !board_can_enter(board, y * board->width + x))
            continue;
        struct point at = paint_place(painter, y * board->width + x);
        if (zoom == ZOOM_HALF) /* A bright dot would pass for food. */
            canvas_box(canvas, at.x, at.y, 1, 1, painter->theme->watermark);
        else
            label_write(canvas, 2 * zoom * at.x + zoom - (across > 0), zoom * at.y + zoom / 2,
                        paint_tone(painter, painter->theme->triumph), age ? "+" : "*");
    }
}

void effect_death(const struct painter *painter, const struct game *game, int beat, int beats)
{
    struct canvas *canvas = &painter->frame->canvas;
    const struct theme *theme = painter->theme;
    for (int player = 0; player < game->mode->snakes; player++) {
        const struct snake *snake = &game->snakes[player];
        int front = 1 + (beat + 2) * snake->length / beats;
        for (int behind = MAX(front - snake->length / 3 - 1, 1);
             snake->fate != FATE_ALIVE && behind <= front && behind < snake->length; behind++) {
            struct point at = paint_place(painter, snake_cell(snake, behind));
            canvas_at(canvas, at.x, at.y)->colour = theme->only_tone ? theme->field : theme->alarm;
        }
    }
}

void effect_confetti(const struct painter *painter, uint64_t seed, int beat, int beats)
{
    const struct theme *theme = painter->theme;
    struct canvas *canvas = &painter->frame->canvas;
    const uint32_t colours[] = {theme->triumph, theme->alarm, theme->snakes[1].head,
                                theme->moods[1].stripes[0]};
    struct rng rng = {seed};
    for (int i = 0; i < canvas->width; i++) {
        int x = rng_below(&rng, canvas->width), start = -rng_below(&rng, canvas->height);
        int fall = canvas->height * (2 + rng_below(&rng, 2));
        canvas_box(canvas, x + (beat + i) / 3 % 2, start + fall * beat / beats, 1, 1,
                   paint_tone(painter, colours[i % COUNT(colours)]));
    }
}

void overlay_box(struct frame *frame, int left, int top, int width, int height, uint32_t colour)
{
    int x = frame->mark % frame->canvas.width - left, y = frame->mark / frame->canvas.width - top;
    canvas_box(&frame->canvas, left, top, width, height, colour);
    if (x >= 0 && x < width && y >= 0 && y < height)
        frame->mark = FRAME_NO_MARK;
}

void card_add(struct card *card, const char *name, const char *format, ...)
{
    struct fact *fact = &card->facts[card->count++];
    fact->name = name;
    TEXT_FILL(fact->value, format);
}

void card_draw(const struct card *card, const struct painter *painter, const struct game *game)
{
    const struct frame_colours *colours = &painter->theme->frame;
    struct frame *frame = painter->frame;
    struct canvas *canvas = &frame->canvas;
    int zoom = canvas->zoom, room = zoom_columns(zoom, canvas->width) - 2;
    /* The note takes one row, or two where the canvas is narrow. */
    int note = label_break(card->note, room), note_rows = (note > 0) + (card->note[note] != '\0');
    int width = label_width(zoom, MAX(TEXT_COLUMNS + 2 * MARGIN_COLUMNS, note + 2));
    width += (canvas->width - width) % 2 != 0;
    /* Blank rows lie around the title and the footer, unless the card would then hide a head. */
    int gap = 2, rows, height, top;
    do {
        rows = card->count + note_rows + 2 + 4 * --gap;
        height = label_height(zoom, rows);
        top = clear_row(painter, game, width, height);
    } while (gap && top == NO_ROW);
    if (width > canvas->width || height > canvas->height)
        return;
    int left = (canvas->width - width) / 2;
    top = top == NO_ROW ? (canvas->height - height) / 2 : top;
    top -= zoom == ZOOM_HALF ? top % 2 : 0;
    overlay_box(frame, left, top, width, height, painter->theme->card);

    int column = zoom_columns(zoom, left) + (zoom_columns(zoom, width) - TEXT_COLUMNS) / 2;
    int row = zoom_rows(zoom, top) + (zoom_rows(zoom, height) - rows) / 2 + gap;
    label_write(canvas, column + (TEXT_COLUMNS - text_columns(card->title)) / 2, row,
                card->colour == painter->theme->card
                    ? colours->status
                    : card->colour | (zoom == ZOOM_HALF ? 0 : INK_BOLD),
                "%s", card->title);
    label_write(canvas, column + (TEXT_COLUMNS - (int)strlen(card->footer)) / 2,
                row + 2 * gap + 1 + card->count + note_rows, colours->hints, "%s", card->footer);
    for (int i = 0; i < note_rows; i++)
        label_write(canvas, column + (TEXT_COLUMNS - note) / 2, row + gap + 1 + card->count + i,
                    colours->status, "%.*s", i ? room : note, card->note + i * (note + 1));
    for (int i = 0; i < card->count; i++) {
        const struct fact *fact = &card->facts[i];
        label_write(canvas, column, row + gap + 1 + i, colours->hints, "%s", fact->name);
        label_write(canvas, column + TEXT_COLUMNS - (int)strlen(fact->value), row + gap + 1 + i,
                    colours->status, "%s", fact->value);
    }
}
