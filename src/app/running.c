#include "app/running.h"

#include "base/process.h"
#include "base/text.h"
#include "display/screen.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_GAMES = 64 };

/* False for a game that has no terminal yet, or no longer. */
static bool meet(const struct folder_path *folder, struct running_game *game)
{
    game->folder = *folder;
    game->socket = folder_file(folder, SCREEN_SOCKET);
    /* Only our own link is followed: a shim (mise, snap) goes by the name that it is called by. */
    memset(game->tmux, 0, sizeof game->tmux);
    if (readlink(folder_file(folder, SERVER_PROGRAM_LINK).text, game->tmux, PATH_MAX - 1) < 0)
        return false;
    /* clang-format off */
    const char *argv[] = {
        game->tmux, "-u", "-S", game->socket.text, "list-clients", "-t", SEAT_HOST, "-F",
        "#{?client_control_mode,,#{client_name}  #{client_width}x#{client_height}  #{status_text}}",
        NULL};
    /* clang-format on */
    struct buffer about = {0};
    bool answered = process_run(argv, &about, &(struct error){""});
    const char *line = buffer_text(&about) + strspn(buffer_text(&about), "\n");
    snprintf(game->about, sizeof game->about, "%.*s", (int)strcspn(line, "\n"), line);
    buffer_close(&about);
    return answered && game->about[0];
}

static int compare_games(const void *a, const void *b)
{
    return strcmp(((const struct running_game *)a)->about, ((const struct running_game *)b)->about);
}

bool running_choose(const char *number, const char *question, struct running_game *chosen,
                    struct error *error)
{
    static struct running_game games[MAX_GAMES];
    struct folder_path folders[MAX_GAMES];
    int count = 0, choice = 1;
    for (int i = folder_survey(folders, MAX_GAMES) - 1; i >= 0; i--)
        count += meet(&folders[i], &games[count]);
    if (count == 0)
        return FAIL(error, "no game is running under this account; start one with snakemux");
    qsort(games, (size_t)count, sizeof *games, compare_games);

    char typed[32] = "";
    const char *answer = number ? number : count > 1 ? typed : "1";
    if (answer == typed) {
        for (int i = 0; i < count; i++)
            fprintf(stderr, "%2d  %s\n", i + 1, games[i].about);
        fprintf(stderr, "%s ", question);
        if (fgets(typed, sizeof typed, stdin))
            typed[strcspn(typed, " \r\n")] = '\0';
    }
    if (!text_to_int(answer, 1, count, &choice))
        return FAIL(error, "there is no game '%s'; choose from 1 to %d", answer, count);
    *chosen = games[choice - 1];
    return true;
}
