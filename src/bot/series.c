#include "bot/series.h"

#include "game/food.h"
#include "game/wild.h"

static int draw_another(struct rng *dice, int last, int count)
{
    return (last + 1 + rng_below(dice, count - 1)) % count;
}

bool series_start_game(struct series *series, const struct game_setup *rules, struct error *error)
{
    struct game_setup setup = *rules;
    setup.seed = rng_next(&series->dice);
    setup.walled = setup.brief = true;
    if (!game_init(&series->game, &setup, error))
        return false;
    series->number++;
    series->best_before = series->best;
    series->background = draw_another(&series->dice, series->background, SERIES_BACKGROUNDS);
    series->food = draw_another(&series->dice, series->food, SERIES_FOODS);
    series->waiting = false;
    return true;
}

/* The way that an option points. */
static enum direction series_option(const struct series *series, int option)
{
    return direction_turn(series->game.snakes[0].heading, DIRECTION_COUNT - 1 + option);
}

/* Each of the leaders has the same chance. */
static int draw_winner(struct rng *dice, const int64_t votes[SERIES_OPTIONS])
{
    int winner = 0, leaders = 1;
    for (int option = 1; option < SERIES_OPTIONS; option++) {
        if (votes[option] > votes[winner])
            leaders = 0;
        if (votes[option] >= votes[winner] && rng_below(dice, ++leaders) == 0)
            winner = option;
    }
    return winner;
}

void series_play(struct series *series, const int64_t votes[SERIES_OPTIONS])
{
    struct game *game = &series->game;
    int winner = draw_winner(&series->dice, votes), bites = game->bites;
    series->waiting = votes[winner] <= 0;
    if (series->waiting)
        return;
    game_turn(game, 0, series_option(series, winner));
    game_move(game);
    series->best = MAX(series->best, game->snakes[0].score);
    if (game->bites != bites)
        series->food = draw_another(&series->dice, series->food, SERIES_FOODS);
}

/* Room for all but the board, with seven digits in every number. */
enum { PLAIN_WORDS = 140, WILD_WORDS = 160 };

/* Every emoji on the board is one code point, so that all servers count it as one character. */
#define BODY "🟩"
#define DEAD_HEAD "💀"
#define PAIR "🍏"
#define BONUS "⭐"

static const char *const backgrounds[SERIES_BACKGROUNDS] = {"⬛",    "⬜",    "🟦",
                                                            "🟪", "🟫", "🟨"};
static const char *const foods[SERIES_FOODS] = {"🍎",    "🍊", "🍒", "🍓", "🍉", "🍑",
                                                "🥕", "🍄", "🍕", "🍔", "🍰", "🍣"};
static const char *const heads[SURPRISE_COUNT] = {
    [SURPRISE_NONE] = "🐍",
    [SURPRISE_DEVIL] = "😈",
    [SURPRISE_GLUTTED] = "🤢",
    [SURPRISE_CHARGED] = "⚡",
};
static const char *const titles[DIRECTION_COUNT] = {"⬆️ Up", "➡️ Right", "⬇️ Down",
                                                    "⬅️ Left"};

static const char *cell_emoji(const struct series *series, int cell)
{
    const struct game *game = &series->game;
    if (cell == snake_cell(&game->snakes[0], 0))
        return game->status == GAME_OVER ? DEAD_HEAD : heads[wild_surprise(game)];
    switch (game->things[cell]) {
    case THING_SNAKE:
        return BODY;
    case THING_APPLE:
        return foods[series->food];
    case THING_PAIR:
        return PAIR;
    case THING_BONUS:
        return BONUS;
    default:
        return backgrounds[series->background];
    }
}

static void write_board(const struct series *series, struct buffer *text)
{
    const struct board *board = &series->game.board;
    for (int cell = 0; cell < board_cells(board); cell++) {
        buffer_add_text(text, cell_emoji(series, cell));
        if ((cell + 1) % board->width == 0)
            buffer_add_text(text, "\n");
    }
}

static void write_wild_news(const struct series *series, struct buffer *text)
{
    const struct game *game = &series->game;
    enum surprise surprise = wild_surprise(game);
    if (surprise != SURPRISE_NONE)
        buffer_printf(text, "\n%s %s for this move: %s.", heads[surprise],
                      surprise_kinds[surprise].name, surprise_kinds[surprise].effect);
    if (surprise == SURPRISE_DEVIL) /* The options are compass points, not turns. */
        buffer_printf(text, " Vote %s to go %s.", direction_names[series_option(series, 0)],
                      direction_names[series_option(series, SERIES_OPTIONS - 1)]);
    if (food_find(game, THING_PAIR) != NO_CELL)
        buffer_add_text(text, "\n" PAIR " Green pair: eat one and come out at the other.");
    if (wild_bonus_worth(game))
        buffer_printf(text, "\n" BONUS " Bonus: worth %d now, less later.", wild_bonus_worth(game));
}

static void write_question(const struct series *series, struct buffer *text)
{
    if (series->waiting)
        buffer_add_text(text, "\nNo votes, so the snake waits.");
    write_wild_news(series, text);
    buffer_printf(text, "\nHeading %s. Which way?",
                  direction_names[series->game.snakes[0].heading]);
}

static void write_ending(const struct series *series, struct buffer *text)
{
    if (series->game.status == GAME_WON)
        buffer_add_text(text, "\nThe snake fills the board. You win!");
    else
        buffer_printf(text, "\nThe snake %s.", fate_describe(series->game.snakes[0].fate));
    if (series->best > series->best_before)
        buffer_add_text(text, "\nA new record!");
}

void post_write(const struct series *series, const char *mark, struct buffer *text)
{
    const struct game *game = &series->game;
    if (series_game_is_on(series))
        buffer_printf(text, "Game %d, move %d", series->number, game->moves + 1);
    else
        buffer_printf(text, "Game %d is over", series->number);
    if (mark[0])
        buffer_printf(text, " (%s)", mark);
    buffer_add_text(text, "\n\n");
    write_board(series, text);
    buffer_printf(text, "\nScore %d, best %d", game->snakes[0].score, series->best);
    if (series_game_is_on(series))
        write_question(series, text);
    else
        write_ending(series, text);
}

const char *post_option_title(const struct series *series, int option)
{
    return titles[series_option(series, option)];
}

int post_longest(const struct game_setup *rules)
{
    return (rules->width + 1) * rules->height + PLAIN_WORDS +
           (rules->mode->rules->surprises ? WILD_WORDS : 0);
}
