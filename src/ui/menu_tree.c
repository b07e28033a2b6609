#include "base/text.h"
#include "game/course.h"
#include "gfx/label.h"
#include "scenes/demo.h"
#include "ui/menu.h"

#include <ctype.h>
#include <string.h>

/* What a menu is listed from, and into. */
struct listing {
    struct menu *menu;
    const struct scene *scene;
    const struct context *context;
    const struct game_spec *game; /* as the settings say */
    enum destination_kind pending;
};

static struct destination go(enum destination_kind kind)
{
    return (struct destination){.kind = kind};
}

static struct destination submenu(enum menu_id id)
{
    return (struct destination){.kind = GO_MENU, .menu = (int)id};
}

static struct destination new_game(const struct listing *list, const struct mode *mode)
{
    return (struct destination){GO_GAME,
                                .game = settings_game(&list->context->settings, mode, false)};
}

/* 1 to 9 and then 0, as they lie on the keyboard. */
static char next_digit(const struct menu *menu)
{
    int taken = 0;
    for (int i = 0; i < menu->count; i++)
        taken += isdigit((unsigned char)menu->entries[i].key) != 0;
    return "1234567890"[taken];
}

static void add_option(const struct listing *list, enum setting setting, bool chosen,
                       const char *name, const char *summary)
{
    menu_add(list->menu, next_digit(list->menu),
             (struct destination){GO_CHOOSE, .setting = setting, .text = name}, "%c %-*s%s",
             chosen ? '*' : ' ', *summary ? 13 : 0, name, summary);
    if (chosen)
        list->menu->cursor = list->menu->count - 1;
}

static void list_modes(const struct listing *list)
{
    for (int i = 0; i < MODE_COUNT; i++)
        add_option(list, SETTING_MODE, list->game->mode == &modes[i], modes[i].name,
                   modes[i].summary);
}

static void list_speeds(const struct listing *list)
{
    for (int i = 0; i < SPEED_COUNT; i++)
        add_option(list, SETTING_SPEED, list->game->speed == &speeds[i], speeds[i].name, "");
}

static void list_themes(const struct listing *list)
{
    for (const struct theme *theme = themes; theme < themes + THEME_COUNT; theme++)
        add_option(list, SETTING_THEME, list->context->settings.theme == theme, theme->name,
                   theme->summary);
}

static void list_rivals(const struct listing *list)
{
    add_option(list, SETTING_RIVAL, !list->game->pilots[1], "none", "A second person plays");
    for (const struct pilot_kind *kind = pilot_kinds; kind < pilot_kinds + RIVAL_COUNT; kind++)
        add_option(list, SETTING_RIVAL, list->game->pilots[1] == kind, kind->name, kind->summary);
}

static void list_sizes(const struct listing *list)
{
    const struct game_spec *game = list->game;
    for (int i = 0; i < SIZE_COUNT; i++) {
        const struct board_size *size = mode_size(game->mode, &board_sizes[i]);
        struct string sides = text_printf("%dx%d", size->width, size->height);
        add_option(list, SETTING_SIZE, game->size == &board_sizes[i], board_sizes[i].name,
                   sides.text);
    }
    add_option(list, SETTING_SIZE, !game->width, "fill", "The whole terminal");
    menu_add(list->menu, next_digit(list->menu), submenu(MENU_CUSTOM_SIZE), "%c %-13sAny other",
             game->width && !game->size ? '*' : ' ', "WxH");
    if (game->width && !game->size)
        list->menu->cursor = list->menu->count - 1;
}

static void list_table(const struct listing *list, int index)
{
    const struct ranking *ranking = &list->context->records.ranking;
    const struct score_table *table = &ranking->tables[index];
    menu_add(list->menu, 0, MENU_TEXT, "%s", ranking_heading(ranking, index).text);
    for (int i = 0; i < table->count; i++) {
        const struct score *score = &table->entries[i];
        bool replay = i == 0 && table->has_replay;
        menu_add(list->menu, 0,
                 replay ? (struct destination){.kind = GO_REPLAY, .id = score->id} : go(GO_STAY),
                 "%3d. %5d  %3dx%-3d %s%s", i + 1, score->points, score->width, score->height,
                 score->date, replay ? "  replay" : "");
        if (replay && !text_after(table->league.mode, modes[MODE_ARENA].name))
            menu_add(list->menu, 0, (struct destination){GO_RACE, .id = score->id},
                     "%12sRace its ghost", "");
    }
}

