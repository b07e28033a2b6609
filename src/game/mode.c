#include "game/mode.h"

extern const struct rules apple_rules, garden_rules, wild_rules, versus_rules, arena_rules;

const struct mode modes[MODE_COUNT] = {
    [MODE_WRAP] = {.name = "wrap",
                   .summary = "The edges wrap; each apple quickens you",
                   .help = {"Eat apples, and never bite yourself.",
                            "Leave by one edge to enter by the other.",
                            "Each apple quickens the pace."},
                   .rules = &apple_rules,
                   .snakes = 1,
                   .min_width = BOARD_MIN_WIDTH,
                   .min_height = BOARD_MIN_HEIGHT,
                   .wraps = true,
                   .quickens = true,
                   .takes_levels = true},
    [MODE_WALLS] = {.name = "walls",
                    .summary = "The edge kills; the pace is steady",
                    .help = {"Eat apples, and never bite yourself.", "The edge kills.",
                             "Fill the board to win."},
                    .rules = &apple_rules,
                    .snakes = 1,
                    .min_width = BOARD_MIN_WIDTH,
                    .min_height = BOARD_MIN_HEIGHT,
                    .takes_levels = true},
    [MODE_GARDEN] = {.name = "garden",
                     .summary = "Eat every leaf, but none of the poison",
                     .help = {"Eat every leaf to clear the level.",
                              "Poison, the edge and your body kill.",
                              "Each level has more of both plants."},
                     .rules = &garden_rules,
                     .snakes = 1,
                     .min_width = 10,
                     .min_height = 8},
    [MODE_WILD] = {.name = "wild",
                   .summary = "Surprises, bonuses and teleporting apples",
                   .help = {"The edges wrap. Surprises are announced:",
                            "Devil swaps turns, Glutted makes food",
                            "kill, and Charged dashes until blocked."},
                   .rules = &wild_rules,
                   .snakes = 1,
                   .min_width = BOARD_MIN_WIDTH,
                   .min_height = BOARD_MIN_HEIGHT,
                   .wraps = true,
                   .takes_levels = true},
    [MODE_VERSUS] = {.name = "versus",
                     .summary = "Two snakes; first to three rounds wins",
                     .help = {"Outlive the other snake. The edge kills.",
                              "When time is up, the longer snake wins.",
                              "First to three rounds, of nine at most."},
                     .rules = &versus_rules,
                     .snakes = 2,
                     .min_width = 10,
                     .min_height = 8,
                     .takes_levels = true},
    [MODE_VERSUS_WRAP] = {.name = "versus-wrap",
                          .summary = "Two snakes, and the edges wrap",
                          .help = {"Outlive the other snake. The edges wrap.",
                                   "When time is up, the longer snake wins.",
                                   "First to three rounds, of nine at most."},
                          .rules = &versus_rules,
                          .snakes = 2,
                          .min_width = 10,
                          .min_height = 8,
                          .wraps = true,
                          .takes_levels = true},
    [MODE_ARENA] = {.name = "arena",
                    .summary = "Up to eight snakes; death is cheap",
                    .help = {"Food and kills score, for three minutes.",
                             "Of heads that meet, the longer lives.",
                             "The dead are soon back, and blink first."},
                    .rules = &arena_rules,
                    .snakes = 6,
                    .min_width = 10,
                    .min_height = 8,
                    .wraps = true,
                    .takes_levels = true,
                    .arena = true},
};

const char *const thing_help[THING_COUNT] = {
    [THING_APPLE] = "Apple: a point, and a longer snake",
    [THING_LEAF] = "Leaf: a point, and a longer snake",
    [THING_POISON] = "Poison: kills",
    [THING_PAIR] = "Pair: eat one, come out at the other",
    [THING_BONUS] = "Bonus: 10 points, falling to 2",
};

const struct speed speeds[SPEED_COUNT] = {
    [SPEED_SLOW] = {.name = "slow", .move_ms = 190, .floor_ms = 110},
    [SPEED_NORMAL] = {.name = "normal", .move_ms = 125, .floor_ms = 70},
    [SPEED_FAST] = {.name = "fast", .move_ms = 80, .floor_ms = 50},
};

/* With its walls, each fits 80x24 inside tmux: at double, plain and half size. */
const struct board_size board_sizes[SIZE_COUNT] = {
    [SIZE_SMALL] = {"small", 18, 9},
    [SIZE_MEDIUM] = {"medium", 30, 16},
    [SIZE_LARGE] = {"large", 48, 22},
};

const struct board_size *mode_size(const struct mode *mode, const struct board_size *size)
{
    static const struct board_size arena_sizes[SIZE_COUNT] = {
        {"small", 28, 14}, {"medium", 40, 20}, {"large", 64, 36}};
    return mode->arena ? &arena_sizes[size - board_sizes] : size;
}

int mode_pace_ms(const struct mode *mode, const struct speed *speed, int bites)
{
    enum { HALFWAY_BITES = 15 };
    if (!mode->quickens)
        return speed->move_ms;
    int span_ms = speed->move_ms - speed->floor_ms;
    return speed->floor_ms + span_ms * HALFWAY_BITES / (HALFWAY_BITES + bites);
}
