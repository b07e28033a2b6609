/* Any bytes are refused, or give a level that prints as itself and has a safe start. */
#include "game/audit.h"

#include <assert.h>
#include <string.h>

static void check_print(const struct level *level)
{
    static struct level again;
    struct buffer first = {0}, second = {0};
    struct error error;
    level_print(level, &first);
    bool parsed = level_parse(&again, NULL, first.data, first.length, "printed", &error);
    assert(parsed);
    level_print(&again, &second);
    assert(strcmp(first.data, second.data) == 0);
    buffer_close(&first);
    buffer_close(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    static struct level level;
    static struct game game;
    struct error error;
    if (!level_parse(&level, NULL, (const char *)bytes, count, "fuzz", &error)) {
        assert(strncmp(error.text, "fuzz:", strlen("fuzz:")) == 0);
        return 0;
    }
    check_print(&level);
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        struct game_setup setup = {.mode = &modes[mode], .level = &level, .seed = count};
        if (game_init(&game, &setup, &error)) {
            assert(!audit_game(&game));
            assert(game_foresee(&game, 0, game.snakes[0].heading) != FATE_WALL);
        }
    }
    return 0;
}
