/* Lights a row of pixels: each argument is a colour. Try `pixels red green '#2060ff'`. */
#include "base/clock.h"
#include "tmux/quote.h"
#include "tmux/server.h"

#include <signal.h>

static const char config[] = "set-hook -g client-detached kill-server\n"
                             "set -g default-command cat\n"
                             "set -g assume-paste-time 0\n"
                             "set -g status-format[0] '#{W:#[bg=#{window_name}]  }'\n";

/* Printed last: as it starts, a tmux client drops what the terminal has yet to read. */
static struct buffer listing;

static void keep_reply(void *context, const struct control_event *reply)
{
    buffer_add_text(context, reply->text);
}

/* The one loop. A real program would add its own descriptors and deadlines. */
static bool settle(struct link *link, struct error *error)
{
    do {
        struct pollfd fds[LINK_POLL_FDS];
        poll(fds, LINK_POLL_FDS, clock_timeout_ms(link_prepare(link, fds)));
        if (!link_service(link, fds, error))
            return false;
    } while (!link_is_idle(link));
    return true;
}

static bool light(struct link *link, struct server_site *site, char **colours, struct error *error)
{
    if (!server_site_configure(site, "config", (const char *[]){config, NULL}, error))
        return false;
    server_start(link, site, "pixels", "config");
    link_send(link, "new-session -d -s row");
    for (int x = 0; colours[x]; x++) {
        link_send(link, "new-window -dk -t row:%d", x);
        link_send(link, "rename-window -t row:%d -- %s", x, quote_format(colours[x]).text);
    }
    link_ask(link, (struct listener){keep_reply, &listing},
             "list-windows -t row -F '#{pane_id} is #{window_name}'");
    if (!settle(link, error))
        return false;
    struct string socket = folder_file(&site->folder.path, "pixels");
    const char *argv[] = {site->tmux.text, "-S", socket.text, "attach", "-t", "row", NULL};
    struct process_plan plan = {argv, {0, PROCESS_PIPE, 2}, .fd_count = 3, .foreground = true};
    struct process viewer;
    return process_start(&viewer, &plan, error) && process_end(&viewer, false) == 0;
}

int main(int count, char **arguments)
{
    struct server_site site = {0};
    struct link link = {0};
    struct error error = {"tmux could not use this terminal"};
    signal(SIGPIPE, SIG_IGN);
    bool good = count > 0 && server_site_init(&site, NULL, &error) &&
                light(&link, &site, arguments + 1, &error);
    link_close(&link);
    folder_close(&site.folder);
    fputs(buffer_text(&listing), stdout);
    buffer_close(&listing);
    if (!good)
        fprintf(stderr, "pixels: %s\n", error.text);
    return !good;
}
