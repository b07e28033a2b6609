#include "unit/tmux/script.h"

#include "base/clock.h"
#include "display/menu_link.h"

#define MENUS_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static const struct menu menu = {"#T", {{"Go", 'g', false}, {"", 0, false}, {"No", 0, true}}, 3, 4};

static struct server_site site;
static struct screen screen;
static struct script first, second; /* behind the screen's link and the menus' own */
static struct input input;
static struct menu_link menus;

static int set_up(void **state)
{
    (void)state;
    site = (struct server_site){.tmux = {{.data = "true"}, version_find("tmux 3.3a")}};
    screen = (struct screen){.site = &site, .clients.host = "/h"};
    script_open(&first, &screen.link);
    script_greet(&first);
    input = (struct input){0};
    menus = (struct menu_link){&screen, .input = &input};
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    script_close(&first);
    script_close(&second);
    return 0;
}

static void connect_link(void)
{
    script_adopt(&second, &menus.link);
    script_greet(&second);
}

static const char *open_menu(void)
{
    menu_link_set(&menus, &menu);
    menu_link_tend(&menus);
    connect_link();
    return script_read(&second);
}

static void a_menu_waits_for_the_host_and_its_labels_stay_text(void **state)
{
    (void)state;
    screen.clients.host[0] = '\0';
    menu_link_set(&menus, &menu);
    menu_link_tend(&menus);
    assert_int_equal(menus.link.client.pid, 0);
    screen.clients.host[0] = '/';
    assert_contains(open_menu(), "-y 9 -c \"/h\" -T \" ##T \"");
    script_expect(&first, "");
}

static void its_closing_is_reported_once_and_only_after_the_last_reply(void **state)
{
    (void)state;
    open_menu();
    while (second.owed > 1)
        script_answer(&second, "end", "");
    menu_link_tend(&menus);
    script_expect(&first, "");
    script_answer_all(&second);
    script_expect(&first, "send-keys -t %0 m100 Enter\n");
    script_answer_all(&first);
    menu_link_tend(&menus);
    script_expect(&first, "");
    script_expect(&second, "");
}

static void the_next_menu_opens_only_when_the_request_to_close_has_landed(void **state)
{
    (void)state;
    open_menu();
    menu_link_set(&menus, &menu);
    menu_link_tend(&menus);
    script_expect(&first, "display-popup -C -c \"/h\"\n");
    script_answer_all(&second);
    menu_link_tend(&menus);
    script_expect(&second, "");
    script_read(&first);
    script_answer_all(&first);
    menu_link_tend(&menus);
    assert_contains(script_read(&second), "send-keys -t %0 m201 Enter");
}

static void what_changes_under_a_menu_is_redrawn_once_it_rests(void **state)
{
    (void)state;
    open_menu();
    assert_true(menu_link_tend(&menus) == CLOCK_NEVER);
    script_say(&second, "%output %1 x\n");
    poll(NULL, 0, clock_timeout_ms(menus.refresh_ms + 1));
    assert_true(menu_link_tend(&menus) == CLOCK_NEVER);
    script_expect(&first, "refresh-client -t \"/h\"\n");
}

static void a_shared_menu_waits_until_the_partner_cannot_answer_it(void **state)
{
    (void)state;
    site.tmux.version = version_find("tmux 3.8");
    screen.clients = (struct clients){.host = "/h", .partner = "/p", .partner_wanted = true};
    assert_string_equal(open_menu(), "");
    assert_contains(script_read(&first), "refresh-client -f read-only -t \"/p\"");
    script_answer_all(&first);
    menu_link_tend(&menus);
    assert_contains(script_read(&second), "\nwait-for m1\n");
    menu_link_set(&menus, NULL);
    menu_link_tend(&menus);
    assert_contains(script_read(&first), "send-keys -K");
    script_answer_all(&second);
    menu_link_tend(&menus);
    assert_contains(script_read(&first), "switch-client -rt partner");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MENUS_TEST(a_menu_waits_for_the_host_and_its_labels_stay_text),
        MENUS_TEST(its_closing_is_reported_once_and_only_after_the_last_reply),
        MENUS_TEST(the_next_menu_opens_only_when_the_request_to_close_has_landed),
        MENUS_TEST(what_changes_under_a_menu_is_redrawn_once_it_rests),
        MENUS_TEST(a_shared_menu_waits_until_the_partner_cannot_answer_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
