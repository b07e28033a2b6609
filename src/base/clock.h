/* The time, in milliseconds. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>

#define CLOCK_NEVER INT64_MAX

/* For deadlines: it never jumps, and stands still while the machine sleeps. */
int64_t clock_now_ms(void);

/* Since 1970: it outlasts a restart, but jumps when the date is set. */
int64_t clock_wall_ms(void);

/* What to give poll() so that it returns at the deadline. */
int clock_timeout_ms(int64_t deadline_ms);

#endif
