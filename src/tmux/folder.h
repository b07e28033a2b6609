/*
 * The private folder that holds one game's sockets. Its owner keeps it locked, which is how others
 * tell a live game from the remains of a killed one.
 */
#ifndef TMUX_FOLDER_H
#define TMUX_FOLDER_H

#include "base/error.h"
#include "base/text.h"

enum { FOLDER_NAME_MAX = 15 };

/* A zeroed folder is closed. */
struct folder {
    struct string path;
    int lock_fd;
};

/* Where folders are made: the first of the usual places that leaves room for a socket's name. */
struct string folder_root(void);

/* Makes a folder that only this account can enter. */
bool folder_init(struct folder *folder, struct error *error);

/* Removes the folder and everything in it. */
void folder_close(struct folder *folder);

/* The path of a file in a folder. `name` has at most FOLDER_NAME_MAX bytes. */
struct string folder_file(const struct string *folder, const char *name);

/* Removes this account's stale folders. Returns how many live ones it put in `live`. */
int folder_survey(struct string *live, int capacity);

#endif
