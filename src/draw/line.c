#include "draw/line.h"

#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

#define GAP "  "

/* A space at each end of the line, and a gap before the next part. */
enum { SPARE_COLUMNS = 4 };

void line_add(struct frame *frame, const char *format, ...)
{
    char part[FRAME_TEXT_SIZE];
    TEXT_FILL(part, format);
    text_copy_printable(
        frame->status, sizeof frame->status,
        text_printf("%s%s%s", frame->status, frame->status[0] ? GAP : "", part).text);
}

/* A badge has a space on each side. */
static int badge_columns(const struct frame *frame)
{
    return frame->badge.text[0] ? text_columns(frame->badge.text) + 2 : 0;
}

void line_add_urgent(struct frame *frame, int kept, const char *text)
{
    int room = frame->columns - SPARE_COLUMNS - text_columns(text) - badge_columns(frame);
    char *end = strstr(frame->status, GAP);
    for (int parts = 1; end; parts++) {
        char *next = strstr(end + strlen(GAP), GAP);
        int columns = text_columns(frame->status) - text_columns(next ? next : "");
        if (parts >= kept && columns > room) {
            *end = '\0';
            break;
        }
        end = next;
    }
    line_add(frame, "%s", text);
}

struct string line_ordinal(int number)
{
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    return text_printf("%d%s", number,
                       endings[number / 10 % 10 == 1 || number % 10 > 3 ? 0 : number % 10]);
}

void line_set_hints(struct frame *frame, const char *hints)
{
    snprintf(frame->hints, sizeof frame->hints, "%s", hints);
}

void line_fit_hints(struct frame *frame, int columns, const char *hints)
{
    const char *comma = strrchr(hints, ','), *last = comma ? comma + 1 : hints;
    int left = columns - SPARE_COLUMNS - text_columns(frame->status) - (int)strlen(last) -
               badge_columns(frame);
    struct buffer fitted = {0};
    for (const char *hint = hints; hint < last; hint += strcspn(hint, ",") + 1) {
        int length = (int)strcspn(hint, ",");
        if (length + (int)strlen(GAP) > left)
            break;
        buffer_printf(&fitted, "%.*s" GAP, length, hint);
        left -= length + (int)strlen(GAP);
    }
    buffer_add_text(&fitted, left >= 0 ? last : "");
    line_set_hints(frame, fitted.data);
    buffer_close(&fitted);
}
