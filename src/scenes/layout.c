#include "scenes/layout.h"

#include "draw/line.h"
#include "draw/paint.h"

struct extent layout_fill(const struct context *context, bool dots)
{
    int width = dots ? context->columns : context->columns / PIXEL_COLUMNS, scale = dots ? 2 : 1;
    return (struct extent){MIN(MAX(width, 1), scale * CANVAS_MAX_WIDTH),
                           scale * MIN(MAX(context->rows - 1, 1), CANVAS_MAX_HEIGHT)};
}

struct extent layout_board(const struct board *board)
{
    int walls = 2 * paint_edge(board->wraps);
    return (struct extent){board->width + walls, board->height + walls};
}

int layout_top(const struct mode *mode)
{
    return mode->arena ? 2 : 0;
}

struct extent layout_game(const struct game *game)
{
    struct extent extent = layout_board(&game->board);
    extent.height += layout_top(game->mode);
    return extent;
}

int layout_zoom(const struct context *context, struct extent extent)
{
    return zoom_to_fit(extent.width, extent.height, context->columns, context->rows - 1);
}

/* Of the smallest terminal that shows it, with the text line. */
static int rows_needed(struct extent extent)
{
    return zoom_rows(ZOOM_HALF, extent.height) + 1;
}

bool layout_check(const struct context *context, const char *what, struct extent extent,
                  struct error *error)
{
    if (extent.width > CANVAS_MAX_WIDTH || extent.height > CANVAS_MAX_HEIGHT)
        return FAIL(error, "%s is past the limit of %dx%d pixels, any walls included", what,
                    CANVAS_MAX_WIDTH, CANVAS_MAX_HEIGHT);
    return layout_zoom(context, extent) != ZOOM_NONE ||
           FAIL(error, "%s does not fit this terminal of %dx%d; it needs %dx%d", what,
                context->columns, context->rows, extent.width, rows_needed(extent));
}

void layout_frame(const struct context *context, struct frame *frame, struct extent extent,
                  int zoom)
{
    int height = extent.height;
    canvas_resize(&frame->canvas, extent.width, height + (zoom == ZOOM_HALF ? height % 2 : 0));
    canvas_fill(&frame->canvas, frame->colours.paper);
    frame->canvas.zoom = zoom;
    frame->top = MAX(context->rows - zoom_rows(zoom, height), 0) / 2;
}

bool layout_zoomed_frame(const struct context *context, struct frame *frame, struct extent extent)
{
    int zoom = layout_zoom(context, extent);
    if (zoom != ZOOM_NONE) {
        layout_frame(context, frame, extent, zoom);
        return true;
    }
    layout_frame(context, frame, (struct extent){1, 1}, ZOOM_PLAIN);
    bool guests = context->columns < context->host_columns || context->rows < context->host_rows;
    line_add(frame, "Needs %dx%d: enlarge the %sterminal", extent.width, rows_needed(extent),
             guests                    ? "smaller "
             : context->sitting.people ? "host's "
                                       : "");
    return false;
}

void layout_video(const struct context *context, struct frame *frame, bool dots, bool paused)
{
    layout_frame(context, frame, layout_fill(context, dots), dots ? ZOOM_HALF : ZOOM_PLAIN);
    frame->top = 0;
    frame->restless = frame->lossy = true;
    frame->runs = dots;
    if (paused)
        line_add(frame, "Paused");
    line_set_hints(frame, paused ? "Space resume,. step,x x-ray,Esc menu,q quit"
                                 : "Space pause,x x-ray,Esc menu,q quit");
}

struct game_setup layout_setup(const struct context *context, const struct game_spec *spec)
{
    const struct mode *mode = spec->mode;
    struct game_setup setup = {mode,         spec->width, spec->height, .seed = spec->seed,
                               spec->snakes, spec->speed};
    if (spec->size) {
        setup.width = mode_size(mode, spec->size)->width;
        setup.height = mode_size(mode, spec->size)->height;
    }
    if (!setup.width) {
        struct extent fill = layout_fill(context, false);
        setup.width = MAX(fill.width - 2 * paint_edge(mode->wraps), mode->min_width);
        setup.height =
            MAX(fill.height - 2 * paint_edge(mode->wraps) - layout_top(mode), mode->min_height);
    }
    return setup;
}
