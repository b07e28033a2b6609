/* Lets a friend's public keys run `snakemux guest` through sshd, or takes that back. */
#include "app/commands.h"

#include "app/authorized_keys.h"
#include "app/public_keys.h"
#include "app/running.h"
#include "base/text.h"
#include "store/file.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KEY_FILE_LIMIT = 1 << 20, NAME_BYTES = 20 };

struct ssh_paths {
    const char *home;
    struct string folder, file;
};

/* A name passes through tmux's commands and formats, so it has none of their punctuation. */
static bool check_name(const char *name, struct error *error)
{
    char printable[NAME_BYTES + 1];
    text_copy_printable(printable, sizeof printable, name);
    bool good = !strchr(" -", *name) && strcmp(printable, name) == 0;
    for (int i = 0; good && name[i]; i++)
        good = !ispunct((unsigned char)name[i]) || strchr("'._-", name[i]);
    return good || FAIL(error,
                        "'%s' cannot be a name; begin with a letter, and use up to %d bytes of "
                        "letters, digits, spaces and '._-",
                        name, NAME_BYTES);
}

static bool read_keys(const char *path, struct buffer *keys, struct error *error)
{
    struct buffer text = {0};
    bool read = file_read(path, KEY_FILE_LIMIT, &text, error) == FILE_OK;
    const char *fault = read ? public_keys_find(buffer_text(&text), text.length, keys) : NULL;
    buffer_close(&text);
    return fault ? FAIL(error, "%s %s", strcmp(path, "-") == 0 ? "the input" : path, fault) : read;
}

/*
 * Adds a word to the command. A backslash is the one way to quote that sh, csh and
 * fish all read alike. sshd, which reads the command first, takes one away before a '"'.
 */
static bool add_word(struct buffer *command, const char *word, struct error *error)
{
    buffer_add_text(command, command->length ? " " : "");
    for (const unsigned char *at = (const unsigned char *)word; *at; at++) {
        if (iscntrl(*at))
            return FAIL(error, "'%s' has a control character, which sshd cannot be given", word);
        bool plain = *at > '~' || isalnum(*at) || strchr("/._-", *at);
        buffer_printf(command, "%s%c", plain ? "" : *at == '"' ? "\\\\" : "\\", *at);
    }
    return true;
}

/* sshd's environment is not ours, so the command spells out both paths that it needs. */
static bool spell_command(struct invitation *invitation, const char *called, struct error *error)
{
    char program[PATH_MAX];
    struct string found = process_search(called);
    struct buffer *command = &invitation->command;
    if (!realpath(strchr(called, '/') ? called : found.text, program))
        return FAIL(error, "cannot find the program %s", called);
    return add_word(command, program, error) && add_word(command, "guest", error) &&
           add_word(command, invitation->name, error) &&
           add_word(command, file_data_path(RUNNING_SIGNPOST).text, error);
}

static bool find_paths(struct ssh_paths *paths, struct error *error)
{
    paths->home = getenv("HOME");
    if (!paths->home || !*paths->home)
        return FAIL(error, "cannot find ~/.ssh; set HOME");
    paths->folder = text_printf("%s/.ssh", paths->home);
    paths->file = text_printf("%s/.ssh/authorized_keys", paths->home);
    return true;
}

/* sshd ignores keys that others could have written, as a umask of 002 lets them. */
static bool shut_others_out(const char *path, struct error *error)
{
    struct stat file;
    if (stat(path, &file) != 0 || !(file.st_mode & 022))
        return true;
    if (chmod(path, file.st_mode & 07755) != 0)
        return FAIL(error, "cannot stop others from writing %s: %s", path, strerror(errno));
    fprintf(stderr, "Others can no longer write %s, as sshd requires.\n", path);
    return true;
}

static void tell_next_steps(const char *name)
{
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    const struct passwd *account = getpwuid(geteuid());
    fprintf(stderr,
            "  Send them:     ssh %s@%s   (or the address at which they reach this machine)\n"
            "  Open a match:  snakemux play --friend\n"
            "  Take it back:  snakemux invite --remove \"%s\"\n",
            account ? account->pw_name : "ACCOUNT", host, name);
}

