#include "tmux/server.h"

#include "tmux/quote.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool find_tmux(struct server_site *site, struct error *error)
{
    site->tmux = process_search("tmux");
    if (!site->tmux.text[0])
        return FAIL(error, "tmux is not in PATH; install tmux 3.2 or newer");
    struct string said;
    if (!process_run((const char *[]){site->tmux.text, "-V", NULL}, &said, error))
        return false;
    site->version = version_find(said.text);
    return !site->version->refusal ||
           FAIL(error, "%s is %.*s, which %s", site->tmux.text, (int)strcspn(said.text, "\n"),
                said.text, site->version->refusal);
}

bool server_site_init(struct server_site *site, FILE *trace, struct error *error)
{
    site->trace = trace;
    folder_survey(NULL, 0);
    if (!find_tmux(site, error) || !folder_init(&site->folder, error))
        return false;
    struct string path = folder_file(&site->folder.path, SERVER_PROGRAM_LINK);
    return symlink(site->tmux.text, path.text) == 0 ||
           FAIL(error, "cannot write %s: %s", path.text, strerror(errno));
}

bool server_site_configure(const struct server_site *site, const char *name,
                           const char *const *parts, struct error *error)
{
    struct string path = folder_file(&site->folder.path, name);
    FILE *file = fopen(path.text, "w");
    for (; file && *parts; parts++)
        fputs(*parts, file);
    return (file && fclose(file) == 0) ||
           FAIL(error, "cannot write %s: %s", path.text, strerror(errno));
}

void server_start(struct link *link, const struct server_site *site, const char *name,
                  const char *config)
{
    struct string socket = folder_file(&site->folder.path, name);
    struct string config_path = folder_file(&site->folder.path, config);
    /* clang-format off */
    const char *argv[] = {
        site->tmux.text, "-u", "-S", socket.text, "-f", config_path.text, "-C",
        "new-session", "-s", "control", "-c", "/", "-x", "2", "-y", "3", "-PF", "#{pid}",
        /* Said here too, as the config may be cleared away before a slow server has read it. */
        ";", "set-option", "-s", "exit-unattached", "on", NULL};
    /* clang-format on */
    snprintf(link->name, sizeof link->name, "%s", name);
    link->trace = site->trace;
    link_open(link, argv);
}

void server_send_bulk(struct link *link, struct buffer *commands)
{
    /* The trace gets the commands as they will run, without their wrapping. */
    FILE *trace = link->trace;
    link->trace = NULL;
    /* The time that tmux takes to parse a list grows as the square of its length. */
    enum { LIST_LENGTH = 40 };
    struct buffer lists = {0};
    int count = 0;
    for (char *list = commands->data, *line = list, *end; (end = strchr(line, '\n'));
         line = end + 1) {
        if (trace)
            fprintf(trace, "%s: %.*s\n", link->name, (int)(end - line), line);
        *end = ++count % LIST_LENGTH && end[1] ? ';' : '\0';
        if (*end == '\0') {
            buffer_add_text(&lists, "if-shell -F 1");
            quote_argument(&lists, list);
            buffer_add_text(&lists, ";");
            list = end + 1;
        }
    }
    buffer_add_text(&lists, "wait-for -S bulk");
    buffer_clear(commands);
    quote_argument(commands, lists.data);
    link_send(link, "set-environment -g bulk%s", commands->data);
    buffer_close(&lists);
    link_send(link, "rename-session -t %s bulk", SERVER_PANE);
    link_send(link, "wait-for bulk");
    link_ping(link); /* wait-for replies before it waits. */
    link->trace = trace;
    buffer_clear(commands);
}
