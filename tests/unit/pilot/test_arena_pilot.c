/* The figures that these print are those of docs/rival.md. */
#include "unit/game/scene.h"

#include "game/attempt.h"
#include "pilot/pilot.h"
#include "unit/pilot/person.h"

enum { ROUNDS = 40, TWO_MINUTES_MS = 120000 };

/* In a lineup, beside the rivals' initials. Only the first seat can be a person's. */
enum { GOOD = 'G', CASUAL = 'C', CIRCLER = 'O' };

struct figures {
    int points[GAME_MAX_SNAKES], wins[GAME_MAX_SNAKES], deaths[GAME_MAX_SNAKES]; /* in all */
    int comebacks;    /* wins of a snake that was behind after two minutes */
    int most_covered; /* cells, at any time */
};

static void play_round(const char *lineup, uint64_t seed, struct figures *figures)
{
    static struct person person;
    int snakes = (int)strlen(lineup), places[GAME_MAX_SNAKES] = {0};
    struct pilot *pilots[GAME_MAX_SNAKES] = {0};
    person = *lineup == GOOD ? (struct person){.delay = 2, .slips = 15, .rng = {seed}}
                             : (struct person){.delay = 3, .slips = 45, .rng = {seed}};
    start_with((struct game_setup){&modes[MODE_ARENA], 40, 20, .seed = seed, .snakes = snakes});
    for (int i = 0; i < snakes; i++)
        pilots[i] = pilot_new(pilot_by_initial(lineup[i]), i);
    while (game.status == GAME_PLAYING) {
        for (int i = 0; i < snakes; i++)
            game_turn(&game, i,
                      lineup[i] == CIRCLER                       ? direction_turn(snake->heading, 1)
                      : lineup[i] == GOOD || lineup[i] == CASUAL ? person_choose(&person, &game)
                                                                 : pilot_choose(pilots[i], &game));
        game_step(&game);
        for (int i = 0; i < snakes; i++) {
            figures->deaths[i] += game.snakes[i].away_moves == arena_moves(&game, ARENA_AWAY_MS);
            if (game.moves == arena_moves(&game, TWO_MINUTES_MS))
                places[i] = arena_place(&game, i);
        }
        figures->most_covered = MAX(figures->most_covered, food_count(&game, THING_SNAKE));
    }
    for (int i = 0; i < snakes; i++) {
        figures->points[i] += game.snakes[i].score;
        figures->wins[i] += arena_leader(&game) == i;
        figures->comebacks += arena_leader(&game) == i && places[i] > 1;
        pilot_free(pilots[i]);
    }
}

static struct figures measure(const char *lineup)
{
    struct figures figures = {0};
    for (uint64_t seed = 2028; seed < 2028 + ROUNDS; seed++)
        play_round(lineup, seed, &figures);
    for (int i = 0; lineup[i]; i++)
        print_message("%c: %d points, %d deaths, %d wins\n", lineup[i], figures.points[i] / ROUNDS,
                      figures.deaths[i] / ROUNDS, figures.wins[i]);
    print_message("%d comebacks; at most %d cells covered\n", figures.comebacks,
                  figures.most_covered);
    return figures;
}

/* The usual rivals, beside this player. */
static struct figures measure_usual(char first)
{
    char lineup[] = ATTEMPT_USUAL_LINEUP;
    lineup[0] = first;
    lineup[modes[MODE_ARENA].snakes] = '\0';
    return measure(lineup);
}

static void each_outscores_the_one_below_and_all_die_and_the_board_stays_open(void **state)
{
    (void)state;
    struct figures figures = measure("hnehne");
    for (int i = 0; i < 6; i++) {
        assert_true(i % 3 == 2 || figures.points[i] > figures.points[i + 1] * 5 / 4);
        assert_in_range(figures.deaths[i] / ROUNDS, 4, 15);
    }
    assert_in_range(figures.most_covered, 1, 40 * 20 / 6);
}

static void circling_never_wins(void **state)
{
    (void)state;
    struct figures figures = measure_usual(CIRCLER);
    assert_int_equal(figures.wins[0], 0);
    for (int i = 1; i < modes[MODE_ARENA].snakes; i++)
        assert_true(2 * figures.points[0] < figures.points[i]);
}

static void a_good_player_often_wins_and_so_does_one_who_was_behind(void **state)
{
    (void)state;
    struct figures figures = measure_usual(GOOD);
    assert_in_range(figures.wins[0], ROUNDS / 4, ROUNDS * 3 / 4);
    assert_in_range(figures.comebacks, ROUNDS / 5, ROUNDS * 2 / 3);
}

static void a_casual_player_beats_easy(void **state)
{
    (void)state;
    assert_in_range(measure("Ceeeee").wins[0], ROUNDS * 4 / 5, ROUNDS);
}

/* A new pilot is shown the same board with another generator and with turns queued. */
static void none_sees_anything_hidden_or_needs_its_past(void **state)
{
    (void)state;
    static struct game other;
    struct pilot *pilots[RIVAL_COUNT];
    start_with((struct game_setup){&modes[MODE_ARENA], 12, 9, .snakes = RIVAL_COUNT});
    for (int i = 0; i < RIVAL_COUNT; i++)
        pilots[i] = pilot_new(&pilot_kinds[i], i);
    for (; game.moves < 200; game_step(&game)) {
        other = game;
        other.rng.state++;
        for (int i = 0; i < RIVAL_COUNT; i++)
            game_turn(&other, i, direction_turn(game.snakes[i].heading, 1));
        for (int i = 0; i < RIVAL_COUNT; i++) {
            struct pilot *fresh = pilot_new(&pilot_kinds[i], i);
            enum direction way = pilot_choose(pilots[i], &game);
            assert_int_equal(way, pilot_choose(fresh, &other));
            game_turn(&game, i, way);
            pilot_free(fresh);
        }
    }
    for (int i = 0; i < RIVAL_COUNT; i++)
        pilot_free(pilots[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_outscores_the_one_below_and_all_die_and_the_board_stays_open),
        cmocka_unit_test(circling_never_wins),
        cmocka_unit_test(a_good_player_often_wins_and_so_does_one_who_was_behind),
        cmocka_unit_test(a_casual_player_beats_easy),
        cmocka_unit_test(none_sees_anything_hidden_or_needs_its_past),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
