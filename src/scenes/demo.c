#include "scenes/demo.h"

#include "draw/line.h"
#include "gfx/font.h"
#include "scenes/layout.h"

#include <limits.h>
#include <string.h>

enum { SOW_EVERY = 100, PATCH = 8 };

/* The bits of one of Life's cells: whether it lives, and whether it did a generation ago. */
enum { IS = 1, WAS = 2 };

struct demo_scene {
    struct scene scene;
    const struct demo *demo;
    bool dots;
    int width, height;
    int frame;         /* 0 at the start and after a resize */
    const char *words; /* the user's, or null */
    struct rng rng;
    uint8_t cells[CANVAS_MAX_WIDTH * CANVAS_MAX_HEIGHT]; /* Life's, one for each pixel */
};

static uint8_t *cell(struct demo_scene *self, int x, int y)
{
    return &self->cells[(y + self->height) % self->height * self->width +
                        (x + self->width) % self->width];
}

static void sow(struct demo_scene *self, int left, int top, int width, int height)
{
    for (int i = 0; i < width * height; i++)
        if (rng_below(&self->rng, 3) == 0)
            *cell(self, left + i % width, top + i / width) = IS;
}

/* Conway's Life on a wrapping board. */
static void life_step(struct demo_scene *self)
{
    int count = self->width * self->height;
    for (int i = 0; i < count; i++)
        self->cells[i] = self->cells[i] & IS ? WAS : 0;
    for (int i = 0; i < count; i++) {
        int x = i % self->width, y = i / self->width, around = 0;
        for (int near = 0; near < 9; near++)
            around += near != 4 && *cell(self, x + near % 3 - 1, y + near / 3 - 1) & WAS;
        if (around == 3 || (around == 2 && self->cells[i]))
            self->cells[i] |= IS;
    }
    if (self->frame == 0)
        sow(self, 0, 0, self->width, self->height);
    else if (self->frame % SOW_EVERY == 0) /* So that it never settles. */
        sow(self, rng_below(&self->rng, self->width), rng_below(&self->rng, self->height), PATCH,
            PATCH);
}

static void life_draw(const struct demo_scene *self, const struct theme *theme,
                      struct canvas *canvas)
{
    const struct skin *skin = &theme->snakes[0];
    const uint32_t colours[] = {theme->field, [IS] = skin->head, [WAS] = theme->watermark,
                                [IS | WAS] = skin->stripes[1]};
    for (int i = 0; i < self->width * self->height; i++)
        canvas->pixels[i] = (struct pixel){.colour = colours[self->cells[i]]};
}

/* A sine made of parabolas: 256 steps a cycle, from -127 to 127. */
static int wave(int step)
{
    int half = step & 127, height = half * (128 - half) * 127 / 4096;
    return step & 128 ? -height : height;
}

static unsigned channel(int step)
{
    return (unsigned)(128 + wave(step));
}

/* A sum of waves, in true colour. Every pixel changes in every frame. */
static void plasma_draw(const struct demo_scene *self, const struct theme *theme,
                        struct canvas *canvas)
{
    (void)theme;
    int time = self->frame * 2;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            int across = x * 256 / canvas->width, down = y * 256 / canvas->width;
            int sum = wave(across + time) + wave(down * 3 / 2 + wave(time / 2) + 256) +
                      wave((across + down) / 2 + wave(down + time) / 3 + time + 256);
            int hue = (sum + 384) / 3 + time;
            *canvas_at(canvas, x, y) = (struct pixel){
                .colour = colour_rgb(channel(hue), channel(hue + 85), channel(hue + 170))};
        }
    }
}

/* Words that scroll past in the pixel font, with a rainbow through them. */
static void banner_draw(const struct demo_scene *self, const struct theme *theme,
                        struct canvas *canvas)
{
    static const uint32_t rainbow[] = {196, 202, 208, 214, 220, 184, 148, 112, 41,
                                       43,  38,  33,  63,  99,  135, 170, 199, 198};
    const char *words = self->words ? self->words : "Every pixel is a tmux window";
    uint32_t field = theme->field;
    int scale = MAX(canvas->height / (2 * FONT_HEIGHT), 1);
    int lap = font_width(words) * scale + canvas->width;
    int left = canvas->width - (self->frame * MAX(scale / 2, 1) + canvas->width / 2) % lap;

    canvas_fill(canvas, field);
    font_draw(canvas, left, (canvas->height - FONT_HEIGHT * scale) / 2, scale, rainbow[0], words);
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            if (canvas_at(canvas, x, y)->colour != field)
                canvas_at(canvas, x, y)->colour = rainbow[(x + y) / (2 * scale) % COUNT(rainbow)];
}

const struct demo demos[DEMO_COUNT] = {
    {"plasma", "Waves of true colour", .dots = true, .frame_ms = 40, .draw = plasma_draw},
    {"life", "Conway's Game of Life", .frame_ms = 100, .step = life_step, .draw = life_draw},
    {"text", "A scrolling banner", .takes_words = true, .frame_ms = 45, .draw = banner_draw},
    {"auto", "The snake plays itself", .draw = NULL},
};

static void tick(struct scene *scene, struct context *context)
{
    (void)context;
    struct demo_scene *self = (struct demo_scene *)scene;
    self->frame = self->frame < INT_MAX / 256 ? self->frame + 1 : 0;
    if (self->demo->step)
        self->demo->step(self);
    scene->due_ms += self->demo->frame_ms;
}

static void draw(const struct scene *scene, const struct context *context, struct frame *frame)
{
    const struct demo_scene *self = (const struct demo_scene *)scene;
    layout_video(context, frame, self->dots, scene->paused);
    self->demo->draw(self, context->settings.theme, &frame->canvas);
    line_add(frame, "%s: %s", self->demo->name, self->demo->summary);
}

static void hear(struct scene *scene, struct context *context, const struct ui_event *event)
{
    struct demo_scene *self = (struct demo_scene *)scene;
    struct extent fill = layout_fill(context, self->dots);
    if (event->kind == UI_KEY && event->action == ACTION_PAUSE)
        scene->paused = !scene->paused;
    if (event->kind == UI_KEY && event->action == ACTION_STEP && scene->paused)
        tick(scene, context);
    if (scene->paused) /* Steps must not put off the first frame after the pause. */
        scene->due_ms = context->now_ms;
    if (self->width == fill.width && self->height == fill.height)
        return;
    self->width = fill.width;
    self->height = fill.height;
    memset(self->cells, 0, sizeof self->cells);
    self->frame = -1;
    scene->due_ms = context->now_ms;
    tick(scene, context);
}

struct scene *demo_new(struct context *context, const struct demo *demo, const char *words)
{
    static const struct scene_kind kind = {.draw = draw, .hear = hear, .tick = tick};
    struct demo_scene *self = scene_new(&kind, sizeof *self);
    self->demo = demo;
    self->dots = demo->dots && !context->settings.pure;
    self->words = words;
    self->scene.keys = LAYOUT_VIDEO_KEYS;
    self->rng.state = rng_next(&context->rng);
    hear(&self->scene, context, &(struct ui_event){.kind = UI_TIME});
    return &self->scene;
}
