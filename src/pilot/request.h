/* A position as a program is shown it: one line of JSON, in the shape of Battlesnake's request. */
#ifndef PILOT_REQUEST_H
#define PILOT_REQUEST_H

#include "base/buffer.h"
#include "game/state.h"

/* What a request says besides the position. Nothing here may come from the game's seed. */
struct request {
    int game_id, turn;
    int timeout_ms;
    int you; /* a snake that is on the board */
};

void request_write(const struct game *game, struct request request, struct buffer *line);

#endif
