#include "ui/ui.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "ui/line.h"

#include <stdlib.h>

/* A tick that is later than this starts a new schedule, so nothing ever races to catch up. */
enum { CATCH_UP_MS = 50, STALL_MS = 1000 };

struct ui *ui_new(const struct settings *settings, int columns, int rows, uint64_t entropy)
{
    struct ui *ui = alloc_zeroed(1, sizeof *ui);
    ui->settings = *settings;
    ui->columns = columns;
    ui->rows = rows;
    ui->rng.state = entropy;
    return ui;
}

void ui_free(struct ui *ui)
{
    ui_enter(ui, NULL);
    pages_close(ui);
    free(ui);
}

void ui_enter(struct ui *ui, const struct scene *scene)
{
    if (ui->scene && ui->scene->leave)
        ui->scene->leave(ui);
    ui->scene = scene;
    ui->due_ms = CLOCK_NEVER;
    ui->paused = false;
    ui->redraw = true;
}

void ui_press(struct ui *ui, enum action action, enum hand hand)
{
    ui->redraw = true;
    if (action == ACTION_QUIT) {
        ui->quit = true;
    } else if (ui->pages.page) {
        return; /* It came from a guest, or slipped in just before the menu opened. */
    } else if (action == ACTION_XRAY) {
        ui->xray = !ui->xray;
    } else if (action == ACTION_MENU) {
        ui_hold(ui);
        pages_open(ui);
    } else if (ui->scene->press) {
        ui->scene->press(ui, action, hand);
    }
}

bool ui_is_running(const struct ui *ui)
{
    return !ui->paused && !ui->pages.page;
}

void ui_advance(struct ui *ui)
{
    if (!ui_is_running(ui) || ui->due_ms > ui->now_ms)
        return;
    if (ui->now_ms - ui->due_ms > STALL_MS)
        ui_hold(ui);
    if (ui->now_ms - ui->due_ms > CATCH_UP_MS)
        ui->due_ms = ui->now_ms;
    while (!ui->paused && ui->due_ms <= ui->now_ms)
        ui->scene->tick(ui);
    ui->redraw = true;
}

void ui_hold(struct ui *ui)
{
    if (ui->scene->hold)
        ui->scene->hold(ui);
    ui->redraw = true;
}

void ui_resize(struct ui *ui, int columns, int rows)
{
    ui->columns = columns;
    ui->rows = rows;
    ui_hold(ui);
    if (ui->scene->resize)
        ui->scene->resize(ui);
    pages_refresh(ui);
}

void ui_set_partner(struct ui *ui, bool present)
{
    ui->has_partner = present;
    ui_hold(ui);
}

void ui_report(struct ui *ui, const struct error *error)
{
    ui->notice = *error;
    ui->notice_shown = ui->redraw = true;
}

int ui_width(const struct ui *ui)
{
    return MIN(MAX(ui->columns / PIXEL_COLUMNS, 1), CANVAS_MAX_WIDTH);
}

int ui_height(const struct ui *ui)
{
    return MIN(MAX(ui->rows - 1, 1), CANVAS_MAX_HEIGHT);
}

void ui_draw(const struct ui *ui, struct frame *frame)
{
    *frame = (struct frame){.canvas = frame->canvas,
                            .mark = FRAME_NO_MARK,
                            .xray = ui->xray,
                            .colours = ui->settings.theme->frame};
    canvas_resize(&frame->canvas, ui_width(ui), ui_height(ui));
    ui->scene->draw(ui, frame);
    if (ui->columns < UI_MIN_COLUMNS || ui->rows < UI_MIN_ROWS) {
        frame->status[0] = '\0';
        line_add(frame, "Needs %dx%d", UI_MIN_COLUMNS, UI_MIN_ROWS);
    }
    if (ui->notice_shown && !ui->pages.page)
        line_add_brief(frame, ui->notice.text);
    line_fit_hints(frame, ui->columns, ui->pages.page ? pages_hints(ui) : frame->hints);
}
