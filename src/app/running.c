#include "app/running.h"

#include "base/process.h"
#include "base/text.h"
#include "display/screen.h"
#include "store/file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LIBRARIES_SUFFIX "-libraries"

enum { MAX_GAMES = 64 };

/* False for a game that has no terminal yet, or no longer. */
static bool meet(const struct string *folder, struct running_game *game)
{
    *game = (struct running_game){.folder = *folder, .socket = folder_file(folder, SCREEN_SOCKET)};
    /* Only our own link is followed: a shim (mise, snap) goes by the name that it is called by. */
    if (readlink(folder_file(folder, SERVER_PROGRAM_LINK).text, game->tmux, PATH_MAX - 1) < 0)
        return false;
    const char *format =
        "#{?client_control_mode,,#{client_name}  #{client_width}x#{client_height}  #{status_text}}";
    const char *argv[] = {game->tmux,     "-uNS", game->socket.text,
                          "list-clients", "-t",   SESSION_HOST,
                          "-F",           format, NULL};
    struct string said;
    return process_run(argv, &said, &(struct error){""}) &&
           sscanf(said.text, " %255[^\n]", game->about) == 1;
}

/* After a `meet` that has failed, true if that is because the game's tmux does not run here. */
static bool tmux_fails(const struct running_game *game, struct error *error)
{
    struct string said;
    return *game->tmux && !process_run((const char *[]){game->tmux, "-V", NULL}, &said, error);
}

static int compare_games(const void *a, const void *b)
{
    return strcmp(((const struct running_game *)a)->about, ((const struct running_game *)b)->about);
}

bool running_choose(const char *number, const char *question, struct running_game *chosen,
                    struct error *error)
{
    struct running_game games[MAX_GAMES];
    struct string folders[MAX_GAMES];
    int count = 0, choice = 1;
    bool failed = false;
    for (int i = folder_survey(folders, MAX_GAMES) - 1; i >= 0; i--) {
        if (meet(&folders[i], &games[count]))
            count++;
        else
            failed |= tmux_fails(&games[count], error);
    }
    if (count == 0 && failed)
        return false;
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

/* A file that says so already is left alone, so that a full disk keeps no friend out. */
static bool write_sign(const char *name, const char *text, struct error *error)
{
    struct string path = file_data_path(name);
    struct buffer old = {0};
    file_read(path.text, strlen(text), &old, error);
    bool same = strcmp(buffer_text(&old), text) == 0;
    buffer_close(&old);
    int lock_fd;
    if (same || file_lock(RUNNING_SIGNPOST, &lock_fd, error) != FILE_OK)
        return same;
    bool written = file_replace(path.text, text, error);
    close(lock_fd);
    return written;
}

/* Runs tmux with about as much as a friend's session has. */
static bool try_tmux(const char *libraries, struct error *error)
{
    static const char script[] = "exec env -i HOME=\"$HOME\" PATH=/usr/local/bin:/usr/bin:/bin "
                                 "LD_LIBRARY_PATH=\"$1\" /bin/sh -c 'exec \"$0\" -V' \"$0\"";
    struct string tmux = process_search("tmux"), said;
    const char *argv[] = {"/bin/sh", "-c", script, tmux.text, libraries, NULL};
    return process_run(argv, &said, error) ||
           FAIL(error, "tmux fails without your variables, which sshd drops: %.*s",
                (int)strcspn(said.text, "\n"), said.text);
}

bool running_expect_friend(struct error *error)
{
    const char *libraries = getenv("LD_LIBRARY_PATH");
    libraries = libraries ? libraries : "";
    return write_sign(RUNNING_SIGNPOST LIBRARIES_SUFFIX, libraries, error) &&
           write_sign(RUNNING_SIGNPOST, folder_root().text, error) && try_tmux(libraries, error);
}

/* Sets a variable to what the host has left in a file. False if that is nothing. */
static bool read_sign(const char *path, const char *variable)
{
    enum { LIMIT = 128 * 1024 };
    struct buffer value = {0};
    bool set = file_read(path, LIMIT, &value, &(struct error){""}) == FILE_OK && value.length &&
               setenv(variable, value.data, 1) == 0;
    buffer_close(&value);
    return set;
}

enum match_search running_find_match(const char *about, const char *signpost,
                                     struct running_game *game, struct error *error)
{
    struct string folders[MAX_GAMES];
    int count = read_sign(signpost, "TMUX_TMPDIR") ? folder_survey(folders, MAX_GAMES) : 0;
    int failed = 0;
    read_sign(text_printf("%s" LIBRARIES_SUFFIX, signpost).text, "LD_LIBRARY_PATH");
    const char *terminal = ttyname(STDOUT_FILENO);
    struct string variable = client_variable(CLIENT_FRIEND_VARIABLE, terminal ? terminal : "");
    const char *argv[] = {game->tmux,
                          "-uNS",
                          game->socket.text,
                          "has-session",
                          "-t",
                          ("=" SESSION_FRIEND ":"),
                          ";",
                          "set-environment",
                          "-g",
                          variable.text,
                          about,
                          NULL};
    for (int i = 0; i < count; i++) {
        if (!meet(&folders[i], game))
            failed += tmux_fails(game, error);
        else if (process_run(argv, &(struct string){""}, &(struct error){""}))
            return MATCH_FOUND;
    }
    return count && failed == count ? MATCH_UNREACHABLE : MATCH_NONE;
}
