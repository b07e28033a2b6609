/* Makes any text safe to put before tmux. Text that passes two readers is quoted twice. */
#ifndef TMUX_QUOTE_H
#define TMUX_QUOTE_H

#include "base/buffer.h"

/* Adds a space and the text as one argument for tmux's command parser, all on one line. */
void quote_argument(struct buffer *command, const char *text);

/* The same, for an argument that tmux will then expand or draw as a format. */
void quote_format_argument(struct buffer *command, const char *text);

#endif
