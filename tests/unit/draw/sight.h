/* How far apart two of a terminal's 256 colours look, to each kind of eye. */
#ifndef TESTS_UNIT_DRAW_SIGHT_H
#define TESTS_UNIT_DRAW_SIGHT_H

#include "base/macros.h"

#include <stdbool.h>
#include <stdint.h>

enum sight { SIGHT_FULL, SIGHT_PROTAN, SIGHT_DEUTAN, SIGHT_TRITAN, SIGHT_COUNT };

struct triple {
    double parts[3];
};

/* Of a number from 0 to 1. The tests link no libm. */
static inline double root(double value, int degree)
{
    double low = 0, high = 1;
    for (int step = 0; step < 30; step++) {
        double middle = (low + high) / 2, power = 1;
        for (int i = 0; i < degree; i++)
            power *= middle;
        *(power < value ? &low : &high) = middle;
    }
    return low;
}

static inline struct triple linear_rgb(uint32_t colour)
{
    enum { CUBE = 16, GREYS = 232 };
    uint32_t steps[] = {(colour - CUBE) / 36, (colour - CUBE) / 6 % 6, (colour - CUBE) % 6};
    struct triple rgb;
    for (int i = 0; i < 3; i++) {
        uint32_t level = colour >= GREYS ? 8 + 10 * (colour - GREYS)
                         : steps[i]      ? 55 + 40 * steps[i]
                                         : 0;
        double base = (level / 255.0 + 0.055) / 1.055;
        rgb.parts[i] = level ? base * base * root(base * base, 5) : 0;
    }
    return rgb;
}

static inline struct triple transform(const double matrix[3][3], struct triple from)
{
    struct triple to = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            to.parts[row] += matrix[row][column] * from.parts[column];
        to.parts[row] = MIN(MAX(to.parts[row], 0), 1);
    }
    return to;
}

/* CIELAB, with the deficiencies at their most severe by Machado, Oliveira and Fernandes (2009). */
static inline struct triple seen_as(uint32_t colour, enum sight sight)
{
    static const double sights[SIGHT_COUNT][3][3] = {
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        {{0.1523, 1.0526, -0.2049}, {0.1145, 0.7863, 0.0992}, {-0.0039, -0.0481, 1.0520}},
        {{0.3673, 0.8606, -0.2280}, {0.2801, 0.6725, 0.0474}, {-0.0118, 0.0429, 0.9689}},
        {{1.2555, -0.0767, -0.1788}, {-0.0784, 0.9308, 0.1476}, {0.0047, 0.6914, 0.3039}}};
    static const double to_xyz_of_white[3][3] = {
        {0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}};
    struct triple xyz = transform(to_xyz_of_white, transform(sights[sight], linear_rgb(colour)));
    double *f = xyz.parts;
    for (int i = 0; i < 3; i++)
        f[i] = f[i] > 0.008856 ? root(f[i], 3) : 7.787 * f[i] + 16.0 / 116;
    return (struct triple){{116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])}};
}

/* By CIE 1976, in which 2 can just be noticed, and black is 100 from white. */
static inline bool look_apart(uint32_t one, uint32_t other, enum sight sight, int least)
{
    static struct triple seen[SIGHT_COUNT][256];
    static bool known;
    for (uint32_t colour = 16; !known && colour < 256; colour++)
        for (enum sight each = 0; each < SIGHT_COUNT; each++)
            seen[each][colour] = seen_as(colour, each);
    known = true;
    double square = 0;
    for (int i = 0; i < 3; i++) {
        double apart = seen[sight][one].parts[i] - seen[sight][other].parts[i];
        square += apart * apart;
    }
    return square >= least * least;
}

#endif
