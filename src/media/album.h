/* The files that `show` was given, of which one plays at a time. A bad one is noted and skipped. */
#ifndef MEDIA_ALBUM_H
#define MEDIA_ALBUM_H

#include "media/clip.h"

/* A folder stands for its files. It waits up to a second for a picture, to know bad files early. */
struct album *album_new(const char *const *names, int count, struct clip_plan plan);
void album_free(struct album *album);

/* False once every file has proved to hold no picture. Only the next two calls are left then. */
bool album_has_any(const struct album *album);

/* The faults so far, in the order in which they were met. */
int album_fault_count(const struct album *album);
const char *album_fault(const struct album *album, int index);

/* What is playing: its name, and its place from 1 among all the files, bad ones included. */
const char *album_title(const struct album *album);
int album_place(const struct album *album);
int album_count(const struct album *album);

/* Goes to the next file (1) or the one before (-1), and round at the ends. It never waits. */
void album_step(struct album *album, int step);

/* These are as in clip.h. A canvas whose first pixel is not an RGB colour counts as blank. */
int album_fd(const struct album *album);
int64_t album_due_ms(const struct album *album);
void album_advance(struct album *album, bool readable, int64_t now_ms);
void album_delay(struct album *album, int64_t delay_ms);
bool album_draw(struct album *album, struct canvas *canvas);

#endif
