#include "ui/menu.h"

#include "base/text.h"
#include "draw/overlay.h"
#include "gfx/label.h"
#include "scenes/layout.h"

#include <string.h>

/* In terminal cells. Beside a label there are the cursor, the shortcut and margins. */
enum { TRIM_COLUMNS = 9, LEAST_COLUMNS = 34, LEAST_ROWS = 11, PAGE = 10 };

/* The columns that a label with a note is given. */
enum { NOTED_COLUMNS = 17 };

/* The most that a menu takes when it has the terminal to itself, in pixels. */
enum { OWN_WIDTH = 36, OWN_HEIGHT = 18 };

static bool is_choice(const struct menu *menu, int index)
{
    return menu->entries[index].label[0] && menu->entries[index].to.kind != GO_NOWHERE;
}

void menu_add(struct menu *menu, char key, struct destination to, const char *format, ...)
{
    menu->entries = alloc_resize(menu->entries, (size_t)(menu->count + 1) * sizeof *menu->entries);
    struct menu_entry *entry = &menu->entries[menu->count];
    *entry = (struct menu_entry){.key = key, .to = to};
    TEXT_FILL(entry->label, format);
    if (!is_choice(menu, menu->cursor))
        menu->cursor = menu->count;
    menu->count++;
}

struct menu_entry *menu_note(struct menu *menu, bool earned, const char *format, ...)
{
    struct menu_entry *entry = &menu->entries[menu->count - 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry->note, sizeof entry->note, format, arguments);
    va_end(arguments);
    entry->earned = earned;
    return entry;
}

struct destination menu_press(struct menu *menu, const struct ui_event *event)
{
    static const int moves[] = {
        [ACTION_UP] = -1, [ACTION_DOWN] = 1, [ACTION_LEFT] = -PAGE, [ACTION_RIGHT] = PAGE};
    for (int i = 0; event->letter && i < menu->count; i++)
        if (menu->entries[i].key == event->letter)
            return menu->entries[i].to;
    const struct destination *sides = menu->entries[menu->cursor].sides;
    if (sides->kind != GO_NOWHERE &&
        (event->action == ACTION_LEFT || event->action == ACTION_RIGHT))
        return sides[event->action == ACTION_RIGHT];
    int move = event->action <= ACTION_LEFT ? moves[event->action] : 0, way = move < 0 ? -1 : 1;
    if (move != way) { /* A page stops at the ends, where a step goes round. */
        move = MIN(MAX(menu->cursor + move, 0), menu->count - 1) - menu->cursor;
        way = -way;
    }
    for (menu->cursor = (menu->cursor + move + menu->count) % menu->count;
         !is_choice(menu, menu->cursor);)
        menu->cursor = (menu->cursor + way + menu->count) % menu->count;
    bool chooses = event->action == ACTION_CONFIRM ||
                   (event->action == ACTION_PAUSE && event->letter <= ' '); /* such as Space */
    return chooses ? menu->entries[menu->cursor].to : MENU_TEXT;
}

