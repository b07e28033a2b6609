#include "check.h"

#include "base/rng.h"

static void the_numbers_are_those_of_splitmix64(void **state)
{
    (void)state;
    struct rng rng = {0};
    assert_int_equal(rng_next(&rng), 0xe220a8397b1dcdafU);
    assert_int_equal(rng_next(&rng), 0x6e789e6aa1b965f4U);
    assert_int_equal(rng_next(&rng), 0x06c45d188009454fU);
}

static void draws_fall_evenly_below_the_bound(void **state)
{
    (void)state;
    enum { BOUND = 7, EACH = 10000 };
    struct rng rng = {1};
    int counts[BOUND] = {0};
    for (int i = 0; i < BOUND * EACH; i++) {
        int draw = rng_below(&rng, BOUND);
        assert_in_range(draw, 0, BOUND - 1);
        counts[draw]++;
    }
    for (int i = 0; i < BOUND; i++)
        assert_in_range(counts[i], EACH - 400, EACH + 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_numbers_are_those_of_splitmix64),
        cmocka_unit_test(draws_fall_evenly_below_the_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
