#include "ui/pages.h"

#include "base/alloc.h"
#include "base/text.h"
#include "store/choices.h"
#include "store/scores.h"
#include "ui/title.h"
#include "ui/ui.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct page {
    const char *title;
    void (*list)(struct ui *ui);
};

enum page_id { PAGE_MAIN, PAGE_MODE, PAGE_MAZE, PAGE_SPEED, PAGE_THEME, PAGE_SCORES, PAGE_DEMOS };

/* tmux adds a border, margins and the shortcut to a label; and shows no menu that does not fit. */
enum {
    MENU_TRIM_COLUMNS = 10,
    MENU_TRIM_ROWS = 3 /* the text line too */,
    LAST_ITEMS = 2,
    NOTICE_COLUMNS = 66,
    NO_MAZE = -1
};

static page_choice open_page;

static int room_for_entries(const struct ui *ui)
{
    return MIN(ui->rows - MENU_TRIM_ROWS, MENU_MAX_ITEMS) - LAST_ITEMS;
}

static void copy_fitting(const struct ui *ui, char *label, const char *text)
{
    int size = MIN(MAX(ui->columns - MENU_TRIM_COLUMNS, 1) + 1, MENU_LABEL_SIZE);
    text_copy_printable(label, (size_t)size, text);
}

static void add_item(struct ui *ui, char key, page_choice *choose, int argument, const char *label)
{
    struct pages *pages = &ui->pages;
    struct menu_item *item = &pages->menu.items[pages->menu.count];
    *item = (struct menu_item){.key = key, .disabled = !choose};
    copy_fitting(ui, item->label, label);
    pages->choices[pages->menu.count].choose = choose;
    pages->choices[pages->menu.count++].argument = argument;
}

/* Lists an entry of the page. With no `choose` it is only text. */
static PRINTF_LIKE(5) void add(struct ui *ui, char key, page_choice *choose, int argument,
                               const char *format, ...)
{
    int place = ui->pages.entries++ - ui->pages.first;
    if (place < 0 || place >= room_for_entries(ui))
        return;
    char label[2 * MENU_LABEL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label, sizeof label, format, arguments);
    va_end(arguments);
    add_item(ui, key, choose, argument, label);
}

static void add_rule(struct ui *ui)
{
    if (room_for_entries(ui) >= 10)
        add(ui, 0, NULL, 0, "%s", "");
}

static char digit_key(int index)
{
    return (char)(index < 9 ? '1' + index : 0);
}

static char tick_mark(bool chosen)
{
    return chosen ? '*' : ' ';
}

/* Stores one choice, and leaves the others as they are on disk: a flag's value is not a choice. */
static void remember(struct ui *ui, size_t field_offset, const char *value)
{
    struct choices choices;
    struct error error;
    bool read = choices_read(&choices, &error);
    snprintf((char *)&choices + field_offset, CHOICE_SIZE, "%.*s", CHOICE_SIZE - 1, value);
    if (!read || !choices_write(&choices, &error))
        ui_report(ui, &error);
    open_page(ui, PAGE_MAIN);
}

static void choose_mode(struct ui *ui, int index)
{
    ui->settings.mode = &modes[index];
    remember(ui, offsetof(struct choices, mode), modes[index].name);
}

static void list_modes(struct ui *ui)
{
    for (int i = 0; i < MODE_COUNT; i++)
        add(ui, digit_key(i), choose_mode, i, "%c %-12s %s",
            tick_mark(ui->settings.mode == &modes[i]), modes[i].name, modes[i].summary);
}

static void choose_maze(struct ui *ui, int index)
{
    const char *name = index == NO_MAZE ? "" : ui->pages.levels.names[index];
    snprintf(ui->settings.level_name, sizeof ui->settings.level_name, "%s", name);
    remember(ui, offsetof(struct choices, level), name);
}

static void list_mazes(struct ui *ui)
{
    struct level_list *levels = &ui->pages.levels;
    const char *chosen = ui->settings.level_name;
    levels_list_close(levels);
    levels_list_init(levels);
    add(ui, '0', choose_maze, NO_MAZE, "%c none", tick_mark(!chosen[0]));
    for (int i = 0; i < levels->count; i++)
        add(ui, digit_key(i), choose_maze, i, "%c %s",
            tick_mark(strcasecmp(chosen, levels->names[i]) == 0), levels->names[i]);
}

