#include "ui/pages.h"

#include "ui/demo.h"
#include "ui/sheets.h"

#include <stdio.h>
#include <string.h>

/* What a page is listed from, and into. */
struct listing {
    struct chooser *chooser;
    const struct scene *scene;
    const struct context *context;
    const struct settings *settings;
    enum wish_kind pending;
};

static struct wish wish(enum wish_kind kind)
{
    return (struct wish){.kind = kind};
}

static struct wish page(enum page_id id)
{
    return (struct wish){.kind = WISH_PAGE, .index = (int)id};
}

static char digit_key(int index)
{
    return (char)(index < 9 ? '1' + index : index == 9 ? '0' : 0);
}

static void add_option(const struct listing *list, enum setting setting, int index, bool chosen,
                       const char *name, const char *summary)
{
    chooser_add(list->chooser, digit_key(index),
                (struct wish){.kind = WISH_CHOOSE, .index = (int)setting, .text = name},
                "%c %-*s%s", chosen ? '*' : ' ', *summary ? 13 : 0, name, summary);
}

static void list_modes(const struct listing *list)
{
    for (int i = 0; i < MODE_COUNT; i++)
        add_option(list, SETTING_MODE, i, list->settings->mode == &modes[i], modes[i].name,
                   modes[i].summary);
}

static void list_speeds(const struct listing *list)
{
    for (int i = 0; i < SPEED_COUNT; i++)
        add_option(list, SETTING_SPEED, i, list->settings->speed == &speeds[i], speeds[i].name, "");
}

static void list_themes(const struct listing *list)
{
    for (int i = 0; i < THEME_COUNT; i++)
        add_option(list, SETTING_THEME, i, list->settings->theme == &themes[i], themes[i].name,
                   themes[i].summary);
}

static void list_rivals(const struct listing *list)
{
    add_option(list, SETTING_RIVAL, 0, !list->settings->rivals[0], "none", "A second person plays");
    for (int i = 0; i < RIVAL_COUNT; i++)
        add_option(list, SETTING_RIVAL, i + 1, list->settings->rivals[0] == &pilot_kinds[i],
                   pilot_kinds[i].name, pilot_kinds[i].summary);
}

static void list_sizes(const struct listing *list)
{
    const struct settings *settings = list->settings;
    for (int i = 0; i < SIZE_COUNT; i++) {
        char sides[24];
        snprintf(sides, sizeof sides, "%dx%d", board_sizes[i].width, board_sizes[i].height);
        add_option(list, SETTING_SIZE, i, settings->size == &board_sizes[i], board_sizes[i].name,
                   sides);
    }
    add_option(list, SETTING_SIZE, SIZE_COUNT, !settings->width, "fill", "The whole terminal");
    chooser_add(list->chooser, digit_key(SIZE_COUNT + 1), page(PAGE_CUSTOM_SIZE),
                "%c %-13sAny other", settings->width && !settings->size ? '*' : ' ', "WxH");
}

static void list_table(const struct listing *list, int index)
{
    const struct ranking *ranking = &list->context->shelf.ranking;
    const struct score_table *table = &ranking->tables[index];
    struct buffer heading = {0};
    ranking_print_heading(ranking, index, &heading);
    chooser_add(list->chooser, 0, CHOOSER_TEXT, "%s", heading.data);
    buffer_close(&heading);
    for (int i = 0; i < table->count; i++) {
        const struct score *score = &table->entries[i];
        bool replay = i == 0 && table->has_replay;
        chooser_add(list->chooser, 0,
                    replay ? (struct wish){.kind = WISH_REPLAY, .id = score->id} : CHOOSER_TEXT,
                    "%3d. %5d  %3dx%-3d %s%s", i + 1, score->points, score->width, score->height,
                    score->date, replay ? "  replay" : "");
    }
}

/* The chosen mode's tables come first. */
static void list_scores(const struct listing *list)
{
    const struct ranking *ranking = &list->context->shelf.ranking;
    if (list->context->shelf.has_replay)
        chooser_add(list->chooser, 'r', wish(WISH_REPLAY), "Replay the last game");
    if (ranking->count == 0)
        chooser_add(list->chooser, 0, CHOOSER_TEXT, "No scores yet");
    for (int chosen = 1; chosen >= 0; chosen--)
        for (int i = 0; i < ranking->count; i++)
            if ((strcmp(ranking->tables[i].league.mode, list->settings->mode->name) == 0) == chosen)
                list_table(list, i);
}

