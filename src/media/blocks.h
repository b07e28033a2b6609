/* The block element, and its two colours, that look most like a cell's part of a picture. */
#ifndef MEDIA_BLOCKS_H
#define MEDIA_BLOCKS_H

#include "gfx/canvas.h"

/* Block elements come in eighths, so a cell is judged at so many points each way. */
enum { BLOCK_SIDE = 8, BLOCK_POINTS = BLOCK_SIDE * BLOCK_SIDE };

/* Sets a cell's two pixels from its RGB points, which go row by row. */
void blocks_fit(const uint32_t points[BLOCK_POINTS], struct pixel *upper, struct pixel *lower);

#endif
