/*
 * The game on a server: count the poll, move, post and wait. The state is saved before each post is
 * sent and after it is seen, and every step can be taken again, so the process may die anywhere.
 */
#include "bot/live.h"

#include "base/alloc.h"
#include "base/clock.h"

#include <curl/curl.h>
#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sysexits.h>
#include <time.h>
#include <unistd.h>

/* None of these waits is longer than a poll. */
enum {
    SETTLE_MS = 2 * MINUTE_MS,   /* for a request with no answer to have been carried out */
    GLANCE_MS = 5 * MINUTE_MS,   /* between looks at an open poll, which may get deleted */
    OVERDUE_MS = 15 * SECOND_MS, /* between looks at a poll that should have closed */
};

enum { USUAL_EVERY_S = 30 * 60 };
enum { LONGEST_BACKOFF_MS = 15 * MINUTE_MS, LONGEST_HOLD_MS = 24 * 60 * MINUTE_MS };

#define OTHER_STATE "give each bot its own XDG_DATA_HOME"

struct bot {
    const struct bot_options *options; /* borrowed */
    struct api api;
    struct limits limits;
    int poll_s;
    struct state state;
};

static int64_t within_poll_ms(const struct bot *bot, int64_t wait_ms)
{
    return MIN(wait_ms, (int64_t)bot->poll_s * SECOND_MS);
}

static enum api_result save(struct bot *bot)
{
    return state_save(&bot->state, &bot->api.error) ? API_OK : API_FATAL;
}

static enum api_result count_votes(struct bot *bot, int64_t *wait_ms)
{
    struct state *state = &bot->state;
    struct tally tally;
    struct status asked = {.id = state->parent, .poll = state->poll};
    enum api_result result = mastodon_tally(&bot->api, &asked, &tally);
    if (result == API_GONE) {
        LOG_FAULT("%s; asking again", bot->api.error.text);
    } else if (result != API_OK) {
        return result;
    } else if (tally.closed) {
        series_play(&state->series, tally.votes);
    } else {
        *wait_ms = tally.left_ms > 0 ? MIN(tally.left_ms, GLANCE_MS) : OVERDUE_MS;
        *wait_ms = MAX(within_poll_ms(bot, *wait_ms), SECOND_MS);
        return API_OK;
    }
    state->poll = (struct id){0};
    return save(bot);
}

/* A profile that cannot be written does not hold up the game: the next turn tries again. */
static enum api_result send_record(struct bot *bot)
{
    struct state *state = &bot->state;
    int best = state->series.best;
    if (best <= state->record_sent)
        return API_OK;
    enum api_result result = mastodon_raise_record(&bot->api, best, bot->limits.profile_fields);
    if (result == API_FATAL || result == API_LIMITED || bot->api.hold_ms)
        return result;
    if (result == API_OK || result == API_REFUSED)
        state->record_sent = best;
    if (result != API_OK)
        LOG_FAULT("cannot put the record of %d in the profile: %s", best, bot->api.error.text);
    return API_OK;
}

/* A mark is a word by which a post is found again. Bots with one --seed must not share one. */
static enum api_result draw_mark(struct bot *bot)
{
    uint64_t random;
    if (getentropy(&random, sizeof random) != 0)
        return API_FAIL(&bot->api, API_FATAL, "cannot get random bytes: %s", strerror(errno));
    snprintf(bot->state.mark, sizeof bot->state.mark, "%0*" PRIx64, POST_MARK_LENGTH,
             random >> (64 - 4 * POST_MARK_LENGTH));
    return API_OK;
}

/* The post to reply to is gone: replies to the game's first or, failing that, to none. */
static void forget_parent(struct state *state)
{
    if (strcmp(state->parent.text, state->root.text) == 0)
        state->root = (struct id){0};
    state->parent = state->root;
    LOG_FAULT("the post to reply to is gone; %s",
              state->root.text[0] ? "replying to the game's first" : "starting a new thread");
}

/* API_OK with no id in `status` means that it is worth sending again at once. */
static enum api_result send_post(struct bot *bot, struct status *status)
{
    struct state *state = &bot->state;
    bool key_is_fresh = state->doubt_ms == 0;
    state->doubt_ms = clock_wall_ms();
    enum api_result result = save(bot);
    if (result != API_OK)
        return result;
    struct draft draft = {.series = &state->series,
                          .mark = state->mark,
                          .visibility = *bot->options->visibility,
                          .parent = state->parent.text,
                          .keys_spent = state->keys_spent,
                          .poll_s = bot->poll_s};
    result = mastodon_post(&bot->api, &draft, status);
    if (result == API_OK)
        return result;