static void list_demos(const struct listing *list)
{
    for (int i = 0; i < DEMO_COUNT; i++)
        chooser_add(list->chooser, digit_key(i), (struct wish){.kind = WISH_DEMO, .index = i},
                    "%-7s %s", demos[i].name, demos[i].summary);
}

/* Counts off the saved games, leaving out the one on screen. Null past the last. */
static const struct summary *saved_game(const struct listing *list, int index)
{
    const struct shelf *shelf = &list->context->shelf;
    const struct attempt *playing = list->scene->attempt;
    for (int i = 0; i < shelf->game_count; i++)
        if ((!playing || playing->id != shelf->games[i].id) && index-- == 0)
            return &shelf->games[i];
    return NULL;
}

static void add_saved_games(const struct listing *list, enum wish_kind kind)
{
    const struct summary *game;
    for (int i = 0; (game = saved_game(list, i)); i++)
        chooser_add(list->chooser, digit_key(i), (struct wish){.kind = kind, .id = game->id},
                    "%5s  %s  %s%s", game->score, game->date, game->name,
 game->elsewhere ? " (open elsewhere)" : "");
}

static void list_games(const struct listing *list)
{
    chooser_add(list->chooser, 0, CHOOSER_TEXT, "Score  %-16s  Mode", "Saved");
    add_saved_games(list, WISH_CONTINUE);
    chooser_add_rule(list->chooser);
    chooser_add(list->chooser, 'd', page(PAGE_DISCARD), "Discard one");
}

/* The first item is the one that a second Enter chooses. */
static void list_discards(const struct listing *list)
{
    chooser_add(list->chooser, 0, page(PAGE_GAMES), "Keep them all");
    add_saved_games(list, WISH_DISCARD);
}

static void list_unsaved(const struct listing *list)
{
    chooser_add(list->chooser, 't', wish(WISH_RETRY), "Try again");
    chooser_add(list->chooser, '!', wish(WISH_FORCE), "%s, and lose this game",
                list->pending == WISH_QUIT ? "Quit" : "Go on");
}

static void list_main(const struct listing *list)
{
    struct chooser *chooser = list->chooser;
    const struct settings *settings = list->settings;
    const struct summary *latest = saved_game(list, 0);
    for (int i = 1; latest && latest->elsewhere; i++)
        latest = saved_game(list, i);
    bool mazes = settings->mode->takes_levels;
    if (!list->scene->kind->menu_top && (list->scene->attempt || list->scene->paused))
        chooser_add(chooser, 'r', wish(WISH_RESUME), "Resume");
    if (latest)
        chooser_add(chooser, 'c', (struct wish){.kind = WISH_CONTINUE, .id = latest->id},
                    "Continue %s, score %s", latest->name, latest->score);
    if (saved_game(list, 0))
        chooser_add(chooser, 'g', page(PAGE_GAMES), "Saved games");
    chooser_add(chooser, 'n', wish(WISH_GAME), "%-22s", "New game");
    const struct shelf *shelf = &list->context->shelf;
    const struct played_day *today = calendar_find(&shelf->calendar, shelf->today);
    int streak = calendar_streak(&shelf->calendar, shelf->today - 1);
    if (today->day)
        chooser_add(chooser, 'y', wish(WISH_DAILY), "Daily challenge, best %d", today->best);
    else if (streak)
        chooser_add(chooser, 'y', wish(WISH_DAILY), "Daily challenge, day %d", streak + 1);
    else
        chooser_add(chooser, 'y', wish(WISH_DAILY), "Daily challenge");
    chooser_add_rule(chooser);
    chooser_add(chooser, 'm', page(PAGE_MODE), "Mode   %s", settings->mode->name);
    if (settings->mode->snakes > 1)
        chooser_add(chooser, 'v', page(PAGE_RIVAL), "Rival  %s",
                    settings->rivals[0] ? settings->rivals[0]->name : "none");
    chooser_add(chooser, 'z', mazes ? page(PAGE_MAZE) : CHOOSER_TEXT, "Maze   %s",
                mazes && settings->level_name[0] ? settings->level_name : "none");
    if (mazes && settings->level_name[0])
        chooser_add(chooser, 0, CHOOSER_TEXT, "Size   the maze's");
    else if (settings->size || !settings->width)
        chooser_add(chooser, 'i', page(PAGE_SIZE), "Size   %s",
                    settings->size ? settings->size->name : "fill");
    else
        chooser_add(chooser, 'i', page(PAGE_SIZE), "Size   %dx%d", settings->width,
                    settings->height);
    chooser_add(chooser, 's', page(PAGE_SPEED), "Speed  %s", settings->speed->name);
    chooser_add(chooser, 't', page(PAGE_THEME), "Theme  %s", settings->theme->name);
    chooser_add_rule(chooser);
    chooser_add(chooser, 'h', page(PAGE_SCORES), "High scores");
    chooser_add(chooser, 'd', page(PAGE_DEMOS), "Demos");
    chooser_add(chooser, '?', page(PAGE_HELP), "Help");
}

