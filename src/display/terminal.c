#include "display/terminal.h"

#include "base/clock.h"
#include "base/text.h"
#include "tmux/link.h"

#include <ctype.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool terminal_measure(int fd, int *columns, int *rows, struct error *error)
{
    struct winsize size;
    if (ioctl(fd, TIOCGWINSZ, &size) != 0)
        return FAIL(error, "the output is not a terminal; run this in one (over ssh, add -t)");
    if ((fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDWR)
        return FAIL(error, "keys cannot be read from a redirected output; drop the redirection");
    /* A terminal that does not know its size is taken as tmux takes it. */
    *columns = size.ws_col ? size.ws_col : 80;
    *rows = size.ws_row ? size.ws_row : 24;
    return true;
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

/* Terminfo seldom admits to true colour. tmux takes it whatever its TERM says. */
static const char *choose_features(void)
{
    const char *term = variable("TERM"), *colours = variable("COLORTERM");
    bool in_tmux = *variable("TMUX") && (text_after(term, "screen") || text_after(term, "tmux"));
    /* GNU screen 4 drops true colour, but passes on COLORTERM, which newer tmux reads too. */
    if (text_after(term, "screen") && (*variable("STY") || !in_tmux)) {
        unsetenv("COLORTERM");
        return "focus,256";
    }
    bool claimed = strcmp(colours, "truecolor") == 0 || strcmp(colours, "24bit") == 0;
    if (in_tmux || claimed)
        return "focus,256,RGB";
    /*
     * Plain xterm has 8 colours in terminfo. tmux learns better from the terminal's answers, and
     * does not redraw then (3.3a), which leaves stripes of old and new colours.
     */
    return strcmp(term, "xterm") == 0 ? "focus,256" : "focus";
}

bool terminal_open(struct terminal *terminal, int fd, const char *tmux, const char *socket,
                   const char *session, struct error *error)
{
    tcdrain(fd); /* In the background, this stops us until the terminal is ours. */
    *terminal = (struct terminal){.fd = fd, .open = true, .status_flags = fcntl(fd, F_GETFL)};
    tcgetattr(fd, &terminal->settings);
    const char *features = choose_features();
    const char *argv[] = {tmux, "-uN",   "-T", features, "-S", socket, "attach-session",
                          "-t", session, NULL};
    /* tmux draws on its standard input, and prints only its parting words. */
    struct process_plan plan = {
        argv, {fd, PROCESS_PIPE, PROCESS_OUTPUT}, .fd_count = 3, .foreground = true};
    return process_start(&terminal->client, &plan, error);
}

void terminal_allow_signals(struct terminal *terminal, bool suspends)
{
    struct termios *raw = &terminal->raw;
    tcgetattr(terminal->fd, raw);
    raw->c_lflag |= ISIG | NOFLSH;
    raw->c_cc[VINTR] = 'C' - '@';
    raw->c_cc[VSUSP] = suspends ? 'Z' - '@' : _POSIX_VDISABLE;
    raw->c_cc[VQUIT] = _POSIX_VDISABLE;
    terminal_wake(terminal);
}

void terminal_wake(const struct terminal *terminal)
{
    tcsetattr(terminal->fd, TCSANOW, &terminal->raw);
}

/*
 * Neither the answers to tmux's queries nor the rest of a paste may reach the shell. Answers come
 * in order, so the last is that to the query in reset_modes, which ends in a digit and R.
 */
static void discard_input(const struct terminal *terminal)
{
    enum { PASTE_BYTES = 64, PASTE_GAP_MS = 200, ANSWER_MS = 2000, LIMIT_MS = 5000 };
    int64_t start_ms = clock_now_ms(), answer_ms = terminal->drawn ? start_ms + ANSWER_MS : 0;
    struct pollfd input = {.fd = terminal->fd, .events = POLLIN};
    unsigned char chunk[4096], last = 0;
    for (ssize_t total = 0, count; clock_now_ms() < start_ms + LIMIT_MS;) {
        int wait_ms = MAX(clock_timeout_ms(answer_ms), total > PASTE_BYTES ? PASTE_GAP_MS : 0);
        if (poll(&input, 1, wait_ms) <= 0 || (count = read(input.fd, chunk, sizeof chunk)) <= 0)
            return;
        total += count;
        for (ssize_t i = 0; i < count; last = chunk[i++])
            if (chunk[i] == 'R' && isdigit(last))
                answer_ms = 0;
    }
}

static enum terminal_end judge(const char *words, struct error *error)
{
    if (text_after(words, "[detached"))
        return TERMINAL_DETACHED;
    /* A server that a stalled terminal holds up is killed, and so "exited unexpectedly". */
    if (text_after(words, "[exited]") || text_after(words, "[server exited")) {
        error_set(error, LINK_ENDED_MESSAGE);
        return TERMINAL_SERVER_ENDED;
    }
    if (strstr(words, "terminal") || strstr(words, "terminfo"))
        error_set(error, "tmux cannot use the terminal type '%s'; set TERM, say to xterm-256color",
                  variable("TERM"));
    else if (*words && *words != '[')
        error_set(error, "tmux failed: %.*s", (int)strcspn(words, "\n"), words);
    else
        error_set(error, "the tmux that draws this terminal has ended; start again");
    return TERMINAL_FAILED;
}

enum terminal_end terminal_await(struct terminal *terminal, bool dismiss, struct error *error)
{
    enum { LEAVE_MS = 350 };
    if (!terminal->client.pid)
        return TERMINAL_DETACHED;
    if (dismiss)
        kill(terminal->client.pid, SIGTERM);
    struct string words = {""};
    process_end(&terminal->client,
                !process_read_all(&terminal->client, &words, clock_now_ms() + LEAVE_MS));
    /* tmux has turned the echo back on, and answers may still come. */
    struct termios quiet = terminal->settings;
    quiet.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    tcsetattr(terminal->fd, TCSANOW, &quiet);
    terminal->drawn = !words.text[0] || words.text[0] == '['; /* Else it never attached. */
    return judge(words.text, error);
}

/*
 * tmux gives up on this within a millisecond if the terminal is full, and a killed one never tries.
 * It covers the alternate screen, the cursor, the keypad and the modes that tmux sets, and then
 * asks where the cursor is.
 */
static void reset_modes(int fd)
{
    static const char reset[] = "\033[?2026l\033(B\033[m\033[?1l\033>\033[?1004l\033[?2004l"
                                "\033[?1000l\033[?1002l\033[?1006l"
                                "\033[?2031l\033[?7727l\033[?69l\033[?25h\033[?1049l\033[6n";
    /* Dropping the rest of the picture makes room at once, unless output is suspended. */
    while (write(fd, reset, strlen(reset)) != (ssize_t)strlen(reset)) {
        struct pollfd output = {fd, POLLOUT, 0};
        if (tcflush(fd, TCOFLUSH) != 0 || poll(&output, 1, -1) < 0 || output.revents != POLLOUT)
            return;
    }
}

void terminal_close(struct terminal *terminal)
{
    if (!terminal->open)
        return;
    fcntl(terminal->fd, F_SETFL, terminal->status_flags | O_NONBLOCK);
    if (terminal->drawn)
        reset_modes(terminal->fd);
    discard_input(terminal);
    tcsetattr(terminal->fd, TCSANOW, &terminal->settings);
    fcntl(terminal->fd, F_SETFL, terminal->status_flags);
    *terminal = (struct terminal){0};
}
