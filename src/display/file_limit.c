#include "display/file_limit.h"

#include <unistd.h>

enum { SERVER_FILES = 24, CLIENT_FILES = 3 };

void file_limit_explain(const struct nest *nest, struct error *error)
{
    int clients = nest ? nest->drawn.height / nest->bands[0].stack / nest->server_count + 1 : 0;
    long wanted = SERVER_FILES + CLIENT_FILES * clients, limit = sysconf(_SC_OPEN_MAX);
    if (limit > 0 && limit < wanted)
        error_set(error, "tmux has run out of open files; raise ulimit -n from %ld to %ld or more",
                  limit, wanted);
}
