#include "base/error.h"

#include "base/text.h"

void error_set(struct error *error, const char *format, ...)
{
    char text[sizeof error->text];
    TEXT_FILL(text, format);
    text_copy_printable(error->text, sizeof error->text, text);
}
