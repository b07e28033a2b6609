#include "app/commands.h"

int command_solve(struct invocation *invocation, struct error *error)
{
    (void)invocation;
    error_set(error, "solve is not built yet");
    return -1;
}
