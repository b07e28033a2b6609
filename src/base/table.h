/* Constant tables whose rows begin with a name, as a `const char *`. */
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include "base/text.h"

struct table {
    const void *rows;
    size_t row_size;
    int count;
};

/* A file from conf/ that the build puts into the binary. A table of them ends with a null name. */
struct embedded {
    const char *name; /* without folder or extension */
    const char *text;
};

/* The members of a `struct table` for a whole array. */
#define TABLE_OF(array) (array), sizeof((array)[0]), COUNT(array)

/* The row of that name, in any letter case, or null. */
const void *table_find(struct table table, const char *name);
#define TABLE_FIND(array, name) table_find((struct table){TABLE_OF(array)}, name)

/* The names: "slow, normal or fast". */
struct string table_list(struct table table);

#endif
