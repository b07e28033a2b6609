/*
 * The interface: keys and the time go in, a frame and perhaps a menu come out. It never touches
 * tmux. One scene at a time has the screen, and a menu may lie over it.
 */
#ifndef UI_UI_H
#define UI_UI_H

#include "ui/demo.h"
#include "ui/pages.h"
#include "ui/play.h"
#include "ui/settings.h"

enum { UI_MIN_COLUMNS = 20, UI_MIN_ROWS = 8 };

/* The first four are the directions. */
enum action {
    ACTION_UP = DIRECTION_UP,
    ACTION_RIGHT = DIRECTION_RIGHT,
    ACTION_DOWN = DIRECTION_DOWN,
    ACTION_LEFT = DIRECTION_LEFT,
    ACTION_PAUSE,
    ACTION_CONFIRM,
    ACTION_MENU,
    ACTION_QUIT,
    ACTION_XRAY,
    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_COUNT,
};

/* Whose key it was. This matters only where there are two snakes. */
enum hand { HAND_RIGHT, HAND_LEFT, HAND_GUEST };

/* All but `draw` may be null, `tick` only if the scene never sets `due_ms`. */
struct scene {
    void (*draw)(const struct ui *ui, struct frame *frame);
    void (*press)(struct ui *ui, enum action action, enum hand hand);
    void (*tick)(struct ui *ui); /* at `due_ms`, which it must move on */
    void (*hold)(struct ui *ui); /* the player cannot see or steer for now */
    void (*resize)(struct ui *ui);
    void (*leave)(struct ui *ui);
};

struct ui {
    struct settings settings;
    int columns, rows; /* of the terminal */
    int64_t now_ms, due_ms;
    struct rng rng; /* for seeds, ids and decoration; never a game's own */
    const struct scene *scene;
    bool paused, xray, has_partner;
    struct play play;
    struct show show;
    struct pages pages;
    struct error notice; /* the last trouble with a file, or empty */
    bool notice_shown;   /* it is in the menu or, with none open, on the text line */

    /* For the caller to act on; it clears the first two. */
    bool redraw, menu_changed, quit;
};

/* The result has no scene yet: call title_open, play_start or show_start. */
struct ui *ui_new(const struct settings *settings, int columns, int rows, uint64_t entropy);
void ui_free(struct ui *ui);

/* Each takes place at `now_ms`, which the caller keeps current. */
void ui_press(struct ui *ui, enum action action, enum hand hand);
void ui_advance(struct ui *ui); /* does whatever has fallen due */
void ui_hold(struct ui *ui);
void ui_resize(struct ui *ui, int columns, int rows);
void ui_set_partner(struct ui *ui, bool present);

/* Leaves the present scene, which saves a game in progress, and enters another, or none. */
void ui_enter(struct ui *ui, const struct scene *scene);

/* Shows the trouble, and keeps it for the exit. Play goes on. */
void ui_report(struct ui *ui, const struct error *error);

/* False while paused or under a menu, over which tmux would flicker. */
bool ui_is_running(const struct ui *ui);

/* The size of the canvas, in pixels. */
int ui_width(const struct ui *ui);
int ui_height(const struct ui *ui);

void ui_draw(const struct ui *ui, struct frame *frame);

#endif
