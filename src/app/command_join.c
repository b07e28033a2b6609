#include "app/commands.h"

#include "app/running.h"
#include "app/signals.h"
#include "display/screen.h"
#include "display/terminal.h"

#include <signal.h>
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

int command_join(struct invocation *invocation, struct error *error)
{
    const struct options *options = &invocation->options;
    struct running_game game;
    struct terminal terminal = {0};
    int columns, rows, signal_fd;
    if (!running_choose(options->operand_count ? options->operands[0] : NULL, "Join which game?",
                        &game, error) ||
        !terminal_measure(STDOUT_FILENO, &columns, &rows, error) ||
        (signal_fd = signals_catch(error)) < 0)
        return -1;
    outer_init(&invocation->outer, &invocation->options, error); /* A guest needs no options. */
    enum terminal_end end;
    for (int number = SIGTSTP; number == SIGTSTP;) {
        if (!terminal_open(&terminal, STDOUT_FILENO, game.tmux, game.socket.text, SEAT_WATCHER,
                           error))
            return -1;
        if ((number = await_end(&terminal, signal_fd)))
            kill(terminal.client.pid, SIGTERM);
        end = terminal_await(&terminal, error);
        terminal_close(&terminal);
        if (number == SIGTSTP)
            signals_stop();
    }
    if (end == TERMINAL_SERVER_ENDED)
        puts("snakemux: the host has ended the game");
    return end == TERMINAL_FAILED ? -1 : 0;
}
