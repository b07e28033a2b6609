#include "app/awaited.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

/* At its prompt, each of these takes the terminal out of line mode. */
#define EDITING_SHELLS " bash zsh fish "
#define SHELLS EDITING_SHELLS "sh dash ash ksh mksh oksh csh tcsh nu elvish "
/* What follows one of these flags is no script: the shell goes on to a prompt. */
#define PROMPT_FLAGS " -i -o -C --rcfile --init-file --init-command "
#define WRAPPERS " sudo doas time "
/* What `sh -c` is given may begin with one of these, or an assignment, and then has no name. */
#define SHELL_WORDS " cd for if until while "
#define UNNAMED "Your command"

#define PANE_LOOK "#{pane_id} #{pane_tty} #{s/[^!-~]/_/:pane_current_command} "

/* A shell is busy for a moment as it draws its prompt, and may seem idle between two commands. */
enum { BUSY_LOOKS = 5, IDLE_LOOKS = 2 };

enum { LINE_SIZE = 512 };

static bool is_among(const char *word, const char *words)
{
    return strstr(words, text_printf(" %s ", word).text);
}

/* What a person calls a command line, which this cuts up. Null for a shell with no script. */
static const char *name_of(char *line)
{
    const char *name = NULL;
    bool in_shell = false;
    for (char *rest, *word = strtok_r(line, " ;", &rest); word;
         word = strtok_r(NULL, " ;", &rest)) {
        if (word[0] == '-' && (name || is_among(word, PROMPT_FLAGS)))
            break;
        if (word[0] == '-' && in_shell)
            continue;
        if (in_shell && (is_among(word, SHELL_WORDS) || strchr(word, '=')))
            return UNNAMED;
        word += word[0] == '-'; /* a login shell */
        word = strrchr(word, '/') ? strrchr(word, '/') + 1 : word;
        in_shell = is_among(word, SHELLS);
        name = in_shell ? NULL : word;
        if (name && !is_among(name, WRAPPERS))
            break;
    }
    return name;
}

/* Reads a process's file, with blanks for its nulls. Without /proc, `text` stays as it is. */
static void read_process(pid_t pid, const char *file, char text[LINE_SIZE])
{
    FILE *stream = fopen(text_printf("/proc/%d/%s", (int)pid, file).text, "r");
    if (!stream)
        return;
    size_t length = fread(text, 1, LINE_SIZE - 1, stream);
    fclose(stream);
    for (size_t i = 0; i < length; i++)
        if (!text[i])
            text[i] = ' ';
    if (length)
        text[length] = '\0';
}

/* The leader of the job that has a process's terminal, or 0 if that is not known. */
static pid_t foreground_of(pid_t pid)
{
    char stat[LINE_SIZE] = "", group[16] = "0";
    read_process(pid, "stat", stat);
    const char *fields = strrchr(stat, ')');
    if (fields)
        sscanf(fields, ") %*s %*s %*s %*s %*s %15[0-9]", group);
    return (pid_t)strtol(group, NULL, 10);
}

static bool is_in_line_mode(const char *terminal)
{
    struct termios modes;
    int fd = open(terminal, O_RDONLY | O_NOCTTY | O_NONBLOCK);
    bool lines = fd >= 0 && tcgetattr(fd, &modes) == 0 && modes.c_lflag & ICANON;
    if (fd >= 0)
        close(fd);
    return lines;
}

void awaited_begin(struct awaited *awaited, const char *origin)
{
    char line[LINE_SIZE], *words;
    snprintf(line, sizeof line, "%s", origin);
    struct awaited next = {.pane_pid = (pid_t)strtol(line, &words, 10)};
    next.pid = (pid_t)strtol(words, &words, 10);
    const char *name = name_of(words);
    /* `tmux source-file` only opened the game. Nor does a shell displace a command. */
    if (name ? text_after(name, "tmux") != NULL : awaited->pane_pid && awaited->name[0])
        return;
    snprintf(next.name, sizeof next.name, "%s", name ? name : "");
    next.pid = name ? next.pid : 0;
    *awaited = next;
}

void awaited_format(const struct awaited *awaited, struct buffer *format)
{
    buffer_printf(format, "%d ", (int)awaited->pane_pid);
    if (awaited->pane_pid)
        buffer_printf(format,
                      "#{=128;S:#{W:#{P:#{?#{==:#{pane_pid}#{?pane_dead,dead,},%d}," PANE_LOOK
                      ",}}}}",
                      (int)awaited->pane_pid);
}

/* Stopped by Ctrl-Z, or put in the background. */
static bool is_set_aside(pid_t pid, pid_t foreground)
{
    return pid > 0 && pid != foreground && (kill(pid, 0) == 0 || errno == EPERM);
}

bool awaited_look(struct awaited *awaited, const char *look)
{
    char *rest, terminal[64], line[LINE_SIZE] = "";
    if (!awaited->pane_pid || strtol(look, &rest, 10) != awaited->pane_pid)
        return false;
    bool alive = sscanf(rest, "%15s %63s %63s", awaited->pane, terminal, line) == 3;
    /* Such a shell is itself at work in a loop, in a subshell, or between two commands. */
    bool busy = alive && is_among(line, EDITING_SHELLS) && is_in_line_mode(terminal);
    pid_t foreground = alive ? foreground_of(awaited->pane_pid) : 0;
    read_process(foreground, "cmdline", line);
    const char *name = name_of(line);
    busy |= alive && (name || is_set_aside(awaited->pid, foreground));
    if (!alive)
        awaited->pane[0] = '\0';
    /* A chain goes by the command that it has reached. */
    if (name && awaited->pid && awaited->pid != foreground &&
        !is_set_aside(awaited->pid, foreground) && awaited->name[0] &&
        strcmp(awaited->name, UNNAMED) != 0) {
        snprintf(awaited->name, sizeof awaited->name, "%s", name);
        awaited->pid = 0;
    }
    if (name && !awaited->pid)
        awaited->pid = foreground;
    if (busy && !awaited->name[0] && ++awaited->busy_looks >= BUSY_LOOKS)
        snprintf(awaited->name, sizeof awaited->name, "%s", name ? name : UNNAMED);
    awaited->idle_looks = busy ? 0 : awaited->idle_looks + 1;
    if (awaited->idle_looks < IDLE_LOOKS)
        return false;
    awaited->pane_pid = 0;
    return awaited->name[0];
}
