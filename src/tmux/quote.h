/* Makes any text safe to put before tmux. Text that passes two readers is quoted twice. */
#ifndef TMUX_QUOTE_H
#define TMUX_QUOTE_H

#include "base/buffer.h"
#include "base/text.h"

/* Adds a space and the text as one argument for tmux's command parser, all on one line. */
void quote_argument(struct buffer *command, const char *text);

/* A short text as such an argument; and as one that tmux will then expand or draw as a format. */
struct string quote_word(const char *text);
struct string quote_format(const char *text);

#endif
