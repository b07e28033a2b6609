#include "draw/overlay.h"

#include "base/text.h"
#include "gfx/font.h"
#include "gfx/label.h"

#include <string.h>

enum { NO_ROW = -1, TEXT_COLUMNS = 22, MARGIN_COLUMNS = 2, NOTE_MAX_ROWS = 4 };

/* True if a head, or what it has hit, might be hidden by a box in the middle of those rows. */
static bool hides_a_head(const struct painter *painter, const struct game *game, int top, int width,
                         int height)
{
    int left = (painter->frame->canvas.width - width) / 2;
    bool hides = false;
    for (int player = 0; game && player < MIN(game->mode->snakes, 2); player++) {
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

void effect_flush(const struct painter *painter, const struct snake *snake, uint32_t colour,
                  int beat, int beats)
{
    const struct theme *theme = painter->theme;
    int front = 1 + (beat + 2) * snake->length / beats;
    for (int behind = MAX(front - snake->length / 3 - 1, 1);
         behind <= front && behind < snake->length; behind++) {
        struct point at = paint_place(painter, snake_cell(snake, behind));
        canvas_at(&painter->frame->canvas, at.x, at.y)->colour =
            theme->only_tone ? theme->field : colour;
    }
}

static uint32_t other_tone(const struct theme *theme, uint32_t ink)
{
    enum { COLOUR_BITS = 255 };
    return (ink & ~(uint32_t)COLOUR_BITS) |
           ((ink & COLOUR_BITS) == theme->only_tone ? theme->field : theme->only_tone);
}

void effect_bump(const struct painter *painter, int head, enum direction way)
{
    static const char *const edges[DIRECTION_COUNT] = {"▄", "▌", "▀", "▐"};
    struct canvas *canvas = &painter->frame->canvas;
    struct point at = paint_place(painter, head);
    int across = (way == DIRECTION_RIGHT) - (way == DIRECTION_LEFT);
    int down = (way == DIRECTION_DOWN) - (way == DIRECTION_UP);
    int zoom = canvas->zoom, columns = zoom_columns(zoom, 1), rows = zoom_rows(zoom, 1);
    uint32_t colour = painter->frame->eyes.colour;
    if (painter->theme->only_tone) /* A room has walls all round, so that pixel is on the canvas. */
        colour = other_tone(painter->theme, canvas_at(canvas, at.x + across, at.y + down)->colour);
    if (zoom == ZOOM_HALF) {
        canvas_box(canvas, at.x + across, at.y + down, 1, 1, colour);
        return;
    }
    /* The cells that line that side of the head, short of its corners. */
    int column = columns * at.x + (across > 0 ? columns : across);
    int row = rows * at.y + (down > 0 ? rows : down);
    int count = across ? rows : columns, corner = count > 2;
    for (int i = corner; i < count - corner; i++)
        label_write(canvas, column + (across ? 0 : i), row + (across ? i : 0), colour, "%s",
                    edges[way]);
}

void effect_light(const struct painter *painter, int cell, uint32_t colour)
{
    struct frame *frame = painter->frame;
    struct point at = paint_place(painter, cell);
    struct pixel *pixel = canvas_at(&frame->canvas, at.x, at.y);
    if (frame->mark == at.y * frame->canvas.width + at.x)
        pixel = &frame->eyes;
    pixel->colour = painter->theme->only_tone ? other_tone(painter->theme, pixel->colour) : colour;
    if (!painter->theme->only_tone || !pixel->pattern)
        return;
    struct pattern pattern = *canvas_pattern(&frame->canvas, pixel->pattern);
    for (int row = 0; row < frame->canvas.zoom; row++)
        for (int column = 0; column < 2 * frame->canvas.zoom; column++)
            pattern.cells[row][column].ink =
                other_tone(painter->theme, pattern.cells[row][column].ink);
    pixel->pattern = canvas_learn(&frame->canvas, &pattern);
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

/* How a card is laid out. */
struct card_plan {
    int scale; /* of its prize, or 0 for none */
    int facts; /* that are shown */
    int gap;   /* blank rows around the title and the footer */
    char note[NOTE_MAX_ROWS][160];
    int note_rows;
    int rows;
    int top, width, height; /* in pixels */
};

/* Breaks the note into rows of at most so many columns. Returns the columns of the widest. */
static int wrap_note(struct card_plan *plan, const char *note, int columns)
{
    int widest = 0;
    for (plan->note_rows = 0; *note && plan->note_rows < NOTE_MAX_ROWS; note += strspn(note, " ")) {
        char *row = plan->note[plan->note_rows++];
        snprintf(row, sizeof *plan->note, "%.*s", label_break(note, columns), note);
        char *comma = strrchr(row, ',');
        if (comma && note[strlen(row)])
            comma[1] = '\0';
        note += strlen(row);
        widest = MAX(widest, text_columns(row));
    }
    return widest;
}

/* Works out the rest from the first three. False if it does not fit. */
static bool measure(struct card_plan *plan, const struct card *card, const struct painter *painter,
                    const struct game *game)
{
    const struct canvas *canvas = &painter->frame->canvas;
    int zoom = canvas->zoom, prize = plan->scale * moment_columns(&card->moment);
    int note = wrap_note(plan, card->note, zoom_columns(zoom, canvas->width) - 2);
    plan->rows = plan->scale * moment_rows(&card->moment) + plan->facts + plan->note_rows + 2 +
                 4 * plan->gap;
    plan->width = label_width(zoom, MAX(TEXT_COLUMNS + 2 * MARGIN_COLUMNS,
                                        MAX(note, prize + 2 * plan->gap * plan->scale) + 2));
    plan->width += (canvas->width - plan->width) % 2 != 0;
    plan->height = label_height(zoom, plan->rows);
    if (!game && zoom > ZOOM_PLAIN) /* Half of a large pixel is far off the middle. */
        plan->height += (canvas->height - plan->height) % 2 != 0;
    plan->top = clear_row(painter, game, plan->width, plan->height);
    return plan->width <= canvas->width && plan->height <= canvas->height;
}

/* A prize comes before the facts, and a head that stays in sight before blank rows. */
static bool plan_card(struct card_plan *plan, const struct card *card,
                      const struct painter *painter, const struct game *game)
{
    const struct canvas *canvas = &painter->frame->canvas;
    int rows = zoom_rows(canvas->zoom, canvas->height);
    for (int scale = card->moment.prize ? 2 : 0; scale >= 0; scale--) {
        int most_rows = scale > 1 ? rows * 3 / 4 : rows - 2;
        *plan = (struct card_plan){scale, card->count, .gap = 1};
        if (measure(plan, card, painter, game) &&
            (scale ? plan->rows <= most_rows : plan->top != NO_ROW))
            return true;
        for (plan->gap = 0; scale < 2 && plan->facts >= (scale ? 1 : card->count); plan->facts--)
            if (measure(plan, card, painter, game))
                return true;
    }
    return false;
}

void card_draw(const struct card *card, const struct painter *painter, const struct game *game)
{
    const struct frame_colours *colours = &painter->theme->frame;
    struct canvas *canvas = &painter->frame->canvas;
    struct card_plan plan;
    if (!plan_card(&plan, card, painter, game))
        return;
    int zoom = canvas->zoom, left = (canvas->width - plan.width) / 2;
    int top = plan.top == NO_ROW ? (canvas->height - plan.height) / 2 : plan.top;
    top -= zoom == ZOOM_HALF ? top % 2 : 0;
    overlay_box(painter->frame, left, top, plan.width, plan.height, painter->theme->card);

    int middle = zoom_columns(zoom, 2 * left + plan.width) / 2, column = middle - TEXT_COLUMNS / 2;
    int row = zoom_rows(zoom, top) + (zoom_rows(zoom, plan.height) - plan.rows + 1) / 2 + plan.gap;
    if (plan.scale) {
        moment_draw_prize(&card->moment, painter,
                          middle - (plan.scale * moment_columns(&card->moment) + 1) / 2, row,
                          plan.scale);
        row += plan.scale * moment_rows(&card->moment) + plan.gap;
    }
    uint32_t ink = card->moment.prize ? moment_colour(&card->moment, painter->theme) : card->colour;
    label_write(canvas, middle - (text_columns(card->title) + 1) / 2, row,
                (ink == painter->theme->card ? colours->status : ink) |
                    (zoom == ZOOM_HALF ? 0 : INK_BOLD),
                "%s", card->title);
    row += 1 + (plan.scale ? 0 : plan.gap);
    for (int i = 0; i < plan.facts; i++, row++) {
        const struct fact *fact = &card->facts[i ? card->count - plan.facts + i : 0];
        label_write(canvas, column, row, colours->hints, "%s", fact->name);
        label_write(canvas, column + TEXT_COLUMNS - text_columns(fact->value), row, colours->status,
                    "%s", fact->value);
    }
    for (int i = 0; i < plan.note_rows; i++, row++)
        label_write(canvas, middle - (text_columns(plan.note[i]) + 1) / 2, row, colours->status,
                    "%s", plan.note[i]);
    label_write(canvas, middle - (text_columns(card->footer) + 1) / 2, row + plan.gap,
                colours->hints, "%s", card->footer);
}