static void choose_speed(struct ui *ui, int index)
{
    ui->settings.speed = &speeds[index];
    remember(ui, offsetof(struct choices, speed), speeds[index].name);
}

static void list_speeds(struct ui *ui)
{
    for (int i = 0; i < SPEED_COUNT; i++)
        add(ui, digit_key(i), choose_speed, i, "%c %s", tick_mark(ui->settings.speed == &speeds[i]),
            speeds[i].name);
}

static void choose_theme(struct ui *ui, int index)
{
    ui->settings.theme = &themes[index];
    remember(ui, offsetof(struct choices, theme), themes[index].name);
}

static void list_themes(struct ui *ui)
{
    for (int i = 0; i < THEME_COUNT; i++)
        add(ui, digit_key(i), choose_theme, i, "%c %-12s %s",
            tick_mark(ui->settings.theme == &themes[i]), themes[i].name, themes[i].summary);
}

static void list_table(struct ui *ui, const struct score_table *table)
{
    add(ui, 0, NULL, 0, "%s%s%s", table->mode, table->level[0] ? " in " : "", table->level);
    for (int i = 0; i < table->count; i++) {
        const struct score *score = &table->entries[i];
        add(ui, 0, NULL, 0, "%3d. %5d  %3dx%-3d %-7s %s", i + 1, score->points, score->width,
            score->height, score->speed, score->date);
    }
}

/* The chosen mode's tables come first. */
static void list_scores(struct ui *ui)
{
    struct scores scores = {0};
    struct error error;
    if (!scores_load(&scores, &error))
        ui_report(ui, &error);
    else if (scores.count == 0)
        add(ui, 0, NULL, 0, "No scores yet");
    for (int chosen = 1; chosen >= 0; chosen--)
        for (int i = 0; i < scores.count; i++)
            if ((strcmp(scores.tables[i].mode, ui->settings.mode->name) == 0) == chosen)
                list_table(ui, &scores.tables[i]);
    scores_close(&scores);
}

static void close_unless_failed(struct ui *ui, bool started, const struct error *error)
{
    if (started)
        pages_close(ui);
    else
        ui_report(ui, error);
}

static void choose_demo(struct ui *ui, int index)
{
    struct error error;
    close_unless_failed(ui, show_start(ui, demos[index], NULL, &error), &error);
}

static void list_demos(struct ui *ui)
{
    for (int i = 0; demos[i]; i++)
        add(ui, digit_key(i), choose_demo, i, "%-7s %s", demos[i]->name, demos[i]->summary);
}

static void choose_game(struct ui *ui, int saved)
{
    struct error error;
    close_unless_failed(ui, saved ? play_continue(ui, &error) : play_start(ui, PLAY_AS_SET, &error),
                        &error);
}

static void choose_resume(struct ui *ui, int unused)
{
    (void)unused;
    pages_close(ui);
    play_resume(ui);
}

static void list_saved_game(struct ui *ui)
{
    struct saved saved;
    struct error error;
    struct game *game = alloc_zeroed(1, sizeof *game);
    enum file_result result = saved_read(&saved, game, &error);
    if (result == FILE_OK)
        add(ui, 'c', choose_game, true, "Continue %s, score %d", game->mode->name,
            game->snakes[0].score);
    else if (result == FILE_FAILED)
        ui_report(ui, &error);
    free(game);
}

static void list_main(struct ui *ui)
{
    const struct settings *settings = &ui->settings;
    bool mazes = settings->mode->takes_levels, playing = play_is_unfinished(ui);
    if (playing)
        add(ui, 'r', choose_resume, 0, "Resume");
    add(ui, 'n', choose_game, false, "%-22s", "New game");
    if (!playing || ui->play.game.moves == 0 || ui->play.autopilot)
        list_saved_game(ui);
    add_rule(ui);
    add(ui, 'm', open_page, PAGE_MODE, "Mode   %s", settings->mode->name);
    add(ui, 'z', mazes ? open_page : NULL, PAGE_MAZE, "Maze   %s",
        mazes && settings->level_name[0] ? settings->level_name : "none");
    add(ui, 's', open_page, PAGE_SPEED, "Speed  %s", settings->speed->name);
    add(ui, 't', open_page, PAGE_THEME, "Theme  %s", settings->theme->name);
    add_rule(ui);
    add(ui, 'h', open_page, PAGE_SCORES, "High scores");
    add(ui, 'd', open_page, PAGE_DEMOS, "Demos");
}

