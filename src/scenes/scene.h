/* A scene is what has the screen: events go in, and it draws frames and says where to go next. */
#ifndef SCENES_SCENE_H
#define SCENES_SCENE_H

#include "base/alloc.h"
#include "base/clock.h"
#include "gfx/source.h"
#include "scenes/match.h"
#include "scenes/settings.h"
#include "scenes/write_queue.h"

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
    ACTION_HELP,
    ACTION_STEP,
    ACTION_REPLAY,
    ACTION_LETTER, /* none but what its letter means, as in a menu */
    ACTION_COUNT,
};

/* Which part of the keyboard. This matters only where two people share it. */
enum hand { HAND_RIGHT, HAND_LEFT };

struct ui_event {
    enum ui_event_kind {
        UI_TIME,     /* only time has passed */
        UI_KEY,      /* `action`, `hand`, `letter` if the key is one, and `guest` if it is theirs */
        UI_TYPED,    /* `name` is tmux's for a key, while a program has the keyboard */
        UI_AWAY,     /* the player cannot steer for now */
        UI_STOP,     /* the program is about to be stopped, so not even guests can play on */
        UI_NEW_DAY,  /* the local date has changed */
        UI_SEEN,     /* `on`: somebody can see the screen. While nobody can, everything rests */
        UI_GUEST,    /* `guest` has come, gone or changed */
        UI_SIZE,     /* `columns` and `rows`, changed or not */
        UI_FRAME,    /* the source has a new one */
        UI_FINISHED, /* the command `name`, which the player was waiting for, has ended */
        UI_TROUBLE,  /* `name` is a message for the player */
        UI_END,      /* save and quit, with nobody left to ask */
    } kind;
    enum action action;
    enum hand hand;
    const struct guest *guest;
    const char *name;
    char letter;
    bool on;
    int columns, rows;
};

/* Where a command, a menu's item or a scene asks to go. */
struct destination {
    enum destination_kind {
        GO_NOWHERE,
        /* These leave the scene, after saving its game. */
        GO_TITLE,
        GO_GAME,     /* `game` */
        GO_AGAIN,    /* a new game like the one on screen */
        GO_CONTINUE, /* the saved game `id` */
        GO_DAILY,    /* `day`, or with 0 today */
        GO_REPLAY,   /* the file `text`, or that of the game `id`, or with 0 the last */
        GO_REWATCH,  /* the game on screen */
        GO_RACE,     /* the ghost of such a replay */
        GO_PUZZLE, /* the built-in `puzzle`, or the number or file `text`; with neither, the list */
        GO_DAILY_PUZZLE, /* `day`, or with 0 today */
        GO_DEMO,         /* `demo`, with `text` for its words */
        GO_SOURCE,
        GO_QUIT,
        /* These stay. */
        GO_STAY,    /* for an entry that the cursor must reach, so that it scrolls into view */
        GO_MENU,    /* `menu` */
        GO_BACK,    /* to the menu before */
        GO_CHOOSE,  /* `text` for `setting`; then to `menu`, or with 0 to the settings */
        GO_DISCARD, /* the saved game `id` */
        GO_BENCH,   /* takes away the seat of the guest `id`, or lets them play again */
        GO_RESUME,
        GO_RETRY, /* the save that has failed */
        GO_FORCE, /* leave without it */
    } kind;
    int day, puzzle, menu;
    enum setting setting;
    uint64_t id;
    const char *text; /* borrowed, as the next two are; or null */
    const struct demo *demo;
    struct source *source;
    struct game_spec game;
};

/* What every scene and menu may know. */
struct context {
    struct settings settings;
    const struct storage *storage;
    struct write_queue writes; /* what is added here gets stored */
    struct records records;
    struct sitting sitting;
    int columns, rows; /* of the terminal, or of the smallest in which a guest plays */
    int host_columns, host_rows;
    int64_t now_ms;
    struct rng rng; /* for seeds, ids and decoration; never a game's own */
    bool covered;   /* a menu or a dialog lies over the scene */
    bool unseen;
    bool exporting; /* the frames go to a file, where no key but q works */
    enum xray_view xray;
    struct error notice;     /* in the menu or, with none open, on the text line; or empty */
    struct destination next; /* a scene sets this to go there */
};

/* A write that has failed is shown until it succeeds, unless there is newer news. */
static inline const char *context_notice(const struct context *context)
{
    return context->notice.text[0] ? context->notice.text : context->writes.trouble.text;
}

/* A scene's own struct begins with this one, and is freed with it. */
struct scene {
    const struct scene_kind *kind;
    int64_t due_ms; /* of its next tick, or CLOCK_NEVER */
    bool paused;
    bool warns;                /* of what the last key would do, if it were pressed again */
    const struct match *match; /* that it shows, or null */
    int puzzle_day;            /* whose puzzle it shows, or 0 */
    /* For the help: its rules, and its keys, a line each. With null it has the usual ones. */
    const struct mode *mode;
    const char *keys;
};

/* All but `draw` may be null, `tick` only if the scene is never due. */
struct scene_kind {
    /* The frame comes blank, with the last one's canvas, which it must size. */
    void (*draw)(const struct scene *scene, const struct context *context, struct frame *frame);
    /* Gets every event that the menu does not take. */
    void (*hear)(struct scene *scene, struct context *context, const struct ui_event *event);
    void (*tick)(struct scene *scene, struct context *context); /* must move `due_ms` on */
    void (*close)(struct scene *scene);
    /* For a scene that is only the main menu's backdrop: the canvas's row where menus begin. */
    int (*menu_top)(const struct context *context);
};

/* Allocates a scene's own struct, zeroed and never due. */
static inline void *scene_new(const struct scene_kind *kind, size_t size)
{
    struct scene *scene = alloc_zeroed(1, size);
    *scene = (struct scene){.kind = kind, .due_ms = CLOCK_NEVER};
    return scene;
}

/* False while paused, unseen or under a menu. */
static inline bool scene_is_running(const struct scene *scene, const struct context *context)
{
    return !scene->paused && !context->covered && !context->unseen;
}

/* The title, which always has the main menu over it; in title.c. */
struct scene *title_new(void);

/* Frames from outside; in source_scene.c. Null if their size does not fit. */
struct scene *source_scene_new(struct context *context, struct source *source, struct error *error);

/* For GO_PUZZLE and GO_DAILY_PUZZLE; in puzzle_scene.c. Null on failure. */
struct scene *puzzle_scene_new(struct context *context, const struct destination *to,
                               struct error *error);

#endif
