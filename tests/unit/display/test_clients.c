#include "unit/tmux/script.h"

#include "display/screen.h"

#define CLIENTS_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static struct server_site site;
static struct script tmux;
static struct screen screen;

static int set_up(void **state)
{
    (void)state;
    site.tmux.version = version_find("tmux 3.3a");
    screen = (struct screen){.site = &site};
    script_open(&tmux, &screen.link);
    script_greet(&tmux);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    script_close(&tmux);
    return 0;
}

/* Answers the request for the list, which must have been made, and expects what follows from it. */
static void list(const char *clients, const char *commands)
{
    assert_contains(script_read(&tmux), "list-clients");
    script_answer(&tmux, "end", clients);
    script_expect(&tmux, commands);
    script_answer_all(&tmux);
}

static void the_oldest_watcher_is_seated_and_later_sent_back(void **state)
{
    (void)state;
    screen_list_clients(&screen);
    list("none c\nhost /h\nwatcher /a\nwatcher /b\n", "");
    assert_string_equal(screen.clients.host, "/h");
    screen_want_partner(&screen, true);
    list("host /h\nwatcher /a\nwatcher /b\n", "switch-client -t partner -c \"/a\"\n");
    screen_list_clients(&screen);
    list("host /h 99x50:\npartner /a 70x20:\nwatcher /b 9x9:\n", "");
    assert_string_equal(screen.clients.partner, "/a");
    assert_true(screen.clients.player.columns == 70 && screen.clients.player.rows == 20);
    screen_want_partner(&screen, false);
    list("host /h\npartner /a\nwatcher /b\n", "switch-client -t watcher -c \"/a\"\n");
}

static void a_dropouts_seat_goes_only_to_a_newcomer(void **state)
{
    (void)state;
    screen_want_partner(&screen, true);
    list("host /h\npartner /a\nwatcher /b\n", "");
    screen_list_clients(&screen);
    list("host /h\nwatcher /b\n", "");
    assert_string_equal(screen.clients.partner, "");
    screen_list_clients(&screen);
    list("host /h\nwatcher /b\nwatcher /c\n", "switch-client -t partner -c \"/c\"\n");
}

static void another_commands_reply_is_not_taken_for_the_list(void **state)
{
    (void)state;
    link_send(&screen.link, "capture-pane -p");
    screen_list_clients(&screen);
    script_read(&tmux);
    script_answer(&tmux, "end", "host /x\nseat host /x\n");
    assert_string_equal(screen.clients.host, "");
    script_answer(&tmux, "end", "host /h\n");
    assert_string_equal(screen.clients.host, "/h");
}

static void a_guest_who_has_just_left_breaks_nothing(void **state)
{
    (void)state;
    screen_want_partner(&screen, true);
    script_answer(&tmux, "end", "watcher /a\n");
    script_answer(&tmux, "error", "can't find client: /a\n");
    assert_true(tmux.good && link_is_idle(&screen.link));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENTS_TEST(the_oldest_watcher_is_seated_and_later_sent_back),
        CLIENTS_TEST(a_dropouts_seat_goes_only_to_a_newcomer),
        CLIENTS_TEST(another_commands_reply_is_not_taken_for_the_list),
        CLIENTS_TEST(a_guest_who_has_just_left_breaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
