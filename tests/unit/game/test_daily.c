#include "unit/game/player.h"

#include "game/audit.h"
#include "game/calendar.h"

#include <stdio.h>

enum { FIRST_DAY = 20819, DAYS = 3653 }; /* from 2027-01-01, for ten years */

static struct daily daily;

static void start_day(int day)
{
    daily_make(&daily, day);
    start_with((struct game_setup){.mode = daily.mode, .level = &daily.level, .seed = daily.seed});
}

static uint64_t hash_maze(void)
{
    uint64_t hash = (uint64_t)game.board.width;
    for (int cell = 0; cell < board_cells(&game.board); cell++)
        hash = hash * 1000003 + game.board.ground[cell];
    return hash;
}

static bool is_open(int x, int y)
{
    return x >= 0 && x < game.board.width && y >= 0 && y < game.board.height &&
           game.board.ground[at(x, y)] == GROUND_OPEN;
}

/* The rules call a cell barren if it is cut off or in a dead end. None is, or is even narrow. */
static bool has_room_to_turn_everywhere(void)
{
    for (int cell = 0; cell < board_cells(&game.board); cell++) {
        int x = cell % game.board.width, y = cell / game.board.width;
        bool roomy = game.board.ground[cell] == GROUND_WALL;
        for (int corner = 0; corner < 4; corner++) {
            int across = x + corner % 2 * 2 - 1, down = y + corner / 2 * 2 - 1;
            roomy |=
                is_open(x, y) && is_open(across, y) && is_open(x, down) && is_open(across, down);
        }
        if (!roomy)
            return false;
    }
    return true;
}

static void ten_years_of_days_are_sound_fresh_and_start_safely(void **state)
{
    (void)state;
    uint64_t recent[62] = {0};
    for (uint64_t day = FIRST_DAY; day < FIRST_DAY + DAYS; day++) {
        start_day((int)day);
        assert_in_range(game.board.width, 27, 36);
        assert_in_range(game.board.height, 15, 20);
        assert_holds(game.mode->snakes == 1 && !audit_game(&game), day);
        assert_holds(has_room_to_turn_everywhere(), day);
        assert_holds(head(0) == daily.level.start && snake->heading == DIRECTION_RIGHT, day);
        for (enum direction way = DIRECTION_UP; way < DIRECTION_LEFT; way++)
            assert_holds(game_foresee(&game, 0, way) == FATE_ALIVE, day);
        uint64_t hash = hash_maze();
        for (int i = 0; i < COUNT(recent); i++)
            assert_holds(hash != recent[i], day);
        recent[day % COUNT(recent)] = hash;
        play("rrrrrr");
        assert_holds(game.status == GAME_PLAYING, day);
    }
}

/* One of each style, the first day and a leap day. */
static void a_day_is_the_same_everywhere_and_for_ever(void **state)
{
    (void)state;
    static const struct {
        int day;
        const char *description;
    } days[] = {
        {0, "Daily 1970-01-01 wrap normal 34x17 281 522 f1557210e0cc0412"},
        {20819, "Daily 2027-01-01 wild normal 32x17 264 162 0a47a0b529a7a610"},
        {20820, "Daily 2027-01-02 walls fast 35x19 323 65 7f9171a05ab2f189"},
        {20821, "Daily 2027-01-03 wrap slow 35x17 288 188 82c1b4632064418d"},
        {20822, "Daily 2027-01-04 walls normal 27x15 168 286 806cc4ead459738d"},
        {20823, "Daily 2027-01-05 wild normal 35x19 326 488 78cf336dc5c89b21"},
        {20824, "Daily 2027-01-06 walls normal 29x15 238 292 807465580784072f"},
        {21243, "Daily 2028-02-29 wild normal 35x19 323 512 d7b57460857f5285"},
    };
    for (int i = 0; i < COUNT(days); i++) {
        char text[256];
        start_day(days[i].day);
        snprintf(text, sizeof text, "%s %s %s %dx%d %d %d %016" PRIx64, game.level_name,
                 game.mode->name, daily.speed->name, game.board.width, game.board.height, head(0),
                 food_find(&game, THING_APPLE), hash_maze());
        assert_string_equal(text, days[i].description);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_years_of_days_are_sound_fresh_and_start_safely),
        cmocka_unit_test(a_day_is_the_same_everywhere_and_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
