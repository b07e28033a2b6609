#include "ui/ui.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "ui/director.h"
#include "ui/line.h"

#include <stdlib.h>

/* A tick that is later than this starts a new schedule, so nothing ever races to catch up. */
enum { CATCH_UP_MS = 50, STALL_MS = 1000 };

struct ui {
    struct director director;
    bool drawn;
};

struct ui *ui_new(const struct settings *settings, struct wish first, int columns, int rows,
                  uint64_t entropy, int64_t now_ms)
{
    struct ui *ui = alloc_zeroed(1, sizeof *ui);
    ui->director.context = (struct context){.settings = *settings,
                                            .columns = columns,
                                            .rows = rows,
                                            .now_ms = now_ms,
                                            .rng = {entropy}};
    director_start(&ui->director, first);
    return ui;
}

void ui_free(struct ui *ui)
{
    director_close(&ui->director);
    for (struct request *request; (request = ui_take_request(ui));)
        request_free(request);
    free(ui);
}

static void press(struct ui *ui, const struct ui_event *event)
{
    struct director *director = &ui->director;
    if (event->action == ACTION_QUIT)
        director_grant(director, (struct wish){.kind = WISH_QUIT});
    else if (director->context.covered && (!director->sheet || event->hand == HAND_GUEST))
        return; /* It came from a guest, or slipped in just before the menu opened. */
    else if (event->action == ACTION_XRAY)
        director->context.xray = (director->context.xray + 1) % XRAY_VIEWS;
    else if (event->action == ACTION_MENU && director->sheet)
        director_grant(director, (struct wish){.kind = WISH_BACK});
    else if ((event->action == ACTION_MENU || event->action == ACTION_HELP) && !director->sheet)
        director_grant(director, (struct wish){WISH_PAGE,
                                               event->action == ACTION_MENU ? PAGE_MAIN : PAGE_HELP,
                                               0, NULL});
    else
        director_tell(director, event);
}

static void resize(struct director *director, const struct ui_event *event)
{
    struct context *context = &director->context;
    bool changed = event->columns != context->columns || event->rows != context->rows;
    context->columns = event->columns;
    context->rows = event->rows;
    director->chooser.owed |= context->covered;
    director_tell(director, changed ? event : &(struct ui_event){.kind = UI_AWAY});
}

static void advance(struct ui *ui)
{
    struct director *director = &ui->director;
    struct context *context = &director->context;
    if (ui_due_ms(ui) > context->now_ms)
        return;
    struct scene *scene = director->scene;
    if (context->now_ms - scene->due_ms > STALL_MS)
        director_tell(director, &(struct ui_event){.kind = UI_AWAY});
    if (context->now_ms - scene->due_ms > CATCH_UP_MS)
        scene->due_ms = context->now_ms;
    while (ui_due_ms(ui) <= context->now_ms)
        scene->kind->tick(scene, context);
    ui->drawn = false;
}

void ui_hear(struct ui *ui, const struct ui_event *event, int64_t now_ms)
{
    struct director *director = &ui->director;
    struct context *context = &director->context;
    context->now_ms = now_ms;
    ui->drawn &= event->kind == UI_TIME;
    switch (event->kind) {
    case UI_TIME:
        break;
    case UI_KEY:
        press(ui, event);
        break;
    case UI_MENU:
        director_choose(director, event->item);
        break;
    case UI_END:
        director_end(director);
        break;
    case UI_SIZE:
        resize(director, event);
        break;
    case UI_SEEN:
        context->unseen = !event->on;
        director_tell(director, event);
        break;
    case UI_PARTNER:
        context->has_partner = event->on;
        director_tell(director, event);
        break;
    case UI_AWAY:
    case UI_PICTURE:
    case UI_DRAWING:
        director_tell(director, event);
        break;
    }
    advance(ui);
    director_checkpoint(director);
}

int64_t ui_due_ms(const struct ui *ui)
{
    const struct scene *scene = ui->director.scene;
    return scene && scene_is_running(scene, &ui->director.context) ? scene->due_ms : CLOCK_NEVER;
}

bool ui_is_steered(const struct ui *ui)
{
    return ui_due_ms(ui) != CLOCK_NEVER && ui->director.scene->attempt;
}

bool ui_draw(struct ui *ui, struct frame *frame)
{
    const struct context *context = &ui->director.context;
    const struct scene *sheet = ui->director.sheet, *scene = sheet ? sheet : ui->director.scene;
    bool under_menu = context->covered && !sheet;
    if (ui->drawn || !scene)
        return false;
    *frame = (struct frame){.canvas = frame->canvas,
                            .mark = FRAME_NO_MARK,
                            .xray = context->xray,
                            .colours = context->settings.theme->frame};
    scene->kind->draw(scene, context, frame);
    if (context_is_cramped(context)) {
        frame->status[0] = '\0';
        line_add(frame, "Needs %dx%d", UI_MIN_COLUMNS, UI_MIN_ROWS);
    }
    if (context->notice.text[0] && !under_menu)
        line_add_brief(frame, context->notice.text);
    line_fit_hints(frame, context->columns,
                   under_menu ? pages_hints(ui->director.page, scene) : frame->hints);
    return ui->drawn = true;
}

bool ui_take_menu(struct ui *ui, const struct menu **menu)
{
    struct director *director = &ui->director;
    if (!director->chooser.owed)
        return false;
    director->chooser.owed = false;
    *menu = NULL;
    if (director->context.covered && !director->sheet && !context_is_cramped(&director->context)) {
        pages_list(director->page, &director->chooser, director->scene, &director->context,
                   director->pending.kind);
        *menu = &director->chooser.menu;
    }
    return true;
}

struct request *ui_take_request(struct ui *ui)
{
    struct request *request = ui->director.context.requests;
    if (request)
        ui->director.context.requests = request->next;
    return request;
}

void ui_answer(struct ui *ui, struct request *request)
{
    director_take_answer(&ui->director, request);
    request_free(request);
    ui->drawn = false;
}

const char *ui_trouble(const struct ui *ui)
{
    return ui->director.context.trouble.text;
}
