#include "app/running.h"

#include "base/process.h"
#include "base/text.h"
#include "display/screen.h"
#include "store/file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FRIEND "=" SEAT_FRIEND ":"
#define COMMAND(game, ...)                                           \
    (const char *[])                                                 \
    {                                                                \
        (game)->tmux, "-uNS", (game)->socket.text, __VA_ARGS__, NULL \
    }

enum { MAX_GAMES = 64 };

/* Runs a COMMAND, and takes the first line of its answer. False if it fails, or has none. */
static bool ask(const char *const *argv, char line[FRAME_TEXT_SIZE])
{
    struct buffer answer = {0};
    bool answered = process_run(argv, &answer, &(struct error){""});
    const char *first = buffer_text(&answer) + strspn(buffer_text(&answer), "\n");
    snprintf(line, FRAME_TEXT_SIZE, "%.*s", (int)strcspn(first, "\n"), first);
    buffer_close(&answer);
    return answered && *line;
}

/* False for a game that has no terminal yet, or no longer. */
static bool meet(const struct folder_path *folder, struct running_game *game)
{
    game->folder = *folder;
    game->socket = folder_file(folder, SCREEN_SOCKET);
    /* Only our own link is followed: a shim (mise, snap) goes by the name that it is called by. */
    memset(game->tmux, 0, sizeof game->tmux);
    if (readlink(folder_file(folder, SERVER_PROGRAM_LINK).text, game->tmux, PATH_MAX - 1) < 0)
        return false;
    const char *format =
        "#{?client_control_mode,,#{client_name}  #{client_width}x#{client_height}  #{status_text}}";
    return ask(COMMAND(game, "list-clients", "-t", SEAT_HOST, "-F", format), game->about);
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
        return FAIL(error, "no game is running under this account; start one with snakemux, or "
                           "to play another account, ask its owner to run snakemux invite");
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

bool running_write_signpost(struct error *error)
{
    char path[FILE_PATH_SIZE];
    int lock_fd;
    if (file_lock(RUNNING_SIGNPOST, &lock_fd, error) != FILE_OK)
        return false;
    bool written = file_data_path(path, RUNNING_SIGNPOST, error) &&
                   file_replace(path, folder_root().text, error);
    close(lock_fd);
    return written;
}

bool running_claim_seat(const char *name, const char *signpost, struct running_game *game)
{
    struct buffer root = {0};
    file_read(signpost, FOLDER_PATH_SIZE, &root, &(struct error){""});
    setenv("TMUX_TMPDIR", buffer_text(&root), 1);
    struct folder_path folders[MAX_GAMES];
    int count = root.length ? folder_survey(folders, MAX_GAMES) : 0;
    buffer_close(&root);
    char holder[FRAME_TEXT_SIZE];
    for (int i = 0; i < count; i++) /* With -o, only the first to come sets the option. */
        if (meet(&folders[i], game) &&
            ask(COMMAND(game, "has-session", "-t", (FRIEND), ";", "set-option", "-oqt", (FRIEND),
                        "@friend", name, ";", "show-options", "-vt", (FRIEND), "@friend"),
                holder) &&
            strcmp(holder, name) == 0)
            return true;
    return false;
}

void running_give_up_seat(const struct running_game *game)
{
    ask(COMMAND(game, "if-shell", "-Ft", (FRIEND), "#{==:#{session_attached},0}",
                ("set-option -ut " FRIEND " @friend")),
        (char[FRAME_TEXT_SIZE]){""});
}