/* From zoom 2 a row of text is less than a pixel high, so the cursor's bar is reversed text. */
static void draw_entry(const struct menu *menu, int index, const struct painter *painter,
                       int column, int row, int columns, bool with_key)
{
    struct frame *frame = painter->frame;
    const struct frame_colours *colours = &frame->colours;
    const struct menu_entry *entry = &menu->entries[index];
    struct canvas *canvas = &frame->canvas;
    uint32_t ink = is_choice(menu, index) ? colours->status : colours->hints;
    uint32_t bar = colours->highlight == colours->bar ? colours->status : colours->highlight;
    if (index == menu->cursor && canvas->zoom > ZOOM_PLAIN) {
        ink = bar | INK_REVERSED;
        label_write(canvas, column, row, ink, "%*s", columns, "");
    } else if (index == menu->cursor) {
        ink = colours->bar;
        canvas_box(canvas, label_width(canvas->zoom, column), label_height(canvas->zoom, row),
                   label_width(canvas->zoom, columns), label_height(canvas->zoom, 1), bar);
    }
    label_write(canvas, column + 1, row, ink, "%c %.*s", index == menu->cursor ? '>' : ' ',
                (int)text_fit(entry->label, columns - 4), entry->label);
    uint32_t note_ink = entry->earned ? moment_gold(painter->theme) : colours->hints;
    int note_room = columns - (with_key ? TRIM_COLUMNS : 3) - NOTED_COLUMNS;
    if (text_columns(entry->note) <= note_room)
        label_write(canvas, column + 3 + NOTED_COLUMNS, row, index == menu->cursor ? ink : note_ink,
                    "%s", entry->note);
    if (entry->key && with_key)
        label_write(canvas, column + columns - 5, row,
                    ink == colours->status ? colours->hints : ink, "(%c)", entry->key);
}

void menu_draw(const struct menu *menu, const struct context *context, int top, struct frame *frame)
{
    struct canvas *canvas = &frame->canvas;
    int needed = 0, columns = LEAST_COLUMNS, listed = 0; /* Shortcuts come before notes. */
    for (; listed < menu->count && menu->entries[listed].label[0]; listed++) {
        const struct menu_entry *entry = &menu->entries[listed];
        needed = MAX(needed, text_columns(entry->label) + TRIM_COLUMNS);
        columns = MAX(columns, NOTED_COLUMNS + text_columns(entry->note) + TRIM_COLUMNS);
    }
    int least = MAX(needed, LEAST_COLUMNS);
    columns = MAX(columns, needed);
    if ((!top && (zoom_columns(canvas->zoom, canvas->width) < MIN(least, context->columns - 1) ||
                  zoom_rows(canvas->zoom, canvas->height) < MIN(LEAST_ROWS, context->rows - 1)))) {
        struct extent fill = layout_fill(context, false);
        layout_frame(context, frame,
                     (struct extent){MIN(fill.width, OWN_WIDTH), MIN(fill.height, OWN_HEIGHT)},
                     ZOOM_PLAIN);
        frame->restless = frame->lossy = frame->runs = false;
        frame->mark = FRAME_NO_MARK;
    }
    /* The title and the hint that there is more each have a row, unless that would hide entries. */
    int zoom = canvas->zoom, first_y = label_height(zoom, top);
    int room = zoom_rows(zoom, canvas->height - first_y),
        trim = room >= MIN(listed + 2, LEAST_ROWS) ? 2 : 0;
    int shown = MIN(listed, room - trim),
        first = MIN(MAX(menu->cursor - shown + 1 + (shown > 2), 0), listed - shown);
    int width = MIN(label_width(zoom, columns), canvas->width),
        height = label_height(zoom, shown + trim);
    width += (canvas->width - width) % 2;
    int left = (canvas->width - width) / 2;
    int y = first_y + label_height(zoom, top ? room > shown + trim + zoom
                                             : (room - zoom_rows(zoom, height)) / 2 / MAX(zoom, 1) *
                                                   MAX(zoom, 1));
    overlay_box(frame, left, y, width, height, frame->colours.bar);
    int column = zoom_columns(zoom, left),
        row = zoom_rows(zoom, y) + (zoom_rows(zoom, height) - shown) / 2;
    columns = zoom_columns(zoom, width);
    for (int i = 0; i < shown; i++)
        draw_entry(menu, first + i, &(struct painter){frame, context->settings.theme, NULL, 0},
                   column, row + i, columns, needed <= columns);
    if (trim)
        label_write(canvas, column + (columns - (int)strlen(menu->title)) / 2, row - 1,
                    frame->colours.hints, "%s", menu->title);
    if (trim && first + shown < listed)
        label_write(canvas, column + 3, row + shown, frame->colours.hints, "%d more",
                    listed - first - shown);
}
