#include "app/signals.h"

#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static int ends[2];
static volatile sig_atomic_t stop_wanted;

static void note(int number)
{
    int saved = errno;
    if (number == SIGTSTP || number == SIGCONT)
        stop_wanted = number == SIGTSTP;
    unsigned char byte = (unsigned char)number;
    if (write(ends[1], &byte, 1) < 0)
        errno = saved;
}

int signals_catch(struct error *error)
{
    static const int caught[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH, SIGCONT, SIGTSTP};
    if (!process_pipe(ends, error))
        return -1;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = note;
    for (int i = 0; i < COUNT(caught); i++)
        sigaction(caught[i], &action, NULL);
    /* These come back as errors from write(). */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return ends[0];
}

void signals_stop(void)
{
    struct sigaction caught;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &caught);
    /* If a script around us stopped first, touching the terminal has stopped us already. */
    if (stop_wanted)
        raise(SIGTSTP);
    sigaction(SIGTSTP, &caught, NULL);
    note(SIGCONT);
}

int signals_next(void)
{
    unsigned char byte;
    return read(ends[0], &byte, 1) == 1 ? byte : 0;
}
