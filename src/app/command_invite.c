#include "app/commands.h"

int command_invite(struct invocation *invocation, struct error *error)
{
    (void)invocation;
    error_set(error, "invite is not built yet");
    return -1;
}

int command_guest(struct invocation *invocation, struct error *error)
{
    (void)invocation;
    error_set(error, "guest is not built yet");
    return -1;
}
