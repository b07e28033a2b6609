/* Runs the user's own tmux commands on the servers of a running game. */
#include "app/commands.h"

#include "app/running.h"
#include "base/alloc.h"
#include "display/nest.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DIGITS "0123456789"

struct grid {
    struct running_game game;
    struct folder_path sockets[2 * NEST_MAX_SERVERS + 1]; /* of the rows, and then the screen's */
    int row_servers;
};

/* Runs a command of our own, unheard. True if it succeeds. */
static bool ask(const struct grid *grid, int server, const char *command, const char *flag,
                const char *argument)
{
    const char *socket = grid->sockets[server].text;
    const char *argv[] = {grid->game.tmux, "-NS", socket, command, flag, argument, NULL};
    struct buffer said = {0};
    bool done = access(socket, F_OK) == 0 && process_run(argv, &said, &(struct error){""});
    buffer_close(&said);
    return done;
}

static void find_servers(struct grid *grid)
{
    for (int generation = 0; generation < 2; generation++) {
        for (int i = 0; i < NEST_MAX_SERVERS; i++) {
            grid->sockets[grid->row_servers] =
                folder_file(&grid->game.folder, nest_socket(i, generation).text);
            if (!ask(grid, grid->row_servers, "has-session", NULL, NULL))
                break;
            grid->row_servers++;
        }
    }
    grid->sockets[grid->row_servers] = grid->game.socket;
}

/* What follows the first -t, which may end a group of flags or be joined to it. Else null. */
static const char *find_target(const char *const *words, int count)
{
    for (int i = 1; i < count && strcmp(words[i], "--") != 0; i++) {
        const char *flag = words[i][0] == '-' ? words[i] + 1 + strcspn(words[i] + 1, "tFf#") : "";
        if (*flag == 't')
            return flag[1] ? flag + 1 : i + 1 < count ? words[i + 1] : NULL;
    }
    return NULL;
}

/* The server that holds the target's session, or -1. */
static int find_holder(const struct grid *grid, const char *target, struct error *error)
{
    const char *name = target + (*target == '=');
    int length = (int)strcspn(name, ":.");
    char session[32];
    snprintf(session, sizeof session, "=%.*s", length, name);
    /* Each server numbers its own sessions, windows and panes, so an id would fit them all. */
    bool named = length > 0 && !strchr("$@%", *name);
    for (int i = 0; named && i <= grid->row_servers; i++)
        if (ask(grid, i, "has-session", "-t", session))
            return i;
    error_set(error, "the grid has no session for '%s'; name a row and a window, such as r05:10",
              target);
    return -1;
}

static int run_on(const struct grid *grid, int server, const char *const *words, int count,
                  struct error *error)
{
    enum { OWN_WORDS = 3 };
    const char **argv = alloc_zeroed((size_t)count + OWN_WORDS + 1, sizeof *argv);
    argv[0] = grid->game.tmux;
    argv[1] = "-uNS";
    argv[2] = grid->sockets[server].text;
    memcpy(argv + OWN_WORDS, words, (size_t)count * sizeof *argv);
    struct process_plan plan = {
        argv, {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}, .fd_count = 3, .foreground = true};
    struct process client;
    bool started = process_start(&client, &plan, error);
    free(argv);
    int status = started ? process_end(&client, false) : -1;
    return started && status < 0 ? EXIT_FAILURE : status;
}

/* One without a target goes to every server of rows, until it fails. */
static int run_command(const struct grid *grid, const char *const *words, int count,
                       struct error *error)
{
    const char *target = find_target(words, count);
    int first = target ? find_holder(grid, target, error) : 0, status = first < 0 ? -1 : 0;
    for (int i = first; status == 0 && i < (target ? first + 1 : grid->row_servers); i++) {
        status = run_on(grid, i, words, count, error);
        /* A rename does not redraw rows that are drawn in a stack. Setting an option does. */
        ask(grid, i, "set-option", "@redrawn", "yes");
    }
    return status;
}

static bool ends_command(const char *word)
{
    size_t length = strlen(word);
    return length && word[length - 1] == ';' && (length == 1 || word[length - 2] != '\\');
}

int command_tmux(struct invocation *invocation, struct error *error)
{
    static struct grid grid;
    const char *const *words = invocation->options.operands;
    const char *const *end = words + invocation->options.operand_count;
    const char *number = (*words)[strspn(*words, DIGITS)] ? NULL : *words++;
    if (words == end) {
        error_set(error, "tmux needs a command, such as list-windows -a");
        return -1;
    }
    if (!running_choose(number, "Which game?", &grid.game, error))
        return -1;
    find_servers(&grid);
    int status = 0;
    for (int count = 1; status == 0 && words < end; count++) {
        if (words + count == end || ends_command(words[count - 1])) {
            status = run_command(&grid, words, count, error);
            words += count;
            count = 0;
        }
    }
    return status;
}
