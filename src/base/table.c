#include "base/table.h"

#include <strings.h>

static const char *const *row_at(struct table table, int index)
{
    return (const void *)((const char *)table.rows + (size_t)index * table.row_size);
}

const void *table_find(struct table table, const char *name)
{
    for (int i = 0; i < table.count; i++)
        if (strcasecmp(*row_at(table, i), name) == 0)
            return row_at(table, i);
    return NULL;
}

struct string table_list(struct table table)
{
    struct string list = text_printf("%s", *row_at(table, 0));
    for (int i = 1; i < table.count; i++)
        list =
            text_printf(i + 1 < table.count ? "%s, %s" : "%s or %s", list.text, *row_at(table, i));
    return list;
}
