#include "app/commands.h"

#include "app/host.h"
#include "app/signals.h"
#include "display/seats.h"
#include "display/viewer.h"

#include <signal.h>
#include <unistd.h>

/* Returns 0 when the client has left, or a signal that ends or stops us. */
static int await_end(const struct viewer *viewer, int signal_fd)
{
    struct pollfd fds[] = {{process_fd(&viewer->client), POLLIN, 0}, {signal_fd, POLLIN, 0}};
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
    struct host host;
    struct viewer viewer = {0};
    int columns, rows, signal_fd;
    if (!host_choose(options->operand_count ? options->operands[0] : NULL, "Join which game?",
                     &host, error) ||
        !viewer_measure(STDOUT_FILENO, &columns, &rows, error) ||
        (signal_fd = signals_catch(error)) < 0)
        return -1;
    outer_init(&invocation->outer, &invocation->options, error); /* A guest needs no options. */
    enum viewer_end end;
    for (int number = SIGTSTP; number == SIGTSTP;) {
        if (!viewer_open(&viewer, STDOUT_FILENO, host.tmux, host.socket.text, SEAT_WATCHER, error))
            return -1;
        if ((number = await_end(&viewer, signal_fd)))
            kill(viewer.client.pid, SIGTERM);
        end = viewer_await(&viewer, error);
        viewer_close(&viewer);
        if (number == SIGTSTP)
            signals_stop();
    }
    if (end == VIEWER_SERVER_ENDED)
        puts("snakemux: the host has ended the game");
    return end == VIEWER_FAILED ? -1 : 0;
}
