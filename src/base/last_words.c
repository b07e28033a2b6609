#include "base/last_words.h"

enum { MOST_BYTES = 64 * 1024 };

void last_words_read(struct last_words *words, struct process *process)
{
    char bytes[MOST_BYTES];
    buffer_add(&words->text, bytes, process_read(process, STREAM_ERRORS, bytes, sizeof bytes));
    if (words->text.length > MOST_BYTES) {
        buffer_drop(&words->text, words->text.length - MOST_BYTES);
        words->cut = true;
    }
}

static void end_line(struct buffer *text)
{
    if (text->length && text->data[text->length - 1] != '\n')
        buffer_add_text(text, "\n");
}

void last_words_add(struct last_words *words, const char *line)
{
    end_line(&words->text);
    buffer_printf(&words->text, "%s\n", line);
}

bool last_words_print(struct last_words *words, const char *what)
{
    bool any = words->text.length > 0;
    end_line(&words->text);
    if (words->cut)
        fprintf(stderr, "snakemux: only the last %d KiB of %s follow\n", MOST_BYTES / 1024, what);
    fwrite(buffer_text(&words->text), 1, words->text.length, stderr);
    buffer_close(&words->text);
    return any;
}