/* The chosen mode's tables come first. */
static void list_records(const struct listing *list)
{
    const struct records *records = &list->context->records;
    const struct ranking *ranking = &records->ranking;
    if (records->has_replay)
        menu_add(list->menu, 'r', go(GO_REPLAY), "Replay the last game");
    if (records->game_count)
        menu_add(list->menu, 'g', submenu(MENU_GAMES), "Saved games");
    menu_add(list->menu, 'y', submenu(MENU_CALENDAR), "Daily calendar");
    for (const struct rival_tally *tally = records->tallies; tally->rival[0]; tally++)
        menu_add(list->menu, 0, MENU_TEXT, TALLY_FORMAT, tally->rival, tally->won, tally->lost,
                 tally->drawn);
    if (ranking->count == 0)
        menu_add(list->menu, 0, MENU_TEXT, "No scores yet");
    for (int chosen = 1; chosen >= 0; chosen--)
        for (int i = 0; i < ranking->count; i++)
            if ((strcmp(ranking->tables[i].league.mode, list->game->mode->name) == 0) == chosen)
                list_table(list, i);
}

static void list_demos(const struct listing *list)
{
    for (int i = 0; i < DEMO_COUNT; i++)
        menu_add(list->menu, next_digit(list->menu),
                 (struct destination){.kind = GO_DEMO, .demo = &demos[i]}, "%-7s %s", demos[i].name,
                 demos[i].summary);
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
        menu_add(list->menu, next_digit(list->menu),
                 (struct destination){.kind = kind, .id = game->id}, "%5s  %s  %s%s", game->score,
                 game->date, game->name, game->elsewhere ? " (open elsewhere)" : "");
}

static void list_games(const struct listing *list)
{
    menu_add(list->menu, 0, MENU_TEXT, "Score  %-16s  Mode", "Saved");
    add_saved_games(list, GO_CONTINUE);
    menu_add(list->menu, 'd', submenu(MENU_DISCARD), "Discard one");
}

/* The first item is the one that a second Enter chooses. */
static void list_discards(const struct listing *list)
{
    menu_add(list->menu, 0, submenu(MENU_GAMES), "Keep them all");
    add_saved_games(list, GO_DISCARD);
}

static void list_unsaved(const struct listing *list)
{
    menu_add(list->menu, 't', go(GO_RETRY), "Try again");
    menu_add(list->menu, '!', go(GO_FORCE), "%s without saving",
             list->pending == GO_QUIT ? "Quit" : "Go on");
}

static void list_versus(const struct listing *list)
{
    const struct mode *mode = list->game->mode;
    struct destination to = new_game(list, mode_is_versus(mode) ? mode : &modes[MODE_VERSUS]);
    to.game.pilots[1] = NULL;
    menu_add(list->menu, '1', to, "%-8sWASD and arrows, or snakemux join", "Two");
    for (int i = 0; i < RIVAL_COUNT; i++) {
        to.game.pilots[1] = &pilot_kinds[i];
        menu_add(list->menu, next_digit(list->menu), to, "%-8s%s", pilot_kinds[i].name,
                 pilot_kinds[i].summary);
    }
    to.game.pilots[1] = NULL;
    to.game.invites = true;
    menu_add(list->menu, 'f', to, "%-8sOver ssh; see snakemux invite", "Friend");
    list->menu->cursor = list->menu->count - 1 - RIVAL_COUNT + PILOT_NORMAL;
    to = new_game(list, &modes[MODE_ARENA]);
    to.game.invites = true;
    menu_add(list->menu, 'a', to, "%-8sWith any friends who come", "Arena");
}

static void list_people(const struct listing *list)
{
    const struct match *match = list->scene->match;
    for (const struct person *person = list->context->sitting.people; person;
         person = person->next) {
        struct destination to = {GO_BENCH, .id = (uint64_t)person->guest.id};
        bool here = person_is_here(person);
        if (person->benched && here)
            menu_add(list->menu, next_digit(list->menu), to, "Let %s play again", person->name);
        else if (!person->benched && match_seat_of(match, person->guest.id) != GAME_NOBODY)
            menu_add(list->menu, next_digit(list->menu), to, "Free the seat of %s%s", person->name,
                     here ? "" : ", who has gone");
        else if (here)
            menu_add(list->menu, 0, MENU_TEXT, "%s watches", person->name);
    }
}

