/*
 * Preloaded into the bot, this kills it beside one of the renames that save its state.
 * KILL_AT counts the instants from 0: before the first rename, after it, before the second...
 */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static void pass_instant(void)
{
    static long passed;
    const char *fatal = getenv("KILL_AT");
    if (fatal && strtol(fatal, NULL, 10) == passed++)
        raise(SIGKILL);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved */
int rename(const char *from, const char *to)
{
    pass_instant();
    int result = renameat(AT_FDCWD, from, AT_FDCWD, to);
    pass_instant();
    return result;
}
