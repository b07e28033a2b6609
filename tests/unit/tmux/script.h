/* A scripted tmux: the test holds the far ends of a link's pipes, and plays tmux's part. */
#ifndef TESTS_SCRIPT_H
#define TESTS_SCRIPT_H

#include "check.h"

#include "tmux/link.h"

#include <fcntl.h>
#include <unistd.h>

struct script {
    struct link *link;
    int commands_fd, output_fd;
    bool good;          /* what link_service last returned */
    struct error error; /* and why not */
    int owed;           /* commands that were read and not yet answered */
};

/* Takes the place of the program that the link has started, which should be `true`. */
static inline void script_adopt(struct script *script, struct link *link)
{
    int commands[2] = {-1, -1}, output[2] = {-1, -1};
    *script = (struct script){link, .good = true};
    assert_true(process_pipe(commands, &script->error) && process_pipe(output, &script->error));
    close(link->client.fds[STREAM_INPUT]);
    close(link->client.fds[STREAM_OUTPUT]);
    link->client.fds[STREAM_INPUT] = commands[1];
    link->client.fds[STREAM_OUTPUT] = output[0];
    script->commands_fd = commands[0];
    script->output_fd = output[1];
    fcntl(commands[0], F_SETFL, O_NONBLOCK);
    fcntl(commands[1], F_SETFL, O_NONBLOCK);
}

static inline void script_turn(struct script *script)
{
    struct pollfd fds[LINK_POLL_FDS];
    link_prepare(script->link, fds);
    poll(fds, LINK_POLL_FDS, 0);
    script->good = link_service(script->link, fds, &script->error);
}

static inline void script_say(struct script *script, const char *text)
{
    assert_int_equal(write(script->output_fd, text, strlen(text)), strlen(text));
    script_turn(script);
}

static inline void script_greet(struct script *script)
{
    script_say(script, "%begin 1 1 0\n%end 1 1 0\n");
}

static inline void script_open(struct script *script, struct link *link)
{
    link_open(link, (const char *[]){"true", NULL});
    script_adopt(script, link);
}

/* `ending` is "end" or "error". */
static inline void script_answer(struct script *script, const char *ending, const char *text)
{
    char block[1024];
    snprintf(block, sizeof block, "%%begin 1 2 1\n%s%%%s 1 2 1\n", text, ending);
    script->owed--;
    script_say(script, block);
}

static inline void script_answer_all(struct script *script)
{
    while (script->owed > 0)
        script_answer(script, "end", "");
}

/* What has been sent since the last call. Valid until the next. */
static inline const char *script_read(struct script *script)
{
    static char text[1 << 17];
    link_flush(script->link);
    ssize_t count = read(script->commands_fd, text, sizeof text - 1);
    text[MAX(count, 0)] = '\0';
    for (const char *end = text; (end = strchr(end, '\n')); end++)
        script->owed++;
    return text;
}

static inline void script_expect(struct script *script, const char *commands)
{
    assert_string_equal(script_read(script), commands);
}

static inline void script_close(struct script *script)
{
    if (!script->link)
        return;
    close(script->output_fd);
    link_close(script->link);
    close(script->commands_fd);
    *script = (struct script){0};
}

#endif
