/* The whole display, with the real tmux, on a terminal of the test's own. */
#include "check.h"

#include "base/clock.h"
#include "display/display.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int master;
static char *trace_text;
static size_t trace_length;

static void settle(struct display *display)
{
    int64_t limit_ms = clock_now_ms() + 20000;
    while (!display_is_ready(display)) {
        struct pollfd fds[DISPLAY_MAX_FDS];
        struct error error;
        int64_t due_ms = clock_now_ms() + 20;
        int count = display_prepare(display, fds, &due_ms);
        poll(fds, (nfds_t)count, clock_timeout_ms(due_ms));
        if (!display_service(display, fds, &error))
            fail_msg("%s", error.text);
        for (char chunk[4096]; read(master, chunk, sizeof chunk) > 0;)
            continue;
        assert_true(clock_now_ms() < limit_ms);
    }
}

static int count_in_trace(FILE *trace, const char *words)
{
    fflush(trace);
    int count = 0;
    for (const char *at = trace_text; (at = strstr(at, words)); at++)
        count++;
    return count;
}

static void the_grid_follows_the_frames_shape_and_not_the_terminals(void **state)
{
    (void)state;
    char folder[] = "/tmp/displayXXXXXX";
    setenv("TMUX_TMPDIR", mkdtemp(folder), 1);
    setenv("TERM", "screen", 1);
    master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    fcntl(master, F_SETFL, O_NONBLOCK);
    struct display_plan plan = {.terminal_fd = open(ptsname(master), O_RDWR | O_NOCTTY),
                                .trace = open_memstream(&trace_text, &trace_length)};
    ioctl(plan.terminal_fd, TIOCSWINSZ, &(struct winsize){.ws_row = 24, .ws_col = 80});
    struct display *display = display_new(&plan, &(struct error){""});
    assert_non_null(display);

    static const struct {
        int width, columns, builds;
    } steps[] = {{10, 80, 1}, {20, 80, 2}, {20, 70, 2}, {10, 70, 3}};
    struct frame frame = {.mark = FRAME_NO_MARK};
    for (int i = 0; i < COUNT(steps); i++) {
        canvas_resize(&frame.canvas, steps[i].width, 10);
        canvas_fill(&frame.canvas, (uint32_t)i);
        settle(display);
        frame.columns = steps[i].columns;
        frame.rows = 24;
        display_draw(display, &frame);
        settle(display);
        assert_int_equal(count_in_trace(plan.trace, "respawn-pane"), steps[i].builds);
    }
    assert_int_equal(count_in_trace(plan.trace, "-t r09:19 -n \"colour1\""), 1);
    assert_int_equal(count_in_trace(plan.trace, "rename-window -t r09:19 \"colour2\""), 1);

    display_free(display);
    assert_int_equal(rmdir(folder), 0);
    canvas_close(&frame.canvas);
    fclose(plan.trace);
    free(trace_text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_follows_the_frames_shape_and_not_the_terminals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
