/* Runs the user's own tmux commands on the servers of a running game. */
#include "app/commands.h"

#include "app/running.h"
#include "base/alloc.h"
#include "base/lines.h"
#include "base/text.h"
#include "display/input.h"
#include "store/file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* True of a pane that is in sight and in a mode, such as that of choose-tree. */
#define COVERS "#{?#{==:#S,control},0,#{?session_attached,#{?window_active,#{pane_in_mode},0},0}}"

enum { NO_SERVER = -1, ALL_ROWS = -2, MAX_SERVERS = 2 * NEST_MAX_SERVERS + 1 };

struct grid {
    struct running_game game;
    struct string sockets[MAX_SERVERS];  /* of the rows, and then the screen's */
    struct string sessions[MAX_SERVERS]; /* each one's, in brackets */
    int row_servers;
};

/* Runs a command of our own, unheard. Returns what it says, or nothing if it fails. */
static struct string ask(const struct grid *grid, int server, const char *command, const char *flag,
                         const char *argument)
{
    const char *socket = grid->sockets[server].text;
    const char *argv[] = {grid->game.tmux, "-NS", socket, command, flag, argument, NULL};
    struct string said;
    bool answered = access(socket, F_OK) == 0 && process_run(argv, &said, &(struct error){""});
    return answered ? said : (struct string){""};
}

static void find_servers(struct grid *grid)
{
    for (int generation = 0; generation < 2; generation++) {
        for (int i = 0; i < NEST_MAX_SERVERS; i++) {
            grid->sockets[grid->row_servers] =
                folder_file(&grid->game.folder, nest_socket(i, generation).text);
            grid->sessions[grid->row_servers] =
                ask(grid, grid->row_servers, "list-sessions", "-F", "[#S]");
            if (!grid->sessions[grid->row_servers].text[0])
                break;
            grid->row_servers++;
        }
    }
    grid->sockets[grid->row_servers] = grid->game.socket;
    grid->sessions[grid->row_servers] = ask(grid, grid->row_servers, "list-sessions", "-F", "[#S]");
}

/* Each server numbers its own sessions, windows and panes, so an id has no one holder. */
static int find_holder(const struct grid *grid, const char *target)
{
    const char *name = target + (*target == '=');
    struct string session = text_printf("[%.*s]", (int)strcspn(name, ":."), name);
    int server = grid->row_servers;
    while (server > NO_SERVER && !strstr(grid->sessions[server].text, session.text))
        server--;
    return server;
}

/* By each -t, and each -s that names a session. Either may end a group of flags, or be joined. */
static int choose_server(const struct grid *grid, const char *const *words, int count,
                         struct error *error)
{
    int server = ALL_ROWS;
    for (int i = 1; i < count && server != NO_SERVER && strcmp(words[i], "--") != 0; i++) {
        const char *flags = words[i][0] == '-' ? words[i] : "";
        const char *flag = strchr(flags, 't') ? strpbrk(flags, "tFf#") : strchr(flags, 's');
        const char *target = flag && flag[1] ? flag + 1 : i + 1 < count ? words[i + 1] : "";
        int holder = find_holder(grid, target);
        if (!flag || (*flag != 't' && (*flag != 's' || holder == NO_SERVER)))
            continue;
        error_set(error,
                  holder == NO_SERVER
                      ? "the grid has no session for '%s'; name a row and a window, such as r05:10"
                      : "'%s' is on another tmux server than the row named before it; use two "
                        "commands, or play with --servers 1",
                  target);
        server = server == ALL_ROWS || server == holder ? holder : NO_SERVER;
    }
    return server;
}

static int run_on(struct grid *grid, int server, const char *const *words, int count, int input_fd,
                  struct error *error)
{
    enum { OWN_WORDS = 3 };
    const char **argv = alloc_zeroed((size_t)count + OWN_WORDS + 1, sizeof *argv);
    argv[0] = grid->game.tmux;
    argv[1] = "-uNS";
    argv[2] = grid->sockets[server].text;
    memcpy(argv + OWN_WORDS, words, (size_t)count * sizeof *argv);
    struct process_plan plan = {
        argv, {input_fd, STDOUT_FILENO, STDERR_FILENO}, .fd_count = 3, .foreground = true};
    struct process client;
    bool started = process_start(&client, &plan, error);
    free(argv);
    int status = started ? process_end(&client, false) : -1;
    /* A rename does not redraw rows that are drawn in a stack. Setting an option does. */
    ask(grid, server, "set-option", "@redrawn", "yes");
    if (ask(grid, server, "list-panes", "-af", COVERS).text[0])
        ask(grid, grid->row_servers, "send-keys", "-t" SERVER_PANE,
            (char[]){LINE_COVERED, '\r', 0});
    return started && status < 0 ? EXIT_FAILURE : status;
}

/* Has a server read a file's text, with a blank in place of each line that is for another. */
static int source_on(struct grid *grid, int server, const struct buffer *text, struct error *error)
{
    FILE *part = tmpfile();
    if (!part)
        return FAIL_WITH(-1, error, "cannot make a temporary file");
    struct lines lines;
    lines_init(&lines, buffer_text(text), text->length);
    int chosen = ALL_ROWS;
    for (char *line, *rest; chosen != NO_SERVER && (line = lines_next(&lines));) {
        struct string start = text_printf("%s", *lines_trim(line) == '#' ? "" : line);
        const char *words[sizeof start];
        int count = 0;
        while ((words[count] = strtok_r(count ? NULL : start.text, " \t'\"", &rest)))
            count++;
        chosen = choose_server(grid, words, count, error);
        fprintf(part, "%s\n",
                chosen == server || (chosen == ALL_ROWS && server < grid->row_servers) ? line : "");
    }
    rewind(part);
    int status = chosen == NO_SERVER ? -1
                                     : run_on(grid, server, (const char *[]){"source-file", "-"}, 2,
                                              fileno(part), error);
    lines_close(&lines);
    fclose(part);
    return status;
}

/* One without a target goes to every server of rows, until it fails. */
static int run_command(struct grid *grid, const char *const *words, int count, struct error *error)
{
    enum { MAX_FILE = 16 << 20 };
    struct buffer text = {0};
    bool sources = count == 2 && text_after(words[0], "so"); /* source-file, however shortened */
    enum file_result file = sources ? file_read(words[1], MAX_FILE, &text, error) : FILE_MISSING;
    int server = choose_server(grid, words, count, error);
    int status = server == NO_SERVER || file == FILE_FAILED ? -1 : 0;
    for (int i = 0; status == 0 && i <= grid->row_servers; i++)
        if (file == FILE_OK)
            status = source_on(grid, i, &text, error);
        else if (server == ALL_ROWS ? i < grid->row_servers : i == server)
            status = run_on(grid, i, words, count, STDIN_FILENO, error);
    buffer_close(&text);
    return status;
}

static bool ends_command(const char *word)
{
    size_t length = strlen(word);
    return length && word[length - 1] == ';' && (length == 1 || word[length - 2] != '\\');
}

int command_tmux(struct invocation *invocation, struct error *error)
{
    struct grid grid = {0};
    const char *const *words = invocation->options.operands;
    const char *const *end = words + invocation->options.operand_count;
    const char *number = (*words)[strspn(*words, "0123456789")] ? NULL : *words++;
    if (words == end)
        return FAIL_WITH(-1, error, "tmux needs a command, such as list-windows -a");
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