    /* Some servers store a refusal under its key, and give it again whatever is sent. */
    bool stale = bot->api.replayed && !key_is_fresh;
    if (!stale && (result == API_TROUBLE || result == API_STRANGER)) {
        state->doubt_ms = clock_wall_ms();
    } else {
        state->doubt_ms = 0;
        state->keys_spent++;
    }
    /* Under a used key, 404 may only mean that the post was made and then deleted. */
    if (stale || (result == API_GONE && !key_is_fresh)) {
        result = API_OK;
    } else if (result == API_GONE && state->parent.text[0]) {
        forget_parent(state);
        result = API_OK;
    }
    return save(bot) == API_OK ? result : API_FATAL;
}

static enum api_result accept_post(struct bot *bot, const struct status *status, int64_t *wait_ms)
{
    struct state *state = &bot->state;
    struct series *series = &state->series;
    int score = series->game.snakes[0].score;
    /* The mark stays, so each later start finds this post again and makes no other. */
    if (series_game_is_on(series) && !status->poll.text[0])
        return API_FAIL(
            &bot->api, API_FATAL,
            "post %s has no poll; see that the server allows polls, then delete that post",
            status->id.text);
    state->newest = status->id;
    state->mark[0] = '\0';
    state->keys_spent = 0;
    state->doubt_ms = 0;
    if (series_game_is_on(series)) {
        printf("game %d, move %d, score %d: post %s\n", series->number, series->game.moves + 1,
               score, status->id.text);
        state->poll = status->poll;
        state->parent = status->id;
        if (!state->root.text[0])
            state->root = status->id;
        *wait_ms = within_poll_ms(bot, GLANCE_MS);
    } else {
        printf("game %d is over, score %d: post %s\n", series->number, score, status->id.text);
        state->root = state->parent = (struct id){0};
        if (!series_start_game(series, &bot->options->rules, &bot->api.error))
            return API_FATAL;
    }
    return save(bot);
}

/*
 * Not every server honours idempotency keys, so a post that may have been sent is sent again only
 * if a search that began after it had time to settle does not find it. It then bears the same key.
 */
static enum api_result publish(struct bot *bot, int64_t *wait_ms)
{
    struct state *state = &bot->state;
    struct status status = {0};
    enum api_result result = API_OK;
    int64_t now_ms = clock_wall_ms();
    if (state->doubt_ms > now_ms) { /* The clock was set back. */
        state->doubt_ms = now_ms;
        result = save(bot);
    }
    if (result == API_OK && !state->newest.text[0])
        result = mastodon_newest(&bot->api, &state->account, &state->newest);
    if (result != API_OK)
        return result;

    int64_t left_ms = state->doubt_ms + within_poll_ms(bot, SETTLE_MS) - now_ms;
    if (state->mark[0])
        result = mastodon_find(&bot->api, &state->account, state->newest, state->mark, &status);
    else
        result = draw_mark(bot);
    if (result == API_OK && !status.id.text[0]) {
        if (left_ms > 0)
            *wait_ms = left_ms;
        else
            result = send_post(bot, &status);
    }
    return result == API_OK && status.id.text[0] ? accept_post(bot, &status, wait_ms) : result;
}

/*
 * Takes a turn if one is due, or finishes one that was cut short. With API_OK, sets `wait_ms` to
 * the time until there may be more to do; otherwise `bot->api.error` has the cause.
 */
static enum api_result take_turn(struct bot *bot, int64_t *wait_ms)
{
    enum api_result result = API_OK;
    *wait_ms = 0;
    if (bot->state.poll.text[0])
        result = count_votes(bot, wait_ms);
    if (result == API_OK && *wait_ms == 0)
        result = send_record(bot);
    while (result == API_OK && *wait_ms == 0)
        result = publish(bot, wait_ms);
    return result;
}

/* A game that nobody has seen takes new rules at once: the old ones may be why it was refused. */
static bool renew_unseen_game(struct state *state, const struct game_setup *rules,
                              struct error *error)
{
    const struct game *game = &state->series.game;
    bool seen = game->moves || state->root.text[0] || state->doubt_ms;
    if (seen || (game->mode == rules->mode && game->board.width == rules->width &&
                 game->board.height == rules->height))
        return true;
    state->series.number--;
    return series_start_game(&state->series, rules, error);
}

static bool open_state(struct bot *bot, struct error *error)
{
    struct state *state = &bot->state;
    const char *server = bot->api.origin;
    enum file_result loaded = state_load(state, error);
    if (loaded == FILE_FAILED)
        return false;
    if (state->account.text[0] && strcmp(state->server, server) != 0)
        return FAIL(error, "the saved game is on %s, not %s; correct --server, or " OTHER_STATE,
                    state->server, server);
    if (state->account.text[0])
        return renew_unseen_game(state, &bot->options->rules, error);
    memcpy(state->server, server, sizeof state->server);
    memset(&state->series, 0, sizeof state->series);
    state->series.dice.state = bot->options->seed;
    return series_start_game(&state->series, &bot->options->rules, error);
}

