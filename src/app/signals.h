/* Turns signals into something that poll() can wait for. */
#ifndef APP_SIGNALS_H
#define APP_SIGNALS_H

#include "base/error.h"

/*
 * Catches the signals that end the program, and SIGWINCH, SIGTSTP and SIGCONT, for the rest of
 * its life. Returns the descriptor to poll, or -1.
 */
int signals_catch(struct error *error);

/*
 * Obeys a SIGTSTP, and returns when the process is continued: at once if no shell could do that.
 * Either way a SIGCONT is then among the signals caught.
 */
void signals_stop(void);

/* The next signal caught, or 0. Never blocks. */
int signals_next(void);

#endif
