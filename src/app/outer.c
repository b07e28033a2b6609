#include "app/outer.h"

#include "base/text.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SHOWN "#{?pane_in_mode,0,#{?window_active_clients,1,0}}"
#define ATTENDED "#{?client_prefix,0,#{&&:#{pane_active}," SHOWN "}}"
#define VISIBLE "#{&&:#{?window_zoomed_flag,#{pane_active},1}," SHOWN "}"
/* Once the pane has gone, a bare window_activity crashes tmux 3.2a. */
#define ACTIVITY "#{?window_id,#{window_activity},0}"
#define LOOK ATTENDED VISIBLE " " ACTIVITY " #{?client_control_mode,0,#{client_written}}"
#define POPUP_LOOK "11 0 0"
#define WAITS "#{?#{m/i:*off*,#{@snakemux-wait}},0,1}"

/*
 * No format tells of a popup or a menu. But up to tmux 3.7c, a menu that lacks its arguments is an
 * error, which drops the next command, only if neither is open. Later, or if the player has a hook
 * on errors, only a loss of focus tells of them, and tmux 3.5 does not report that either.
 */
#define PRINT_IF_COVERED "display-menu none ; display-message -p covered"

/* A watcher outlives a game that is killed, so each lasts only a second. */
enum { LOOKS_A_WATCHER = 5 };

/*
 * The tmux in PATH may be of another version than the server, and then cannot talk to it. Without
 * /proc, the two must match.
 */
static void find_program(struct outer *outer, const char *variable)
{
    /* $TMUX is "SOCKET,PID,SESSION". */
    const char *pid = strrchr(variable, ',');
    while (pid && pid > variable && pid[-1] != ',')
        pid--;
    char target[PATH_MAX] = "";
    outer->program = text_printf("/proc/%ld/exe", pid ? strtol(pid, NULL, 10) : 0);
    if (readlink(outer->program.text, target, sizeof target - 1) <= 0 ||
        !text_after(strrchr(target, '/'), "/tmux"))
        outer->program = text_printf("tmux");
}

/* Keys for the game must not reach the player's shells, nor theirs the game. */
static void unsynchronize(struct outer *outer)
{
    const char *pane = getenv("TMUX_PANE"), *option = "synchronize-panes";
    const char *argv[] = {outer->program.text, "show-options", "-pqvt", pane,   option, ";",
                          "set-option",        "-pt",          pane,    option, "off",  NULL};
    struct string was;
    struct error unheard;
    if (process_run(argv, &was, &unheard) && !text_after(was.text, "off")) {
        const char *restore[] = {KEEPER("exec \"$0\" set-option \"$@\" on"),
                                 outer->program.text,
                                 was.text[0] ? "-pt" : "-put",
                                 pane,
                                 option,
                                 NULL};
        keeper_start(&outer->keeper, restore, &unheard);
    }
}

bool outer_init(struct outer *outer, struct options *options, struct error *error)
{
    const char *variable = getenv("TMUX");
    if (!variable || !*variable)
        return true;
    find_program(outer, variable);
    struct buffer format = {0};
    struct string answer;
    /* A terminal that was started from a pane inherits $TMUX_PANE, but is not that pane. */
    const char *terminal = ttyname(STDOUT_FILENO);
    buffer_printf(&format, "%s#{==:#{pane_tty},%s}" WAITS, ATTENDED, terminal ? terminal : "none");
    options_tmux_format(&format);
    const char *argv[] = {outer->program.text, "-u", "display-message", "-p", format.data, NULL};
    /* $TMUX can outlive its server, and then there are simply no options. */
    bool answered = process_run(argv, &answer, error) && strlen(answer.text) > 3;
    outer->in_pane = answered && answer.text[1] == '1' && getenv("TMUX_PANE");
    const char *origin = getenv("SNAKEMUX_ORIGIN");
    outer->waits = answered && answer.text[2] == '1' && origin;
    if (outer->waits)
        awaited_begin(&outer->awaited, origin);
    outer->can_watch = outer->in_pane || outer->awaited.pane_pid;
    outer->look.attended = answered && answer.text[0] == '1';
    bool good = !answered || options_read_tmux(options, answer.text + 3, error);
    if (outer->in_pane)
        unsynchronize(outer);
    buffer_close(&format);
    return good;
}