static void list_notice(struct ui *ui)
{
    int width = MIN(MAX(ui->columns - MENU_TRIM_COLUMNS, 1), NOTICE_COLUMNS);
    add_rule(ui);
    for (const char *rest = ui->notice.text; *rest; rest += strspn(rest, " ")) {
        int most = MIN((int)strlen(rest), width), length = most;
        while (length > 0 && rest[length] && rest[length] != ' ')
            length--;
        length = length ? length : most;
        add(ui, 0, NULL, 0, "%.*s", length, rest);
        rest += length;
    }
}

static const struct page page_table[] = {
    [PAGE_MAIN] = {"", list_main},         [PAGE_MODE] = {"Mode", list_modes},
    [PAGE_MAZE] = {"Maze", list_mazes},    [PAGE_SPEED] = {"Speed", list_speeds},
    [PAGE_THEME] = {"Theme", list_themes}, [PAGE_SCORES] = {"Scores", list_scores},
    [PAGE_DEMOS] = {"Demos", list_demos},
};

static void open_page(struct ui *ui, int id)
{
    ui->pages.page = &page_table[id];
    ui->pages.first = 0;
}

static void choose_more(struct ui *ui, int first)
{
    ui->pages.first = first < ui->pages.entries ? first : 0;
}

static void choose_quit(struct ui *ui, int unused)
{
    (void)unused;
    ui->quit = true;
}

static bool is_main(const struct ui *ui)
{
    return ui->pages.page == &page_table[PAGE_MAIN];
}

void pages_refresh(struct ui *ui)
{
    struct pages *pages = &ui->pages;
    ui->menu_changed = ui->redraw = true;
    if (!pages->page)
        return;
    pages->menu = (struct menu){0};
    pages->entries = 0;
    copy_fitting(ui, pages->menu.title, pages->page->title);
    pages->page->list(ui);
    if (ui->notice_shown)
        list_notice(ui);
    if (pages->entries > pages->menu.count)
        add_item(ui, '>', choose_more, pages->first + pages->menu.count, "More");
    else if (!is_main(ui))
        add_item(ui, 'b', open_page, PAGE_MAIN, "Back");
    /* Without an item of its own, q would only close the menu. */
    add_item(ui, 'q', choose_quit, 0, "Quit");
    int spare = ui->rows - MENU_TRIM_ROWS - pages->menu.count;
    pages->menu.top = title_menu_top(ui) ? MIN(title_menu_top(ui), spare) : spare / 2;
}

void pages_open(struct ui *ui)
{
    open_page(ui, PAGE_MAIN);
    pages_refresh(ui);
}

void pages_close(struct ui *ui)
{
    levels_list_close(&ui->pages.levels);
    ui->pages.page = NULL;
    pages_refresh(ui);
}

const struct menu *pages_menu(const struct ui *ui)
{
    bool fits = ui->columns >= UI_MIN_COLUMNS && ui->rows >= UI_MIN_ROWS;
    return ui->pages.page && fits ? &ui->pages.menu : NULL;
}

const char *pages_hints(const struct ui *ui)
{
    return is_main(ui) && title_menu_top(ui) ? "Enter choose,q quit"
                                             : "Enter choose,Esc back,q quit";
}

void pages_answer(struct ui *ui, int item)
{
    struct pages *pages = &ui->pages;
    if (!pages->page)
        return;
    page_choice *choose =
        item >= 0 && item < pages->menu.count ? pages->choices[item].choose : NULL;
    ui->notice_shown &= choose == choose_more;
    if (choose)
        choose(ui, pages->choices[item].argument);
    else if (is_main(ui) && !title_menu_top(ui))
        pages_close(ui);
    else
        open_page(ui, PAGE_MAIN);
    pages_refresh(ui);
}