static bool add(const struct ssh_paths *paths, int fd, struct invitation *invitation,
                struct error *error)
{
    if (!shut_others_out(paths->folder.text, error) || !shut_others_out(paths->file.text, error) ||
        authorized_keys_update(paths->file.text, fd, invitation, error) < 0)
        return false;
    int count = 0;
    for (const char *at = invitation->keys.data; *at; at++)
        count += *at == '\n';
    fprintf(stderr, "%s is invited, with %d key%s in %s.\n", invitation->name, count,
            count == 1 ? "" : "s", paths->file.text);
    tell_next_steps(invitation->name);
    struct stat home;
    if (stat(paths->home, &home) == 0 && home.st_mode & 022)
        fputs("sshd may refuse every key while others can write your home; run chmod go-w ~\n",
              stderr);
    return true;
}

static bool make_and_add(const struct ssh_paths *paths, struct invitation *invitation,
                         struct error *error)
{
    if (mkdir(paths->folder.text, 0700) != 0 && errno != EEXIST)
        return FAIL(error, "cannot make %s: %s", paths->folder.text, strerror(errno));
    int fd = open(paths->file.text, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        return FAIL(error, "cannot write %s: %s", paths->file.text, strerror(errno));
    bool added = add(paths, fd, invitation, error);
    close(fd);
    return added;
}

static bool take_back(const struct ssh_paths *paths, struct invitation *invitation,
                      struct error *error)
{
    bool missing = access(paths->file.text, F_OK) != 0 && errno == ENOENT;
    int count = missing ? 0 : authorized_keys_update(paths->file.text, -1, invitation, error);
    if (count == 0)
        return FAIL(error, "%s invites nobody named '%s'", paths->file.text, invitation->name);
    if (count > 0)
        fprintf(stderr, "%s is no longer invited. A connection that is open stays so.\n",
                invitation->name);
    return count > 0;
}

static bool lacks_last_newline(const char *path)
{
    char last = '\n';
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool lacks = lseek(fd, -1, SEEK_END) >= 0 && read(fd, &last, 1) == 1 && last != '\n';
    if (fd >= 0)
        close(fd);
    return lacks;
}

/* The output may be authorized_keys itself, another file for sshd, or a pipe that leads to one. */
static bool print(const struct ssh_paths *paths, struct invitation *invitation, struct error *error)
{
    static const char output_path[] = "/dev/stdout";
    struct stat output = {0};
    fstat(STDOUT_FILENO, &output);
    if (file_is_output(paths->file.text))
        return add(paths, STDOUT_FILENO, invitation, error);
    bool to_file = S_ISREG(output.st_mode), good;
    if (to_file && access(output_path, R_OK | W_OK) == 0) {
        good = authorized_keys_update(output_path, STDOUT_FILENO, invitation, error) >= 0;
    } else {
        struct buffer lines = {0};
        bool might_glue = to_file ? output.st_size > 0 : lacks_last_newline(paths->file.text);
        invitation_write(invitation, &lines);
        good = (printf("%s%s", might_glue ? "\n" : "", lines.data) > 0 && fflush(stdout) == 0) ||
               FAIL(error, "cannot write the output: %s", strerror(errno));
        buffer_close(&lines);
    }
    if (good) {
        fprintf(stderr,
                "\nThe invitation has gone to the output. It lets %s in once it is in\n"
                "~/.ssh/authorized_keys, where snakemux invite --add puts it.\n",
                invitation->name);
        tell_next_steps(invitation->name);
    }
    return good;
}

int command_invite(struct invocation *invocation, struct error *error)
{
    const struct options *options = &invocation->options;
    struct invitation invitation = {.name = options->operands[0]};
    struct ssh_paths paths;
    bool good = check_name(invitation.name, error) && find_paths(&paths, error);
    if (good && options->remove)
        good = take_back(&paths, &invitation, error);
    else if (good)
        good = spell_command(&invitation, invocation->program, error) &&
               read_keys(options->operands[1], &invitation.keys, error) &&
               (options->add ? make_and_add : print)(&paths, &invitation, error);
    buffer_close(&invitation.command);
    buffer_close(&invitation.keys);
    return good ? 0 : -1;
}
