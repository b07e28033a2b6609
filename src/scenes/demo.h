/* The demos, and the scene that shows them. */
#ifndef SCENES_DEMO_H
#define SCENES_DEMO_H

#include "scenes/scene.h"

struct demo_scene;

struct demo {
    const char *name;
    const char *summary;
    bool takes_words;
    bool dots; /* it draws in RGB, as finely as the terminal can */
    int frame_ms;
    void (*step)(struct demo_scene *self); /* before each frame, drawn or not; or null */
    /* Null for the screensaver, which is a game. */
    void (*draw)(const struct demo_scene *self, const struct theme *theme, struct canvas *canvas);
};

enum { DEMO_COUNT = 4 };
extern const struct demo demos[DEMO_COUNT];

/* `words` may be null, and must outlast the scene. */
struct scene *demo_new(struct context *context, const struct demo *demo, const char *words);

#endif
