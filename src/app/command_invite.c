/* Turns a friend's public key into a line for authorized_keys, which runs `snakemux guest`. */
#include "app/commands.h"

#include "app/running.h"
#include "base/lines.h"
#include "base/text.h"
#include "store/file.h"
#include "tmux/program.h"

#include <ctype.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define KEY_TYPES                                                                      \
    " ssh-ed25519 ssh-rsa ecdsa-sha2-nistp256 ecdsa-sha2-nistp384 ecdsa-sha2-nistp521" \
    " sk-ssh-ed25519@openssh.com sk-ecdsa-sha2-nistp256@openssh.com "

enum { KEY_FILE_LIMIT = 16384, NAME_BYTES = 20 };

/* A name passes through tmux's commands and formats, so it has none of their punctuation. */
static bool check_name(const char *name, struct error *error)
{
    char printable[NAME_BYTES + 1];
    text_copy_printable(printable, sizeof printable, name);
    bool good = !strchr(" -", *name) && strcmp(printable, name) == 0;
    for (int i = 0; printable[i]; i++)
        good &= !ispunct((unsigned char)name[i]) || strchr("'._-", name[i]);
    return good || FAIL(error,
                        "'%s' cannot be a name; begin with a letter, and use up to %d bytes of "
                        "letters, digits, spaces and '._-",
                        name, NAME_BYTES);
}

/* A key is the base64 of its type and some more fields, each behind four bytes of its length. */
static bool is_whole_key(const char *type, const char *key)
{
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char bytes[KEY_FILE_LIMIT] = {0};
    size_t digits = strspn(key, base64), size = digits * 6 / 8, at = 0, fields = 0;
    for (size_t bit = 0; bit < 8 * size; bit++)
        if ((strchr(base64, key[bit / 6]) - base64) >> (5 - bit % 6) & 1)
            bytes[bit / 8] |= (unsigned char)(128 >> bit % 8);
    for (; at + 4 <= size && !bytes[at] && !bytes[at + 1]; fields++)
        at += 4 + bytes[at + 2] * 256U + bytes[at + 3];
    bool padded = strlen(key) % 4 == 0 && !key[digits + strspn(key + digits, "=")];
    return at == size && fields > 1 && padded && bytes[3] == strlen(type) &&
           memcmp(bytes + 4, type, bytes[3]) == 0;
}

/* Adds the type and the key, without the comment. Returns null, or what is wrong with the file. */
static const char *take_key(struct lines *lines, struct buffer *entry)
{
    if (strstr(lines->copy, "PRIVATE KEY--") || strstr(lines->copy, "PuTTY-User-Key-File"))
        return "is a private key, which its owner must keep; ask for the file that ends in .pub";
    if (strstr(lines->copy, "BEGIN SSH2 PUBLIC KEY"))
        return "is not in OpenSSH's format; convert it with ssh-keygen -i -f FILE";
    lines_plain_spaces(lines->copy);
    char *only = NULL, *rest;
    for (char *line; (line = lines_next(lines));) {
        line = lines_trim(line);
        if (*line && *line != '#' && only)
            return "has a second line; give one key, on one line";
        only = *line && *line != '#' ? line : only;
    }
    for (char *type = only ? strtok_r(only, " \t", &rest) : NULL; type;
         type = strtok_r(NULL, " \t", &rest)) {
        const char *known = strstr(KEY_TYPES, type);
        if (!known || known[-1] != ' ' || known[strlen(type)] != ' ')
            continue;
        if (type != only)
            return "has options before its key; give the plain key, as in a .pub file";
        const char *key = strtok_r(NULL, " \t", &rest);
        if (!key || !is_whole_key(type, key))
            return "has a key that is damaged or cut short; ask for it again";
        buffer_printf(entry, "%s %s", type, key);
        return NULL;
    }
    return "holds no plain public key; ask for one such as ~/.ssh/id_ed25519.pub";
}

/*
 * Adds a word of the command, and a space. A backslash is the one way to quote that sh, csh and
 * fish all read alike. sshd, which reads the command first, takes one away before a '"'.
 */
static bool add_word(struct buffer *entry, const char *word, struct error *error)
{
    for (const unsigned char *at = (const unsigned char *)word; *at; at++) {
        if (iscntrl(*at))
            return FAIL(error, "'%s' has a control character, which sshd cannot be given", word);
        bool plain = *at > '~' || isalnum(*at) || strchr("/._-", *at);
        buffer_printf(entry, "%s%c", plain ? "" : *at == '"' ? "\\\\" : "\\", *at);
    }
    buffer_add_text(entry, " ");
    return true;
}

/* sshd's environment is not ours, so the command spells out both paths that it needs. */
static bool add_options(struct buffer *entry, const char *called, const char *name,
                        struct error *error)
{
    char program[PATH_MAX], signpost[FILE_PATH_SIZE];
    struct buffer found = {0};
    buffer_add_text(entry, "restrict,pty,command=\"");
    if (!strchr(called, '/') && program_search(called, &found))
        called = found.data;
    bool good = (realpath(called, program) || FAIL(error, "cannot find the program %s", called)) &&
                file_data_path(signpost, RUNNING_SIGNPOST, error) &&
                add_word(entry, program, error) && add_word(entry, "guest", error) &&
                add_word(entry, name, error) && add_word(entry, signpost, error);
    entry->data[entry->length - 1] = '"';
    buffer_add_text(entry, " ");
    buffer_close(&found);
    return good;
}

static void explain(const char *name)
{
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    const struct passwd *account = getpwuid(geteuid());
    fprintf(stderr,
            "\nNothing has been changed. To let %s in, add that line to ~/.ssh/authorized_keys,\n"
            "say by running this again with >> ~/.ssh/authorized_keys at its end.\n"
            "  Send them:     ssh %s@%s   (or the address at which they reach this machine)\n"
            "  Open a match:  snakemux play --friend\n"
            "  Take it back:  delete the line that ends in snakemux:%s\n",
            name, account ? account->pw_name : "ACCOUNT", host, name);
}

int command_invite(struct invocation *invocation, struct error *error)
{
    const char *name = invocation->options.operands[0], *path = invocation->options.operands[1];
    struct buffer text = {0}, entry = {0};
    bool good = check_name(name, error) && add_options(&entry, invocation->program, name, error) &&
                file_read(path, KEY_FILE_LIMIT, &text, error) == FILE_OK;
    struct lines lines;
    lines_init(&lines, buffer_text(&text), text.length);
    const char *fault = good ? take_key(&lines, &entry) : NULL;
    if (fault)
        good = FAIL(error, "%s %s", strcmp(path, "-") == 0 ? "the input" : path, fault);
    if (good && printf("%s snakemux:%s\n", entry.data, name) > 0 && fflush(stdout) == 0)
        explain(name);
    lines_close(&lines);
    buffer_close(&text);
    buffer_close(&entry);
    return good ? 0 : -1;
}
