/* Producers on a real pipe, against a clock that the test moves. */
#include "check.h"

#include "media/clip.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { START_MS = 1000000, SIDE = 30, HEADER = 13, FRAME = HEADER + 3 * SIDE * SIDE };

static struct rig {
    struct clip *clip;
    struct canvas canvas;
    int writer, fps; /* the producer's; at 0 it writes all that the pipe takes */
    int written;
    int64_t now_ms;
} rig;

static void start(int producer_fps, int flag_fps)
{
    static char name[32];
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    snprintf(name, sizeof name, "/dev/fd/%d", ends[0]);
    rig = (struct rig){.writer = ends[1], .fps = producer_fps, .now_ms = START_MS};
    rig.clip = clip_new(name, (struct clip_plan){.fps = flag_fps}, &(struct error){""});
    assert_non_null(rig.clip);
    close(ends[0]);
    canvas_resize(&rig.canvas, SIDE, SIDE);
}

static int tear_down(void **state)
{
    (void)state;
    clip_free(rig.clip);
    canvas_close(&rig.canvas);
    close(rig.writer);
    return 0;
}

static int owed(void)
{
    return rig.fps ? (int)((rig.now_ms - START_MS) * rig.fps / 1000) + 1 : 1000000;
}

/* A frame's first dot spells its number. A producer that was held up catches up. */
static void produce(void)
{
    uint8_t frame[FRAME] = "P6 30 30 255\n";
    for (; rig.written < owed(); rig.written++) {
        frame[HEADER + 1] = (uint8_t)(rig.written >> 8);
        frame[HEADER + 2] = (uint8_t)rig.written;
        if (write(rig.writer, frame, sizeof frame) < 0)
            return;
    }
}

/* Returns the number of the frame that is then shown. */
static int play(int time_ms)
{
    for (int64_t end_ms = rig.now_ms + time_ms; rig.now_ms < end_ms;) {
        rig.now_ms++;
        produce();
        struct pollfd input = {clip_fd(rig.clip), POLLIN, 0};
        bool readable = poll(&input, 1, 0) > 0;
        if (readable || clip_due_ms(rig.clip) <= rig.now_ms)
            assert_true(clip_advance(rig.clip, readable, rig.now_ms, &(struct error){""}));
    }
    assert_true(clip_draw(rig.clip, &rig.canvas, true));
    return (int)(rig.canvas.pixels[0].colour & 0xffff);
}

static void a_live_producer_gets_its_newest_frame_shown(void **state)
{
    static const int rates[] = {1, 30, 60, 100};
    for (int i = 0; i < COUNT(rates); i++) {
        if (i)
            tear_down(state);
        start(rates[i], 0);
        int shown = play(3000);
        assert_int_equal(shown, owed() - 1);
    }
}

static void it_catches_up_after_a_pause_and_after_a_stall(void **state)
{
    (void)state;
    start(30, 0);
    play(1000);
    rig.now_ms += 60000;
    clip_delay(rig.clip, 60000);
    int shown = play(500);
    assert_int_equal(shown, owed() - 1);
    play(20000);
    rig.now_ms += 2000;
    shown = play(500);
    assert_int_equal(shown, owed() - 1);
}

static void a_producer_with_no_pace_plays_at_25_and_is_held_back(void **state)
{
    (void)state;
    start(0, 0);
    assert_int_equal(play(4020), 100);
    rig.now_ms += 600; /* The reader was busy, which does not make the producer live. */
    assert_int_equal(play(400), 125);
    assert_in_range(rig.written, 125, 125 + 200);
}

static void one_that_begins_slowly_loses_few_frames(void **state)
{
    (void)state;
    start(1, 0);
    assert_int_equal(play(900), 0);
    rig.fps = 0;
    assert_in_range(play(1000), 25, 26);
}

static void a_given_rate_is_kept_whatever_the_producer_does(void **state)
{
    (void)state;
    start(30, 10);
    assert_int_equal(play(2050), 20);
}

/* As with a named pipe on macOS. Only its end shows that the picture's last number is whole. */
static void an_end_that_poll_does_not_report_is_found(void **state)
{
    (void)state;
    static const char text[] = "P2 1 1 255 7";
    struct error error;
    start(0, 0);
    assert_int_equal(write(rig.writer, text, sizeof text - 1), sizeof text - 1);
    assert_true(clip_advance(rig.clip, true, rig.now_ms, &error));
    for (int i = 0; i < 4000; i++, rig.now_ms++) {
        if (i == 2000) {
            assert_false(clip_has_picture(rig.clip));
            close(rig.writer);
            rig.writer = -1;
        }
        if (clip_due_ms(rig.clip) <= rig.now_ms)
            assert_true(clip_advance(rig.clip, false, rig.now_ms, &error));
    }
    assert_true(clip_has_picture(rig.clip));
    assert_int_equal(clip_fd(rig.clip), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_live_producer_gets_its_newest_frame_shown, tear_down),
        cmocka_unit_test_teardown(it_catches_up_after_a_pause_and_after_a_stall, tear_down),
        cmocka_unit_test_teardown(a_producer_with_no_pace_plays_at_25_and_is_held_back, tear_down),
        cmocka_unit_test_teardown(one_that_begins_slowly_loses_few_frames, tear_down),
        cmocka_unit_test_teardown(a_given_rate_is_kept_whatever_the_producer_does, tear_down),
        cmocka_unit_test_teardown(an_end_that_poll_does_not_report_is_found, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
