#include "unit/tmux/script.h"

#include "base/clock.h"
#include "display/clients.h"

#define CLIENTS_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static struct script tmux;
static struct link screen;
static struct clients clients;

static int set_up(void **state)
{
    (void)state;
    screen = (struct link){0};
    clients = (struct clients){.link = &screen};
    script_open(&tmux, &screen);
    script_greet(&tmux);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    script_close(&tmux);
    clients_close(&clients);
    return 0;
}

/* Answers a request for the list, and expects what follows from it. */
static void list(const char *lines, const char *commands)
{
    clients_list(&clients);
    assert_contains(script_read(&tmux), "list-clients");
    script_answer(&tmux, "end", lines);
    script_expect(&tmux, commands);
    script_answer_all(&tmux);
}

/* As "ID:NAME:COLUMNS:PRESENCE ". */
static void expect_changes(const char *wanted)
{
    struct buffer changes = {0};
    for (struct guest guest; clients_next_change(&clients, &guest);)
        buffer_printf(&changes, "%d:%s:%d:%c ", guest.id, guest.name, guest.columns,
                      "hsdl"[guest.presence]);
    assert_string_equal(buffer_text(&changes), wanted);
    buffer_close(&changes);
}

static void any_number_of_guests_come_change_and_go(void **state)
{
    (void)state;
    list("none c 1 80x:\nhost /h 2 80x24:\nguest /a 3 70x20:5 Old\nfriend /b 4 9x9:7 Zoë O\n", "");
    assert_string_equal(clients.host.path, "/h");
    assert_int_equal(clients_find(&clients, 4)->guest.since_ms, 7);
    expect_changes("3::70:h 4:Zoë O:9:h ");
    list("host /h 2 80x24:\nguest /a 5 70x20:\nfriend /b 4 19x9:7 Zoë O\n", "");
    expect_changes("3::70:d 4:Zoë O:19:h 5::70:h ");
    client_leave(clients_find(&clients, 4));
    list("host /h 2 80x24:\n", "");
    expect_changes("4:Zoë O:19:l 5::70:d ");
    assert_false(clients_have_guest(&clients));
}

static void a_friend_who_returns_puts_out_their_last_connection(void **state)
{
    (void)state;
    list("friend /a 3 80x24:1 Ada\nguest /b 4 80x24:\n", "");
    list("friend /a 3 80x24:1 Ada\nguest /b 4 80x24:\nguest /c 5 80x24:\nfriend /d 6 80x24:9 Ada\n",
         "detach-client -t \"/a\"\n");
}

static void a_guest_that_has_answered_before_stalls_after_a_second(void **state)
{
    (void)state;
    list("guest /pts/3 3 80x24:\nguest /mute 4 80x24:\n", "");
    expect_changes("3::80:h 4::80:h ");
    client_answer(clients_find(&clients, 3), 1000);
    assert_int_equal(clients_watch(&clients, true, false, 2000), 3000);
    assert_contains(script_read(&tmux), "set-environment -g query_3 ");
    clients_watch(&clients, true, false, 3000);
    expect_changes("3::80:s ");
    client_press(clients_find(&clients, 3), 4000);
    assert_int_equal(clients_watch(&clients, false, false, 4000), 4000);
    expect_changes("3::80:h ");
    assert_int_equal(clients_watch(&clients, false, false, 9000), CLOCK_NEVER);
}

static void another_commands_reply_is_not_taken_for_the_list(void **state)
{
    (void)state;
    link_send(&screen, "capture-pane -p");
    clients_list(&clients);
    script_read(&tmux);
    script_answer(&tmux, "end", "host /x 1 80x24:\n");
    assert_string_equal(clients.host.path, "");
    script_answer(&tmux, "end", "host /h 1 80x24:\n");
    assert_string_equal(clients.host.path, "/h");
}

static void a_guest_who_has_just_left_breaks_nothing(void **state)
{
    (void)state;
    list("guest /a 3 80x24:\n", "");
    clients_ask(&clients, clients_find(&clients, 3), 0);
    script_read(&tmux);
    script_answer(&tmux, "end", "");
    script_answer(&tmux, "error", "can't find client: /a\n");
    assert_true(tmux.good && link_is_idle(&screen));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENTS_TEST(any_number_of_guests_come_change_and_go),
        CLIENTS_TEST(a_friend_who_returns_puts_out_their_last_connection),
        CLIENTS_TEST(a_guest_that_has_answered_before_stalls_after_a_second),
        CLIENTS_TEST(another_commands_reply_is_not_taken_for_the_list),
        CLIENTS_TEST(a_guest_who_has_just_left_breaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
