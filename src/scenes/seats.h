/* Which guest has which seat of a match, who waits for one, and what each has won. */
#ifndef SCENES_SEATS_H
#define SCENES_SEATS_H

#include "scenes/scene.h"

/* Gives free seats to those who have waited longest. It may ask for a new match, with GO_AGAIN. */
void seats_fill(struct match *match, struct context *context);

/* Counts the result of a match that has just ended. */
void seats_tally(const struct match *match, struct sitting *sitting);

/* Whose results those of the second seat of versus are. */
const struct person *seats_second(const struct match *match, const struct sitting *sitting);

/* Sets a guest's own parts of that frame's text line. Any other scene has a null match. */
void seats_address(const struct match *match, const struct context *context, struct person *person,
                   struct frame frame);

/* Adds to the text line who waits for a seat. */
void seats_describe_queue(const struct match *match, const struct context *context,
                          struct frame *frame);

#endif
