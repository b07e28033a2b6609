/* The scene that shows a source's frames. */
#include "draw/line.h"
#include "scenes/layout.h"

#include <stdio.h>
#include <string.h>

enum { BLACK = 16, WHITE = 231 };

struct source_scene {
    struct scene scene;
    struct source *source;
    struct extent extent; /* that the source was last told */
};

static bool is_dark(uint32_t colour)
{
    enum { CUBE = 16, GREYS = 232, DARK_GREYS = 244, DARK_NAMES = 0x1133 };
    uint32_t cube = colour - CUBE;
    if (colour & COLOUR_RGB)
        return 2 * (colour >> 16 & 255) + 5 * (colour >> 8 & 255) + (colour & 255) < 4 * 255;
    return colour < CUBE     ? DARK_NAMES >> colour & 1
           : colour >= GREYS ? colour < DARK_GREYS
                             : 2 * (cube / 36) + 5 * (cube / 6 % 6) + cube % 6 < 3 * 5;
}

/* The eyes are in the middle of the pixel. At half size there is no room for them. */
static struct pixel make_eyes(struct canvas *canvas, uint32_t colour, const char *eyes)
{
    int zoom = canvas->zoom;
    if (zoom == ZOOM_HALF || !*eyes)
        return (struct pixel){.colour = colour};
    struct pattern pattern = {0};
    for (int i = 0; eyes[i]; i++)
        pattern.cells[(zoom - 1) / 2][zoom - 1 + i] =
            (struct glyph){(uint32_t)eyes[i], (is_dark(colour) ? WHITE : BLACK) | INK_BOLD};
    return (struct pixel){colour, canvas_learn(canvas, &pattern)};
}

static void draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    const struct source_scene *self = (const struct source_scene *)scene;
    const struct source *source = self->source;
    const struct drawing *drawing = &source->drawing;
    const struct canvas *from = &drawing->canvas;
    struct canvas *canvas = &frame->canvas;
    line_set_hints(frame, "C-x x-ray,C-c quit");
    if (!source->interactive)
        layout_video(context, frame, source->dots, scene->paused);
    else if (!source->width)
        layout_frame(context, frame, self->extent, ZOOM_PLAIN);
    else if (!layout_zoomed_frame(context, frame, self->extent))
        return;
    for (int y = 0; y < MIN(from->height, canvas->height); y++)
        memcpy(canvas_at(canvas, 0, y), canvas_at(from, 0, y),
               (size_t)MIN(from->width, canvas->width) * sizeof *from->pixels);
    int x = drawing->mark_x, y = drawing->mark_y;
    if (drawing->marked && canvas_holds(from, x, y) && canvas_holds(canvas, x, y)) {
        frame->mark = y * canvas->width + x;
        frame->eyes = make_eyes(canvas, canvas_at(from, x, y)->colour, drawing->eyes);
    }
    frame->restless = source->restless;
    line_add(frame, "%s", drawing->text);
    char hints[sizeof frame->hints + 16];
    snprintf(hints, sizeof hints, "%s%s", source->has_next ? "Right next," : "", frame->hints);
    line_set_hints(frame, hints);
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    struct source_scene *self = (struct source_scene *)scene;
    struct source *source = self->source;
    struct extent extent = source->width ? (struct extent){source->width, source->height}
                                         : layout_fill(context, source->dots);
    if (extent.width != self->extent.width || extent.height != self->extent.height)
        source->kind->resize(source, extent.width, extent.height);
    self->extent = extent;
    if (event->kind == UI_TYPED)
        source->kind->key(source, event->name);
    else if (event->kind == UI_KEY && event->action == ACTION_PAUSE)
        scene->paused = !scene->paused;
    else if (event->kind == UI_KEY &&
             (event->action == ACTION_RIGHT || event->action == ACTION_LEFT))
        scene->paused &=
            !source->kind->key(source, event->action == ACTION_LEFT ? "Left" : "Right");
    else if (event->kind == UI_KEY && event->action == ACTION_STEP && scene->paused)
        source->kind->key(source, ".");
    if (source->fault.text[0])
        context->notice = source->fault;
    source->fault.text[0] = '\0';
    source->playing = scene_is_running(scene, context);
}

static void finish(struct scene *scene)
{
    ((struct source_scene *)scene)->source->playing = false;
}

struct scene *source_scene_new(struct context *context, struct source *source, struct error *error)
{
    static const struct scene_kind kind = {.draw = draw, .hear = hear, .close = finish};
    char what[48];
    snprintf(what, sizeof what, "a size of %dx%d", source->width, source->height);
    if (!layout_check(context, what, (struct extent){source->width, source->height}, error))
        return NULL;
    struct source_scene *self = scene_new(&kind, sizeof *self);
    self->source = source;
    hear(&self->scene, context, &(struct ui_event){.kind = UI_TIME});
    return &self->scene;
}
