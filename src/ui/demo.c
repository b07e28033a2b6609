#include "ui/demo.h"

#include "ui/line.h"
#include "ui/ui.h"

#include <limits.h>

const struct demo *const demos[] = {&demo_plasma, &demo_life, &demo_text, &demo_auto, NULL};

const struct demo demo_picture = {.name = "picture"};

static void tick(struct ui *ui)
{
    struct show *show = &ui->show;
    show->theme = ui->settings.theme;
    show->demo->draw(show);
    show->frame = show->frame < INT_MAX / 256 ? show->frame + 1 : 0;
    ui->due_ms += show->demo->frame_ms;
}

static void resize(struct ui *ui)
{
    canvas_resize(&ui->show.canvas, ui_width(ui), ui_height(ui));
    ui->show.frame = 0;
    if (ui->show.demo->draw) {
        ui->due_ms = ui->now_ms;
        tick(ui);
    }
}

static void draw(const struct ui *ui, struct frame *frame)
{
    const struct show *show = &ui->show;
    canvas_copy(&frame->canvas, &show->canvas);
    frame->restless = true;
    if (ui->paused)
        line_add(frame, "Paused");
    if (show->demo->draw)
        line_add(frame, "%s: %s", show->demo->name, show->demo->summary);
    else
        line_add_brief(frame, show->words);
    line_set_hints(frame, ui->paused ? "Space resume,x x-ray,Esc menu,q quit"
                                     : "Space pause,x x-ray,Esc menu,q quit");
}

static void press(struct ui *ui, enum action action, enum hand hand)
{
    (void)hand;
    if (action == ACTION_PAUSE)
        ui->paused = !ui->paused;
}

static void leave(struct ui *ui)
{
    canvas_close(&ui->show.canvas);
    ui->show.demo = NULL;
}

bool show_start(struct ui *ui, const struct demo *demo, const char *words, struct error *error)
{
    static const struct scene scene = {
        .draw = draw, .press = press, .tick = tick, .resize = resize, .leave = leave};
    if (demo->start)
        return demo->start(ui, error);
    ui_enter(ui, &scene);
    ui->show = (struct show){.demo = demo, .words = words, .rng = {rng_next(&ui->rng)}};
    resize(ui);
    return true;
}
