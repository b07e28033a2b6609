/*
 * What ffmpeg must be told to show a file rightly, given its log of a first try at that file. With
 * an empty log, it is the recipe for that first try.
 */
#ifndef MEDIA_RECIPE_H
#define MEDIA_RECIPE_H

#include "base/buffer.h"

/* Adds a chain of filters. */
void recipe_add_filters(struct buffer *filters, const char *log);

/* The decoder to use, or null for ffmpeg's choice. */
const char *recipe_decoder(const char *log);

#endif
