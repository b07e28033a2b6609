/* A game that is running in another terminal of this account. */
#ifndef APP_RUNNING_H
#define APP_RUNNING_H

#include "tmux/folder.h"

#include <limits.h>

struct running_game {
    char tmux[PATH_MAX];          /* the host's own, since versions cannot mix */
    struct string folder, socket; /* that of its screen */
    char about[256];
};

/* Takes the game of that number. Given null, it takes the only one, or lists them and asks. */
bool running_choose(const char *number, const char *question, struct running_game *chosen,
                    struct error *error);

/*
 * sshd gives a friend none of the host's variables. So the host leaves the place of its sockets in
 * this file of the data folder, which the invitation names, and its LD_LIBRARY_PATH beside that.
 */
#define RUNNING_SIGNPOST "sockets"

/* Writes them. Fails too if tmux would not run with so few variables. */
bool running_expect_friend(struct error *error);

/*
 * Finds a match that invites friends, and tells it `about` the one at this terminal, as in
 * display/clients.h. Sets `error` for MATCH_UNREACHABLE: there are games, but no tmux of theirs
 * runs.
 */
enum match_search { MATCH_FOUND, MATCH_NONE, MATCH_UNREACHABLE };
enum match_search running_find_match(const char *about, const char *signpost,
                                     struct running_game *game, struct error *error);

#endif
