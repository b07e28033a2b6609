#include "app/authorized_keys.h"

#include "app/public_keys.h"
#include "base/text.h"
#include "store/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { FILE_LIMIT = 16 << 20 };

struct update {
    const char *path;
    struct invitation *invitation;
    struct buffer text; /* the file as it was */
    struct buffer line; /* the one in hand, without its ending; empty for a comment */
    size_t start, next; /* where that one and the next begin in the text */
    int number;
};

void invitation_write(const struct invitation *invitation, struct buffer *lines)
{
    for (const char *key = buffer_text(&invitation->keys); *key; key = strchr(key, '\n') + 1)
        buffer_printf(lines, INVITATION_START "%s\" %.*s" INVITATION_MARK "%s\n",
                      invitation->command.data, (int)strcspn(key, "\n"), key, invitation->name);
}

/* For sshd, only LF ends a line. After the last, this is ready to start again. */
static bool next_line(struct update *update)
{
    if (update->next >= update->text.length) {
        update->next = 0;
        update->number = 0;
        return false;
    }
    const char *line = update->text.data + (update->start = update->next);
    const char *end = memchr(line, '\n', update->text.length - update->start);
    size_t length = end ? (size_t)(end - line) : update->text.length - update->start;
    update->next += length + 1;
    update->number++;
    while (length && strchr(" \t\r", line[length - 1]))
        length--;
    buffer_clear(&update->line);
    buffer_add(&update->line, line, line[strspn(line, " \t")] == '#' ? 0 : length);
    return true;
}

/*
 * The part of the line that invites this friend, or null. It is not the whole where 0.3.0 has glued
 * an invitation to the key before it.
 */
static char *find_part(const struct update *update)
{
    char *line = update->line.data, *part = line, *mark = NULL;
    for (char *at = line; (at = strstr(at, INVITATION_MARK)); at++)
        mark = at;
    const char *name = update->invitation->name, *first_key = strstr(line, " AAAA");
    const char *rest = mark ? text_after(name, mark + strlen(INVITATION_MARK)) : NULL;
    if (!rest || rest[strspn(rest, " ")])
        return NULL;
    first_key = first_key ? first_key : strstr(line, "\tAAAA");
    for (char *at = line; first_key && (at = strstr(at, INVITATION_START)); at++)
        part = at > first_key ? at : part;
    return part;
}

static bool has_any_key(const char *line, const char *keys)
{
    for (const char *key = keys; (key = strchr(key, ' ')); key++)
        if (strstr(line, text_printf("%.*s", (int)strcspn(key + 1, "\n"), key + 1).text))
            return true;
    return false;
}

/* Puts the friend's earlier keys first, and refuses where a new line would not be what counts. */
static bool gather(struct update *update, struct error *error)
{
    struct buffer *keys = &update->invitation->keys, given = {0};
    buffer_add_text(&given, keys->data);
    buffer_clear(keys);
    bool good = true;
    while (good && next_line(update)) {
        char *part = find_part(update);
        if (part && !text_after(part + strspn(part, " \t"), INVITATION_START))
            good = FAIL(error, "line %d of %s invites %s with options of your own; edit it by hand",
                        update->number, update->path, update->invitation->name);
        if (part) {
            const char *key = strrchr(part, '"');
            public_keys_find(key ? key : "", key ? strlen(key) : 0, keys);
            *part = '\0';
        }
        if (good && has_any_key(update->line.data, given.data))
            good = FAIL(error,
                        "line %d of %s has that key already, and sshd would go by that line; take "
                        "it out first, or use another key",
                        update->number, update->path);
    }
    public_keys_find(given.data, given.length, keys);
    buffer_close(&given);
    return good;
}

/* All of the lines or none. */
static bool append(const struct update *update, int fd, const struct buffer *lines)
{
    const struct buffer *text = &update->text;
    bool unended = text->length && text->data[text->length - 1] != '\n';
    off_t end = lseek(fd, 0, SEEK_END);
    signal(SIGXFSZ, SIG_IGN);
    if (dprintf(fd, "%s%s", unended ? "\n" : "", lines->data) >= 0 && fsync(fd) == 0)
        return true;
    int cause = errno;
    if (ftruncate(fd, end) == 0)
        errno = cause;
    return false;
}

/* Cuts off a part that ends the file, and makes spaces of any other. */
static bool erase(const struct update *update, int fd, const char *part)
{
    off_t start = (off_t)update->start + (part - update->line.data);
    if (part == update->line.data && lseek(fd, 0, SEEK_END) <= (off_t)update->next)
        return ftruncate(fd, start) == 0;
    return lseek(fd, start, SEEK_SET) == start && dprintf(fd, "%*s", (int)strlen(part), "") >= 0;
}

/* Leaves a file that is right as it is. Returns how many lines of that name it had, or -1. */
static int rewrite(struct update *update, int fd, int append_fd)
{
    struct buffer wanted = {0}, present = {0};
    invitation_write(update->invitation, &wanted);
    int count = 0;
    while (next_line(update)) {
        const char *part = find_part(update);
        if (part)
            buffer_printf(&present, "%s\n", update->line.data);
        count += part != NULL;
    }
    bool right = strcmp(buffer_text(&present), buffer_text(&wanted)) == 0;
    bool good = right || !wanted.length || append(update, append_fd, &wanted);
    while (good && !right && next_line(update)) {
        const char *part = find_part(update);
        good = !part || erase(update, fd, part);
    }
    buffer_close(&wanted);
    buffer_close(&present);
    return good && fsync(fd) == 0 ? count : -1;
}

int authorized_keys_update(const char *path, int append_fd, struct invitation *invitation,
                           struct error *error)
{
    struct update update = {.path = path, .invitation = invitation};
    int fd = open(path, O_RDWR | O_CLOEXEC), count = -1;
    bool locked = fd >= 0 && flock(fd, LOCK_EX) == 0;
    bool allowed = locked && file_read(path, FILE_LIMIT, &update.text, error) == FILE_OK &&
                   (!invitation->keys.length || gather(&update, error));
    if (!locked || (allowed && (count = rewrite(&update, fd, append_fd)) < 0))
        error_set(error, "cannot write %s: %s", path, strerror(errno));
    if (fd >= 0)
        close(fd);
    buffer_close(&update.text);
    buffer_close(&update.line);
    return count;
}
