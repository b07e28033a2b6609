/* The files that `show` was given, of which one plays at a time. A bad one is noted and skipped. */
#ifndef MEDIA_PLAYLIST_H
#define MEDIA_PLAYLIST_H

#include "media/clip.h"

/* A folder stands for its files. It waits up to a second for a picture, to know bad files early. */
struct playlist *playlist_new(const char *const *names, int count, struct clip_plan plan);
void playlist_free(struct playlist *playlist);

/* False once every file has proved to hold no picture. Only the next two calls are left then. */
bool playlist_has_any(const struct playlist *playlist);

/* The faults so far, in the order in which they were met. */
int playlist_fault_count(const struct playlist *playlist);
const char *playlist_fault(const struct playlist *playlist, int index);

/* What is playing: its name, and its place from 1 among all the files, bad ones included. */
const char *playlist_title(const struct playlist *playlist);
int playlist_place(const struct playlist *playlist);
int playlist_count(const struct playlist *playlist);

/* Goes to the next file (1) or the one before (-1), and round at the ends. It never waits. */
void playlist_step(struct playlist *playlist, int step);

/* These are as in clip.h. A canvas whose first pixel is not an RGB colour counts as blank. */
int playlist_fd(const struct playlist *playlist);
int64_t playlist_due_ms(const struct playlist *playlist);
void playlist_advance(struct playlist *playlist, bool readable, int64_t now_ms);
void playlist_delay(struct playlist *playlist, int64_t delay_ms);
bool playlist_draw(struct playlist *playlist, struct canvas *canvas);

#endif
