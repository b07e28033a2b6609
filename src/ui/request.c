#include "ui/request.h"

#include "base/alloc.h"

#include <stdlib.h>

void shelf_close(struct shelf *shelf)
{
    ranking_close(&shelf->ranking);
    calendar_close(&shelf->calendar);
    free(shelf->games);
    buffer_close(&shelf->mazes);
    *shelf = (struct shelf){0};
}

struct request *request_new(enum request_kind kind)
{
    struct request *request = alloc_zeroed(1, sizeof *request);
    request->kind = kind;
    return request;
}

void request_append(struct request **list, struct request *request)
{
    while (*list)
        list = &(*list)->next;
    *list = request;
}

void request_free(struct request *request)
{
    attempt_free(request->attempt);
    attempt_free(request->best);
    free(request->level);
    shelf_close(&request->shelf);
    free(request);
}
