#include "ui/menu.h"

#include "base/text.h"
#include "gfx/label.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* tmux adds a border, margins and the shortcut to a label; and shows no menu that does not fit. */
enum { TRIM_COLUMNS = 10, TRIM_ROWS = 3 /* the text line too */, LAST_ITEMS = 2 };
enum { PARAGRAPH_COLUMNS = 66, ROOM_FOR_RULES = 10 };

static int room(const struct menu_builder *builder)
{
    return MIN(builder->rows - TRIM_ROWS, MENU_MAX_ITEMS) - LAST_ITEMS;
}

static void copy_fitting(const struct menu_builder *builder, char *label, const char *text)
{
    int size = MIN(builder->columns - TRIM_COLUMNS + 1, MENU_LABEL_SIZE);
    text_copy_printable(label, (size_t)size, text);
}

void menu_begin(struct menu_builder *builder, const char *title, int columns, int rows)
{
    *builder = (struct menu_builder){.first = builder->first, .columns = columns, .rows = rows};
    copy_fitting(builder, builder->menu.title, title);
}

static struct menu_item *add_item(struct menu_builder *builder, char key, struct destination to,
                                  const char *label)
{
    struct menu_item *item = &builder->menu.items[builder->menu.count];
    *item = (struct menu_item){.key = key, .disabled = to.kind == GO_NOWHERE};
    copy_fitting(builder, item->label, label);
    builder->destinations[builder->menu.count++] = to;
    return item;
}

void menu_add(struct menu_builder *builder, char key, struct destination to, const char *format,
              ...)
{
    int place = builder->entries++ - builder->first;
    if (place < 0 || place >= room(builder))
        return;
    char label[2 * MENU_LABEL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label, sizeof label, format, arguments);
    va_end(arguments);
    add_item(builder, key, to, label);
}

void menu_add_rule(struct menu_builder *builder)
{
    if (room(builder) >= ROOM_FOR_RULES)
        menu_add(builder, 0, MENU_TEXT, "%s", "");
}

void menu_add_paragraph(struct menu_builder *builder, const char *text)
{
    int width = MIN(builder->columns - TRIM_COLUMNS, PARAGRAPH_COLUMNS);
    for (; *text; text += strspn(text, " ")) {
        int length = label_break(text, width);
        menu_add(builder, 0, MENU_TEXT, "%.*s", length, text);
        text += length;
    }
}

void menu_end(struct menu_builder *builder, struct destination back, struct destination quit,
              int top)
{
    struct menu *menu = &builder->menu;
    builder->next =
        builder->first + menu->count < builder->entries ? builder->first + menu->count : 0;
    if (builder->entries > menu->count)
        add_item(builder, '>', MENU_TEXT, "More")->disabled = false;
    else if (back.kind != GO_NOWHERE)
        add_item(builder, 'b', back, "Back");
    /* Without an item of its own, q would only close the menu. */
    if (quit.kind != GO_NOWHERE)
        add_item(builder, 'q', quit, "Quit");
    int spare = builder->rows - TRIM_ROWS - menu->count;
    /* Rules give way to what lies above. */
    for (int i = menu->count - 1; i >= 0 && spare < top; i--) {
        if (menu->items[i].label[0])
            continue;
        size_t after = (size_t)(--menu->count - i);
        memmove(menu->items + i, menu->items + i + 1, after * sizeof *menu->items);
        memmove(builder->destinations + i, builder->destinations + i + 1,
                after * sizeof *builder->destinations);
        spare++;
    }
    menu->top = top ? MIN(top, spare) : spare / 2;
}

struct destination menu_answer(struct menu_builder *builder, int item)
{
    if (item < 0 || item >= builder->menu.count || builder->menu.items[item].disabled)
        return (struct destination){.kind = GO_BACK};
    if (builder->destinations[item].kind == GO_NOWHERE)
        builder->first = builder->next;
    return builder->destinations[item];
}
