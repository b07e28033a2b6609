#include "check.h"

#include "display/input.h"

#define INPUT_TEST(test) cmocka_unit_test_teardown(test, tear_down)

static struct buffer heard;
static struct clients clients;
static struct input input = {.clients = &clients};

static int tear_down(void **state)
{
    (void)state;
    buffer_close(&heard);
    input_close(&input);
    input = (struct input){.clients = &clients};
    return 0;
}

static void echo(int64_t now_ms, const char *text, const char *wanted)
{
    buffer_clear(&heard);
    buffer_add_text(&input.echo, text);
    input_read(&input, now_ms);
    for (struct display_event event; input_next(&input, &event);)
        buffer_printf(&heard, "%c%d ", "kap"[event.kind], event.value);
    assert_string_equal(buffer_text(&heard), wanted);
}

static void keys_come_in_order_and_only_when_whole(void **state)
{
    (void)state;
    echo(0, "k2\r\nu0\r\nk3\r\nk1", "k2 k3 ");
    echo(1, "4\r\na0\r\n", "k14 a0 ");
}

static void a_paste_pauses_and_its_keys_count_for_nothing(void **state)
{
    (void)state;
    echo(1000, "k7\nu\nu\nu\nu\nu\nu\nu\nu\nk7\n", "a0 ");
    echo(1100, "k7\n", "");
    echo(1200, "u9\n", "");
    echo(1500, "k1\nu9\n", "k1 k9 ");
}

static void a_held_unbound_key_is_no_paste(void **state)
{
    (void)state;
    for (int i = 0; i < 50; i++)
        echo(i * 30, "u\n", "");
    echo(1471, "k1\n", "k1 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        INPUT_TEST(keys_come_in_order_and_only_when_whole),
        INPUT_TEST(a_paste_pauses_and_its_keys_count_for_nothing),
        INPUT_TEST(a_held_unbound_key_is_no_paste),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
