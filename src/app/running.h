/* A game that is running in another terminal of this account. */
#ifndef APP_RUNNING_H
#define APP_RUNNING_H

#include "gfx/frame.h"
#include "tmux/folder.h"

#include <limits.h>

struct running_game {
    char tmux[PATH_MAX];               /* the host's own, since versions cannot mix */
    struct folder_path folder, socket; /* that of its screen */
    char about[FRAME_TEXT_SIZE];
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
 * Finds a match whose seat for a friend is free or is this one's, and keeps it for them. Sets
 * `error` for SEAT_FAILED, where there are games but the tmux of none will run.
 */
enum seat_claim { SEAT_CLAIMED, SEAT_NONE, SEAT_FAILED };
enum seat_claim running_claim_seat(const char *name, const char *signpost,
                                   struct running_game *game, struct error *error);

/* Frees that seat, unless the friend is in it again by another connection. */
void running_give_up_seat(const struct running_game *game);

#endif
