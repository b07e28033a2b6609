#include "media/folder_files.h"

#include "base/table.h"
#include "base/text.h"
#include "media/pnm.h"

#include <ctype.h>
#include <dirent.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wchar.h>
#include <wctype.h>

/* Takes a character, in lower case. A byte that the locale cannot read stands for itself. */
static wint_t take_folded(const char **text)
{
    wchar_t character;
    size_t left = strlen(*text), length = mbrtowc(&character, *text, left, &(mbstate_t){0});
    if (length > left)
        return (uint8_t) * (*text)++;
    *text += length;
    return towlower((wint_t)character);
}

/* Takes a number of any length from each, and compares the two. */
static int compare_numbers(const char **a, const char **b)
{
    const char *first = *a + strspn(*a, "0"), *second = *b + strspn(*b, "0");
    size_t length = strspn(first, "0123456789"), other = strspn(second, "0123456789");
    *a = first + length;
    *b = second + other;
    return length != other ? (int)length - (int)other : memcmp(first, second, length);
}

static int compare_names(const struct dirent **first, const struct dirent **second)
{
    const char *a = (*first)->d_name, *b = (*second)->d_name;
    int order = 0;
    while (!order && *a && *b) {
        if (isdigit((uint8_t)*a) && isdigit((uint8_t)*b))
            order = compare_numbers(&a, &b);
        else
            order = (int)take_folded(&a) - (int)take_folded(&b);
    }
    if (!order)
        order = (*a != 0) - (*b != 0);
    return order ? order : strcmp((*first)->d_name, (*second)->d_name);
}

static bool is_named_as_text_picture(const char *path)
{
    static const char *const endings[] = {".svg", ".xpm", ".xbm",  ".pbm",
                                          ".pam", ".y4m", ".fits", ".fts"};
    const char *ending = strrchr(path, '.');
    return ending && TABLE_FIND(endings, ending);
}

/* A PDF, or an office program's file, which is a zip archive or, if old, a compound file. */
static bool is_document(const char *head)
{
    return text_after(head, "%PDF-") || text_after(head, "PK\3\4") ||
           text_after(head, "\xd0\xcf\x11\xe0");
}

/*
 * A document, or text in any encoding and perhaps empty. A file that cannot be read is neither, so
 * that it is reported.
 */
static bool is_writing(const char *path)
{
    char head[4096] = "";
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    size_t length = fread(head, 1, sizeof head - 1, file);
    bool text = !ferror(file) && !pnm_begins(head) && !is_named_as_text_picture(path);
    fclose(file);
    bool is_utf16 = memcmp(head, "\xff\xfe", 2) == 0 || memcmp(head, "\xfe\xff", 2) == 0;
    for (size_t i = 0; text && !is_utf16 && i < length; i++)
        text = (uint8_t)head[i] >= ' ' || isspace((uint8_t)head[i]) || head[i] == '\033';
    return text || is_document(head);
}

int folder_files_expand(const char *name, struct buffer *paths)
{
    struct dirent **entries = NULL;
    setlocale(LC_CTYPE, ""); /* It knows the case of letters beyond ASCII. */
    int count = strcmp(name, "-") == 0 ? 0 : scandir(name, &entries, NULL, compare_names);
    setlocale(LC_CTYPE, "C");
    int added = 0;
    for (int i = 0; i < count; i++) {
        struct stat file;
        struct string path = text_printf("%s%s%s", name, name[strlen(name) - 1] == '/' ? "" : "/",
                                         entries[i]->d_name);
        if (entries[i]->d_name[0] != '.' && stat(path.text, &file) == 0 && S_ISREG(file.st_mode) &&
            !is_writing(path.text)) {
            buffer_add(paths, path.text, strlen(path.text) + 1);
            added++;
        }
        free(entries[i]);
    }
    free(entries);
    if (!added)
        buffer_add(paths, name, strlen(name) + 1);
    return MAX(added, 1);
}
