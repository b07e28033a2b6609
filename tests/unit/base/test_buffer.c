#include "check.h"

#include "base/alloc.h"
#include "base/buffer.h"

#include <stdlib.h>

static void an_unused_buffer_reads_as_an_empty_string(void **state)
{
    (void)state;
    struct buffer buffer = {0};
    buffer_clear(&buffer);
    assert_string_equal(buffer_text(&buffer), "");
}

static void growing_keeps_every_byte_and_the_final_nul(void **state)
{
    (void)state;
    struct buffer buffer = {0};
    for (int i = 0; i < 1000; i++)
        buffer_printf(&buffer, "%03d,", i);
    buffer_add(&buffer, "a\0b", 3);
    assert_int_equal(buffer.length, 4003);
    assert_memory_equal(buffer.data, "000,001,", 8);
    assert_memory_equal(buffer.data + 3996, "999,a\0b", 8);
    buffer_close(&buffer);
}

static void dropping_removes_bytes_from_the_front(void **state)
{
    (void)state;
    struct buffer buffer = {0};
    buffer_add_text(&buffer, "one two");
    buffer_drop(&buffer, 4);
    assert_string_equal(buffer_text(&buffer), "two");
    buffer_clear(&buffer);
    assert_string_equal(buffer_text(&buffer), "");
    buffer_close(&buffer);
}

static void a_closed_buffer_can_be_used_again(void **state)
{
    (void)state;
    struct buffer buffer = {0};
    buffer_add_text(&buffer, "old");
    buffer_close(&buffer);
    buffer_add_text(&buffer, "new");
    assert_string_equal(buffer_text(&buffer), "new");
    buffer_close(&buffer);
}

static void allocating_no_items_is_not_running_out_of_memory(void **state)
{
    (void)state;
    void *memory = alloc_zeroed(0, sizeof(int));
    assert_non_null(memory);
    free(memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unused_buffer_reads_as_an_empty_string),
        cmocka_unit_test(growing_keeps_every_byte_and_the_final_nul),
        cmocka_unit_test(dropping_removes_bytes_from_the_front),
        cmocka_unit_test(a_closed_buffer_can_be_used_again),
        cmocka_unit_test(allocating_no_items_is_not_running_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
