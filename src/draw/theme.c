#include "draw/theme.h"

/*
 * Colours come from the 256 that every terminal has. They are picked so that field, wall, snake and
 * food stay apart when tmux reduces them to 8, and so that no food is near the colour of poison.
 * The figures are in the order of `enum figure`.
 */
const struct theme themes[THEME_COUNT] = {
    {
        .name = "night",
        .summary = "Bright on dark",
        .frame =
            {.paper = 232, .ink = 16, .bar = 236, .status = 231, .hints = 248, .highlight = 77},
        .field = 234,
        .chequer = 235,
        .wall = 60,
        .edge = 67,
        .watermark = 239,
        .card = 237,
        .alarm = 203,
        .triumph = 227,
        .stalk = 76,
        .snakes = {{155, {77, 71}, 28}, {123, {45, 44}, 30}},
        .moods = {{217, {160, 124}, 88}, {219, {170, 133}, 96}, {231, {226, 184}, 142}},
        .figures = {196, 208, 160, 221, 220, 201, 48, 227, 231, 255, 66, 137, 229, 226, 100, 33},
    },
    {
        .name = "nokia",
        .summary = "A phone's two-tone LCD",
        .frame =
            {.paper = 149, .ink = 149, .bar = 234, .status = 149, .hints = 149, .highlight = 234},
        .field = 149,
        .chequer = 150,
        .wall = 58,
        .edge = 107,
        .watermark = 107,
        .card = 234,
        .alarm = 234,
        .triumph = 234,
        .stalk = 234,
        .snakes = {{16, {234, 234}, 240}, {17, {23, 23}, 66}},
        .moods = {{52, {52, 88}, 95}, {53, {53, 90}, 96}, {94, {94, 130}, 137}},
        .figures = {124, 124, 124, 124, 30, 90, 23, 130, 124, 231, 66, 94, 213, 127, 182, 74},
        .only_tone = 234,
    },
    {
        .name = "light",
        .summary = "For a light terminal",
        .frame =
            {.paper = 252, .ink = 231, .bar = 253, .status = 16, .hints = 240, .highlight = 28},
        .field = 231,
        .chequer = 255,
        .wall = 60,
        .edge = 67,
        .watermark = 251,
        .card = 253,
        .alarm = 160,
        .triumph = 166,
        .stalk = 28,
        .snakes = {{22, {34, 28}, 114}, {23, {37, 30}, 116}},
        .moods = {{52, {160, 124}, 174}, {53, {127, 90}, 176}, {94, {178, 136}, 186}},
        .figures = {196, 202, 124, 178, 100, 90, 35, 136, 184, 16, 109, 137, 213, 164, 182, 75},
    },
    {
        .name = "colourblind",
        .summary = "Blue, yellow and patterns",
        .frame =
            {.paper = 232, .ink = 16, .bar = 236, .status = 231, .hints = 248, .highlight = 39},
        .field = 234,
        .chequer = 235,
        .wall = 244,
        .edge = 244,
        .watermark = 239,
        .card = 237,
        .alarm = 214,
        .triumph = 227,
        .stalk = 150,
        .snakes = {{117, {33, 27}, 19}, {222, {208, 166}, 94}},
        .moods = {{222, {166, 130}, 94}, {231, {252, 248}, 242}, {231, {226, 184}, 142}},
        .figures = {226, 227, 228, 226, 226, 125, 50, 231, 231, 255, 66, 137, 213, 170, 96, 37},
    },
};
