/* The screen of all built-in puzzles, a chapter to a row, beside the room of the chosen one. */
#ifndef SCENES_PUZZLE_LIST_H
#define SCENES_PUZZLE_LIST_H

#include "scenes/scene.h"

struct scene *puzzle_list_new(struct context *context);

#endif
