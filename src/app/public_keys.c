#include "app/public_keys.h"

#include "base/lines.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define BASE64 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define QUOTING "> \t"

/* The longest key that OpenSSH takes, of RSA, has about 2,800 digits. */
enum { MOST_DIGITS = 4096, MOST_KEYS = 100 };

/* A key is the base64 of so many fields, its type first, each behind four bytes of its length. */
static const struct key_type {
    const char *name;
    int fields;
} types[] = {
    {"ssh-ed25519", 2},
    {"ssh-rsa", 3},
    {"ecdsa-sha2-nistp256", 3},
    {"ecdsa-sha2-nistp384", 3},
    {"ecdsa-sha2-nistp521", 3},
    {"sk-ssh-ed25519@openssh.com", 3},
    {"sk-ecdsa-sha2-nistp256@openssh.com", 4},
};

static bool is_whole(const struct key_type *type, const char *key)
{
    static const char base64[] = BASE64;
    unsigned char bytes[MOST_DIGITS] = {0};
    size_t digits = strspn(key, base64), size = digits * 6 / 8, at = 0;
    int fields = 0;
    if (strlen(key) % 4 || key[digits + strspn(key + digits, "=")])
        return false;
    for (size_t bit = 0; bit < 8 * size; bit++)
        if ((strchr(base64, key[bit / 6]) - base64) >> (5 - bit % 6) & 1)
            bytes[bit / 8] |= (unsigned char)(128 >> bit % 8);
    for (; at + 4 <= size && !bytes[at] && !bytes[at + 1]; fields++)
        at += 4 + bytes[at + 2] * 256U + bytes[at + 3];
    return at == size && fields == type->fields && bytes[3] == strlen(type->name) &&
           memcmp(bytes + 4, type->name, bytes[3]) == 0;
}

/* The type whose name begins the text, if a key follows it. Every key begins with AAAA. */
static const struct key_type *find_type(const char *text, const char **key)
{
    for (const struct key_type *type = types; type < types + COUNT(types); type++) {
        const char *after = text_after(text, type->name);
        *key = after ? after + strspn(after, QUOTING "\r\n") : NULL;
        if (*key != after && text_after(*key, "AAAA"))
            return type;
    }
    return NULL;
}

/* Joins a key's folded lines until it is whole. Returns what follows it, or null if it never is. */
static const char *unfold(const struct key_type *type, const char *at, char key[MOST_DIGITS + 1])
{
    for (size_t used = 0, piece; (piece = strspn(at, BASE64 "=")) && used + piece <= MOST_DIGITS;) {
        memcpy(key + used, at, piece);
        key[used += piece] = '\0';
        at += piece;
        if (is_whole(type, key))
            return *at == '@' ? NULL : at; /* The comment has made up for what was lost. */
        at += strspn(at, " \t");
        if (*at != '\r' && *at != '\n')
            break;
        at += strspn(at, QUOTING "\r\n");
    }
    return NULL;
}

/*
 * Options limit a key, so they are never dropped as words around it are. Some of their names are
 * plain words too, so one counts only with its value, or right before another option or the key.
 */
static bool is_option(const char *word)
{
    static const char *const names[] = {
        "agent-forwarding", "cert-authority", "command=",      "environment=",
        "expiry-time=",     "from=",          "permitlisten=", "permitopen=",
        "port-forwarding",  "principals=",    "pty",           "restrict",
        "touch-required",   "tunnel=",        "user-rc",       "verify-required",
        "x11-forwarding"};
    const char *name = strncasecmp(word, "no-", 3) == 0 ? word + 3 : word, *key;
    for (int i = 0; i < COUNT(names); i++) {
        if (strncasecmp(name, names[i], strlen(names[i])) != 0)
            continue;
        const char *after = name + strlen(names[i]);
        return after[-1] == '=' || (*after == ',' && isalpha((unsigned char)after[1])) ||
               find_type(after + strspn(after, QUOTING ",\r\n"), &key);
    }
    return false;
}

static const char *add_keys(const char *text, struct buffer *keys)
{
    int found = 0, added = 0, depth = 0, first_depth = 0; /* of quoting, in a reply */
    const char *words = text;                             /* of this line */
    bool limited = false; /* an option has been seen, on any line, since a mail folds them */
    for (const char *at = text, *digits; *at;) {
        if (at == text || at[-1] == '\n' || at[-1] == '\r') {
            for (depth = 0; *at && strchr(QUOTING, *at); at++)
                depth += *at == '>';
            words = at;
        }
        const struct key_type *type = *words == '#' ? NULL : find_type(at, &digits);
        if (!type) {
            bool starts_word = at == words || strchr(" \t,:`'\"(*", at[-1]);
            if (*words != '#' && starts_word && is_option(at))
                limited = true;
            at += *at != '\0';
            continue;
        }
        char key[MOST_DIGITS + 1];
        if (limited)
            return "has options before its key; give the plain key, as in a .pub file";
        if (!(at = unfold(type, digits, key)))
            return "has a key that is damaged or cut short; ask for it again";
        first_depth = found++ ? first_depth : depth;
        if (strstr(buffer_text(keys), key))
            continue;
        if (depth != first_depth)
            return "quotes a second key, which may be another person's; keep only your friend's";
        if (++added > MOST_KEYS)
            return "has more than 100 keys; give only your friend's";
        buffer_printf(keys, "%s %s\n", type->name, key);
    }
    return found ? NULL : "holds no plain public key; ask for one such as ~/.ssh/id_ed25519.pub";
}

const char *public_keys_find(const char *text, size_t length, struct buffer *keys)
{
    if (lines_are_utf16(text, length))
        return "is in UTF-16, as PowerShell's > writes; save it as UTF-8, or ask for the .pub file";
    struct lines lines;
    lines_init(&lines, text, length);
    lines_plain_spaces(lines.next);
    const char *fault;
    if (strstr(lines.next, "PRIVATE KEY--") || strstr(lines.next, "PuTTY-User-Key-File"))
        fault = "is a private key, which its owner must keep; ask for the file that ends in .pub";
    else if (strstr(lines.next, "BEGIN SSH2 PUBLIC KEY"))
        fault = "is not in OpenSSH's format; convert it with ssh-keygen -i -f FILE";
    else
        fault = add_keys(lines.next, keys);
    lines_close(&lines);
    return fault;
}
