#include "scenes/scene.h"

struct scene *puzzle_scene_new(struct context *context, const char *operand, struct error *error)
{
    (void)context, (void)operand;
    error_set(error, "puzzles are not built yet");
    return NULL;
}
