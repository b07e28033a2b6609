#include "unit/tmux/script.h"

#include "base/clock.h"

#define LINK_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static struct link subject;
static struct script tmux;
static struct buffer heard;

static void record(void *context, const struct control_event *event)
{
    buffer_printf(&heard, "%s%s<%s>", (const char *)context,
                  event->kind == CONTROL_ERROR ? "!" : "", event->text);
}

static int set_up(void **state)
{
    (void)state;
    subject.listener = (struct listener){record, "notice"};
    script_open(&tmux, &subject);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    script_close(&tmux);
    buffer_close(&heard);
    return 0;
}

static void commands_wait_for_the_greeting_and_while_held(void **state)
{
    (void)state;
    link_send(&subject, "one");
    script_expect(&tmux, "");
    subject.held = true;
    script_greet(&tmux);
    script_expect(&tmux, "");
    subject.held = false;
    script_expect(&tmux, "one\n");
}

static void each_reply_goes_to_its_own_command_whatever_it_says(void **state)
{
    (void)state;
    script_greet(&tmux);
    link_ask(&subject, (struct listener){record, "a"}, "first");
    link_send(&subject, "second");
    link_ask(&subject, (struct listener){record, "b"}, "third %s", "\"x y\"");
    link_ask(&subject, (struct listener){record, "c"}, "fourth");
    script_expect(&tmux, "first\nsecond\nthird \"x y\"\nfourth\n");
    script_answer(&tmux, "end", "%0\n%exit\n");
    script_say(&tmux, "%window-add @1\n%begin 1 3 0\nfrom a hook\n%end 1 3 0\n");
    script_answer(&tmux, "end", "unwanted\n");
    script_answer(&tmux, "error", "no\n");
    assert_false(link_is_idle(&subject));
    script_answer(&tmux, "end", "");
    assert_string_equal(heard.data, "a<%0\n%exit\n>notice<%window-add @1>b!<no\n>c<>");
    assert_true(tmux.good && link_is_idle(&subject));
}

static void ask_again(void *context, const struct control_event *reply)
{
    (void)context, (void)reply;
    for (int i = 0; i < 100; i++)
        link_send(&subject, "filler");
    link_ask(&subject, (struct listener){record, "last"}, "again");
}

static void a_listener_may_send(void **state)
{
    (void)state;
    script_greet(&tmux);
    link_ask(&subject, (struct listener){ask_again, NULL}, "first");
    script_expect(&tmux, "first\n");
    script_answer_all(&tmux);
    assert_contains(script_read(&tmux), "filler\nagain\n");
    script_answer_all(&tmux);
    assert_string_equal(heard.data, "last<>");
}

static void only_a_failure_that_nobody_expects_breaks_the_link(void **state)
{
    (void)state;
    script_greet(&tmux);
    link_ask(&subject, link_may_fail, "first");
    link_send(&subject, "second");
    script_answer(&tmux, "error", "harmless\n");
    assert_true(tmux.good);
    script_answer(&tmux, "error", "fork failed\nmore\n");
    assert_false(tmux.good);
    assert_string_equal(tmux.error.text, "tmux failed: fork failed");
}

static void a_tmux_that_leaves_is_quoted(void **state)
{
    (void)state;
    script_say(&tmux, "error creating socket\n%exit\n");
    assert_false(tmux.good);
    assert_string_equal(tmux.error.text, "tmux failed: error creating socket");
}

static void silence_is_a_failure_only_while_a_reply_is_owed(void **state)
{
    (void)state;
    script_greet(&tmux);
    subject.heard_ms -= LINK_PATIENCE_MS;
    link_send(&subject, "first");
    script_turn(&tmux);
    assert_true(tmux.good);
    subject.heard_ms -= LINK_PATIENCE_MS;
    script_turn(&tmux);
    assert_contains(tmux.error.text, "has not answered");
}

static void a_full_pipe_neither_blocks_nor_loses_a_command(void **state)
{
    (void)state;
    enum { COMMANDS = 20000 };
    script_greet(&tmux);
    for (int i = 0; i < COMMANDS; i++)
        link_send(&subject, "a command of some length");
    script_say(&tmux, "%sessions-changed\n");
    assert_true(subject.outbox.length > 0);
    assert_string_equal(heard.data, "notice<%sessions-changed>");
    while (*script_read(&tmux))
        continue;
    assert_int_equal(tmux.owed, COMMANDS);
}

static void a_link_that_has_hung_up_is_closed_at_its_deadline(void **state)
{
    (void)state;
    script_greet(&tmux);
    link_hang_up(&subject);
    script_say(&tmux, "%exit\n");
    assert_true(tmux.good && !link_is_idle(&subject));
    subject.leave_ms = clock_now_ms();
    script_turn(&tmux);
    assert_true(tmux.good && link_is_idle(&subject) && subject.client.pid == 0);
}

/* Closes a link whose client does not leave, once its script has named a server. */
static void close_stuck_link(const char *script)
{
    struct link link = {0};
    struct error error;
    link_open(&link, (const char *[]){"sh", "-c", script, NULL});
    while (!link.greeted) {
        struct pollfd fds[LINK_POLL_FDS];
        poll(fds, LINK_POLL_FDS, clock_timeout_ms(link_prepare(&link, fds)));
        assert_true(link_service(&link, fds, &error));
    }
    link_close(&link);
}

static void the_number_of_a_server_that_has_gone_is_not_signalled(void **state)
{
    (void)state;
    struct process stranger;
    struct process_plan plan = {
        (const char *[]){"cat", NULL}, {PROCESS_PIPE}, .fd_count = 1, .ends_itself = true};
    assert_true(process_start(&stranger, &plan, &tmux.error));
    close_stuck_link(text_printf("printf '%%s\\n' '%%begin 1 1 0' %d '%%end 1 1 0'; exec sleep 60",
                                 (int)stranger.pid)
                         .text);
    assert_int_equal(process_end(&stranger, false), 0);
}

static void a_program_that_cannot_start_fails_the_first_service(void **state)
{
    (void)state;
    link_hang_up(&subject);
    subject.leave_ms = clock_now_ms();
    link_close(&subject);
    link_open(&subject, (const char *[]){"/no/such/tmux", NULL});
    script_turn(&tmux);
    assert_false(tmux.good);
    assert_contains(tmux.error.text, "cannot run /no/such/tmux");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LINK_TEST(commands_wait_for_the_greeting_and_while_held),
        LINK_TEST(each_reply_goes_to_its_own_command_whatever_it_says),
        LINK_TEST(a_listener_may_send),
        LINK_TEST(only_a_failure_that_nobody_expects_breaks_the_link),
        LINK_TEST(a_tmux_that_leaves_is_quoted),
        LINK_TEST(silence_is_a_failure_only_while_a_reply_is_owed),
        LINK_TEST(a_full_pipe_neither_blocks_nor_loses_a_command),
        LINK_TEST(a_link_that_has_hung_up_is_closed_at_its_deadline),
        LINK_TEST(the_number_of_a_server_that_has_gone_is_not_signalled),
        LINK_TEST(a_program_that_cannot_start_fails_the_first_service),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
