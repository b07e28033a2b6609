#include "app/host.h"

#include "base/process.h"
#include "base/text.h"
#include "display/screen.h"
#include "display/seats.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_GAMES = 64 };

/* False for a game that has no terminal yet, or no longer. */
static bool meet(const struct folder_path *folder, struct host *host)
{
    host->folder = *folder;
    host->socket = folder_file(folder, SCREEN_SOCKET);
    /* Only our own link is followed: a shim (mise, snap) goes by the name that it is called by. */
    memset(host->tmux, 0, sizeof host->tmux);
    if (readlink(folder_file(folder, SERVER_PROGRAM_LINK).text, host->tmux, PATH_MAX - 1) < 0)
        return false;
    /* clang-format off */
    const char *argv[] = {
        host->tmux, "-u", "-S", host->socket.text, "list-clients", "-t", SEAT_HOST, "-F",
        "#{?client_control_mode,,#{client_name}  #{client_width}x#{client_height}  #{status_text}}",
        NULL};
    /* clang-format on */
    struct buffer about = {0};
    bool answered = process_run(argv, &about, &(struct error){""});
    const char *line = buffer_text(&about) + strspn(buffer_text(&about), "\n");
    snprintf(host->about, sizeof host->about, "%.*s", (int)strcspn(line, "\n"), line);
    buffer_close(&about);
    return answered && host->about[0];
}

static int compare_hosts(const void *a, const void *b)
{
    return strcmp(((const struct host *)a)->about, ((const struct host *)b)->about);
}

bool host_choose(const char *number, const char *question, struct host *chosen, struct error *error)
{
    static struct host hosts[MAX_GAMES];
    struct folder_path folders[MAX_GAMES];
    int count = 0, choice = 1;
    for (int i = folder_survey(folders, MAX_GAMES) - 1; i >= 0; i--)
        count += meet(&folders[i], &hosts[count]);
    if (count == 0)
        return FAIL(error, "no game is running under this account; start one with snakemux");
    qsort(hosts, (size_t)count, sizeof *hosts, compare_hosts);

    char typed[32] = "";
    const char *answer = number ? number : count > 1 ? typed : "1";
    if (answer == typed) {
        for (int i = 0; i < count; i++)
            fprintf(stderr, "%2d  %s\n", i + 1, hosts[i].about);
        fprintf(stderr, "%s ", question);
        if (fgets(typed, sizeof typed, stdin))
            typed[strcspn(typed, " \r\n")] = '\0';
    }
    if (!text_to_int(answer, 1, count, &choice))
        return FAIL(error, "there is no game '%s'; choose from 1 to %d", answer, count);
    *chosen = hosts[choice - 1];
    return true;
}
