/* When a frame or a query may go while the host's terminal is behind, but has not stalled. */
#include "check.h"

#include "base/clock.h"
#include "display/video.h"

static bool is_ready_behind_a_slow_host(struct video video)
{
    enum { AN_HOUR_MS = 3600 * 1000 }; /* The query is dated ahead, so that it never stalls. */
    struct screen screen = {0};
    screen.clients.host = (struct client){
        .awaited = true, .asked_ms = clock_now_ms() + AN_HOUR_MS, .answered_ms = 1, .trip_ms = 1};
    video.screen = &screen;
    video.terminal = &(struct terminal){0};
    video.pace.behind = 1000000;
    return video_is_ready(&video);
}

static void only_an_urgent_frame_does_not_wait_for_the_host(void **state)
{
    (void)state;
    assert_false(is_ready_behind_a_slow_host((struct video){0}));
    assert_true(is_ready_behind_a_slow_host((struct video){.urgent = true}));
}

static void it_waits_too_where_no_hold_can_keep_frames_from_piling_up(void **state)
{
    (void)state;
    assert_false(is_ready_behind_a_slow_host((struct video){.urgent = true, .hold.barred = true}));
}

static void no_answer_is_awaited_to_a_query_that_has_nowhere_to_go(void **state)
{
    (void)state;
    struct screen screen = {.link.held = true};
    struct video video = {&screen, .terminal = &(struct terminal){.open = true}};
    struct client *host = &screen.clients.host;
    video.pace.behind = 1000000;
    clients_ask(&screen.clients, host, clock_now_ms());
    client_answer(host, clock_now_ms()); /* before tmux has listed its path */
    assert_false(video_query(&video));
    assert_false(host->awaited);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_an_urgent_frame_does_not_wait_for_the_host),
        cmocka_unit_test(it_waits_too_where_no_hold_can_keep_frames_from_piling_up),
        cmocka_unit_test(no_answer_is_awaited_to_a_query_that_has_nowhere_to_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
