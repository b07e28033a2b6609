#include "bot/token.h"

#include "base/lines.h"
#include "store/file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 8 * 1024 };

/* Anything else could break out of the request's header. */
static bool is_one_word(const char *text)
{
    while (isgraph((unsigned char)*text))
        text++;
    return !*text;
}

static bool extract(const struct buffer *text, const char *source, struct buffer *token,
                    struct error *error)
{
    struct lines lines;
    int filled = 0;
    lines_init(&lines, buffer_text(text), text->length);
    for (char *line; (line = lines_next(&lines));) {
        const char *word = lines_trim(line);
        filled += *word != '\0';
        buffer_add_text(token, word);
    }
    lines_close(&lines);
    if (filled > 1 || !is_one_word(buffer_text(token)) || strlen(buffer_text(text)) < text->length)
        return FAIL(error, "%s is not just a token; give the access token alone, as plain text",
                    source);
    return filled || FAIL(error, "%s is empty; put the access token in it", source);
}

/* A name that leads nowhere is not quoted: it may be the token itself, given by mistake. */
static bool read_file(const char *path, struct buffer *text, struct error *error)
{
    struct error cause;
    enum file_result result = file_read(path, MAX_FILE_BYTES, text, &cause);
    return result == FILE_OK ||
           FAIL(error, "%s; give --token-file the name of a file that holds the token",
                result == FILE_MISSING ? "there is no such token file" : cause.text);
}

bool token_read(const char *path, struct buffer *token, struct error *error)
{
    static const char variable[] = "SNAKEMUX_TOKEN";
    const char *value = getenv(variable);
    struct buffer text = {0};
    bool found = true;
    if (path)
        found = read_file(path, &text, error);
    else if (value)
        buffer_add_text(&text, value);
    else
        found = FAIL(error, "there is no access token; set %s or give --token-file", variable);
    found = found && extract(&text, path ? path : variable, token, error);
    buffer_close(&text);
    return found;
}

void token_hide(const char *token, const char *text, struct buffer *clean)
{
    for (const char *found; (found = strstr(text, token)); text = found + strlen(token))
        buffer_printf(clean, "%.*s[token]", (int)(found - text), text);
    buffer_add_text(clean, text);
}
