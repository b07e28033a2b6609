/* A command line, read by a constant table of flags into the fields of a caller's struct. */
#ifndef BASE_FLAGS_H
#define BASE_FLAGS_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/table.h"

#include <stdint.h>

enum { FLAGS_MAX = 64 };

struct flag_use {
    const struct flag *flag;
    const char *prefix; /* of the name, as the user wrote it */
    const char *value;
    void *field;
};

/* False for a bad value. */
typedef bool flag_setter(struct flag_use use);

/* Their fields are a bool, a borrowed string, an int and a pointer to a row of `choices`. */
flag_setter flag_set_switch, flag_set_text, flag_set_number, flag_set_choice;

struct flag {
    const char *name;
    const char *value; /* its placeholder in the help, or null for a switch */
    const char *help;
    int uses;    /* the program's own bits for where it is allowed, or 0 for everywhere */
    char letter; /* for -h and -V */
    flag_setter *set;
    size_t field; /* an offset */
    /* What it takes: `accepts`, else one of the choices, else a number. */
    const char *accepts;
    struct table choices;
    int low, high;
    const char *pattern; /* for a setter that checks the value by a regular expression */
};

struct flags {
    const struct flag *rows;
    int count;
    const char *program;
    bool discreet; /* any value or operand may be a secret, so that no error quotes one */
    bool verbatim; /* the first operand ends the flags: the rest is another program's command */
    int use;       /* the command in hand, as a bit of a flag's `uses` */
    const char **operands;
    int max_operands;
    /* What flags_read found. It counts operands past the last that it has room for. */
    int operand_count;
    uint64_t given; /* a bit for each row */
};

/* Names are never abbreviated. It reads on after the first fault, so that --help is always seen. */
bool flags_read(struct flags *flags, void *fields, int argc, char *const *argv,
                struct error *error);

/* Sets one flag, from wherever its value came. */
bool flag_apply(const struct flag *flag, void *fields, const char *prefix, const char *value,
                bool discreet, struct error *error);

/* What the flag takes: "slow, normal or fast". */
struct string flag_describe_values(const struct flag *flag);

#endif
