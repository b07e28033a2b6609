#include "scenes/demo.h"
#include "ui/menu.h"

#include <stdio.h>
#include <string.h>

/* What a menu is listed from, and into. */
struct listing {
    struct menu_builder *builder;
    const struct scene *scene;
    const struct context *context;
    const struct settings *settings;
    enum destination_kind pending;
};

static struct destination go(enum destination_kind kind)
{
    return (struct destination){.kind = kind};
}

static struct destination submenu(enum menu_id id)
{
    return (struct destination){.kind = GO_MENU, .index = (int)id};
}

static char digit_key(int index)
{
    return (char)(index < 9 ? '1' + index : index == 9 ? '0' : 0);
}

static void add_option(const struct listing *list, enum setting setting, int index, bool chosen,
                       const char *name, const char *summary)
{
    menu_add(list->builder, digit_key(index),
             (struct destination){.kind = GO_CHOOSE, .index = (int)setting, .text = name},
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
    menu_add(list->builder, digit_key(SIZE_COUNT + 1), submenu(MENU_CUSTOM_SIZE),
             "%c %-13sAny other", settings->width && !settings->size ? '*' : ' ', "WxH");
}

static void list_table(const struct listing *list, int index)
{
    const struct ranking *ranking = &list->context->records.ranking;
    const struct score_table *table = &ranking->tables[index];
    struct buffer heading = {0};
    ranking_print_heading(ranking, index, &heading);
    menu_add(list->builder, 0, MENU_TEXT, "%s", heading.data);
    buffer_close(&heading);
    for (int i = 0; i < table->count; i++) {
        const struct score *score = &table->entries[i];
        bool replay = i == 0 && table->has_replay;
        menu_add(list->builder, 0,
                 replay ? (struct destination){.kind = GO_REPLAY, .id = score->id} : MENU_TEXT,
                 "%3d. %5d  %3dx%-3d %s%s", i + 1, score->points, score->width, score->height,
                 score->date, replay ? "  replay" : "");
    }
}

/* The chosen mode's tables come first. */
static void list_scores(const struct listing *list)
{
    const struct ranking *ranking = &list->context->records.ranking;
    if (list->context->records.has_replay)
        menu_add(list->builder, 'r', go(GO_REPLAY), "Replay the last game");
    if (ranking->count == 0)
        menu_add(list->builder, 0, MENU_TEXT, "No scores yet");
    for (int chosen = 1; chosen >= 0; chosen--)
        for (int i = 0; i < ranking->count; i++)
            if ((strcmp(ranking->tables[i].league.mode, list->settings->mode->name) == 0) == chosen)
                list_table(list, i);
}

static void list_demos(const struct listing *list)
{
    for (int i = 0; i < DEMO_COUNT; i++)
        menu_add(list->builder, digit_key(i), (struct destination){.kind = GO_DEMO, .index = i},
                 "%-7s %s", demos[i].name, demos[i].summary);
}

/* Counts off the saved games, leaving out the one on screen. Null past the last. */
static const struct summary *saved_game(const struct listing *list, int index)
{
    const struct records *records = &list->context->records;
    const struct match *match = list->scene->match;
    for (int i = 0; i < records->game_count; i++)
        if ((!match_is_live(match) || match->attempt->id != records->games[i].id) && index-- == 0)
            return &records->games[i];
    return NULL;
}

static void add_saved_games(const struct listing *list, enum destination_kind kind)
{
    const struct summary *game;
    for (int i = 0; (game = saved_game(list, i)); i++)
        menu_add(list->builder, digit_key(i), (struct destination){.kind = kind, .id = game->id},
                 "%5s  %s  %s%s", game->score, game->date, game->name,
                 game->elsewhere ? " (open elsewhere)" : "");
}

static void list_games(const struct listing *list)
{
    menu_add(list->builder, 0, MENU_TEXT, "Score  %-16s  Mode", "Saved");
    add_saved_games(list, GO_CONTINUE);
    menu_add_rule(list->builder);
    menu_add(list->builder, 'd', submenu(MENU_DISCARD), "Discard one");
}

/* The first item is the one that a second Enter chooses. */
static void list_discards(const struct listing *list)
{
    menu_add(list->builder, 0, submenu(MENU_GAMES), "Keep them all");
    add_saved_games(list, GO_DISCARD);
}

static void list_unsaved(const struct listing *list)
{
    menu_add(list->builder, 't', go(GO_RETRY), "Try again");
    menu_add(list->builder, '!', go(GO_FORCE), "%s, and lose this game",
             list->pending == GO_QUIT ? "Quit" : "Go on");
}

static void list_main(const struct listing *list)
{
    struct menu_builder *builder = list->builder;
    const struct settings *settings = list->settings;
    const struct summary *latest = saved_game(list, 0);
    for (int i = 1; latest && latest->elsewhere; i++)
        latest = saved_game(list, i);
    bool mazes = settings->mode->takes_levels;
    if (!list->scene->kind->menu_top && (match_is_live(list->scene->match) || list->scene->paused))
        menu_add(builder, 'r', go(GO_RESUME), "Resume");
    if (latest)
        menu_add(builder, 'c', (struct destination){.kind = GO_CONTINUE, .id = latest->id},
                 "Continue %s, score %s", latest->name, latest->score);
    if (saved_game(list, 0))
        menu_add(builder, 'g', submenu(MENU_GAMES), "Saved games");
    menu_add(builder, 'n', go(GO_GAME), "%-22s", "New game");
    const struct records *records = &list->context->records;
    const struct played_day *today = calendar_find(&records->calendar, records->today);
    int streak = calendar_streak(&records->calendar, records->today - 1);
    if (today->day)
        menu_add(builder, 'y', go(GO_DAILY), "Daily challenge, best %d", today->best);
    else if (streak)
        menu_add(builder, 'y', go(GO_DAILY), "Daily challenge, day %d", streak + 1);
    else
        menu_add(builder, 'y', go(GO_DAILY), "Daily challenge");
    menu_add_rule(builder);
    menu_add(builder, 'm', submenu(MENU_MODE), "Mode   %s", settings->mode->name);
    if (settings->mode->snakes > 1)
        menu_add(builder, 'v', submenu(MENU_RIVAL), "Rival  %s",
                 settings->rivals[0] ? settings->rivals[0]->name : "none");
    menu_add(builder, 'z', mazes ? submenu(MENU_MAZE) : MENU_TEXT, "Maze   %s",
             mazes && settings->level_name[0] ? settings->level_name : "none");
    if (mazes && settings->level_name[0])
        menu_add(builder, 0, MENU_TEXT, "Size   the maze's");
    else if (settings->size || !settings->width)
        menu_add(builder, 'i', submenu(MENU_SIZE), "Size   %s",
                 settings->size ? settings->size->name : "fill");
    else
        menu_add(builder, 'i', submenu(MENU_SIZE), "Size   %dx%d", settings->width,
                 settings->height);
    menu_add(builder, 's', submenu(MENU_SPEED), "Speed  %s", settings->speed->name);
    menu_add(builder, 't', submenu(MENU_THEME), "Theme  %s", settings->theme->name);
    menu_add_rule(builder);
    menu_add(builder, 'h', submenu(MENU_SCORES), "High scores");
    menu_add(builder, 'd', submenu(MENU_DEMOS), "Demos");
    menu_add(builder, '?', submenu(MENU_HELP), "Help");
}

static const struct menu_kind {
    enum menu_id parent;
    const char *title;
    void (*list)(const struct listing *list);
    dialog_maker *dialog; /* in place of the last two */
} menu_kinds[] = {
    [MENU_MAIN] = {MENU_NONE, "", .list = list_main},
    [MENU_GAMES] = {MENU_MAIN, "Saved games", .list = list_games},
    [MENU_DISCARD] = {MENU_GAMES, "Discard which?", .list = list_discards},
    [MENU_MODE] = {MENU_MAIN, "Mode", .list = list_modes},
    [MENU_MAZE] = {MENU_MAIN, .dialog = dialog_mazes_new},
    [MENU_RIVAL] = {MENU_MAIN, "Rival", .list = list_rivals},
    [MENU_SIZE] = {MENU_MAIN, "Size", .list = list_sizes},
    [MENU_CUSTOM_SIZE] = {MENU_SIZE, .dialog = dialog_size_new},
    [MENU_HELP] = {MENU_NONE, .dialog = dialog_help_new},
    [MENU_SPEED] = {MENU_MAIN, "Speed", .list = list_speeds},
    [MENU_THEME] = {MENU_MAIN, "Theme", .list = list_themes},
    [MENU_SCORES] = {MENU_MAIN, "Scores", .list = list_scores},
    [MENU_DEMOS] = {MENU_MAIN, "Demos", .list = list_demos},
    [MENU_UNSAVED] = {MENU_NONE, "Not saved", .list = list_unsaved},
};

struct scene *menu_open_dialog(enum menu_id id, struct context *context, const struct scene *under,
                               const struct storage *storage)
{
    return menu_kinds[id].dialog ? menu_kinds[id].dialog(context, under, storage) : NULL;
}

enum menu_id menu_parent(enum menu_id id, const struct scene *scene)
{
    return menu_kinds[id].parent == MENU_NONE && scene->kind->menu_top ? MENU_MAIN
                                                                       : menu_kinds[id].parent;
}

void menu_list(enum menu_id id, struct menu_builder *builder, const struct scene *scene,
               const struct context *context, enum destination_kind pending)
{
    menu_begin(builder, menu_kinds[id].title, context->columns, context->rows);
    if (context->notice.text[0]) { /* First, since a small terminal shows only the first entries. */
        menu_add_paragraph(builder, context->notice.text);
        menu_add_rule(builder);
    }
    menu_kinds[id].list(&(struct listing){builder, scene, context, &context->settings, pending});
    /* A second q must not lose the game that the first could not save. */
    menu_end(builder, id == MENU_MAIN ? MENU_TEXT : go(GO_BACK),
             id == MENU_UNSAVED ? MENU_TEXT : go(GO_QUIT),
             scene->kind->menu_top ? scene->kind->menu_top(context) : 0);
}

const char *menu_hints(enum menu_id id, const struct scene *scene)
{
    if (id == MENU_UNSAVED)
        return "Enter choose,Esc back";
    return id == MENU_MAIN && scene->kind->menu_top ? "Enter choose,q quit"
                                                    : "Enter choose,Esc back,q quit";
}
