/*
 * The interface: events and the time go in; frames come out. It has no clock,
 * does not touch tmux, and reaches the disk only through a table of calls. One scene at a time has
 * the screen, and a menu or a dialog may lie over it.
 */
#ifndef UI_UI_H
#define UI_UI_H

#include "scenes/scene.h"

/* What there is to say once the interface has quit. */
struct outcome {
    bool quit;
    struct error failure;  /* why it could not open, or has left something unstored; or empty */
    struct error farewell; /* a line about the game that was left, or empty */
    struct error trouble;  /* the last that a file has given, or empty */
    int day;               /* of the last daily challenge that was opened, or 0 */
    int puzzle_day;        /* the same for the daily puzzle */
};

struct ui;

/* `context` gives the settings, the storage, the size, the time and a seed. It may have quit. */
struct ui *ui_new(struct context context, struct destination first);
void ui_free(struct ui *ui);

/* Takes the event, and does whatever has fallen due. */
void ui_hear(struct ui *ui, const struct ui_event *event, int64_t now_ms);

/* When something next moves, and when it next needs UI_TIME for any reason; or CLOCK_NEVER. */
int64_t ui_due_ms(const struct ui *ui);
int64_t ui_wake_ms(const struct ui *ui);

/* True while a person's snake is on the move. */
bool ui_is_steered(const struct ui *ui);

/* True while invited friends may see the frames. */
bool ui_invites_friend(const struct ui *ui);

/* Draws, unless nothing has happened since the last time. The caller closes the frame's canvas. */
bool ui_draw(struct ui *ui, struct frame *frame);

const struct outcome *ui_outcome(const struct ui *ui);

#endif
