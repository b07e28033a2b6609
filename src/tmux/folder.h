/*
 * The private folder that holds one game's sockets. Its owner keeps it locked, which is how others
 * tell a live game from the remains of a killed one.
 */
#ifndef TMUX_FOLDER_H
#define TMUX_FOLDER_H

#include "base/error.h"

/* The shortest limit on a socket's path, macOS's, with its NUL. */
enum { FOLDER_PATH_SIZE = 104, FOLDER_NAME_MAX = 15 };

struct folder_path {
    char text[FOLDER_PATH_SIZE];
};

/* A zeroed folder is closed. */
struct folder {
    struct folder_path path;
    int lock_fd;
};

/* Where folders are made: the first of the usual places that leaves room for a socket's name. */
struct folder_path folder_root(void);

/* Makes a folder that only this account can enter. */
bool folder_init(struct folder *folder, struct error *error);

/* Removes the folder and everything in it. */
void folder_close(struct folder *folder);

/* The path of a file in a folder. `name` has at most FOLDER_NAME_MAX bytes. */
struct folder_path folder_file(const struct folder_path *folder, const char *name);

/* Removes this account's stale folders. Returns how many live ones it put in `live`. */
int folder_survey(struct folder_path *live, int capacity);

#endif
