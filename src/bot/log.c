#include "bot/log.h"

#include "base/buffer.h"
#include "base/error.h"

#include <stdio.h>

__attribute__((format(printf, 3, 0))) static void write_line(FILE *stream, const char *prefix,
                                                             const char *format, va_list arguments)
{
    struct buffer text = {0};
    struct error line;
    buffer_vprintf(&text, format, arguments);
    error_set(&line, "%s", buffer_text(&text));
    fprintf(stream, "%s%s\n", prefix, line.text);
    fflush(stream);
    buffer_close(&text);
}

void log_news(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(stdout, "", format, arguments);
    va_end(arguments);
}

void log_fault(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(stderr, "snakemux-bot: ", format, arguments);
    va_end(arguments);
}
