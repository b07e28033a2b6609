#include "ui/context.h"

struct request *context_ask(struct context *context, enum request_kind kind)
{
    struct request *request = request_new(kind);
    request_append(&context->requests, request);
    return request;
}

void context_store(struct context *context, const struct attempt *attempt, struct wish next)
{
    if (next.kind != WISH_REPLAY) /* It may be the last that is wanted. */
        context_ask(context, REQUEST_KEEP)->attempt = attempt_copy(attempt);
    context_ask(context, REQUEST_SAVE)->attempt = attempt_copy(attempt);
}

int context_width(const struct context *context)
{
    return MIN(MAX(context->columns / PIXEL_COLUMNS, 1), CANVAS_MAX_WIDTH);
}

int context_height(const struct context *context)
{
    return MIN(MAX(context->rows - 1, 1), CANVAS_MAX_HEIGHT);
}

bool context_is_cramped(const struct context *context)
{
    return context->columns < UI_MIN_COLUMNS || context->rows < UI_MIN_ROWS;
}
