/*
 * Goes from scene to scene and from page to page. Leaving takes up to three steps, each of which
 * can fail and leave the player where they were: save the game, load what the next scene needs,
 * and enter it.
 */
#ifndef UI_DIRECTOR_H
#define UI_DIRECTOR_H

#include "ui/pages.h"

struct director {
    struct context context;
    struct scene *scene; /* null until the first is entered */
    enum page_id page;   /* while the context is `covered` */
    struct scene *sheet; /* the page, if it is no menu */
    struct chooser chooser;

    struct wish pending; /* the wish to leave that is under way */
    bool awaiting;       /* the answer to one of its steps */
    bool ending;         /* nobody can be asked any more */
    struct error farewell;
    struct attempt *unstored; /* a game that has ended but could not be stored; or null */
    int stored_moves;         /* of the scene's game, at its last checkpoint */
    int64_t stored_ms;        /* its time played then */
};

/* Takes one that is zeroed but for its context. */
void director_start(struct director *director, struct wish first);
void director_close(struct director *director);

void director_grant(struct director *director, struct wish wish);

/* Gives the scene an event, and grants what it wishes. */
void director_tell(struct director *director, const struct ui_event *event);

/* Stores the scene's game if it has stopped, or has gone unstored for long. */
void director_checkpoint(struct director *director);

/* Takes the index of the menu's chosen item, or -1. */
void director_choose(struct director *director, int item);

void director_end(struct director *director);
void director_take_answer(struct director *director, struct request *request);

#endif
