/* What the bot tells its operator, a line at a time. Control characters become '?'. */
#ifndef BOT_LOG_H
#define BOT_LOG_H

#include "base/macros.h"

/* To standard output: the game's progress. */
void log_news(const char *format, ...) PRINTF_LIKE(1);

/* To standard error, after the program's name. */
void log_fault(const char *format, ...) PRINTF_LIKE(1);

#endif
