/* What is quicker to check in bulk without a server: votes, posts' lengths, times, addresses. */
#include "check.h"

#include "base/text.h"
#include "bot/api.h"
#include "bot/series.h"

static struct series series;

static void start(const struct game_setup *rules, uint64_t seed)
{
    struct error error;
    series = (struct series){.dice = {seed}};
    assert_true(series_start_game(&series, rules, &error));
}

static void a_tie_is_drawn_evenly_among_the_leaders(void **state)
{
    (void)state;
    enum { DRAWS = 1200 };
    static const struct {
        int64_t votes[SERIES_OPTIONS];
        int wins[SERIES_OPTIONS];
    } polls[] = {
        {{5, 1, 4}, {DRAWS, 0, 0}}, {{2, 2, 3}, {0, 0, DRAWS}}, {{0, 1, 0}, {0, DRAWS, 0}},
        {{3, 1, 3}, {600, 0, 600}}, {{1, 2, 2}, {0, 600, 600}}, {{7, 7, 7}, {400, 400, 400}},
    };
    for (int i = 0; i < COUNT(polls); i++) {
        int wins[DIRECTION_COUNT] = {0}; /* heading right, the options are up, right and down */
        for (uint64_t seed = 0; seed < DRAWS; seed++) {
            start(&(struct game_setup){.mode = &modes[MODE_WALLS], .width = 6, .height = 6}, seed);
            series_play(&series, polls[i].votes);
            wins[series.game.snakes[0].heading]++;
        }
        for (int option = 0; option < SERIES_OPTIONS; option++) {
            int due = polls[i].wins[option];
            assert_in_range(wins[option], due - due / 7, due + due / 7);
        }
    }
}

static int longest_post_now(void)
{
    static struct series veteran;
    struct buffer text = {0};
    int length = 0;
    veteran = series;
    veteran.number = veteran.best = veteran.game.moves = veteran.game.snakes[0].score = 9999998;
    veteran.waiting = true;
    post_write(&veteran, "0123456789", &text);
    for (const char *at = text.data; *at; at += text_character_length(at))
        length++;
    buffer_close(&text);
    return length;
}

static void no_post_is_longer_than_foretold(void **state)
{
    (void)state;
    static const enum fate deaths[] = {FATE_WALL, FATE_SELF, FATE_GLUTTED};
    struct game_setup rules = {.mode = &modes[MODE_WALLS], .width = 9, .height = 7};
    start(&rules, 1);
    for (int i = 0; i < DIRECTION_COUNT * SURPRISE_COUNT; i++) {
        series.game.snakes[0].heading = i % DIRECTION_COUNT;
        rules.mode = &modes[MODE_WALLS];
        series.game.wild = (struct wild){0};
        series.game.things[0] = THING_NONE;
        assert_in_range(longest_post_now(), 1, post_longest(&rules));
        rules.mode = &modes[MODE_WILD];
        series.game.wild = (struct wild){.surprise = i / DIRECTION_COUNT, .bonus_moves = 16};
        series.game.things[0] = THING_PAIR;
        assert_in_range(longest_post_now(), 1, post_longest(&rules));
    }
    rules.mode = &modes[MODE_WALLS];
    series.game.status = GAME_WON;
    assert_in_range(longest_post_now(), 1, post_longest(&rules));
    series.game.status = GAME_OVER;
    for (int i = 0; i < COUNT(deaths); i++) {
        series.game.snakes[0].fate = deaths[i];
        assert_in_range(longest_post_now(), 1, post_longest(&rules));
    }
}

static void times_are_read_in_every_form_that_servers_use(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int64_t ms;
    } good[] = {
        {"2026-01-02T03:04:05Z", 1767323045000},
        {"2026-01-02T03:04:05.6Z", 1767323045600},
        {"2026-01-02T03:04:05.678912Z", 1767323045678},
        {"2026-01-02T08:34:05.678+05:30", 1767323045678},
        {"2026-01-01T19:04:05-08:00", 1767323045000},
        {"1767323045", 1767323045000},
    };
    static const char *const bad[] = {
        NULL, "", "soon", "2026-01-02", "2026-01-02T03:04:05", "2026-01-02T03:04:05+1", "-5"};
    int64_t ms;
    for (int i = 0; i < COUNT(good); i++) {
        assert_true(api_parse_time(good[i].text, &ms));
        assert_int_equal(ms, good[i].ms);
    }
    for (int i = 0; i < COUNT(bad); i++)
        assert_false(api_parse_time(bad[i], &ms));
}

static void only_loopback_may_go_without_https(void **state)
{
    (void)state;
    static const struct {
        const char *text, *url;
    } good[] = {
        {"social.invalid", "https://social.invalid"},
        {"HTTPS://Social.Invalid:443/", "https://social.invalid"},
        {"https://social.invalid:8443", "https://social.invalid:8443"},
        {"http://localhost:3000", "http://localhost:3000"},
        {"http://127.0.0.1:3000/", "http://127.0.0.1:3000"},
        {"http://[::1]:3000", "http://[::1]:3000"},
    };
    static const char *const bad[] = {
        "",
        "http://social.invalid",
        "http://localhost.invalid",
        "http://127.0.0.1.invalid",
        "http://localhost@social.invalid",
        "ftp://localhost",
        "https://social.invalid/@snake",
        "https://social.invalid?a=b",
    };
    struct api api = {0};
    struct error error;
    for (int i = 0; i < COUNT(good); i++) {
        assert_true(api_set_server(&api, good[i].text, &error));
        assert_string_equal(api.origin, good[i].url);
    }
    for (int i = 0; i < COUNT(bad); i++) {
        assert_false(api_set_server(&api, bad[i], &error));
        assert_contains(error.text, "--server");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tie_is_drawn_evenly_among_the_leaders),
        cmocka_unit_test(no_post_is_longer_than_foretold),
        cmocka_unit_test(times_are_read_in_every_form_that_servers_use),
        cmocka_unit_test(only_loopback_may_go_without_https),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
