/*
 * A moment marks a feat for about a second. Its looks depend only on how many of its beats have
 * passed, so it holds up nothing: a scene counts them, and takes keys as it always does.
 */
#ifndef DRAW_MOMENT_H
#define DRAW_MOMENT_H

enum { MOMENT_BEAT_MS = 70, MOMENT_BEATS = 14 };

#endif