static void list_settings(const struct listing *list)
{
    struct menu *menu = list->menu;
    const struct game_spec *game = list->game;
    bool mazes = game->mode->takes_levels;
    menu_add(menu, 'n', new_game(list, list->game->mode), "New game");
    menu_add(menu, 'm', submenu(MENU_MODE), "Mode   %s", game->mode->name);
    if (mode_is_versus(game->mode))
        menu_add(menu, 'v', submenu(MENU_RIVAL), "Rival  %s",
                 game->pilots[1] ? game->pilots[1]->name : "none");
    menu_add(menu, 'z', mazes ? submenu(MENU_MAZE) : MENU_TEXT, "Maze   %s",
             mazes && game->level_name[0] ? game->level_name : "none");
    if (mazes && game->level_name[0])
        menu_add(menu, 0, MENU_TEXT, "Size   the maze's");
    else if (game->size || !game->width)
        menu_add(menu, 'i', submenu(MENU_SIZE), "Size   %s",
                 game->size ? game->size->name : "fill");
    else
        menu_add(menu, 'i', submenu(MENU_SIZE), "Size   %dx%d", game->width, game->height);
    menu_add(menu, 's', submenu(MENU_SPEED), "Speed  %s", game->speed->name);
    menu_add(menu, 't', submenu(MENU_THEME), "Theme  %s", list->context->settings.theme->name);
    menu_add(menu, 'd', submenu(MENU_DEMOS), "Demos");
    menu_add(menu, '?', submenu(MENU_HELP), "Help");
}

/* Left and Right choose its mode. From either of the plain ones, garden and wild are a key away. */
static void add_new_game(const struct listing *list)
{
    static const int ring[] = {MODE_WRAP, MODE_GARDEN, MODE_WALLS, MODE_WILD};
    const struct mode *mode = list->game->mode;
    int place = 0;
    for (int i = 0; i < COUNT(ring); i++)
        place = mode == &modes[ring[i]] ? i : place;
    menu_add(list->menu, 'n', new_game(list, mode), "New game");
    struct menu_entry *entry = menu_note(list->menu, false, "◂ %-6s ▸", mode->name);
    for (int side = 0; side < COUNT(entry->sides); side++)
        entry->sides[side] = (struct destination){
            GO_CHOOSE, .menu = MENU_MAIN, .setting = SETTING_MODE,
            .text = modes[ring[(place + COUNT(ring) + (side ? 1 : -1)) % COUNT(ring)]].name};
}

/* Its note says whether today's is done. */
static void add_daily(const struct listing *list)
{
    const struct records *records = &list->context->records;
    const struct played_day *today = calendar_find(&records->calendar, records->today);
    menu_add(list->menu, 'y', go(GO_DAILY), "Daily challenge");
    if (today->day)
        menu_note(list->menu, true, "✓ %s", calendar_describe(today).text);
    else
        menu_note(list->menu, false, "new today");
}

static void add_daily_puzzle(const struct listing *list)
{
    const struct records *records = &list->context->records;
    const struct solved_day *today = calendar_find_solved(&records->calendar, records->today);
    menu_add(list->menu, 'u', go(GO_DAILY_PUZZLE), "Daily puzzle");
    if (today->day)
        menu_note(list->menu, true, "✓ %s", puzzle_star_row(today->stars));
    else
        menu_note(list->menu, false, "new today");
}

static void add_streak(const struct listing *list)
{
    const struct records *records = &list->context->records;
    int streak = calendar_current_streak(&records->calendar, records->today);
    if (streak)
        menu_note(list->menu, true, "streak %d", streak);
}

