/* The words and emoji of a post. */
#ifndef BOT_POST_H
#define BOT_POST_H

#include "base/buffer.h"
#include "bot/series.h"

enum { POST_MARK_LENGTH = 10 };

/* Adds the post for the series as it stands to `text`. The mark may be empty. */
void post_write(const struct series *series, const char *mark, struct buffer *text);

/* The title of a poll option. Static. */
const char *post_option_title(const struct series *series, int option);

/* No post under these rules has more code points than this, and so no more clusters. */
int post_longest(const struct series_rules *rules);

#endif
