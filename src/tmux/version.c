#include "tmux/version.h"

#include "base/macros.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { PLAIN = 30300, NEWEST = 30800 };

static const struct version versions[] = {
    {0, .refusal = "is too old; install tmux 3.2 or newer"},
    {30200, .empty_window = "split-window -d -t @0 ''\nbreak-pane -d -s @0.1", .ignores_size = true,
     .messages_self = true},
    {PLAIN, .empty_window = "split-window -d -t @0 ''\nbreak-pane -d -s @0.1"},
    /* Its break-pane drops the name that it is given, and no name may hold ':' or '.'. */
    {30700, .refusal = "cannot name windows freely; install tmux 3.7a or newer"},
    /* In 3.7a and 3.7b, an empty command starts a shell. */
    {30701, .empty_window = "split-window -d -t @0 -E\nbreak-pane -d -s @0.1",
     .cuts_formats = true},
    /* Hooks no longer hide splits, whose notices would fill the pipe of a game that was killed. */
    {NEWEST, .empty_window = "new-window -dE", .cuts_formats = true},
};

/* Reads such as "3.7b", "next-3.8" and "3.8-rc". */
static int read_number(const char *name)
{
    char *end;
    long major = strtol(name + strcspn(name, "0123456789"), &end, 10);
    if (*end != '.')
        return PLAIN;
    /* OpenBSD's tmux bears the system's number, and is the development version of its day. */
    if (text_after(name, "openbsd-"))
        return major >= 8 ? NEWEST : PLAIN;
    long minor = strtol(end + 1, &end, 10);
    int letter = *end >= 'a' && *end <= 'z' ? *end - 'a' + 1 : 0;
    return (int)(MIN(major, 99) * 10000 + MAX(MIN(minor, 99), 0) * 100) + letter;
}

const struct version *version_find(const char *said)
{
    const char *name = text_after(said, "tmux ");
    int number = name ? read_number(name) : 0;
    const struct version *version = &versions[COUNT(versions) - 1];
    while (version->since > number)
        version--;
    return version;
}