static void list_main(const struct listing *list)
{
    static const struct shortcut {
        char key;
        enum menu_id to;
    } unlisted[] = {{'g', MENU_GAMES}, {'m', MENU_MODE},  {'z', MENU_MAZE}, {'i', MENU_SIZE},
                    {'s', MENU_SPEED}, {'t', MENU_THEME}, {'d', MENU_DEMOS}};
    struct menu *menu = list->menu;
    const struct records *records = &list->context->records;
    const struct summary *latest = saved_game(list, 0);
    for (int i = 1; latest && latest->elsewhere; i++)
        latest = saved_game(list, i);
    const struct match *match = list->scene->match;
    if (!list->scene->kind->menu_top && !(match && match->phase == MATCH_ENDED))
        menu_add(menu, 'r', go(GO_RESUME), "Resume");
    if (match && list->context->sitting.people)
        menu_add(menu, 'e', submenu(MENU_PEOPLE), "People");
    if (latest)
        menu_add(menu, 'c', (struct destination){.kind = GO_CONTINUE, .id = latest->id},
                 "Continue %.24s, score %s", latest->name, latest->score);
    add_new_game(list);
    menu_add(menu, 'p', go(GO_PUZZLE), "Puzzles");
    menu_note(menu, records->stars, "★ %d of %d", records->stars, COURSE_STARS);
    add_daily(list);
    add_daily_puzzle(list);
    menu_add(menu, 'a', new_game(list, &modes[MODE_ARENA]), "Arena");
    menu_add(menu, 'v', submenu(MENU_VERSUS), "Versus");
    menu_add(menu, 'h', submenu(MENU_RECORDS), "Records");
    add_streak(list);
    menu_add(menu, 'o', submenu(MENU_SETTINGS), "Settings");
    menu_add(menu, 'q', go(GO_QUIT), "Quit");
    for (int i = 0; i < COUNT(unlisted); i++)
        menu_add(menu, unlisted[i].key, submenu(unlisted[i].to), "%s", "");
}

static const struct menu_kind {
    enum menu_id parent;
    const char *title;
    void (*list)(const struct listing *list);
    dialog_maker *dialog; /* in place of the last two */
} menu_kinds[] = {
    [MENU_MAIN] = {MENU_NONE, "", .list = list_main},
    [MENU_VERSUS] = {MENU_MAIN, "Versus", .list = list_versus},
    [MENU_PEOPLE] = {MENU_MAIN, "People", .list = list_people},
    [MENU_RECORDS] = {MENU_MAIN, "Records", .list = list_records},
    [MENU_CALENDAR] = {MENU_RECORDS, .dialog = dialog_calendar_new},
    [MENU_GAMES] = {MENU_MAIN, "Saved games", .list = list_games},
    [MENU_DISCARD] = {MENU_GAMES, "Discard which?", .list = list_discards},
    [MENU_SETTINGS] = {MENU_MAIN, "Settings", .list = list_settings},
    [MENU_MODE] = {MENU_SETTINGS, "Mode", .list = list_modes},
    [MENU_MAZE] = {MENU_SETTINGS, .dialog = dialog_mazes_new},
    [MENU_RIVAL] = {MENU_SETTINGS, "Rival", .list = list_rivals},
    [MENU_SIZE] = {MENU_SETTINGS, "Size", .list = list_sizes},
    [MENU_CUSTOM_SIZE] = {MENU_SIZE, .dialog = dialog_size_new},
    [MENU_SPEED] = {MENU_SETTINGS, "Speed", .list = list_speeds},
    [MENU_THEME] = {MENU_SETTINGS, "Theme", .list = list_themes},
    [MENU_DEMOS] = {MENU_SETTINGS, "Demos", .list = list_demos},
    [MENU_HELP] = {MENU_NONE, .dialog = dialog_help_new},
    [MENU_UNSAVED] = {MENU_NONE, "Not saved", .list = list_unsaved},
};

enum menu_id menu_parent(enum menu_id id, const struct scene *scene)
{
    return menu_kinds[id].parent == MENU_NONE && scene->kind->menu_top ? MENU_MAIN
                                                                       : menu_kinds[id].parent;
}

struct scene *menu_open(enum menu_id id, struct menu *menu, const struct scene *scene,
                        struct context *context, enum destination_kind pending)
{
    enum { NOTICE_COLUMNS = 50, TRIM_COLUMNS = 6 };
    if (menu_kinds[id].dialog)
        return menu_kinds[id].dialog(context, scene);
    *menu = (struct menu){menu_kinds[id].title, .entries = menu->entries};
    for (const char *text = context_notice(context); *text; text += strspn(text, " ")) {
        int length = label_break(text, MIN(context->columns - TRIM_COLUMNS, NOTICE_COLUMNS));
        menu_add(menu, 0, MENU_TEXT, "%.*s", length, text);
        text += length;
    }
    menu_kinds[id].list(&(struct listing){menu, scene, context, &context->settings.game, pending});
    if (id != MENU_MAIN)
        menu_add(menu, 'b', go(GO_BACK), "Back");
    return NULL;
}
