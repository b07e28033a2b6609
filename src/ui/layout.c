#include "ui/layout.h"

#include "base/alloc.h"
#include "store/levels.h"

#include <stdlib.h>

int layout_columns(const struct board *board)
{
    return (board->width + 2 * layout_edge(board->wraps)) * PIXEL_COLUMNS;
}

int layout_rows(const struct board *board)
{
    return board->height + 2 * layout_edge(board->wraps) + 1;
}

bool layout_fits(const struct ui *ui, const struct game *game)
{
    return layout_columns(&game->board) <= ui_width(ui) * PIXEL_COLUMNS &&
           layout_rows(&game->board) <= ui_height(ui) + 1;
}

static bool check_fit(const struct ui *ui, const struct game *game, const struct level *level,
                      struct error *error)
{
    if (layout_fits(ui, game))
        return true;
    const struct board *board = &game->board;
    struct buffer what = {0};
    if (level)
        buffer_printf(&what, "%s:%d: ", level->file, level->start_line);
    buffer_printf(&what, "a board of %dx%d", board->width, board->height);
    if (layout_columns(board) > CANVAS_MAX_WIDTH * PIXEL_COLUMNS ||
        layout_rows(board) > CANVAS_MAX_HEIGHT + 1)
        error_set(error,
                  "%s and its walls are past the limit of %dx%d pixels; choose a smaller one",
                  what.data, CANVAS_MAX_WIDTH, CANVAS_MAX_HEIGHT);
    else
        error_set(error, "%s does not fit this terminal of %dx%d; it needs %dx%d", what.data,
                  ui->columns, ui->rows, layout_columns(board), layout_rows(board));
    buffer_close(&what);
    return false;
}

bool layout_game(const struct ui *ui, const struct settings *settings, struct game *game,
                 struct error *error)
{
    const struct mode *mode = settings->mode;
    struct game_setup setup = {mode, settings->width, settings->height, .seed = settings->seed};
    if (!setup.width) {
        int edges = 2 * layout_edge(mode->wraps);
        setup.width = MAX(ui_width(ui) - edges, mode->min_width);
        setup.height = MAX(ui_height(ui) - edges, mode->min_height);
    }
    struct level *level = NULL;
    if (settings->level_name[0] && mode->takes_levels)
        setup.level = level = alloc_zeroed(1, sizeof *level);
    bool ready = (!level || levels_load(level, settings->level_name, error)) &&
                 game_init(game, &setup, error) && check_fit(ui, game, level, error);
    free(level);
    return ready;
}
