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

#endif
