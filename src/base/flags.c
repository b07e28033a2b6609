#include "base/flags.h"

#include "base/text.h"

#include <assert.h>
#include <string.h>

bool flag_set_switch(struct flag_use use)
{
    return *(bool *)use.field = true;
}

bool flag_set_text(struct flag_use use)
{
    *(const char **)use.field = use.value;
    return *use.value;
}

bool flag_set_number(struct flag_use use)
{
    return text_to_int(use.value, use.flag->low, use.flag->high, use.field);
}

bool flag_set_choice(struct flag_use use)
{
    const void *row = table_find(use.flag->choices, use.value);
    return row && memcpy(use.field, &row, sizeof row);
}

struct string flag_describe_values(const struct flag *flag)
{
    if (flag->accepts)
        return text_printf("%s", flag->accepts);
    if (flag->choices.count)
        return table_list(flag->choices);
    return text_printf("a whole number from %d to %d", flag->low, flag->high);
}

bool flag_apply(const struct flag *flag, void *fields, const char *prefix, const char *value,
                bool discreet, struct error *error)
{
    if (value && flag->set((struct flag_use){flag, prefix, value, (char *)fields + flag->field}))
        return true;
    struct string values = flag_describe_values(flag);
    if (value && !discreet)
        values = text_printf("%s, not '%.80s'", values.text, value);
    return FAIL(error, "%s%s %s %s", prefix, flag->name,
                value ? "takes" : "needs a value:", values.text);
}

/* The flag that a word such as --name, --name=value or -h names, or null. */
static const struct flag *find(const struct flags *flags, const char *word)
{
    for (const struct flag *flag = flags->rows; flag < flags->rows + flags->count; flag++) {
        const char *rest = word[1] == '-' ? text_after(word + 2, flag->name) : NULL;
        if (rest ? !*rest || *rest == '=' : word[1] == flag->letter && !word[2])
            return flag;
    }
    return NULL;
}

/* Takes the flag at argv[*at], and moves `at` on if the next word is its value. */
static bool take(struct flags *flags, void *fields, int argc, char *const *argv, int *at,
                 struct error *error)
{
    const char *word = argv[*at], *equals = strchr(word, '='), *value = equals ? equals + 1 : "";
    const struct flag *flag = find(flags, word);
    int quoted = word[1] != '-' && flags->discreet ? 2 : (int)strcspn(word, "=");
    if (!flag)
        return FAIL(error, "unknown option '%.*s'; see %s --help", quoted, word, flags->program);
    if (flag->value && !equals)
        value = ++*at < argc ? argv[*at] : NULL;
    if (flag->uses && !(flag->uses & flags->use))
        return FAIL(error, "--%s is not for this command; see %s --help", flag->name,
                    flags->program);
    if (equals && !flag->value)
        return FAIL(error, "--%s takes no value", flag->name);
    flags->given |= (uint64_t)1 << (flag - flags->rows);
    return flag_apply(flag, fields, "--", value, flags->discreet, error);
}

/* Not getopt_long, which accepts abbreviations, and sorts operands differently in each libc. */
bool flags_read(struct flags *flags, void *fields, int argc, char *const *argv, struct error *error)
{
    assert(flags->count <= FLAGS_MAX);
    struct error later;
    bool good = true, ended = false;
    for (int at = 1; at < argc; at++) {
        const char *word = argv[at];
        if (!ended && strcmp(word, "--") == 0) {
            ended = true;
        } else if (ended || word[0] != '-' || !word[1]) {
            if (flags->operand_count++ < flags->max_operands)
                flags->operands[flags->operand_count - 1] = word;
            if (flags->verbatim)
                ended = true;
        } else {
            good &= take(flags, fields, argc, argv, &at, good ? error : &later);
        }
    }
    return good;
}
