/* The files that `show` was given, of which one plays at a time. A bad one is noted and skipped. */
#ifndef MEDIA_PLAYLIST_H
#define MEDIA_PLAYLIST_H

#include "gfx/source.h"
#include "media/clip.h"

/* It waits up to a second for a picture, and has `ended` if every file has proved to hold none. */
struct source *playlist_new(const char *const *names, int count, struct clip_plan plan);

/* As clip_step, through all its files in turn. It stops at the first fault. */
int playlist_step(struct source *source);

/* Prints the faults that its files had, and frees it. False if there were any. */
bool playlist_end(struct source *source);

#endif
