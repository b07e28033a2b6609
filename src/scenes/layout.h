/* Fits a picture, or a board and its walls, to the terminal. */
#ifndef SCENES_LAYOUT_H
#define SCENES_LAYOUT_H

#include "scenes/scene.h"

/* In pixels. */
struct extent {
    int width, height;
};

/* The least that the menus need: at half size, a terminal of 20x8. */
#define LAYOUT_LEAST ((struct extent){20, 14})

/* What fills the terminal above the text line: with dots, or with pixels of two columns. */
struct extent layout_fill(const struct context *context, bool dots);

/* A board with its walls. */
struct extent layout_board(const struct board *board);

/* The pixels above the board that a mode takes, for its standings; and a game with them. */
int layout_top(const struct mode *mode);
struct extent layout_game(const struct game *game);

/* The largest zoom at which it fits, or ZOOM_NONE. */
int layout_zoom(const struct context *context, struct extent extent);

/* Fails unless it fits. The error begins with `what`. */
bool layout_check(const struct context *context, const char *what, struct extent extent,
                  struct error *error);

/* Gives the frame a canvas of paper, of that size and zoom, in the middle of the terminal. */
void layout_frame(const struct context *context, struct frame *frame, struct extent extent,
                  int zoom);

/* The same at the largest zoom. If none fits it is false, and the frame says what it needs. */
bool layout_zoomed_frame(const struct context *context, struct frame *frame, struct extent extent);

/* The help of a scene that does the following. */
#define LAYOUT_VIDEO_KEYS                                  \
    "Space pauses; then . shows the next frame\n"          \
    "Right and Left go between files, if there are more\n" \
    "x shows the tmux windows behind the picture\n"        \
    "Esc opens the menu; q quits"

/* Makes the frame one of a moving picture that fills the terminal, and begins its text line. */
void layout_video(const struct context *context, struct frame *frame, bool dots, bool paused);

/* The open board that the spec asks for. */
struct game_setup layout_setup(const struct context *context, const struct game_spec *spec);

#endif