static bool fit_limits(struct bot *bot, struct error *error)
{
    const struct limits *limits = &bot->limits;
    const struct game_setup *rules = &bot->options->rules;
    int shortest_s = MAX(limits->shortest_poll_s, 1), longest_s = limits->longest_poll_s;
    int wanted_s = bot->options->every_s ? bot->options->every_s : USUAL_EVERY_S;
    bot->poll_s = MAX(MIN(wanted_s, longest_s), shortest_s);
    if (bot->options->every_s && bot->poll_s != wanted_s)
        return FAIL(error, "the server allows no poll of %ds; give --every %ds to %ds", wanted_s,
                    shortest_s, longest_s);
    return post_longest(rules) <= limits->characters ||
           FAIL(error,
                "a post of %dx%d takes up to %d characters and the server allows %d; give a "
                "smaller --size",
                rules->width, rules->height, post_longest(rules), limits->characters);
}

static enum api_result learn_limits(struct bot *bot)
{
    enum api_result result = mastodon_limits(&bot->api, &bot->limits);
    struct error misfit;
    if (result == API_LIMITED || bot->api.hold_ms)
        return result;
    if (fit_limits(bot, &misfit))
        return API_OK;
    if (result == API_TROUBLE) /* The real limits may be wider than the stock ones. */
        return result;
    bot->api.error = misfit;
    return API_FATAL;
}

static enum api_result greet_server(struct bot *bot)
{
    struct state *state = &bot->state;
    struct id account;
    int record;
    enum api_result result = mastodon_account(&bot->api, &account, &record);
    if (!state->account.text[0] && (result == API_STRANGER || result == API_GONE))
        return API_FAIL(&bot->api, API_FATAL, "%s; check --server", bot->api.error.text);
    if (result != API_OK)
        return result;
    if (state->account.text[0] && strcmp(state->account.text, account.text) != 0)
        return API_FAIL(&bot->api, API_FATAL,
                        "the saved game is another account's; use its token, or " OTHER_STATE);
    state->account = account;
    if (record > state->series.best) /* The profile remembers what a lost state file knew. */
        state->series.best = state->series.best_before = state->record_sent = record;
    return learn_limits(bot);
}

/* What is left of a pause that the server asked for: none if our clock has been set back. */
static int64_t hold_left_ms(const struct state *state)
{
    int64_t passed_ms = clock_wall_ms() - state->hold_since_ms;
    return passed_ms < 0 ? 0 : MAX(state->hold_ms - passed_ms, 0);
}

/* Saves a pause that the server asked for, so that neither a restart nor cron cuts it short. */
static bool hold(struct bot *bot, struct error *error)
{
    if (!bot->api.hold_ms)
        return true;
    bot->state.hold_since_ms = clock_wall_ms();
    bot->state.hold_ms = MIN(bot->api.hold_ms, LONGEST_HOLD_MS);
    return state_save(&bot->state, error);
}

static int play(struct bot *bot, struct error *error)
{
    bool once = bot->options->once, greeted = false;
    int64_t wait_ms = hold_left_ms(&bot->state), backoff_ms = 0;
    if (wait_ms)
        printf("the server asked for a pause; %" PRId64 " s are left\n", wait_ms / SECOND_MS);
    if (wait_ms && once)
        return EXIT_SUCCESS;
    for (;;) {
        nanosleep(&(struct timespec){wait_ms / SECOND_MS, wait_ms % SECOND_MS * 1000000}, NULL);
        enum api_result result = greeted ? API_OK : greet_server(bot);
        greeted = result == API_OK;
        if (greeted)
            result = take_turn(bot, &wait_ms);
        if (result == API_OK && once)
            return EXIT_SUCCESS;
        if (result == API_OK) {
            backoff_ms = 0;
            continue;
        }
        *error = bot->api.error;
        if (result == API_FATAL || result == API_REFUSED || result == API_GONE || !hold(bot, error))
            return EXIT_FAILURE;
        if (once)
            return EX_TEMPFAIL;
        backoff_ms = backoff_ms ? MIN(2 * backoff_ms, LONGEST_BACKOFF_MS) : SECOND_MS;
        wait_ms = MAX(MIN(bot->api.hold_ms, LONGEST_HOLD_MS), backoff_ms);
        LOG_FAULT("%s; trying again in %" PRId64 " s", error->text, wait_ms / SECOND_MS);
    }
}

int live_run(const struct bot_options *options, struct error *error)
{
    signal(SIGXFSZ, SIG_IGN); /* A save that is too large then fails with a message. */
    signal(SIGPIPE, SIG_IGN); /* The game outlives whatever reads its log. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    curl_global_init(CURL_GLOBAL_DEFAULT);
    struct bot *bot = alloc_zeroed(1, sizeof *bot);
    bot->options = options;
    bot->api.timeout_s = options->timeout_s;
    int status = EXIT_FAILURE;
    if (!api_set_server(&bot->api, options->server, error))
        status = EXIT_USAGE;
    else if (api_read_token(&bot->api, options->token_file, error) && state_claim(error) &&
             open_state(bot, error))
        status = play(bot, error);
    api_close(&bot->api);
    free(bot);
    curl_global_cleanup();
    return status;
}
