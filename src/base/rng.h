/* A seeded generator (SplitMix64) that gives the same numbers on every platform. */
#ifndef BASE_RNG_H
#define BASE_RNG_H

#include <stdint.h>

struct rng {
    uint64_t state; /* any value is a good seed */
};

uint64_t rng_next(struct rng *rng);

/* An even draw from 0 to `bound` - 1. */
int rng_below(struct rng *rng, int bound);

#endif
