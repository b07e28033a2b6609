#include "app/outer.h"

#include "base/text.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VISIBLE_FORMAT "#{?pane_in_mode,0,#{&&:#{pane_active},#{window_active_clients}}}"

enum { LOOKS_A_WATCHER = 25 };

/* The tmux in PATH may be of another version than the server, and then cannot talk to it. */
static void find_program(struct outer *outer, const char *variable)
{
    /* $TMUX is "SOCKET,PID,SESSION". */
    const char *pid = strrchr(variable, ',');
    while (pid && pid > variable && pid[-1] != ',')
        pid--;
    char target[PATH_MAX] = "";
    snprintf(outer->program, sizeof outer->program, "/proc/%ld/exe",
             pid ? strtol(pid, NULL, 10) : 0);
    if (readlink(outer->program, target, sizeof target - 1) <= 0 ||
        !text_after(strrchr(target, '/'), "/tmux"))
        snprintf(outer->program, sizeof outer->program, "tmux");
}

bool outer_init(struct outer *outer, struct options *options, struct error *error)
{
    const char *variable = getenv("TMUX");
    if (!variable || !*variable)
        return true;
    find_program(outer, variable);
    struct buffer format = {0}, answer = {0};
    buffer_add_text(&format, "#{?focus-events,1,0}" VISIBLE_FORMAT);
    options_tmux_format(&format);
    const char *argv[] = {outer->program, "-u", "display-message", "-p", format.data, NULL};
    /* $TMUX can outlive its server, and then there are simply no options. */
    bool answered = process_run(argv, &answer, error) && answer.length > 2;
    if (answered) {
        outer->needs_watching = answer.data[0] == '0' && getenv("TMUX_PANE");
        outer->visible = answer.data[1] == '1';
    }
    bool good = !answered || options_read_tmux(options, answer.data + 2, error);
    buffer_close(&format);
    buffer_close(&answer);
    return good;
}

void outer_close(struct outer *outer)
{
    process_end(&outer->watcher, true);
}

/* One client takes many looks, since run-shell -d with no command only waits. */
static void start_watcher(struct outer *outer)
{
    const char *look[] = {"display-message",
                          "-pt",
                          getenv("TMUX_PANE"),
                          VISIBLE_FORMAT,
                          ";",
                          "run-shell",
                          "-d",
                          "0.2",
                          ";"};
    const char *argv[1 + LOOKS_A_WATCHER * COUNT(look)] = {outer->program};
    for (int i = 1; i < COUNT(argv) - 1; i++)
        argv[i] = look[(i - 1) % COUNT(look)];
    struct process_plan plan = {argv, {PROCESS_NULL, PROCESS_OUTPUT, PROCESS_NULL}, .fd_count = 3};
    process_start(&outer->watcher, &plan, &(struct error){""});
}

int outer_watch(struct outer *outer, bool wanted)
{
    if (wanted && outer->needs_watching && !outer->watcher.pid) {
        outer->needs_watching = false; /* until this watcher has shown that it works */
        start_watcher(outer);
    }
    return process_fd(&outer->watcher);
}

bool outer_read(struct outer *outer)
{
    char looks[64];
    ssize_t count = read(process_fd(&outer->watcher), looks, sizeof looks);
    bool left = false;
    for (ssize_t i = 0; i < count; i++) {
        if (looks[i] == '\n')
            continue;
        /* Only a change counts, so that a script can play in a session that nobody attaches. */
        left |= outer->visible && looks[i] == '0';
        outer->visible = looks[i] == '1';
        outer->needs_watching = true;
    }
    if (count == 0)
        outer_close(outer);
    return left;
}
