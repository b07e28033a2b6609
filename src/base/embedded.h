/* A file from conf/ that the build puts into the binary. A table of them ends with a null name. */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

struct embedded {
    const char *name; /* without folder or extension */
    const char *text;
};

#endif
