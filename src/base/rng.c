#include "base/rng.h"

#include <assert.h>

uint64_t rng_next(struct rng *rng)
{
    uint64_t mixed = rng->state += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31;
}

int rng_below(struct rng *rng, int bound)
{
    assert(bound > 0);
    uint64_t span = (uint64_t)bound, fair_end = UINT64_MAX - UINT64_MAX % span, draw;
    do
        draw = rng_next(rng);
    while (draw >= fair_end);
    return (int)(draw % span);
}