void outer_close(struct outer *outer)
{
    process_end(&outer->watcher, true);
    keeper_close(&outer->keeper);
    const char *pane = outer->awaited.pane;
    const char *argv[] = {
        outer->program.text, "select-window", "-t", pane, ";", "select-pane", "-t", pane, NULL};
    struct string unheard;
    if (outer->finished && *pane)
        process_run(argv, &unheard, &(struct error){""});
}

/* One client takes several looks, since run-shell -d with no command only waits. */
static void start_watcher(struct outer *outer)
{
    struct buffer format = {0};
    buffer_printf(&format, "%s|#{@snakemux-origin}|", outer->in_pane ? LOOK : POPUP_LOOK);
    awaited_format(&outer->awaited, &format);
    /* clang-format off */
    const char *look[] = {
        "display-message", "-pt", outer->in_pane ? getenv("TMUX_PANE") : "", format.data, ";",
        /* A player's hook on errors must not hear of ours. */
        "if-shell", "-F", outer->in_pane ? "#{?command-error,0,1}" : "0", PRINT_IF_COVERED, ";",
        "run-shell", "-d", "0.2", ";"};
    /* clang-format on */
    const char *argv[1 + LOOKS_A_WATCHER * COUNT(look)] = {outer->program.text};
    for (int i = 1; i < COUNT(argv) - 1; i++)
        argv[i] = look[(i - 1) % COUNT(look)];
    struct process_plan plan = {
        argv, {PROCESS_NULL, PROCESS_PIPE, PROCESS_NULL}, .fd_count = 3, .ends_itself = true};
    process_start(&outer->watcher, &plan, &(struct error){""});
    buffer_close(&format);
}

int outer_watch(struct outer *outer, bool wanted)
{
    wanted = (wanted && outer->in_pane) || outer->awaited.pane_pid;
    if (wanted && outer->can_watch && !outer->watcher.pid) {
        outer->can_watch = false; /* until this watcher has shown that it works */
        start_watcher(outer);
    }
    return process_fd(&outer->watcher);
}

static bool take_look(struct outer *outer, const char *line)
{
    if (strcmp(line, "covered") == 0)
        return outer->look.attended;
    char *end;
    struct look look = {line[0] == '1', line[1] == '1', strtol(line + 2, &end, 10), 0};
    look.written = strtol(end, NULL, 10);
    /*
     * No format tells of the command prompt, but under it tmux stops sending the pane's output.
     * That shows within a second and a half, unless the player types without a break.
     */
    bool frozen = look.written > 0 && look.written == outer->earlier.written &&
                  outer->look.activity != outer->earlier.activity;
    /* Only a change counts, so that a script can play in a session that nobody attaches. */
    bool left = outer->look.attended && (!look.attended || frozen);
    outer->earlier = outer->look;
    outer->look = look;
    outer->can_watch = true;
    return left;
}

/* Takes the end of a look, "|ORIGIN|AWAITED". True if the awaited command has just ended. */
static bool take_awaited(struct outer *outer, char *line)
{
    char *origin = strchr(line, '|'), *look = origin ? strchr(++origin, '|') : NULL;
    if (!look || !outer->waits)
        return false;
    *look++ = '\0';
    if (strncmp(origin, outer->origin, sizeof outer->origin - 1) != 0) {
        snprintf(outer->origin, sizeof outer->origin, "%s", origin);
        /* Its first word only tells one press of the key from the next. */
        awaited_begin(&outer->awaited, origin + strcspn(origin, " "));
        outer->finished = false;
    }
    return awaited_look(&outer->awaited, look);
}

struct outer_news outer_read(struct outer *outer)
{
    char looks[LOOKS_A_WATCHER * 512] = "", *rest;
    if (read(process_fd(&outer->watcher), looks, sizeof looks - 1) == 0)
        process_end(&outer->watcher, true);
    struct outer_news news = {0};
    for (char *line = strtok_r(looks, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        news.left |= strlen(line) > 2 && take_look(outer, line);
        news.finished |= take_awaited(outer, line);
    }
    outer->finished |= news.finished;
    return news;
}
