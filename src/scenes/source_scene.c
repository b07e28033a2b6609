/* The scene that shows a source's frames. */
#include "draw/line.h"
#include "scenes/layout.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLACK = 16, WHITE = 231 };

struct source_scene {
    struct scene scene;
    struct source *source;
    struct extent extent; /* that the source was last told */
    int mouse_x, mouse_y; /* the pixel where the mouse last was */
    bool held[4];         /* by the number of the button */
    bool away;            /* it has been told so, and the player has done nothing since */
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
    if (!source->interactive || source->dots)
        layout_video(context, frame, source->dots, scene->paused);
    else if (!source->width)
        layout_frame(context, frame, self->extent, ZOOM_PLAIN);
    else if (!layout_zoomed_frame(context, frame, self->extent))
        return;
    for (int y = 0; y < MIN(from->height, canvas->height); y++)
        for (int x = 0; x < MIN(from->width, canvas->width); x++)
            canvas_at(canvas, x, y)->colour = canvas_at(from, x, y)->colour;
    labels_draw(&drawing->labels, from, canvas);
    int x = drawing->mark_x, y = drawing->mark_y;
    if (drawing->marked && !frame->runs && canvas_holds(from, x, y) && canvas_holds(canvas, x, y)) {
        frame->mark = y * canvas->width + x;
        frame->eyes = make_eyes(canvas, canvas_at(from, x, y)->colour, drawing->eyes);
    }
    frame->restless = source->restless || frame->runs;
    frame->lossy = drawing->approximable;
    if (frame->runs)
        frame->sharpener = source->sharpener;
    frame->mouse = source->hears_mouse;
    line_add(frame, "%s", drawing->text);
    struct string hints = text_printf("%s%s", source->has_next ? "Right next," : "", frame->hints);
    line_set_hints(frame, source->interactive ? "C-x x-ray,C-c quit" : hints.text);
}

static void tell_mouse(const struct source_scene *self, const char *what, const char *button)
{
    struct string line =
        text_printf("mouse %s %d %d %s", what, self->mouse_x, self->mouse_y, button);
    self->source->kind->key(self->source, line.text);
}

/*
 * Takes a report of display/input.c. Off the canvas only a release counts, where the mouse left.
 * tmux 3.3a loses a press within 0.3 s of another button's, so any report can begin a hold.
 */
static void hear_mouse(struct source_scene *self, int columns, const char *report)
{
    char what[8], button[8], *end;
    int zoom = self->source->zoom, used = 0;
    if (sscanf(report, "%7s %7s%n", what, button, &used) != 2 || zoom == ZOOM_NONE)
        return;
    int left = columns / 2 - zoom_columns(zoom, self->extent.width) / 2; /* as tmux centres it */
    int column = (int)strtol(report + used, &end, 10) - left, row = (int)strtol(end, NULL, 10);
    int x = column / zoom_columns(zoom, 1), y = zoom == ZOOM_HALF ? 2 * row : row / zoom;
    bool inside = *end && column >= 0 && x < self->extent.width && y < self->extent.height;
    bool moved = inside && (x != self->mouse_x || y != self->mouse_y);
    self->mouse_x = inside ? x : self->mouse_x;
    self->mouse_y = inside ? y : self->mouse_y;
    bool wheel = strcmp(what, "wheel") == 0, up = strcmp(what, "up") == 0;
    bool *held = &self->held[strtoul(button, NULL, 10) % COUNT(self->held)];
    if (inside && (wheel || !*held || (moved && !up)))
        tell_mouse(self, wheel ? "wheel" : *held ? "drag" : "down", button);
    if (up && (inside || *held))
        tell_mouse(self, "up", button);
    *held = !up && (inside || *held);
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
    source->zoom = source->width  ? layout_zoom(context, extent)
                   : source->dots ? ZOOM_HALF
                                  : ZOOM_PLAIN;
    bool left = event->kind == UI_AWAY && source->hears_away && !self->away;
    self->away = left || (self->away && event->kind != UI_TYPED);
    if (left)
        source->kind->key(source, "away");
    else if (event->kind == UI_TYPED && !strchr(event->name, ' '))
        source->kind->key(source, text_printf("key %s", event->name).text);
    else if (event->kind == UI_TYPED && source->hears_mouse)
        hear_mouse(self, context->columns, event->name);
    else if (event->kind == UI_KEY && event->action == ACTION_PAUSE)
        scene->paused = !scene->paused;
    else if (event->kind == UI_KEY &&
             (event->action == ACTION_RIGHT || event->action == ACTION_LEFT))
        scene->paused =
            !source->kind->key(source, event->action == ACTION_LEFT ? "Left" : "Right") &&
            scene->paused;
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
    struct string what = text_printf("a size of %dx%d", source->width, source->height);
    if (!layout_check(context, what.text, (struct extent){source->width, source->height}, error))
        return NULL;
    struct source_scene *self = scene_new(&kind, sizeof *self);
    self->source = source;
    self->scene.keys = LAYOUT_VIDEO_KEYS;
    hear(&self->scene, context, &(struct ui_event){.kind = UI_TIME});
    return &self->scene;
}