static const struct page {
    enum page_id parent;
    const char *title;
    void (*list)(const struct listing *list);
    sheet_maker *sheet; /* in place of the last two */
} pages[] = {
    [PAGE_MAIN] = {PAGE_NONE, "", .list = list_main},
    [PAGE_GAMES] = {PAGE_MAIN, "Saved games", .list = list_games},
    [PAGE_DISCARD] = {PAGE_GAMES, "Discard which?", .list = list_discards},
    [PAGE_MODE] = {PAGE_MAIN, "Mode", .list = list_modes},
    [PAGE_MAZE] = {PAGE_MAIN, .sheet = sheet_mazes_new},
    [PAGE_RIVAL] = {PAGE_MAIN, "Rival", .list = list_rivals},
    [PAGE_SIZE] = {PAGE_MAIN, "Size", .list = list_sizes},
    [PAGE_CUSTOM_SIZE] = {PAGE_SIZE, .sheet = sheet_size_new},
    [PAGE_HELP] = {PAGE_NONE, .sheet = sheet_help_new},
    [PAGE_SPEED] = {PAGE_MAIN, "Speed", .list = list_speeds},
    [PAGE_THEME] = {PAGE_MAIN, "Theme", .list = list_themes},
    [PAGE_SCORES] = {PAGE_MAIN, "Scores", .list = list_scores},
    [PAGE_DEMOS] = {PAGE_MAIN, "Demos", .list = list_demos},
    [PAGE_UNSAVED] = {PAGE_NONE, "Not saved", .list = list_unsaved},
};

struct scene *pages_open_sheet(enum page_id id, struct context *context, const struct scene *under)
{
    return pages[id].sheet ? pages[id].sheet(context, under) : NULL;
}

enum page_id pages_parent(enum page_id id, const struct scene *scene)
{
    return pages[id].parent == PAGE_NONE && scene->kind->menu_top ? PAGE_MAIN : pages[id].parent;
}

void pages_list(enum page_id id, struct chooser *chooser, const struct scene *scene,
                const struct context *context, enum wish_kind pending)
{
    chooser_begin(chooser, pages[id].title, context->columns, context->rows);
    if (context->notice.text[0]) { /* First, since a small terminal shows only the first entries. */
        chooser_add_paragraph(chooser, context->notice.text);
        chooser_add_rule(chooser);
    }
    pages[id].list(&(struct listing){chooser, scene, context, &context->settings, pending});
    /* A second q must not lose the game that the first could not save. */
    chooser_end(chooser, id == PAGE_MAIN ? CHOOSER_TEXT : wish(WISH_BACK),
                id == PAGE_UNSAVED ? CHOOSER_TEXT : wish(WISH_QUIT),
                scene->kind->menu_top ? scene->kind->menu_top(context) : 0);
}

const char *pages_hints(enum page_id id, const struct scene *scene)
{
    if (id == PAGE_UNSAVED)
        return "Enter choose,Esc back";
    return id == PAGE_MAIN && scene->kind->menu_top ? "Enter choose,q quit"
                                                    : "Enter choose,Esc back,q quit";
}
