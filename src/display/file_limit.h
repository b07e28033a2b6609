/* A server that runs out of descriptors drops its clients and gives no reason. */
#ifndef DISPLAY_FILE_LIMIT_H
#define DISPLAY_FILE_LIMIT_H

#include "display/nest.h"

/* Call when a server has vanished. Replaces `error` if the limit is too low. `nest` may be null. */
void file_limit_explain(const struct nest *nest, struct error *error);

#endif
