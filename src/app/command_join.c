/* Attaches a guest to a running game: one of this account, or a friend who comes through sshd. */
#include "app/commands.h"

#include "app/running.h"
#include "app/signals.h"
#include "display/screen.h"
#include "display/terminal.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Returns 0 when the client has left, or a signal that ends or stops us. */
static int await_end(const struct terminal *terminal, int signal_fd)
{
    struct pollfd fds[] = {{process_fd(&terminal->client), POLLIN, 0}, {signal_fd, POLLIN, 0}};
    for (;;) {
        bool left = poll(fds, COUNT(fds), -1) > 0 && fds[0].revents;
        int number = signals_next();
        if (number ? number != SIGWINCH && number != SIGCONT : left)
            return number;
    }
}

/* Shows a session of the game until the guest leaves, or it ends with those `parting` words. */
static int visit(const struct running_game *game, const char *session, const char *parting,
                 struct error *error)
{
    struct terminal terminal = {0};
    enum terminal_end end = TERMINAL_FAILED;
    for (int signal_fd = signals_catch(error), number = SIGTSTP;
         signal_fd >= 0 && number == SIGTSTP;) {
        if (!terminal_open(&terminal, STDOUT_FILENO, game->tmux, game->socket.text, session, error))
            return -1;
        number = await_end(&terminal, signal_fd);
        end = terminal_await(&terminal, number != 0, error);
        terminal_close(&terminal);
        if (number == SIGTSTP)
            signals_stop();
    }
    if (end == TERMINAL_SERVER_ENDED)
        printf("snakemux: %s\n", parting);
    return end == TERMINAL_FAILED ? -1 : 0;
}

int command_join(struct invocation *invocation, struct error *error)
{
    const struct options *options = &invocation->options;
    struct running_game game;
    int columns, rows;
    if (!running_choose(options->operand_count ? options->operands[0] : NULL, "Join which game?",
                        &game, error) ||
        !terminal_measure(STDOUT_FILENO, &columns, &rows, error))
        return -1;
    outer_init(&invocation->outer, &invocation->options, error); /* A guest needs no options. */
    return visit(&game, SESSION_GUEST, "the host has ended the game", error);
}

/*
 * False if the friend leaves first. The terminal is sshd's, and ends with us. A failing tmux does
 * not end the wait, as the host says where its libraries are only on opening a match.
 */
static bool await_match(const char *name, const char *signpost, struct running_game *game)
{
    enum { LOOK_EVERY_MS = 400 };
    struct termios keys;
    tcgetattr(STDOUT_FILENO, &keys);
    keys.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    tcsetattr(STDOUT_FILENO, TCSANOW, &keys);
    struct string about = text_printf("%lld %s", (long long)clock_wall_ms(), name);
    struct error error, told_of = {""};
    for (bool told = false;; told = true) {
        enum match_search search = running_find_match(about.text, signpost, game, &error);
        if (search == MATCH_FOUND)
            return true;
        if (!told)
            printf("Hello, %s. Waiting for a match with a seat for you; q leaves.\n", name);
        if (search == MATCH_UNREACHABLE && strcmp(error.text, told_of.text) != 0) {
            printf("The host's tmux does not run from here; tell them if this lasts.\n%s\n",
                   error.text);
            told_of = error;
        }
        char typed[4096] = "";
        if (poll(&(struct pollfd){STDOUT_FILENO, POLLIN, 0}, 1, LOOK_EVERY_MS) > 0 &&
            (read(STDOUT_FILENO, typed, sizeof typed - 1) <= 0 || strpbrk(typed, "qQ")))
            return false;
    }
}

int command_guest(struct invocation *invocation, struct error *error)
{
    const char *name = invocation->options.operands[0], *signpost = invocation->options.operands[1];
    struct running_game game;
    int columns, rows;
    if (!signpost || getenv("SSH_ORIGINAL_COMMAND"))
        return FAIL_WITH(-1, error, "an invitation is only for playing; run ssh with no command");
    if (!terminal_measure(STDOUT_FILENO, &columns, &rows, error))
        return -1;
    /* This machine may not know the friend's terminal, but any can pass for `screen`. */
    setenv("TERM", "screen", 1);
    if (!await_match(name, signpost, &game))
        return 0;
    return visit(&game, "=" SESSION_FRIEND, "the host has left the match", error);
}
